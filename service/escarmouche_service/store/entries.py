"""A commit as stream entries, one per event, and back.

Every entry has the event, `e`. A command's first entry also has the format, `v`, and the header, `h`. Its
last has the commit id, `c`, so the end of a stream says which history it is.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

import msgspec

from escarmouche_domain.commands import Command
from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.engine.commits import FORMAT, Commit, Create, Fork, InternalCommand, Sender
from escarmouche_domain.events import Event
from escarmouche_service.errors import CorruptGame, NewerFormat

Fields = dict[bytes, bytes]
StreamEntry = tuple[bytes, Fields]

# A page is folded in a few milliseconds, and other games run between two pages.
PAGE = 256


class Receipt(NamedTuple):
    """The digests of an idempotency key and of the request that it came with."""

    key: str
    body: str


class CommitHeader(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    time: datetime
    sender: Sender
    command: Command | Create | Fork | InternalCommand
    rules: int
    events: int
    receipt: Receipt | None = None


_decode_header = msgspec.json.Decoder(CommitHeader).decode
_decode_event = msgspec.json.Decoder(Event).decode
STORED_FORMAT = b"%d" % FORMAT


class EncodedCommit(msgspec.Struct, frozen=True):
    """A commit with its header and events as they are stored, and their `size` in bytes."""

    commit: Commit
    receipt: Receipt | None
    header: bytes
    events: list[bytes]
    size: int


def encoded(commit: Commit, receipt: Receipt | None) -> EncodedCommit:
    events = list(map(encode_stored, commit.events))
    header = encode_stored(
        CommitHeader(
            commit.id, commit.time, commit.sender, commit.command, commit.rules, len(events), receipt
        )
    )
    return EncodedCommit(commit, receipt, header, events, sum(map(len, events), len(header)))


def entries_of(commit: Commit, receipt: Receipt | None = None) -> list[StreamEntry]:
    stored = encoded(commit, receipt)
    entries = [(b"%d-0" % e.seq, {b"e": data}) for e, data in zip(commit.events, stored.events, strict=True)]
    entries[0][1].update({b"v": STORED_FORMAT, b"h": stored.header})
    entries[-1][1][b"c"] = commit.id.encode()
    return entries


def read_event(entry: StreamEntry, seq: int) -> Event:
    try:
        event: Event = _decode_event(entry[1][b"e"])
    except (KeyError, ValueError, msgspec.DecodeError) as error:
        raise CorruptGame(seq) from error
    if event.seq != seq or entry[0] != b"%d-0" % seq:
        raise CorruptGame(seq)
    return event


def seq_of(id: bytes) -> int:
    return int(id.partition(b"-")[0])


def check_format(fields: Fields) -> None:
    if fields[b"v"] != STORED_FORMAT and int(fields[b"v"]) > FORMAT:
        raise NewerFormat(int(fields[b"v"]))


def keys_used(entries: Iterable[StreamEntry]) -> Iterator[tuple[str, int]]:
    """The digest of each idempotency key, with the first seq of its command."""
    for id, fields in entries:
        if b"h" in fields and (receipt := read_header(fields, seq_of(id)).receipt):
            yield receipt.key, seq_of(id)


def read_header(fields: Fields, seq: int) -> CommitHeader:
    try:
        check_format(fields)
        return _decode_header(fields[b"h"])
    except (KeyError, ValueError, msgspec.DecodeError) as error:
        raise CorruptGame(seq) from error


class Assembler:
    """Puts commits together from the pages of a stream, which may end in the middle of one."""

    def __init__(self, after: int) -> None:
        self._seq = after
        self._header: CommitHeader | None = None
        self._events: list[Event] = []
        self.size = 0
        """Of the commit last given, as `EncodedCommit` counts it."""

    def commits(self, entries: Iterable[StreamEntry]) -> Iterator[Commit]:
        for entry in entries:
            self._seq += 1
            if self._header is None:
                self._header = read_header(entry[1], self._seq)
                self.size = len(entry[1][b"h"])
            header, events = self._header, self._events
            events.append(read_event(entry, self._seq))
            self.size += len(entry[1][b"e"])
            if len(events) < header.events:
                continue
            if entry[1].get(b"c") != header.id.encode():
                raise CorruptGame(self._seq)
            yield Commit(
                id=header.id,
                time=header.time,
                sender=header.sender,
                command=header.command,
                rules=header.rules,
                events=tuple(events),
            )
            self._header, self._events = None, []

    def finish(self) -> None:
        if self._header is not None:
            raise CorruptGame(self._seq + 1)
