"""One stream per game: the only truth. Its readers see the same entries, however they are stored."""

import time
from collections.abc import AsyncIterator, Sequence

from escarmouche_domain.engine.commits import Commit
from escarmouche_domain.events import Event
from escarmouche_service.errors import CorruptGame, KeyReused, StoreUnavailable
from escarmouche_service.store import keys, scripts
from escarmouche_service.store.archive.reading import EntryReader
from escarmouche_service.store.archive.writing import Archiver
from escarmouche_service.store.entries import (
    PAGE,
    STORED_FORMAT,
    Assembler,
    EncodedCommit,
    Fields,
    Receipt,
    StreamEntry,
    keys_used,
    read_event,
    read_header,
    seq_of,
)
from escarmouche_service.store.groups.listing import GroupLines, GroupListing
from escarmouche_service.store.groups.notices import Progress
from escarmouche_service.store.indexes import Indexed, Indexes
from escarmouche_service.store.redis_link import RedisLink, Write, WrongType
from escarmouche_service.store.shared_packs import SharedPacks
from escarmouche_service.store.staging import stage

# What Redis takes for a game's keys before they hold anything, roughly.
_EMPTY_GAME_BYTES = 5000
_NOTICE_BYTES = 120
_GROUP_LISTING_BYTES = 3000
_ARCHIVED = -1


class Diverged(Exception):
    """The stream does not hold the commit that the reader knew: it was restored or deleted."""


