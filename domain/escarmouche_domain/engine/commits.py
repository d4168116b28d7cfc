"""A command as the log keeps it: who sent what and when, and the events that came of it."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

from escarmouche_domain.commands import BaseCommand, Command
from escarmouche_domain.events import Event
from escarmouche_domain.events.flow import CardDrawn, EventCardPlayed
from escarmouche_domain.events.play import DiceRolled
from escarmouche_domain.lobby import NewGame, NewPlayer, Script
from escarmouche_domain.values import Role, SeatNumber, Seconds

FORMAT = 2
"""The version of all that is stored: commits, events, steps and packs. A newer one cannot be read."""

RULES = 2
"""Rises whenever the same command on the same state may give other events."""


class Sender(Struct, frozen=True):
    """Who sent a command, and why. A `guest` holds the invite; players and bots have a seat."""

    role: Role
    seat: int | None = None


class Create(BaseCommand, frozen=True, tag="create"):
    """Open a game."""

    game: NewGame


class Fork(BaseCommand, frozen=True, tag="fork"):
    """Open a copy of another game, whose id is not recorded."""


class Join(BaseCommand, frozen=True, tag="join"):
    """Take the reserved `seat` whose invite the sender holds, or else the next open one."""

    player: NewPlayer
    seat: SeatNumber | None = None


class TimeOut(BaseCommand, frozen=True, tag="time_out"):
    """The clock's command: the deadline of this decision has passed."""

    decision: int


class Outage(BaseCommand, frozen=True, tag="outage"):
    """The clock's command: the service was out of reach for so long since the last command."""

    seconds: Seconds


InternalCommand = Join | TimeOut | Outage
"""What the service sends to a game, and no client can."""


class SuppliedChance(Struct, frozen=True):
    """The faces and cards that came with a command. With `roll_rest`, the service adds what is missing."""

    dice: tuple[int, ...] = ()
    cards: tuple[str, ...] = ()
    roll_rest: bool = False


class CommandContext(Struct, frozen=True):
    """What the outside world supplies with a command."""

    now: datetime
    decision: int | None = None
    """The id of the pending entry that the sender means to answer."""
    key: str = ""
    """The hash of the new token, for a command that issues one."""
    secret: str = ""
    """A fresh dice secret, for an undo or a vote, in case it reopens a finished game."""
    full: bool = False
    """Whether the game holds all that the service will store of it."""
    supplied: SuppliedChance | None = None
    """What a person rolled and drew. Without it, the service's own chance serves, even at a real table."""


class Commit(Struct, frozen=True, kw_only=True):
    """One accepted command. Its random `id` tells this history from any other that reaches the same seq."""

    id: str
    time: datetime
    sender: Sender
    command: Command | Create | Fork | InternalCommand
    rules: int = RULES
    events: tuple[Event, ...]

    @property
    def seq(self) -> int:
        return self.events[-1].seq


def script_of(events: Iterable[Event]) -> Script:
    """The cards and dice that came up."""
    cards: list[str] = []
    dice: list[int] = []
    for event in events:
        match event:
            case DiceRolled():
                dice += event.faces
            case CardDrawn():
                cards.append(event.card)
            case EventCardPlayed():
                cards[-1:] = [f"event:{event.event}"]
    return Script(tuple(cards), tuple(dice))
