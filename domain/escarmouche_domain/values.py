"""The types of fields: what each means, and the bounds of whatever arrives from outside.

A `Meta` is enforced by decoding and shows in the contracts. A `Meaning` or a `Between` is neither: it tells
the checks of a log what a plain int or str stands for. In a log, an unmarked number is a count, from 0 to
100,000, and an unmarked str is text of up to 400 characters.
"""

from enum import Enum, auto
from typing import Annotated, Literal, NamedTuple, TypeVar

from msgspec import Meta, Struct

MIN_SEATS, MAX_SEATS = 2, 4
MAX_BAND = 40
MAX_PIECES = 64
MAX_VERTICES = 32
MAX_WAYPOINTS = 48

T = TypeVar("T")


class Meaning(Enum):
    """What a field stands for. Each has its check in `log/checks/field_checks.py`."""

    SEAT = auto()
    EVENT_NUMBER = auto()
    DECISION = auto()
    FIGHTER = auto()
    COMBATANT = auto()
    FIGURE = auto()
    RESERVE = auto()
    SENTINEL = auto()
    OBJECTIVE = auto()
    CARD = auto()
    SPELL = auto()
    ABILITY = auto()
    BRIEFING = auto()
    SCENARIO = auto()
    TERRITORY = auto()
    EVENT_CARD = auto()
    BAND = auto()
    PROFILE = auto()
    HOSTILE_PROFILE = auto()
    ANY_ID = auto()
    DIGEST = auto()
    AS_GIVEN = auto()


class Between(NamedTuple):
    """The bounds of a number in a log, both included."""

    low: float
    high: float


# Things of the game.
SeatNumber = Annotated[int, Meaning.SEAT]
EventNumber = Annotated[int, Meaning.EVENT_NUMBER]
DecisionId = Annotated[int, Meaning.DECISION]
FighterId = Annotated[str, Meaning.FIGHTER]
CombatantId = Annotated[str, Meaning.COMBATANT]
"""A fighter or a hostile."""
FigureId = Annotated[str, Meaning.FIGURE]
"""A fighter, a hostile or a sentinel."""
ReserveId = Annotated[str, Meaning.RESERVE]
"""A fighter that is yet to be deployed."""
SentinelId = Annotated[str, Meaning.SENTINEL]
ObjectiveId = Annotated[str, Meaning.OBJECTIVE]
CardId = Annotated[str, Meaning.CARD]

# Entries of the game's pack.
SpellId = Annotated[str, Meaning.SPELL]
AbilityId = Annotated[str, Meaning.ABILITY]
BriefingId = Annotated[str, Meaning.BRIEFING]
ScenarioId = Annotated[str, Meaning.SCENARIO]
TerritoryId = Annotated[str, Meaning.TERRITORY]
EventCardId = Annotated[str, Meaning.EVENT_CARD]
BandId = Annotated[str, Meaning.BAND]
ProfileId = Annotated[str, Meaning.PROFILE]
HostileProfileId = Annotated[str, Meaning.HOSTILE_PROFILE]

AnyId = Annotated[str, Meaning.ANY_ID]
"""It has the form of an id, but is not looked up: that of a new figure, or of a weapon."""
Digest = Annotated[str, Meaning.DIGEST]
AsGiven = Annotated[T, Meaning.AS_GIVEN]
"""Kept only to be told, so it may name what does not exist."""

SeatCount = Annotated[int, Between(MIN_SEATS, MAX_SEATS)]
Face = Annotated[int, Between(1, 6)]
Health = Annotated[int, Between(0, 60)]
RoundNumber = Annotated[int, Between(0, 20)]
RoundCount = Annotated[int, Between(1, 20)]
CardCount = Annotated[int, Between(0, 200)]
Offset = Annotated[float, Between(-1000, 1000)]
Seconds = Annotated[float, Between(0, 10_000_000_000)]
Signed = Annotated[int, Between(-10_000_000, 10_000_000)]

# Whatever arrives from outside is made of these, so no input is unbounded.
# Python's `$` also matches before a final newline; the lookahead rules that out.
WellFormed = Annotated[T, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.:-]*$(?!\n)", min_length=1, max_length=48)]
"""An id in a request, as in `WellFormed[FighterId]`."""
Id = WellFormed[str]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Prose = Annotated[str, Meta(min_length=1, max_length=400)]
Seat = Annotated[SeatNumber, Meta(ge=0, lt=MAX_SEATS)]
Seq = Annotated[EventNumber, Meta(ge=0, le=1_000_000_000)]
Coordinate = Annotated[float, Meta(ge=-1000, le=1000)]
Length = Annotated[float, Meta(ge=0, le=300)]
Size = Annotated[float, Meta(ge=0.1, le=300)]
Count = Annotated[int, Meta(ge=0, le=30)]

Role = Literal["player", "bot", "clock", "host", "guest"]
Language = Literal["en", "fr"]


class Transient(Struct, frozen=True):
    """An immutable value that is never stored or sent: the only struct that a compiled module may define.

    mypyc drops a class's keywords and blurs its annotations, so it must inherit `frozen`, and not be decoded.
    """


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """An immutable value that may arrive in a request, where an unknown field is a mistake."""


ABILITY = "ability."
"""Followed by an ability's id, it is the rule of the term that the ability adds to a pool."""


class Term(Struct, frozen=True, gc=False):
    """The dice that one rule adds to a pool, or takes from it. An ability's rule is `ability.ID`."""

    rule: str
    dice: Signed

    @property
    def ability(self) -> str | None:
        return self.rule.removeprefix(ABILITY) if self.rule.startswith(ABILITY) else None
