"""What is found in an episode. It holds both languages, so that it is worked out and kept only once."""

from msgspec import Struct

from escarmouche_domain.analysis.search import VERSION as SEARCH_VERSION
from escarmouche_domain.analysis.shapes import Misplay
from escarmouche_domain.analysis.winning import model_id
from escarmouche_domain.engine.commits import RULES
from escarmouche_domain.packs.schema import Tally
from escarmouche_domain.values import Language

LANGUAGES: tuple[Language, Language] = ("en", "fr")

_VERSION = 5
"""Raise it when the same model and rules give other findings, so that kept ones are worked out again."""


def analysis_id() -> str:
    """Names all that findings depend on, but for the game."""
    return f"{model_id()}.{SEARCH_VERSION}.{_VERSION}.{RULES}"


class ChanceChange(Struct, frozen=True, array_like=True):
    """Each seat's chance after one command, and its luck in it. A large change has a `story`."""

    at: int
    seq: int
    round: int
    chances: tuple[float, ...]
    dice: tuple[float, ...]
    cards: tuple[float, ...]
    story: tuple[str, str]
    actor: int | None = None
    """The seat whose deed the command was, if it was one."""
    first_round: int = 0
    """The round that it was sent in, which it may have ended."""


class Judgement(Struct, frozen=True, array_like=True):
    """One choice. If it lost enough to be a `mistake`, that has the English sentence."""

    seat: int
    loss: float
    mistake: Misplay | None = None
    french: str = ""


class Payment(Struct, frozen=True, array_like=True):
    seat: int
    per: Tally
    count: int
    points: int


class Findings(Struct, frozen=True, array_like=True):
    episode: str
    changes: tuple[ChanceChange, ...]
    judgements: tuple[Judgement, ...]
    payments: tuple[Payment, ...]
    unjudged: int
    work: int
    """In the units of the work meter."""
