"""Sharded pub/sub, as a hint that a stream has grown. Hints get lost, so nothing depends on them alone."""

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoPermissionError

from escarmouche_service.store import keys
from escarmouche_service.store.connecting import FAILURES
from escarmouche_service.store.redis_link import RedisLink

log = logging.getLogger(__name__)

_RETRY = 0.25
_POLL = 1.0
_REFUSAL_LASTS = 30.0
_PING = 10.0


class _Subscriptions:
    """The subscriptions on one node."""

    def __init__(self, connection: AbstractConnection) -> None:
        self.connection = connection
        self.games: set[str] = set()
        self.listener: asyncio.Task[None] | None = None
        self.heard = True


class Wakeups:
    """Calls `wake(game, seq)`. A seq of 0 means "look anyway", as when a subscription has just begun.

    With another `channel`, it follows groups in the same way.
    """

    def __init__(
        self, link: RedisLink, wake: Callable[[str, int], None], channel: Callable[[str], str] = keys.stream
    ) -> None:
        self._channel = channel
        self._link = link
        self._wake = wake
        self._wanted: set[str] = set()
        self._unsettled: set[str] = set()
        self._changed = asyncio.Event()
        self._lines: dict[str, _Subscriptions] = {}
        self._refused_until = 0.0
        link.on_failover.append(self._subscribe_afresh)

    def follow(self, game: str) -> None:
        self._wanted.add(game)
        self._unsettle({game})

    def forget(self, game: str) -> None:
        self._wanted.discard(game)
        self._unsettle({game})

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        next_ping = loop.time() + _PING
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(next_ping):
                        await self._changed.wait()
                self._changed.clear()
                await self._settle()
                if loop.time() >= next_ping:
                    next_ping = loop.time() + _PING
                    await self._ping()
        finally:
            for node in list(self._lines):
                await self._drop(node)

    def _subscribe_afresh(self) -> None:
        for line in self._lines.values():
            if line.listener:
                line.listener.cancel()

    def _unsettle(self, games: set[str]) -> None:
        self._unsettled |= games
        self._changed.set()

    async def _settle(self) -> None:
        for node in [node for node, line in self._lines.items() if line.listener and line.listener.done()]:
            await self._drop(node)
            await asyncio.sleep(_RETRY)
        while monotonic() < self._refused_until:
            for game in list(self._wanted):
                self._wake(game, 0)
            await asyncio.sleep(_POLL)
        games, self._unsettled = self._unsettled, set()
        failed: set[str] = set()
        for game in games:
            node = self._node_of(game)
            if node not in failed:
                try:
                    await self._settle_game(node, game)
                    continue
                except FAILURES:
                    failed.add(node)
                    await self._drop(node)
            self._unsettle({game} & self._wanted)
        if failed:
            await asyncio.sleep(_RETRY)

    def _node_of(self, game: str) -> str:
        subscribed = (node for node, line in self._lines.items() if game in line.games)
        return next(subscribed, self._link.node_of(self._channel(game)))

    async def _settle_game(self, node: str, game: str) -> None:
        line = self._lines.get(node)
        if game in self._wanted:
            line = line or await self._open(node)
            line.games.add(game)
            await line.connection.send_command("SSUBSCRIBE", self._channel(game))
        elif line and game in line.games:
            line.games.remove(game)
            await line.connection.send_command("SUNSUBSCRIBE", self._channel(game))

    async def _open(self, node: str) -> _Subscriptions:
        line = self._lines[node] = _Subscriptions(self._link.connection_to(node))
        await line.connection.connect()  # type: ignore[no-untyped-call]
        line.listener = asyncio.create_task(self._listen(line))
        line.listener.add_done_callback(lambda _: self._changed.set())
        return line

    async def _listen(self, line: _Subscriptions) -> None:
        try:
            while True:
                message = await line.connection.read_response(timeout=math.inf)
                line.heard = True
                match message:
                    case [b"smessage", channel, seq]:
                        self._wake(keys.game_of(channel), int(seq) if seq.isdigit() else 0)
                    case [b"ssubscribe", channel, _]:
                        self._wake(keys.game_of(channel), 0)
                    case [b"sunsubscribe", channel, _] if (game := keys.game_of(channel)) in line.games:
                        # The slot has moved. The read that follows teaches the client where to.
                        line.games.remove(game)
                        self._wake(game, 0)
                        self._unsettle({game})
        except NoPermissionError:
            log.error(
                "The Redis user may not subscribe to the channels `esc:*`; its ACL needs `&esc:* +@pubsub`. "
                "Until then, watched games are read every second."
            )
            self._refused_until = monotonic() + _REFUSAL_LASTS
        except FAILURES:
            for game in line.games:
                self._wake(game, 0)

    async def _ping(self) -> None:
        """A connection that died in silence would never tell its listener."""
        for node, line in list(self._lines.items()):
            alive, line.heard = line.heard, False
            with suppress(*FAILURES):
                if alive:
                    await line.connection.send_command("PING")
                    continue
            await self._drop(node)

    async def _drop(self, node: str) -> None:
        line = self._lines.pop(node, None)
        if line is None:
            return
        self._unsettle(line.games)
        if line.listener:
            line.listener.cancel()
            await asyncio.gather(line.listener, return_exceptions=True)
        with suppress(*FAILURES):
            await line.connection.disconnect(nowait=True)
