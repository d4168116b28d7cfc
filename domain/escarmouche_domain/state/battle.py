"""The battle: the part of a game that an undo rewinds."""

from typing import Literal

from msgspec import Struct

from escarmouche_domain.decisions import Decision
from escarmouche_domain.figures import Fighter, Hostile, Objective, Sentinel
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.geometry.terrain import Battlefield
from escarmouche_domain.state.steps import Step
from escarmouche_domain.values import (
    BriefingId,
    CardCount,
    CardId,
    EventCardId,
    FighterId,
    RoundCount,
    RoundNumber,
    ScenarioId,
    SeatNumber,
    Signed,
    TerritoryId,
)

Status = Literal["lobby", "setup", "playing", "finished"]
Ending = Literal["rounds", "last_standing"]
Reason = Literal["rounds", "wiped_out", "resigned", "forfeit", "adjudicated", "abandoned"]


class Side(Struct, frozen=True, gc=False):
    """A seat's share of the battle. Its `reserve` holds the fighters that are yet to be deployed."""

    seat: SeatNumber
    zone: tuple[Point, ...] = ()
    reserve: tuple[Fighter, ...] = ()
    briefed: bool = False
    score: Signed = 0
    resigned: bool = False
    forfeited: bool = False
    """It is `resigned` by the clock's or the host's doing."""


class Activation(Struct, frozen=True, gc=False):
    """The active fighter, and what it may still do."""

    fighter: FighterId
    may_advance: bool = True
    may_act: bool = True
    may_improvise: bool = True


class Result(Struct, frozen=True):
    """Several `winners` means a draw between them. `scores` is in seat order.

    An `abandoned` game has no winner. `reason` is null for a game that ended under release 1.0.0.
    """

    winners: tuple[SeatNumber, ...]
    scores: tuple[Signed, ...]
    ending: Ending
    reason: Reason | None = None


class Scene(Struct, frozen=True, kw_only=True):
    """What a battle and a view have in common, and all that the rules need to judge a command."""

    status: Status
    round: RoundNumber = 0
    rounds: RoundCount
    table: Battlefield
    territory: TerritoryId | None = None
    scenario: ScenarioId | None = None
    sides: tuple[Side, ...]
    briefings: tuple[BriefingId | None, ...]
    """In seat order; null where there is none, or it is not the viewer's to see."""
    fighters: dict[str, Fighter] = {}
    hostiles: dict[str, Hostile] = {}
    sentinels: dict[str, Sentinel] = {}
    objectives: dict[str, Objective] = {}
    deck: dict[str, CardCount] = {}
    """How many of each card are left. They have no order: one is picked at each draw."""
    card: CardId | None = None
    patrols: CardCount = 0
    event_cards: tuple[EventCardId, ...] = ()
    """The event cards played so far, latest last."""
    active_seat: SeatNumber = 0
    activation: Activation | None = None
    last_actor: FighterId | None = None
    pending: tuple[Decision, ...] = ()
    result: Result | None = None


class Battle(Scene, frozen=True, kw_only=True, gc=False):
    """The whole battle, with the steps that resume it, which are opaque to clients."""

    steps: tuple[Step, ...] = ()
