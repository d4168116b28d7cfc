"""The match: the part of a game that never rewinds."""

from datetime import datetime
from typing import Annotated

from msgspec import Struct

from escarmouche_domain.commands import DecisionKind
from escarmouche_domain.decisions import Decision, VoteDecision
from escarmouche_domain.lobby import (
    MAX_DELAY,
    BotName,
    ChanceSource,
    Clock,
    Labels,
    Reservation,
    Script,
    UndoPolicy,
    Visibility,
)
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.values import MAX_SEATS, BandId, Between, EventNumber, SeatCount, SeatNumber, Seconds


class Settings(Struct, frozen=True, kw_only=True):
    """What the host chose when opening the game. `pack` is the pack's id, and `chance` says who rolls."""

    name: str | None
    seats: SeatCount
    visibility: Visibility
    pack: str
    undo: UndoPolicy
    clock: Clock | None
    refereed: bool
    own_numbers: bool
    pace: Annotated[float, Between(0, 30)]
    hints: bool = False
    chance: ChanceSource = "service"
    reserved: tuple[Reservation | None, ...] = ()
    labels: Labels = ()
    delay: Annotated[float, Between(0, MAX_DELAY)] = 0

    def reservation(self, seat: int) -> Reservation | None:
        return self.reserved[seat] if seat < len(self.reserved) else None


class Keys(Struct, frozen=True):
    """The hashes of a game's tokens. An empty hash matches no token."""

    host: str = ""
    invite: str = ""
    spectator: str = ""
    seats: tuple[str, ...] = ()
    invites: tuple[str, ...] = ()
    """Those of the reserved seats, in seat order."""
    group: str = ""
    group_spectator: str = ""


class Player(Struct, frozen=True):
    """Who sits in a seat. `band` is a ready band's id; `timeouts` counts those in a row.

    `time_left` is what remains of `clock.total`, in seconds. It has been running down `since` that moment.
    """

    seat: SeatNumber
    name: str
    bot: BotName | None = None
    band: BandId | None = None
    decline_reactions: bool = False
    timeouts: int = 0
    delegate: tuple[DecisionKind, ...] = ()
    time_left: Seconds | None = None
    since: datetime | None = None

    def time_at(self, now: datetime) -> float | None:
        if self.time_left is None or self.since is None:
            return self.time_left
        return max(0.0, round(self.time_left - (now - self.since).total_seconds(), 3))

    def bot_for(self, decision: Decision) -> BotName | None:
        """The bot that answers this decision of theirs. Consent to undo or correct is a person's to give."""
        consent = isinstance(decision, VoteDecision) and decision.improvisation is None
        return self.bot or ("tactician" if decision.kind in self.delegate and not consent else None)


class UndoRequest(Struct, frozen=True):
    """An undo that waits for the others' consent."""

    seat: SeatNumber
    to_seq: EventNumber


class ChanceState(Struct, frozen=True, kw_only=True):
    """A game's chance so far. The counters never rewind, so an undo shows nobody the next roll."""

    commitment: str
    secret: str
    """Empty in a log that was exported before the secret was revealed."""
    revealed: bool = False
    entropy: str = ""
    script: Script | None = None
    dice: int = 0
    cards: int = 0
    lots: int = 0


class Attendance(Struct, frozen=True):
    """The seqs of a seat's last answer, and of the first of its latest time-outs in a row; 0 for none."""

    answered: int = 0
    missed: int = 0


class Match(Struct, frozen=True, kw_only=True):
    id: str
    settings: Settings
    pack: Pack
    sandbox: bool
    imported: bool
    keys: Keys
    chance_state: ChanceState
    players: tuple[Player, ...] = ()
    """In seat order. Only in the lobby may a seat be missing."""
    undo: UndoRequest | None = None
    votes: tuple[VoteDecision, ...] = ()
    paused: bool = False
    attendance: tuple[Attendance, ...] = (Attendance(),) * MAX_SEATS
    """By seat, and kept only under a clock."""

    def player(self, seat: int) -> Player | None:
        return next((player for player in self.players if player.seat == seat), None)

    def has_run_out(self, seat: int, now: datetime) -> bool:
        """A time-out has used up their last miss, or their total. They forfeit once that is witnessed."""
        clock, player = self.settings.clock, self.players[seat]
        if clock is None or not player.timeouts:
            return False
        return player.timeouts >= clock.timeouts or player.time_at(now) == 0
