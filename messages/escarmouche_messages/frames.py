"""The frames of the socket, both ways."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from escarmouche_domain.analysis.shapes import Standings
from escarmouche_domain.engine.by_hand import Needed
from escarmouche_domain.events import Event
from escarmouche_domain.values import Value
from escarmouche_domain.views import View
from escarmouche_domain.views.patches import Operation
from escarmouche_messages.problem import Mistake
from escarmouche_messages.requests import Envelope, Token

RequestId = Annotated[str, Meta(max_length=200)] | Annotated[int, Meta(ge=-(2**53), le=2**53)]


class FeedFrame(Struct, frozen=True, tag_field="type", omit_defaults=True):
    seq: int
    commit: str


class Snapshot(FeedFrame, frozen=True, tag="snapshot"):
    """The whole view. It replaces whatever the client had, even if that had a higher `seq`."""

    view: View
    standings: Standings | None = None


class UpdateFrame(FeedFrame, frozen=True, tag="update"):
    """One command: its `time`, its events, and the RFC 6902 patch from the previous view to the new one."""

    events: tuple[Event, ...]
    patch: list[Operation]
    narration: tuple[str, ...] | None = None
    standings: Standings | None = None
    time: datetime | None = None


class Heartbeat(FeedFrame, frozen=True, tag="heartbeat"):
    """Nothing has happened since `seq`, as the service has just checked."""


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
    needed: Needed | None = None
    events: tuple[Event, ...] | None = None
    narration: tuple[str, ...] | None = None


ServiceFrame = Snapshot | UpdateFrame | Heartbeat | ResultFrame | ErrorFrame
ClientFrame = Authenticate | CommandFrame | Ping
