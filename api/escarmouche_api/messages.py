"""The bodies of requests and answers, and the frames that a client sends or is answered with.

Clients import this module, so it imports no web framework.
"""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from escarmouche_domain.battle import Result, Status
from escarmouche_domain.commands import Command
from escarmouche_domain.events import Event
from escarmouche_domain.lobby import NewPlayer
from escarmouche_domain.match import Player
from escarmouche_domain.packs.schema import Pack, Text
from escarmouche_domain.profiles import Band
from escarmouche_domain.values import Seq, Value

Token = Annotated[str, Meta(min_length=1, max_length=200)]
Key = Annotated[str, Meta(min_length=1, max_length=200)]
RequestId = Annotated[str, Meta(max_length=200)] | Annotated[int, Meta(ge=-(2**53), le=2**53)]


class JoinRequest(NewPlayer, frozen=True, kw_only=True):
    """Take the next seat. Give the `invite` here, or it or the host's token as a Bearer token.

    `band` may be a ready band's id; `entropy` is mixed into every roll. Only the host seats a `bot`.
    """

    invite: Token | None = None


class Envelope(Value, frozen=True):
    """A command. `decision` is the id of the pending entry that it answers.

    With `expected_seq` it is refused if the game has moved on. A repeat of an `idempotency_key`
    gets the first answer again.
    """

    command: Command
    decision: Seq | None = None
    expected_seq: Seq | None = None
    idempotency_key: Key | None = None


class Created(Struct, frozen=True, omit_defaults=True):
    """A new game and its tokens, which are shown only here. A sandbox with seats has `seat_tokens`."""

    id: str
    host_token: str
    invite: str
    spectator_token: str
    seat_tokens: tuple[str, ...] = ()


class Joined(Struct, frozen=True):
    """The seat taken, and its token. A bot's seat has none."""

    seat: int
    token: str | None


class Accepted(Struct, frozen=True, omit_defaults=True):
    """The events that a command appended. `token` is the new one, if the command issued any."""

    seq: int
    commit: str
    events: tuple[Event, ...]
    narration: tuple[str, ...] | None = None
    token: str | None = None


class EventPage(Struct, frozen=True, omit_defaults=True):
    """Events in order. `seq` is the game's latest: ask again with `after` until you reach it."""

    seq: int
    events: tuple[Event, ...]
    narration: tuple[str, ...] | None = None


class Listing(Struct, frozen=True, kw_only=True):
    """A public game, as the lobby shows it."""

    id: str
    name: str | None
    status: Status
    seq: int
    round: int
    seats: int
    players: tuple[Player, ...]
    scenario: str | None
    sandbox: bool
    result: Result | None
    created: datetime


class GamePage(Struct, frozen=True):
    """Public games, newest first. `next` is the cursor of the following page, or null on the last."""

    games: tuple[Listing, ...]
    next: str | None


class PackEntry(Struct, frozen=True):
    """A pack's id, which is a digest of its content, and its name."""

    id: str
    name: Text


class PackList(Struct, frozen=True):
    """The packs that this service was started with. Games use `default` unless they name another."""

    default: str
    packs: tuple[PackEntry, ...]


class NamedPack(Struct, frozen=True):
    """A fully resolved pack, and its id."""

    id: str
    pack: Pack


class BandProblem(Struct, frozen=True):
    """A recruitment rule that a band breaks."""

    rule: str | None
    code: str
    detail: str


class BandReport(Struct, frozen=True):
    """`band` is ready to join with, unless there are `problems`."""

    band: Band
    cost: int
    problems: tuple[BandProblem, ...]


class Health(Struct, frozen=True):
    """The service is up."""

    status: Literal["ok"]


class Mistake(Struct, frozen=True):
    """One thing wrong with a request or a file, and where."""

    place: str
    detail: str


class Problem(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An error, after RFC 9457. Programs read `code`; people read `detail`.

    `rule` is the id of the rule that forbids a command. `errors` gives the places of mistakes in a
    request or a file. `retry_after` is in seconds.
    """

    type: str
    title: str
    status: int
    code: str
    detail: str
    rule: str | None = None
    errors: tuple[Mistake, ...] = ()
    retry_after: int | None = None


class Authenticate(Value, frozen=True, tag_field="type", tag="authenticate"):
    """The first frame on a socket opened with `?auth=1`. It fixes the viewer for the connection."""

    token: Token


class CommandFrame(Envelope, frozen=True, kw_only=True, tag_field="type", tag="command"):
    """A command's envelope. It gets one `result` or `error` with the same `request_id`."""

    request_id: RequestId


class Ping(Value, frozen=True, tag_field="type", tag="ping"):
    """Ask for a `heartbeat` now."""


class ResultFrame(Struct, frozen=True, omit_defaults=True, tag_field="type", tag="result"):
    """A command was accepted. It comes after the `update` with this `seq`, which holds its events."""

    request_id: RequestId
    seq: int
    commit: str
    token: str | None = None


class ErrorFrame(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type", tag="error"):
    """What HTTP would have answered. `request_id` is null if the error is not about one command."""

    request_id: RequestId | None
    status: int
    code: str
    detail: str
    rule: str | None = None
    errors: tuple[Mistake, ...] = ()
    retry_after: int | None = None


ClientFrame = Authenticate | CommandFrame | Ping
