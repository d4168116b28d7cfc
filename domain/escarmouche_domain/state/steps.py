"""What is left to resolve, as data.

The event that asks a player also records the steps left, so any process can resume from the log alone.
They are a stored format: they hold no secret, and a tag keeps its meaning for ever.
"""

from msgspec import Struct

from escarmouche_domain.commands import Improvise
from escarmouche_domain.decisions import Decision, Offer
from escarmouche_domain.geometry.tracing.courses import Course
from escarmouche_domain.values import CombatantId, FighterId, RoundCount, SeatNumber, SentinelId


class BaseStep(Struct, frozen=True, gc=False, tag_field="step", omit_defaults=True):
    pass


class PlaceObjectives(BaseStep, frozen=True, tag="place_objectives"):
    seats: tuple[SeatNumber, ...]


class RollForDeployment(BaseStep, frozen=True, tag="roll_for_deployment"):
    pass


class AskSentinel(BaseStep, frozen=True, tag="ask_sentinel"):
    seat: SeatNumber


class AskDeployment(BaseStep, frozen=True, tag="ask_deployment"):
    seat: SeatNumber


class StartRound(BaseStep, frozen=True, tag="start_round"):
    number: RoundCount


class Draw(BaseStep, frozen=True, tag="draw"):
    pass


class AskOrder(BaseStep, frozen=True, tag="ask_order"):
    pass


class Advance(BaseStep, frozen=True, tag="advance"):
    """A move or charge under way: `met` counts the hazards and leaps behind it."""

    fighter: FighterId
    course: Course
    target: CombatantId | None = None
    along: float = 0
    met: int = 0
    offered: tuple[Offer, ...] = ()
    left_behind: tuple[CombatantId, ...] = ()


class OfferReactions(BaseStep, frozen=True, tag="offer_reactions"):
    against: FighterId
    offers: tuple[Offer, ...]


class OfferReturnFire(BaseStep, frozen=True, tag="offer_return_fire"):
    shooter: FighterId
    target: FighterId


class TakeFlight(BaseStep, frozen=True, tag="take_flight"):
    fighter: FighterId
    course: Course
    hidden: float


class SentinelWatch(BaseStep, frozen=True, tag="sentinel_watch"):
    fighter: FighterId


class AttemptImprovisation(BaseStep, frozen=True, tag="attempt_improvisation"):
    fighter: FighterId
    action: Improvise


class LeadPatrol(BaseStep, frozen=True, tag="lead_patrol"):
    pass


class HostilesHunt(BaseStep, frozen=True, tag="hostiles_hunt"):
    pass


class FollowPatrol(BaseStep, frozen=True, tag="follow_patrol"):
    seats: tuple[SeatNumber, ...]
    moved: tuple[SentinelId, ...] = ()


class AskAgain(BaseStep, frozen=True, tag="ask_again"):
    """The decisions that a fork set aside while it asked for briefings."""

    decisions: tuple[Decision, ...]


Step = (
    PlaceObjectives
    | RollForDeployment
    | AskSentinel
    | AskDeployment
    | StartRound
    | Draw
    | AskOrder
    | Advance
    | OfferReactions
    | OfferReturnFire
    | TakeFlight
    | SentinelWatch
    | AttemptImprovisation
    | LeadPatrol
    | HostilesHunt
    | FollowPatrol
    | AskAgain
)
