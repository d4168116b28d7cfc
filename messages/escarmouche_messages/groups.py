"""Groups of games, and the notices that tell how they go."""

from typing import Literal

from msgspec import Struct

from escarmouche_domain.state.battle import Result, Status
from escarmouche_domain.values import Name, Value
from escarmouche_messages.frames import Authenticate, ErrorFrame, Ping

NoticeStatus = Literal[Status, "deleted"]


class NewGroup(Value, frozen=True, kw_only=True):
    """A group needs nothing. Its `name` is for those who watch it."""

    name: Name | None = None


class CreatedGroup(Struct, frozen=True):
    """A new group. `token`, shown only here, hosts all its games; `spectator_token` only watches them."""

    id: str
    token: str
    spectator_token: str


class GroupInfo(Struct, frozen=True):
    """A group, and the token to give to those who only watch."""

    id: str
    name: str | None
    spectator_token: str


class Notice(Struct, frozen=True, kw_only=True, tag_field="type", tag="notice"):
    """Where one of a group's games stood after the command that ended at `seq`, or that it was deleted."""

    cursor: int
    """Resume after it. Cursors rise, with gaps."""
    game: str
    seq: int
    status: NoticeStatus
    waiting_for: tuple[int, ...]
    """The seats where a person must decide. None in the lobby, or during a pause."""
    result: Result | None
    paused: bool
    changed: bool
    """False if all but `seq` is as in the game's previous notice, so that nobody need be told."""


class NoticePage(Struct, frozen=True):
    """Notices in order. An empty page means that there are no more for now."""

    notices: tuple[Notice, ...]


class GroupHeartbeat(Struct, frozen=True, tag_field="type", tag="heartbeat"):
    """Nothing has happened in the group since `cursor`, as the service has just checked."""

    cursor: int


GroupServiceFrame = Notice | GroupHeartbeat | ErrorFrame
GroupClientFrame = Authenticate | Ping
