"""One stream per game: the only truth."""

import secrets
from collections.abc import AsyncIterator, Sequence
from itertools import chain

from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.engine.commits import FORMAT, Commit
from escarmouche_domain.events import Event
from escarmouche_service.errors import CorruptGame, KeyReused, StoreUnavailable
from escarmouche_service.store import keys, scripts
from escarmouche_service.store.entries import (
    Assembler,
    Receipt,
    StreamEntry,
    header_of,
    read_event,
    read_header,
)
from escarmouche_service.store.indexes import Indexed
from escarmouche_service.store.redis_link import RedisLink, WrongType

# A page is folded in a few milliseconds, and other games run between two pages.
PAGE = 256


class Diverged(Exception):
    """The stream does not hold the commit that the reader knew: it was restored or deleted."""


class Streams:
    def __init__(self, link: RedisLink) -> None:
        self._link = link

    async def append(
        self, game: str, previous: str, commit: Commit, receipt: Receipt | None, indexed: Indexed
    ) -> bool:
        """False, with nothing written, if the last commit is not `previous` or the key was used before."""
        answer = await self._link.run(
            scripts.APPEND,
            keys.of_game(game),
            *indexed.arguments(game),
            previous,
            commit.id,
            commit.events[0].seq,
            receipt.key if receipt else "",
            FORMAT,
            header_of(commit, receipt),
            *map(encode_stored, commit.events),
        )
        return bool(answer)

    async def earlier(self, game: str, receipt: Receipt) -> Commit | None:
        """The command that already used this idempotency key, if any."""
        key = keys.of_game(game)[1]
        found = await self._link.call(key, "HGET", key, receipt.key)
        if found is None:
            return None
        first = int(found)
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
        start = b"%d-0" % after
        while True:
            entries = await self._range(game, start, PAGE)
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
        """Store a whole stream, or none of it. It is staged in pages, so that Redis is never held up."""
        staging = keys.staging(game, secrets.token_hex(8))
        for start in range(0, len(entries), PAGE):
            arguments = chain.from_iterable(
                (id, 2 * len(fields), *chain.from_iterable(fields.items()))
                for id, fields in entries[start : start + PAGE]
            )
            await self._link.run(scripts.STAGE, (staging,), *arguments)
        answer = await self._link.run(
            scripts.INSTALL, (*keys.of_game(game), staging), len(entries), "replace" if replace else "", key
        )
        if answer < 0:
            raise StoreUnavailable
        return bool(answer)

    async def used_keys(self, game: str) -> dict[str, int]:
        """The digest of each idempotency key in the stream, with the first seq of its command."""
        used = {}
        async for page in self.pages(game):
            for id, fields in page:
                seq = int(id.partition(b"-")[0])
                if b"h" in fields and (receipt := read_header(fields, seq).receipt):
                    used[receipt.key] = seq
        return used

    async def exists(self, game: str) -> bool:
        key = keys.stream(game)
        return bool(await self._link.call(key, "EXISTS", key))

    async def delete(self, game: str, place: str) -> bool:
        return bool(await self._link.run(scripts.DELETE, keys.of_game(game), game, place))

    async def games(self) -> list[str]:
        return [keys.game_of(key) for key in await self._link.scan(keys.STREAMS)]

    async def _range(self, game: str, start: int | bytes, count: int) -> list[StreamEntry]:
        key = keys.stream(game)
        try:
            entries: list[StreamEntry] = await self._link.call(key, "XRANGE", key, start, "+", "COUNT", count)
        except WrongType:
            raise CorruptGame(1) from None
        return entries
