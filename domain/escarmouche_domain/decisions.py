"""What a game can be waiting for."""

from datetime import datetime

from msgspec import Struct

from escarmouche_domain.commands import Answer, Correct, Improvise, Reaction
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.values import (
    CombatantId,
    DecisionId,
    EventNumber,
    FighterId,
    SeatNumber,
    Seconds,
    SentinelId,
)


class BaseDecision(Struct, frozen=True, kw_only=True, gc=False, tag_field="kind"):
    id: DecisionId = 0
    """The seq of the event that asked, so never reused."""
    seat: SeatNumber
    deadline: datetime | None = None
    default: Answer
    time_left: Seconds | None = None
    """In place of the `deadline`, while its clock is stopped."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class BriefingDecision(BaseDecision, frozen=True, kw_only=True, tag="briefing"):
    """Answered by `choose_briefing`. All the players choose at the same time."""


class ObjectiveDecision(BaseDecision, frozen=True, kw_only=True, tag="objective"):
    """Answered by `place_objective`."""


class SentinelDecision(BaseDecision, frozen=True, kw_only=True, tag="sentinel"):
    """Answered by `place_sentinel`."""


class DeploymentDecision(BaseDecision, frozen=True, kw_only=True, tag="deployment"):
    """Answered by `deploy`, with a place for each fighter of the side's reserve."""


class ActivateDecision(BaseDecision, frozen=True, kw_only=True, tag="activate"):
    """Answered by `activate`, with one of `fighters`."""

    fighters: tuple[FighterId, ...]


class OrderDecision(BaseDecision, frozen=True, kw_only=True, tag="order"):
    """Answered by an order for `fighter`, or by `end_activation`."""

    fighter: FighterId


class Offer(Struct, frozen=True):
    """A reaction that a fighter may take."""

    fighter: CombatantId
    reaction: Reaction


class ReactDecision(BaseDecision, frozen=True, kw_only=True, tag="react"):
    """Answered by `react` or `decline`."""

    against: FighterId
    offers: tuple[Offer, ...]


class FleeDecision(BaseDecision, frozen=True, kw_only=True, tag="flee"):
    """Answered by `flee`; `hidden` and `full` are where each choice ends."""

    fighter: FighterId
    hidden: Position
    full: Position


class SentinelChoice(Struct, frozen=True):
    """A sentinel that may be moved, and the fighter that it would go toward."""

    sentinel: SentinelId
    toward: FighterId


class PatrolDecision(BaseDecision, frozen=True, kw_only=True, tag="move_sentinel"):
    """Answered by `move_sentinel`."""

    choices: tuple[SentinelChoice, ...]


class VoteDecision(BaseDecision, frozen=True, kw_only=True, tag="vote"):
    """Answered by `vote`. Seat `by` asks for an undo to `to_seq`, an `improvisation` or a `correction`."""

    by: SeatNumber
    to_seq: EventNumber | None = None
    improvisation: Improvise | None = None
    correction: Correct | None = None

    @property
    def is_aside(self) -> bool:
        """Play may go on while it is open, and an undo does not bring it back."""
        return self.to_seq is not None or self.correction is not None


Decision = (
    BriefingDecision
    | ObjectiveDecision
    | SentinelDecision
    | DeploymentDecision
    | ActivateDecision
    | OrderDecision
    | ReactDecision
    | FleeDecision
    | PatrolDecision
    | VoteDecision
)
