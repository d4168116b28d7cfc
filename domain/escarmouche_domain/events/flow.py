"""Events of a game's course: set-up, cards, rounds and score."""

from typing import Annotated, Literal

from msgspec import Struct

from escarmouche_domain.events.base import BaseEvent
from escarmouche_domain.figures import Fighter, Objective, Sentinel
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.geometry.terrain import Battlefield
from escarmouche_domain.packs.schema import Tally
from escarmouche_domain.state.battle import Result
from escarmouche_domain.values import (
    Between,
    BriefingId,
    CardCount,
    CardId,
    EventCardId,
    RoundCount,
    RoundNumber,
    ScenarioId,
    SeatNumber,
    Signed,
    TerritoryId,
)


class TableLaid(BaseEvent, frozen=True, kw_only=True, tag="table_laid"):
    """The terrain and the mission are known. `lots` is how many were drawn to settle them."""

    table: Battlefield
    territory: TerritoryId | None
    scenario: ScenarioId | None
    zones: tuple[tuple[Point, ...], ...]
    rounds: RoundCount
    lots: Annotated[int, Between(0, 200)]


class SetupStarted(BaseEvent, frozen=True, tag="setup_started"):
    """Every seat is taken."""


class BriefingChosen(BaseEvent, frozen=True, tag="briefing_chosen"):
    """Only its owner sees `briefing`. It uses up a lot whether chosen or drawn, so that nothing tells."""

    seat: SeatNumber
    briefing: BriefingId | None


class ObjectivePlaced(BaseEvent, frozen=True, tag="objective_placed"):
    """By a player, or with no seat by the scenario."""

    objective: Objective
    seat: SeatNumber | None = None


class SentinelPlaced(BaseEvent, frozen=True, tag="sentinel_placed"):
    """By a player, or with no seat by the referee."""

    sentinel: Sentinel
    seat: SeatNumber | None = None


class DeploymentWon(BaseEvent, frozen=True, tag="deployment_won"):
    """This seat deploys first."""

    seat: SeatNumber


class BandDeployed(BaseEvent, frozen=True, tag="band_deployed"):
    """A player's fighters took the table."""

    seat: SeatNumber
    fighters: tuple[Fighter, ...]


class RoundStarted(BaseEvent, frozen=True, tag="round_started"):
    """The whole deck was shuffled."""

    round: RoundNumber
    deck: dict[str, CardCount]


class CardDrawn(BaseEvent, frozen=True, tag="card_drawn"):
    """`seat:N`, `patrol` or `event`. `active_seat` is the active player from now on.

    `by_hand` is true if a player drew it at a real table.
    """

    card: CardId
    active_seat: SeatNumber
    by_hand: bool = False


class EventCardPlayed(BaseEvent, frozen=True, tag="event_card_played"):
    """Which of the pack's events the card was, as a player said if `by_hand`. Its effects follow."""

    event: EventCardId
    by_hand: bool = False


class RoundEnded(BaseEvent, frozen=True, tag="round_ended"):
    """The end-of-round effects follow."""

    round: RoundNumber
    reason: Literal["all_activated", "patrols", "last_standing"]


class PointsScored(BaseEvent, frozen=True, tag="points_scored"):
    """The scenario awarded `points` for `count` of something."""

    seat: SeatNumber
    points: Signed
    per: Tally
    count: int


class Verdict(Struct, frozen=True):
    """A briefing, and the points that it earned."""

    seat: SeatNumber
    briefing: BriefingId
    achieved: bool
    points: Signed


class BriefingsRevealed(BaseEvent, frozen=True, tag="briefings_revealed"):
    """The briefings are shown and scored."""

    verdicts: tuple[Verdict, ...]


ForfeitCause = Literal["total_time", "host"]


class PlayerResigned(BaseEvent, frozen=True, tag="player_resigned"):
    """Their fighters leave the table. A `forfeit` comes of repeated time-outs, unless it has a `cause`.

    It is `upheld` when an undo has gone back to before it, and it stands all the same.
    """

    seat: SeatNumber
    forfeit: bool
    cause: ForfeitCause | None = None
    upheld: bool = False


class GameAdjudicated(BaseEvent, frozen=True, tag="game_adjudicated"):
    """Play stops, and the game is scored as it stands: because its log is `full`, or else by the host."""

    full: bool


class GameFinished(BaseEvent, frozen=True, tag="game_finished"):
    """The game is over."""

    result: Result


FlowEvent = (
    TableLaid
    | SetupStarted
    | BriefingChosen
    | ObjectivePlaced
    | SentinelPlaced
    | DeploymentWon
    | BandDeployed
    | RoundStarted
    | CardDrawn
    | EventCardPlayed
    | RoundEnded
    | PointsScored
    | BriefingsRevealed
    | PlayerResigned
    | GameAdjudicated
    | GameFinished
)
