"""A backup is gzipped JSON Lines: every pack, group and game, secrets and token hashes included.

Each game is whole, with its own pack and out of its archive, so the file fits any server or cluster.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from escarmouche_domain.encoding import encode_stored
from escarmouche_service.admin.maintenance import Maintenance
from escarmouche_service.admin.upkeep import IdlePolicy, is_idle
from escarmouche_service.auth.tokens import GAME_ID
from escarmouche_service.errors import CorruptGame, UnknownCursor
from escarmouche_service.store import keys
from escarmouche_service.store.archive.compression import NotCompressible
from escarmouche_service.store.entries import StreamEntry
from escarmouche_service.store.groups.notices import Notices
from escarmouche_service.store.groups.records import GroupRecord, GroupRecords
from escarmouche_service.store.packs import EncodedPack, get_pack, put_pack
from escarmouche_service.store.redis_link import RedisLink, WrongType
from escarmouche_service.store.streams import Diverged, Streams

_VERSION = 2
"""It adds groups. A backup that has none is still of version 1."""

_Id = Annotated[str, Meta(pattern=f"^{GAME_ID.pattern}$")]
_Entries = list[tuple[str, dict[str, str]]]


class BadBackup(Exception):
    pass


class _Start(Struct, tag="escarmouche_backup"):
    version: int


class _Pack(Struct, tag="pack"):
    id: str
    json: str
    format: int = 1


class _Group(Struct, tag="group"):
    id: _Id
    record: GroupRecord
    notices: _Entries


class _Game(Struct, tag="game"):
    id: _Id
    entries: Annotated[_Entries, Meta(min_length=1)]


class _End(Struct, tag="end"):
    games: int
    packs: int
    groups: int = 0


class BackupSummary(Struct):
    games: int = 0
    packs: int = 0
    groups: int = 0
    kept: int = 0
    """Games that a restore left as they were, because the store already has them."""
    faults: dict[str, str] = {}


BackupLine = _Start | _Pack | _Group | _Game | _End

_decode = msgspec.json.Decoder(BackupLine).decode


async def back_up(link: RedisLink, path: Path) -> BackupSummary:
    """Each game is taken at the end of a command. The file appears only once it is whole."""
    descriptor, partial = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            with gzip.GzipFile(filename="", mode="wb", fileobj=file, compresslevel=6) as lines:
                tally = await _write(link, lines)
            file.flush()
            os.fsync(file.fileno())
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    return tally


async def restore(
    link: RedisLink, path: Path, *, replace: bool, policy: IdlePolicy, only: frozenset[str] = frozenset()
) -> BackupSummary:
    """The whole file is checked before anything is written. Each game is then put back atomically."""
    if missing := only - {record.id for record in _records(path)}:
        raise BadBackup(f"{path} has no game {min(missing)}.")
    tally, streams, maintenance = BackupSummary(), Streams(link), Maintenance(link)
    for record in _records(path):
        if only and record.id not in only:
            continue
        if isinstance(record, _Pack):
            await put_pack(link, record.id, EncodedPack(record.json.encode(), record.format), replace=True)
            tally.packs += 1
            continue
        if isinstance(record, _Group):
            tally.groups += await GroupRecords(link).install(
                record.id, record.record, _stored(record.notices)
            )
            continue
        wanted = replace or not await streams.exists(record.id)
        if wanted and await streams.install(record.id, _stored(record.entries), replace=replace):
            tally.games += 1
        else:
            tally.kept += 1
        # Even for a game that was kept: an earlier restore may have been cut short just here.
        found = await maintenance.reindex_game(record.id)
        if found.fault:
            tally.faults[record.id] = found.fault
        # At once, since the store may have room for these games only as archives.
        elif found.game and is_idle(found.game, policy) == "finished":
            with suppress(NotCompressible):
                await maintenance.archive(record.id, found.game)
    return tally


async def _write(link: RedisLink, lines: gzip.GzipFile) -> BackupSummary:
    tally, streams, records = BackupSummary(), Streams(link), GroupRecords(link)
    groups = await records.ids()
    lines.write(encode_stored(_Start(_VERSION if groups else 1)) + b"\n")
    for key in map(bytes.decode, await link.scan(keys.PACKS)):
        id = key.removeprefix(keys.pack(""))
        if pack := await get_pack(link, id):
            lines.write(encode_stored(_Pack(id, _text(pack.json), pack.format)) + b"\n")
            tally.packs += 1
    # Before the games, so that the file has no notice without its command.
    for id in groups:
        try:
            if record := await records.get(id):
                notices = _written([entry async for entry in Notices(link).entries(id)])
                lines.write(encode_stored(_Group(id, record, notices)) + b"\n")
                tally.groups += 1
        except (WrongType, UnknownCursor):
            tally.faults[id] = "This group is damaged, or was deleted while it was being read."
    for id in await streams.games():
        try:
            entries = _written([entry async for page in streams.pages(id) for entry in page])
        except CorruptGame as error:
            tally.faults[id] = str(error)
        except Diverged:
            tally.faults[id] = "It was deleted or restored while it was being read."
        else:
            if entries:
                lines.write(encode_stored(_Game(id, entries)) + b"\n")
                tally.games += 1
    lines.write(encode_stored(_End(tally.games, tally.packs, tally.groups)) + b"\n")
    return tally


def _records(path: Path) -> Iterator[_Pack | _Group | _Game]:
    number, seen, end = 0, _End(0, 0), None
    try:
        with gzip.open(path) as lines:
            for number, line in enumerate(lines, 1):
                record = _decode(line)
                if isinstance(record, _Start) != (number == 1) or end:
                    raise BadBackup(f"{path} is not a backup: line {number} is out of place.")
                if isinstance(record, _Start):
                    if record.version > _VERSION:
                        raise BadBackup(f"{path} was made by a newer release.")
                elif isinstance(record, _End):
                    end = record
                else:
                    seen.games += isinstance(record, _Game)
                    seen.packs += isinstance(record, _Pack)
                    seen.groups += isinstance(record, _Group)
                    yield record
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise BadBackup(f"{path} is not a backup, or is damaged: {error}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadBackup(f"{path} is damaged at line {number}: {error}.") from None
    if end != seen:
        raise BadBackup(f"{path} is incomplete.")


def _written(entries: Iterable[StreamEntry]) -> _Entries:
    return [
        (_text(id), {_text(name): _text(value) for name, value in fields.items()}) for id, fields in entries
    ]


def _stored(entries: _Entries) -> list[StreamEntry]:
    return [
        (id.encode(), {name.encode(): value.encode() for name, value in fields.items()})
        for id, fields in entries
    ]


def _text(stored: bytes) -> str:
    """All that the service stores is UTF-8, and a damaged game must not stop the backup of the others."""
    return stored.decode(errors="replace")
