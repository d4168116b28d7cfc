"""Events of the match: seats, tokens, the dice secret, decisions, undo and corrections."""

from datetime import datetime
from typing import Annotated, Literal

from escarmouche_domain.commands import Correct, DecisionKind
from escarmouche_domain.decisions import Decision
from escarmouche_domain.events.base import BaseEvent
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.lobby import BotName, Clock, Script
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.state.battle import Battle
from escarmouche_domain.state.match import Keys, Settings
from escarmouche_domain.state.steps import Step
from escarmouche_domain.values import BandId, Between, DecisionId, Digest, EventNumber, SeatNumber, Seconds


class GameCreated(BaseEvent, frozen=True, kw_only=True, tag="game_created"):
    """The first event. `commitment` is the SHA-256 of the dice secret; `secret` and `keys` are hidden."""

    id: str
    settings: Settings
    pack: Pack
    sandbox: bool
    imported: bool = False
    script: Script | None = None
    commitment: Digest
    secret: str | None
    keys: Keys | None


class PlayerJoined(BaseEvent, frozen=True, kw_only=True, tag="player_joined"):
    """A seat was taken, under this `clock`. An `absent` player never came, and forfeits. `key` is hidden."""

    seat: SeatNumber
    name: str
    bot: BotName | None = None
    band: BandId | None = None
    fighters: tuple[Fighter, ...] = ()
    entropy: str = ""
    key: str | None
    clock: Clock | None = None
    absent: bool = False


class SeatFreed(BaseEvent, frozen=True, tag="seat_freed"):
    """The player of this `name` left the lobby, or the host removed them."""

    seat: SeatNumber
    name: str
    by_host: bool


class ReservationLifted(BaseEvent, frozen=True, tag="reservation_lifted"):
    """The host opened a reserved seat to the game's invite. Its own stops working."""

    seat: SeatNumber


class BattleCopied(BaseEvent, frozen=True, tag="battle_copied"):
    """A fork took over another game's battle. Its briefings follow as events of their own."""

    battle: Battle


class SecretRevealed(BaseEvent, frozen=True, tag="secret_revealed"):
    """The game is over, so anyone may check its dice."""

    secret: str


class SecretCommitted(BaseEvent, frozen=True, tag="secret_committed"):
    """A reopened game rolls under a new secret, which is hidden."""

    commitment: Digest
    secret: str | None


class DecisionAsked(BaseEvent, frozen=True, tag="decision_asked"):
    """The game waits for a player. `steps` is opaque, and filled only in exported logs."""

    decision: Decision
    steps: tuple[Step, ...] = ()


class DecisionClosed(BaseEvent, frozen=True):
    decision: DecisionId
    seat: SeatNumber


class DecisionAnswered(DecisionClosed, frozen=True, tag="decision_answered"):
    """The player decided."""


class DecisionDelegated(DecisionAnswered, frozen=True, tag="decision_delegated"):
    """A bot decided for the player, by their standing order."""


class DecisionTimedOut(DecisionClosed, frozen=True, tag="decision_timed_out"):
    """The clock ran out, and the default was applied. So many more `to_forfeit` in a row lose the game."""

    to_forfeit: Annotated[int, Between(0, 1000)] | None = None


class DefaultForced(DecisionClosed, frozen=True, tag="default_forced"):
    """The host applied the default."""


class DecisionLapsed(DecisionClosed, frozen=True, tag="decision_lapsed"):
    """The decision needs no answer any more."""


class TimeAdded(BaseEvent, frozen=True, tag="time_added"):
    """The host pushed back a deadline."""

    decision: DecisionId
    seat: SeatNumber
    seconds: Annotated[int, Between(1, 604_800)]
    deadline: datetime


class ClockStopped(BaseEvent, frozen=True, tag="clock_stopped"):
    """A decision's clock waits, because its player has to vote or the game is paused."""

    decision: DecisionId
    seat: SeatNumber
    time_left: Seconds


class ClockRestarted(BaseEvent, frozen=True, tag="clock_restarted"):
    """A decision has a new deadline, after a vote, a pause or an outage."""

    decision: DecisionId
    seat: SeatNumber
    deadline: datetime


class TimeCounted(BaseEvent, frozen=True, tag="time_counted"):
    """What is left of a player's total time. It runs down `since` that moment, or else is stopped."""

    seat: SeatNumber
    time_left: Seconds
    since: datetime | None


class TimeGivenBack(BaseEvent, frozen=True, tag="time_given_back"):
    """The service was out of reach for so long, which no clock is charged."""

    seconds: Seconds


class GamePaused(BaseEvent, frozen=True, tag="game_paused"):
    """The host stopped play, bots and clocks."""


class GameResumed(BaseEvent, frozen=True, tag="game_resumed"):
    """The host let play go on."""


class TokenReissued(BaseEvent, frozen=True, tag="token_reissued"):
    """The host replaced a seat's token, or with no seat the spectators'. `key` is hidden."""

    seat: SeatNumber | None
    key: str | None


class StandingOrderSet(BaseEvent, frozen=True, tag="standing_order_set"):
    """A player chose whether to be asked about reactions, and what a bot answers for them."""

    seat: SeatNumber
    decline_reactions: bool
    delegate: tuple[DecisionKind, ...] = ()


class VoteCast(BaseEvent, frozen=True, tag="vote_cast"):
    """A player answered a request."""

    seat: SeatNumber
    accept: bool
    on: Literal["undo", "improvisation", "correction"]


class UndoRequested(BaseEvent, frozen=True, tag="undo_requested"):
    """A player asked the others for an undo."""

    seat: SeatNumber
    to_seq: EventNumber


class UndoDropped(BaseEvent, frozen=True, tag="undo_dropped"):
    """An undo request came to nothing."""

    seat: SeatNumber
    reason: Literal["refused", "withdrawn", "lapsed"]


class Undone(BaseEvent, frozen=True, tag="undone"):
    """The battle is again as it was at `to_seq`. Its open decisions are then asked afresh.

    If it takes back any time-outs, `timeouts` has each seat's new count.
    """

    seat: SeatNumber
    to_seq: EventNumber
    timeouts: tuple[Annotated[int, Between(0, 100_000)], ...] = ()


class CorrectionRequested(BaseEvent, frozen=True, tag="correction_requested"):
    """A player asked the others to accept a correction."""

    seat: SeatNumber
    correction: Correct


class CorrectionDropped(BaseEvent, frozen=True, tag="correction_dropped"):
    """A correction came to nothing."""

    seat: SeatNumber
    reason: Literal["refused", "withdrawn", "lapsed"]


class Corrected(BaseEvent, frozen=True, tag="corrected"):
    """The battle is as the `correction` of this seat says. A figure that it placed now stands `at`."""

    seat: SeatNumber
    correction: Correct
    at: Position | None


MatchEvent = (
    GameCreated
    | PlayerJoined
    | BattleCopied
    | SecretRevealed
    | SecretCommitted
    | DecisionAsked
    | DecisionAnswered
    | DecisionDelegated
    | DecisionTimedOut
    | DefaultForced
    | DecisionLapsed
    | TimeAdded
    | ClockStopped
    | ClockRestarted
    | TimeCounted
    | TimeGivenBack
    | GamePaused
    | GameResumed
    | SeatFreed
    | ReservationLifted
    | TokenReissued
    | StandingOrderSet
    | VoteCast
    | UndoRequested
    | UndoDropped
    | Undone
    | CorrectionRequested
    | CorrectionDropped
    | Corrected
)
