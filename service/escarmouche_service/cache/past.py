"""Earlier moments of a game. Bookmarks keep seeking and paging from folding the whole stream every time."""

import asyncio
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import AsyncIterator

from escarmouche_service.cache.journal import AppliedCommit, Journal
from escarmouche_service.cache.stored_game import StoredGame
from escarmouche_service.errors import Busy
from escarmouche_service.store.streams import Diverged

_GAMES = 32
_BOOKMARKS = 64
_EVERY = 256


class _Bookmarks:
    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.games: list[StoredGame] = []

    def before(self, seq: int) -> StoredGame | None:
        index = bisect_right(self.games, seq, key=_seq)
        return self.games[index - 1] if index else None

    def add(self, game: StoredGame) -> None:
        games = self.games
        index = bisect_right(games, _seq(game), key=_seq)
        if index and _seq(games[index - 1]) == _seq(game):
            return
        if len(games) >= _BOOKMARKS:
            crowded = min(range(1, len(games)), key=lambda i: _seq(games[i]) - _seq(games[i - 1]))
            del games[crowded]
            index -= crowded < index
        games.insert(index, game)


class Past:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._bookmarks: OrderedDict[str, _Bookmarks] = OrderedDict()

    async def step_at(self, id: str, seq: int) -> AppliedCommit:
        """The command that holds event `seq`."""
        bookmarks = self._of(id)
        # In turn, so that when a crowd reconnects, the first leaves a bookmark for the others.
        async with bookmarks.lock:
            try:
                return await self._seek(id, bookmarks, seq)
            except Diverged:
                bookmarks.games.clear()
            try:
                return await self._seek(id, bookmarks, seq)
            except Diverged:
                raise Busy from None

    async def steps(self, id: str, after: int, until: int) -> AsyncIterator[AppliedCommit]:
        """The commands that hold the events from `after + 1` to `until`."""
        if after >= until:
            return
        first = await self.step_at(id, after + 1)
        yield first
        if first.commit.seq >= until:
            return
        try:
            async for step in self._journal.steps(id, first.after):
                yield step
                if step.commit.seq >= until:
                    self._of(id).add(step.after)
                    return
        except Diverged:
            raise Busy from None

    async def _seek(self, id: str, bookmarks: _Bookmarks, seq: int) -> AppliedCommit:
        async for step in self._journal.steps(id, bookmarks.before(seq - 1)):
            first, last = step.commit.events[0].seq, step.commit.seq
            if step.before and (last >= seq or (first - 1) // _EVERY != last // _EVERY):
                bookmarks.add(step.before)
            if last >= seq:
                return step
        raise Diverged

    def _of(self, id: str) -> _Bookmarks:
        bookmarks = self._bookmarks.setdefault(id, _Bookmarks())
        self._bookmarks.move_to_end(id)
        if len(self._bookmarks) > _GAMES:
            self._bookmarks.popitem(last=False)
        return bookmarks


def _seq(game: StoredGame) -> int:
    return game.state.seq
