"""The bodies and frames that the API adds to those of `escarmouche_service.messages`.

Clients import this module, so it imports no web framework.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from escarmouche_domain.lobby import NewPlayer
from escarmouche_domain.packs.schema import Pack, ReadyBand, Text
from escarmouche_domain.profiles import Band
from escarmouche_domain.values import Value
from escarmouche_service.messages import Envelope

Token = Annotated[str, Meta(min_length=1, max_length=200)]
RequestId = Annotated[str, Meta(max_length=200)] | Annotated[int, Meta(ge=-(2**53), le=2**53)]


class JoinRequest(NewPlayer, frozen=True, kw_only=True):
    """Take the next seat. Give the `invite` here, or it or the host's token as a Bearer token.

    `band` may be a ready band's id; `entropy` is mixed into every roll. Only the host seats a `bot`.
    """

    invite: Token | None = None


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


class BandList(Struct, frozen=True):
    """A pack's ready bands, by the id to join with."""

    bands: dict[str, ReadyBand]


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


class Mistake(Struct, frozen=True, omit_defaults=True):
    """One thing wrong with a request or a file, and where."""

    place: str
    detail: str
    line: int | None = None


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
