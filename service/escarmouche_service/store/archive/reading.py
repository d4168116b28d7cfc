"""Reading a stream's entries, whether it is archived or not. A read writes nothing."""

import asyncio
from collections import OrderedDict

from escarmouche_service.errors import CorruptGame
from escarmouche_service.store import keys
from escarmouche_service.store.archive.compression import decompress
from escarmouche_service.store.archive.segments import Contents, Segment, contents_of, digest_of, is_archive
from escarmouche_service.store.entries import StreamEntry, seq_of
from escarmouche_service.store.redis_link import RedisLink, WrongType

_KEPT = 16
_ATTEMPTS = 3


class _ChunksGone(Exception):
    """The archive was reopened or removed since its last entry was read, or is damaged."""


class EntryReader:
    def __init__(self, link: RedisLink) -> None:
        self._link = link
        self._segments: OrderedDict[str, list[StreamEntry]] = OrderedDict()

    async def read(self, game: str, start: bytes, count: int, known: str = "") -> list[StreamEntry]:
        """A caller that is at the commit `known` is told so without the archive being opened."""
        for _ in range(_ATTEMPTS):
            entries = await self._range(game, start, count)
            if not is_archive(entries):
                return entries
            contents, first = contents_of(entries[0]), seq_of(start)
            if (contents.last, contents.commit) == (first, known.encode()):
                return [(start, {b"c": contents.commit})]
            try:
                return await self._from_archive(game, contents, first, first + count - 1)
            except _ChunksGone:
                continue
        raise CorruptGame(seq_of(start))

    async def contents(self, game: str) -> Contents | None:
        """None unless the game is archived."""
        entries = await self._range(game, b"1-0", 1)
        return contents_of(entries[0]) if is_archive(entries) else None

    async def _from_archive(self, game: str, contents: Contents, first: int, last: int) -> list[StreamEntry]:
        entries: list[StreamEntry] = []
        for segment in contents.segments:
            if segment.first <= last and first <= segment.last:
                whole = await self._segment(game, segment)
                entries += whole[max(first - segment.first, 0) : last - segment.first + 1]
        if first == 1 and entries and contents.hold:
            entries[0] = entries[0][0], entries[0][1] | {b"p": contents.hold}
        return entries

    async def _segment(self, game: str, segment: Segment) -> list[StreamEntry]:
        entries = self._segments.pop(segment.digest, None)
        if entries is None:
            chunks = await self._range(game, b"0-%d" % segment.chunk, segment.chunks)
            data = b"".join(fields.get(b"z", b"") for _, fields in chunks)
            if digest_of(data) != segment.digest:
                raise _ChunksGone
            entries = await asyncio.to_thread(decompress, data, segment.first)
        self._segments[segment.digest] = entries
        if len(self._segments) > _KEPT:
            self._segments.popitem(last=False)
        return entries

    async def _range(self, game: str, start: bytes, count: int) -> list[StreamEntry]:
        key = keys.stream(game)
        try:
            entries: list[StreamEntry] = await self._link.call(key, "XRANGE", key, start, "+", "COUNT", count)
        except WrongType:
            raise CorruptGame(1) from None
        return entries