class Streams:
    def __init__(self, link: RedisLink) -> None:
        self._link = link
        self._reader = EntryReader(link)
        self._packs = SharedPacks(link)
        self._archiver = Archiver(link, self._reader, self._packs)

    async def append(self, game: str, previous: str, stored: EncodedCommit, indexed: Indexed) -> bool:
        """False, with nothing written, if the last commit is not `previous` or the key was used before."""
        commit, header, events, hold, size = stored.commit, stored.header, stored.events, b"", stored.size
        if indexed.group:
            size += _NOTICE_BYTES if previous else _GROUP_LISTING_BYTES
        if previous:
            self._link.meter(Write(size))
        else:
            first = await self._opening(game, {b"e": events[0], b"v": STORED_FORMAT}, size)
            events, hold = [first[b"e"], *events[1:]], first.get(b"p", b"")
        key = stored.receipt.key if stored.receipt else ""
        written, seq = indexed.keys(game), b"%d" % commit.events[0].seq
        arguments = (
            *indexed.arguments(game),
            previous,
            commit.id,
            seq,
            key,
            STORED_FORMAT,
            header,
            hold,
            *events,
        )
        answer = await self._link.run(scripts.APPEND, written, *arguments)
        if answer == _ARCHIVED:
            await self._archiver.reopen(game)
            answer = await self._link.run(scripts.APPEND, written, *arguments)
        if answer != 1:
            await self._packs.release(hold)
        return bool(answer == 1)

    async def earlier(self, game: str, receipt: Receipt) -> Commit | None:
        """The command that already used this idempotency key, if any."""
        try:
            first = int(await self._link.run(scripts.FIND_KEY, keys.of_game(game)[:2], receipt.key))
        except WrongType:
            raise CorruptGame(1) from None
        if first == _ARCHIVED:
            first = await self._search(game, receipt.key)
        if not first:
            return None
        entries = await self._range(game, first, 1)
        if not entries:
            raise CorruptGame(first)
        header = read_header(entries[0][1], first)
        if header.receipt != receipt:
            raise KeyReused
        return next(Assembler(first - 1).commits(await self._range(game, first, header.events)))

    async def commits(self, game: str, after: int = 0, known: str = "") -> AsyncIterator[Commit]:
        """The commits that follow the commit `known`, which ended at `after`."""
        assembler = Assembler(after)
        async for page in self.pages(game, after, known):
            for commit in assembler.commits(page):
                yield commit
        assembler.finish()

    async def pages(self, game: str, after: int = 0, known: str = "") -> AsyncIterator[list[StreamEntry]]:
        """Each page is read along with the entry before it, which shows that the history is the same."""
        last: StreamEntry | None = None
        start = b"%d-0" % max(after, 1)
        while True:
            entries = await self._range(game, start, PAGE, "" if last else known)
            page = entries[1:] if after or last else entries
            if last and entries[:1] != [last]:
                raise Diverged
            if after and not last and not (entries and entries[0][1].get(b"c") == known.encode()):
                raise Diverged
            yield page
            if len(entries) < PAGE:
                return
            last = entries[-1]
            start = last[0]

    async def events(self, game: str, after: int, until: int) -> tuple[Event, ...]:
        events: list[Event] = []
        for first in range(after + 1, until + 1, PAGE):
            entries = await self._range(game, first, min(PAGE, until + 1 - first))
            events += (read_event(entry, seq) for seq, entry in enumerate(entries, first))
        return tuple(events)

    async def install(
        self, game: str, entries: Sequence[StreamEntry], *, key: str = "", replace: bool = False
    ) -> bool:
        """Store a whole stream, or none of it."""
        size = sum(len(value) for _, fields in entries for value in fields.values())
        first = await self._opening(game, entries[0][1], size)
        staged = await stage(self._link, game, [(entries[0][0], first), *entries[1:]])
        answer, before = await self._link.run(
            scripts.INSTALL, staged, game, time.time(), len(entries), "replace" if replace else "", key
        )
        hold = first.get(b"p", b"")
        if hold and before == hold:
            return True  # The call was sent twice.
        await self._packs.release(before if answer == 1 else hold)
        if answer < 0:
            raise StoreUnavailable
        return bool(answer)

    async def archive(self, game: str, commit: str) -> bool:
        """Compress a game that is still at this commit. The next command that it takes reopens it."""
        return await self._archiver.archive(game, commit)

    async def is_archived(self, game: str) -> bool:
        return await self._reader.contents(game) is not None

    async def remove(self, game: str, *, at: str | None = None, place: str | None = None) -> bool:
        """Remove all of a game in one step, and tell its watchers and its group. False if there was none.

        With `at`, only if that is its last commit. `place` is its place in the listing, if its row is lost.
        """
        place = place or await Indexes(self._link).place_of(game)
        guard = () if at is None else (at,)
        written, told = keys.all_of(game), b""
        if row := await GroupListing(self._link).row(game):
            lines = GroupLines(row, relist=True, progress=Progress("deleted"))
            written, told = (*written, *lines.keys()), lines.argument()
        existed, hold = await self._link.run(scripts.REMOVE, written, game, place, told, *guard)
        await self._packs.release(hold)
        return bool(existed)

    async def used_keys(self, game: str) -> dict[str, int]:
        """The digest of each idempotency key in the stream, with the first seq of its command."""
        return {key: seq async for page in self.pages(game) for key, seq in keys_used(page)}

    async def exists(self, game: str) -> bool:
        key = keys.stream(game)
        return bool(await self._link.call(key, "EXISTS", key))

    async def games(self) -> list[str]:
        return [keys.game_of(key) for key in await self._link.scan(keys.STREAMS)]

    async def _opening(self, game: str, first: Fields, size: int) -> Fields:
        """The first entry as it is to be stored, of a new stream that has `size` bytes with its pack."""
        stored = await self._packs.take_out(game, first)
        try:
            saved = len(first.get(b"e", b"")) - len(stored.get(b"e", b""))
            self._link.meter(Write(_EMPTY_GAME_BYTES + size - saved, opens=True))
        except Exception:
            await self._packs.release(stored.get(b"p", b""))
            raise
        return stored

    async def _search(self, game: str, key: str) -> int:
        """An archive has no index of its keys, which would double its size."""
        wanted = key.encode()
        try:
            async for page in self.pages(game):
                for id, fields in page:
                    if wanted in fields.get(b"h", b"") and key in dict(keys_used([(id, fields)])):
                        return seq_of(id)
        except Diverged:
            raise StoreUnavailable from None
        return 0

    async def _range(self, game: str, start: int | bytes, count: int, known: str = "") -> list[StreamEntry]:
        id = start if isinstance(start, bytes) else b"%d-0" % start
        entries = await self._reader.read(game, id, count, known)
        if entries and b"p" in entries[0][1]:
            try:
                entries[0] = entries[0][0], await self._packs.put_back(entries[0][1])
            except CorruptGame:
                # The pack may have gone with its game, since the entry was read.
                if await self.exists(game):
                    raise
                return []
        return entries
