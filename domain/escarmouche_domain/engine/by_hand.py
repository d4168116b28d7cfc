"""Dice and cards that the players rolled and drew themselves, at a real table."""

from msgspec import Struct
from msgspec.structs import replace

from escarmouche_domain.engine.commits import SuppliedChance
from escarmouche_domain.events import Event
from escarmouche_domain.pools import Term
from escarmouche_domain.refusals import Conflict
from escarmouche_domain.values import Language


class DiceNeeded(Struct, frozen=True, kw_only=True, tag_field="kind", tag="dice"):
    """`count` more faces, for the roll of a `pool` under `rule`, by a `figure` or in set-up by a `seat`.

    A face of `success` or more is a success, and only their number matters. Where `success` is null, the face
    itself is read.
    """

    count: int
    rule: str
    figure: str | None
    seat: int | None
    pool: tuple[Term, ...]
    success: int | None


class CardNeeded(Struct, frozen=True, kw_only=True, tag_field="kind", tag="card"):
    """One more card, among `choices`. `event:ID` names the event; `event` has the service draw it."""

    choices: tuple[str, ...]


Needed = DiceNeeded | CardNeeded


class ChanceNeeded(Conflict):
    """The command needs more than it came with. `events` and their `lines` are what its sender may see."""

    needed: Needed
    events: tuple[Event, ...] = ()
    lines: dict[Language, tuple[str, ...]]

    @property
    def code(self) -> str:
        return "chance_needed"


class Supply:
    """What is left of the faces and cards that came with one command."""

    def __init__(self, supplied: SuppliedChance) -> None:
        self._dice, self._cards, self._roll_rest = (
            list(supplied.dice),
            list(supplied.cards),
            supplied.roll_rest,
        )

    def faces(self, wanted: DiceNeeded) -> tuple[int, ...]:
        """Fewer than are wanted only if the service is to roll the rest."""
        faces, self._dice = self._dice[: wanted.count], self._dice[wanted.count :]
        if (missing := wanted.count - len(faces)) and not self._roll_rest:
            error = ChanceNeeded("chance_needed_dice" if missing > 1 else "chance_needed_die", count=missing)
            error.needed = replace(wanted, count=missing)
            raise error
        return tuple(faces)

    def card(self, choices: list[str]) -> str | None:
        """None if the service is to draw it."""
        if self._cards:
            card = self._cards.pop(0)
            if card not in choices:
                raise Conflict("impossible_card", card=card, choices=", ".join(choices))
            return card
        if not self._roll_rest:
            error = ChanceNeeded("chance_needed_card")
            error.needed = CardNeeded(choices=tuple(choices))
            raise error
        return None

    def check_spent(self) -> None:
        if self._dice or self._cards:
            raise Conflict("chance_left_over", dice=len(self._dice), cards=len(self._cards))
