"""What callers get back about games."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from escarmouche_domain.events import Event
from escarmouche_domain.lobby import BotName, ChanceSource
from escarmouche_domain.state.battle import Result, Status
from escarmouche_messages.frames import (
    UpdateFrame,
)


class Played(Struct, frozen=True, omit_defaults=True):
    """An accepted command's events. `token` is the new one, if the command replaced a token."""

    seq: int
    commit: str
    events: tuple[Event, ...]
    token: str | None = None
    narration: tuple[str, ...] | None = None


class EventPage(Struct, frozen=True, omit_defaults=True):
    """Events in order. `seq` is the game's latest; `narration`, if asked for, has a line for each event."""

    seq: int
    events: tuple[Event, ...]
    narration: tuple[str, ...] | None = None


class UpdatePage(Struct, frozen=True):
    """The live feed's updates, in order. `seq` is the game's latest."""

    seq: int
    updates: tuple[UpdateFrame, ...]


class Created(Struct, frozen=True, omit_defaults=True):
    """A new game and its tokens, shown only here. A game with no lobby has `seat_tokens`, in seat order.

    One with `reserved` seats has `seat_invites`, in seat order, with null for an open seat.
    """

    id: str
    host_token: str
    invite: str
    spectator_token: str
    seat_tokens: tuple[str, ...] | None = None
    seat_invites: tuple[str | None, ...] | None = None


class Joined(Struct, frozen=True):
    """The seat that was taken, and its token. A bot's seat has none."""

    seat: int
    token: str | None


class Imported(Struct, frozen=True):
    """The id under which a log can now be replayed and forked. The `host_token` can delete it."""

    id: str
    host_token: str | None = None


class ListedPlayer(Struct, frozen=True):
    """Who sits in a seat of a listed game."""

    seat: int
    name: str
    bot: BotName | None


class ListedGame(Struct, frozen=True, kw_only=True):
    """A game in brief. To those who are held to its `delay`, it is as it was so many seconds ago."""

    id: str
    name: str | None
    created: datetime
    status: Status
    round: int
    rounds: int
    seats: int
    players: tuple[ListedPlayer, ...]
    scenario: str | None
    sandbox: bool
    result: Result | None
    chance: ChanceSource = "service"
    delay: float = 0
    labels: tuple[str, ...] = ()


class Listing(Struct, frozen=True):
    """Games, newest first. `next` is the cursor of the following page, if there is one."""

    games: tuple[ListedGame, ...]
    next: str | None


class Health(Struct, frozen=True):
    """The service is up."""

    status: Literal["ok"]
