"""Whether a table that someone is laying out could open a game."""

from datetime import UTC, datetime

from msgspec import Struct

from escarmouche_domain.geometry.shapes import across, flaw
from escarmouche_domain.lobby import Layout, NewGame
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.opening import create
from escarmouche_domain.rules.setup.battlefield import PieceSize, battlefield, size_of
from escarmouche_domain.state.match import Keys
from escarmouche_domain.values import Language

_ANY_TIME = datetime(2000, 1, 1, tzinfo=UTC)


class MeasuredPiece(Struct, frozen=True):
    """A piece's width `across` its widest part. One of just the limit's width is of `either` size."""

    id: str
    across: float
    size: PieceSize


class PieceCount(Struct, frozen=True):
    """How many pieces of one size count toward the set-up rule, and how many it asks for."""

    count: int
    needed: int


class LayoutProblem(Struct, frozen=True):
    """What creating a game would be refused for. `piece` is the id of the piece at fault, if one is."""

    rule: str | None
    code: str
    detail: str
    piece: str | None


class LayoutReport(Struct, frozen=True, kw_only=True):
    """A `legal` layout can open a game. A large piece is `large_across` cm wide or more."""

    legal: bool
    large: PieceCount
    small: PieceCount
    large_across: float
    pieces: tuple[MeasuredPiece, ...]
    problems: tuple[LayoutProblem, ...]


def check_layout(layout: Layout, pack: Pack, language: Language = "en") -> LayoutReport:
    """The verdict is that of opening a game with it, which is then thrown away."""
    numbers = pack.numbers
    game = NewGame(
        terrain=layout.terrain,
        width=layout.width,
        depth=layout.depth,
        seats=layout.seats,
        territory=layout.territory,
    )
    problems = []

    def note(refusal: Refusal, piece: str | None = None) -> None:
        problems.append(LayoutProblem(refusal.rule, refusal.code, refusal.detail(language), piece))

    for piece in layout.terrain:
        try:
            battlefield(numbers, game, (piece,))
        except Refusal as refusal:
            note(refusal, piece.id)
    if not problems:
        try:
            create(game, pack, id="", pack_id="", keys=Keys(), secret="", now=_ANY_TIME)
        except Refusal as refusal:
            note(refusal, str(refusal.facts["id"]) if refusal.code == "duplicate_id" else None)
    pieces = [
        MeasuredPiece(p.id, round(across(p), 2), size_of(numbers, p)) for p in layout.terrain if not flaw(p)
    ]
    sizes = [piece.size for piece in pieces]
    large = max(sizes.count("large"), min(numbers.large_pieces, len(sizes) - sizes.count("small")))
    return LayoutReport(
        legal=not problems,
        large=PieceCount(large, numbers.large_pieces),
        small=PieceCount(len(sizes) - large, numbers.small_pieces),
        large_across=numbers.large_across,
        pieces=tuple(pieces),
        problems=tuple(problems),
    )
