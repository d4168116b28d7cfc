"""The connection to one Redis or to a cluster. Calls made at about the same time share a round trip."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import sha1
from time import monotonic
from typing import Any, Self

from msgspec import Struct
from redis import exceptions
from redis.asyncio import Redis, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from escarmouche_service.errors import StoreUnavailable
from escarmouche_service.store.connecting import FAILURES, connect
from escarmouche_service.store.script_runner import ScriptRunner

log = logging.getLogger(__name__)

_REST = 0.5
_IN_FLIGHT = 4
_BATCH = 512

_Call = tuple[tuple[Any, ...], asyncio.Future[Any]]


class LuaScript:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest()


class Write(Struct, frozen=True):
    """Bytes that are about to be stored: for a new game or pack if it `opens` one, else for a command."""

    size: int
    opens: bool = False


class WrongType(StoreUnavailable):
    """A key holds something else than it should."""


class _ScriptMissing(Exception):
    pass


class RedisLink:
    """Any failure comes out as `StoreUnavailable`. A call may be sent twice, so each must be idempotent."""

    def __init__(self, client: Redis | RedisCluster) -> None:
        self.client = client
        self.meter: Callable[[Write], None] = lambda write: None
        """Told before anything is stored for a client. It may raise, and nothing is then stored."""
        self.on_failover: list[Callable[[], None]] = []
        """Told when connections turn out to lead to a server that is no longer the primary."""
        self._lanes: dict[str, _Lane] = {}
        self._scripts = ScriptRunner(client.connection_pool) if isinstance(client, Redis) else None

    @classmethod
    async def open(cls, url: str) -> Self:
        return cls(await connect(url))

    async def aclose(self) -> None:
        await asyncio.gather(*(task for lane in self._lanes.values() for task in lane.senders))
        if self._scripts:
            await self._scripts.disconnect()
        await self.client.aclose()

    def call(self, key: str, *command: Any) -> asyncio.Future[Any]:
        """Each node has a lane of its own, so that one that is down holds up only its own games."""
        node = self.node_of(key)
        lane = self._lanes.get(node)
        if lane is None:
            lane = self._lanes[node] = _Lane(self.client, self._scripts, self._reconnect)
        return lane.call(command)

    async def run(self, script: LuaScript, keys: tuple[str, ...], *args: Any) -> Any:
        try:
            return await self.call(keys[0], "EVALSHA", script.sha, len(keys), *keys, *args)
        except _ScriptMissing:
            return await self.call(keys[0], "EVAL", script.source, len(keys), *keys, *args)

    async def scan(self, pattern: str) -> list[bytes]:
        try:
            return sorted({key async for key in self.client.scan_iter(pattern, count=1000)})
        except FAILURES as error:
            raise StoreUnavailable from error

    def node_of(self, key: str) -> str:
        if isinstance(self.client, Redis):
            return ""
        nodes = self.client.nodes_manager.slots_cache.get(self.client.keyslot(key))
        return nodes[0].name if nodes else ""

    def connection_to(self, node: str) -> AbstractConnection:
        """A connection outside the pool, for subscriptions."""
        owner = (
            self.client.connection_pool
            if isinstance(self.client, Redis)
            else self.client.get_node(node_name=node)
        )
        if owner is None:
            raise exceptions.ConnectionError("No node serves this slot.")
        # With no retry: a connection that came back by itself would have forgotten its subscriptions.
        # With no health check: it would read from the connection while the listener does.
        options = {**owner.connection_kwargs, "retry": Retry(NoBackoff(), 0), "health_check_interval": 0}
        return owner.connection_class(**options)

    async def _reconnect(self, demoted: bool) -> None:
        """An address that follows the primary only helps new connections. A cluster needs no help."""
        if not (isinstance(self.client, Redis) and self._scripts):
            return
        await self._scripts.disconnect()
        pool = self.client.connection_pool
        with suppress(*FAILURES):
            await pool.update_active_connections_for_reconnect()  # type: ignore[no-untyped-call]
            await pool.disconnect(inuse_connections=False)
        if demoted:
            for tell in self.on_failover:
                tell()


class _Lane:
    def __init__(
        self,
        client: Redis | RedisCluster,
        scripts: ScriptRunner | None,
        reconnect: Callable[[bool], Awaitable[None]],
    ) -> None:
        self._client = client
        self._scripts = scripts
        self._reconnect = reconnect
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Call] = []
        self._resting_until = 0.0
        self._complained = 0.0
        self.senders: set[asyncio.Task[None]] = set()

    def call(self, command: tuple[Any, ...]) -> asyncio.Future[Any]:
        future = self._loop.create_future()
        self._waiting.append((command, future))
        if len(self._waiting) == 1 and len(self.senders) < _IN_FLIGHT:
            self.senders.add(self._loop.create_task(self._send_all()))
        return future

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:_BATCH], self._waiting[_BATCH:]
                for (_, future), reply in zip(batch, await self._send(batch), strict=True):
                    if future.done():
                        continue
                    if isinstance(reply, Exception):
                        error = self._translated(reply)
                        error.__cause__ = reply
                        future.set_exception(error)
                    else:
                        future.set_result(reply)
        finally:
            self.senders.discard(asyncio.current_task())

    async def _send(self, batch: list[_Call]) -> list[Any]:
        replies = await self._send_once(batch)
        if refused := [index for index, reply in enumerate(replies) if _from_a_replica(reply)]:
            await self._reconnect(True)
            for index, reply in zip(refused, await self._send_once([batch[i] for i in refused]), strict=True):
                replies[index] = reply
        return replies

    async def _send_once(self, batch: list[_Call]) -> list[Any]:
        # After a time-out, those who queued behind it are told at once, not after a time-out each.
        if monotonic() < self._resting_until:
            return [exceptions.TimeoutError("Redis does not answer.")] * len(batch)
        try:
            commands = [command for command, _ in batch]
            if self._scripts and {command[0] for command in commands} == {"EVALSHA"}:
                return await self._scripts.run(commands)
            pipeline = self._client.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            return await pipeline.execute(raise_on_error=False)
        except Exception as error:
            if isinstance(error, exceptions.TimeoutError):
                self._resting_until = monotonic() + _REST
                # The other connections lead to the same silent server, and would each time out in turn.
                await self._reconnect(False)
            return [error] * len(batch)

    def _translated(self, error: Exception) -> Exception:
        if isinstance(error, exceptions.NoScriptError):
            return _ScriptMissing()
        if "WRONGTYPE" in str(error):
            return WrongType()
        if monotonic() > self._complained + 5:
            self._complained = monotonic()
            log.warning("Redis failed: %s: %s", type(error).__name__, str(error)[:200])
        return StoreUnavailable()


def _from_a_replica(reply: object) -> bool:
    """A write that was waiting for a planned failover to end is answered with UNBLOCKED."""
    return isinstance(reply, exceptions.RedisError) and (
        isinstance(reply, exceptions.ReadOnlyError | exceptions.MasterDownError) or "UNBLOCKED" in str(reply)
    )
