"""This worker's bounded cache of games. Any of them may be stale, until `catch_up` says otherwise."""

import asyncio
from collections import OrderedDict
from time import monotonic
from typing import NamedTuple, Protocol, Self

from escarmouche_service.auth import access
from escarmouche_service.auth.tokens import GAME_ID
from escarmouche_service.cache.delay import DelayLine, extended
from escarmouche_service.cache.journal import AppliedCommit, Journal
from escarmouche_service.cache.stored_game import StoredGame
from escarmouche_service.errors import Busy, GameNotFound
from escarmouche_service.store.streams import Diverged

IDLE_SECONDS = 600

# What a game weighs in the cache before its first event, in events: its table, mostly.
_BASE_WEIGHT = 200


class Follower(Protocol):
    def advance(self, step: AppliedCommit) -> None:
        """Called for each command, once and in order."""

    def restart(self, game: StoredGame | None) -> None:
        """The store now holds another history of this game, or none."""


class Admission(NamedTuple):
    """The game at the latest moment that a caller may know of, and the seat whose secrets they may see."""

    game: StoredGame
    seat: int | None
    delayed: bool


class Slot:
    """A game's place in the cache. `async with` takes it in turn; all that changes it needs that."""

    __slots__ = ("_games", "_lock", "appending", "checked", "delay_line", "follower", "game", "id", "users")

    def __init__(self, games: "GameCache", id: str) -> None:
        self._games = games
        self._lock = asyncio.Lock()
        self.id = id
        self.game: StoredGame | None = None
        self.delay_line: DelayLine | None = None
        self.follower: Follower | None = None
        self.users = 0
        self.appending = 0
        """The last seq of the command that this worker is appending, if it is."""
        self.checked = 0.0
        """The game was the stream's head at some time after this one."""

    async def __aenter__(self) -> Self:
        self.users += 1
        try:
            await self._lock.acquire()
        except BaseException:
            self.release()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._lock.release()
        self.release()

    def release(self) -> None:
        self.users -= 1
        self._games.tidy(self)

    def advance(self, step: AppliedCommit) -> None:
        self._set(step.after)
        self.delay_line = extended(self.delay_line, step)
        if self.follower:
            self.follower.advance(step)

    def admit(self, token: str | None) -> Admission:
        """The one way in for a reader. Tokens are judged on the present, whatever moment they are shown."""
        if self.game is None:
            raise GameNotFound
        caller = access.viewer(self.game.state, token)
        line = None if caller.role in ("player", "host") else self.delay_line
        game = line.shown if line else self.game
        access.check_invite(game.state, caller)
        return Admission(game, caller.seat, line is not None)

    async def catch_up(self, since: float | None = None) -> StoredGame:
        """A crowd that asked at `since` shares one read, provided that it began after they asked."""
        if self.game is None or since is None or self.checked <= since:
            await self.refresh()
        if self.game is None:
            raise GameNotFound
        if self.delay_line:
            self.delay_line.release()
        return self.game

    async def refresh(self) -> None:
        began = monotonic()
        if self.game:
            try:
                async for step in self._games.journal.steps(self.id, self.game):
                    self.advance(step)
            except Diverged:
                await self._rebuild()
        else:
            await self._rebuild()
        self.checked = began

    async def _rebuild(self) -> None:
        game, line = None, None
        try:
            async for step in self._games.journal.steps(self.id):
                game, line = step.after, extended(line, step)
        except Diverged:
            raise Busy from None
        self._set(game)
        self.delay_line = line
        if self.follower:
            self.follower.restart(game)

    def _set(self, game: StoredGame | None) -> None:
        self._games.weight += _weight(game) - _weight(self.game)
        self.game = game


class GameCache:
    def __init__(self, journal: Journal, capacity: int) -> None:
        self.journal = journal
        self.weight = 0
        self._capacity = capacity
        self._slots: OrderedDict[str, Slot] = OrderedDict()

    def __len__(self) -> int:
        return len(self._slots)

    def slot(self, id: str) -> Slot:
        """Enter it at once: a slot that nobody uses can be dropped."""
        slot = self._slots.get(id)
        if slot:
            self._slots.move_to_end(id)
        elif GAME_ID.fullmatch(id):
            slot = self._slots[id] = Slot(self, id)
        else:
            raise GameNotFound
        return slot

    async def seen_by(self, id: str, token: str | None) -> Admission:
        asked = monotonic()
        async with self.slot(id) as slot:
            await slot.catch_up(asked)
            return slot.admit(token)

    async def current(self, id: str) -> StoredGame:
        """For the service itself. What is read for a client goes through `seen_by`."""
        asked = monotonic()
        async with self.slot(id) as slot:
            return await slot.catch_up(asked)

    def tidy(self, released: Slot) -> None:
        if not released.users and released.game is None:
            del self._slots[released.id]
        # A few at a time, so that a cache full of watched games costs no long search.
        for _ in range(min(8, len(self._slots))):
            oldest = next(iter(self._slots.values()))
            if self.weight <= self._capacity and oldest.checked > monotonic() - IDLE_SECONDS:
                break
            if oldest.users:
                self._slots.move_to_end(oldest.id)
            else:
                self.weight -= _weight(self._slots.pop(oldest.id).game)


def _weight(game: StoredGame | None) -> int:
    # A delay may hold every command, each with its state.
    return _BASE_WEIGHT + game.state.seq * (2 if game.summaries else 1) if game else 0
