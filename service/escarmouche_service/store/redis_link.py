"""The connection to one Redis or to a cluster. Calls made at about the same time share a round trip."""

import asyncio
import logging
from hashlib import sha1
from time import monotonic
from typing import Any, Self
from urllib.parse import urlsplit

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from escarmouche_service.errors import CannotStart, StoreUnavailable

log = logging.getLogger(__name__)

FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)

_TIMEOUT = 3.0
_REST = 0.5
_IN_FLIGHT = 4
_BATCH = 512

_Call = tuple[tuple[Any, ...], asyncio.Future[Any]]


class LuaScript:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest()


class WrongType(StoreUnavailable):
    """A key holds something else than it should."""


class _ScriptMissing(Exception):
    pass


class RedisLink:
    """Any failure comes out as `StoreUnavailable`. A call may be sent twice, so each must be idempotent."""

    def __init__(self, client: Redis | RedisCluster) -> None:
        self.client = client
        self._lanes: dict[str, _Lane] = {}

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            return cls(await _connect(url))
        except ValueError:
            raise CannotStart(
                "Cannot read the Redis URL: write redis://HOST:PORT, rediss://HOST:PORT or unix:///PATH."
            ) from None
        except exceptions.AuthenticationError:
            raise CannotStart(f"Redis at {address_of(url)} refused the user name or password.") from None
        except (*FAILURES, TypeError) as error:
            raise CannotStart(f"Cannot reach Redis at {address_of(url)}: {error}") from None

    async def aclose(self) -> None:
        await asyncio.gather(*(task for lane in self._lanes.values() for task in lane.senders))
        await self.client.aclose()

    def call(self, key: str, *command: Any) -> asyncio.Future[Any]:
        """Each node has a lane of its own, so that one that is down holds up only its own games."""
        node = self.node_of(key)
        lane = self._lanes.get(node)
        if lane is None:
            lane = self._lanes[node] = _Lane(self.client)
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

    async def risks(self) -> list[str]:
        """The server's settings that could lose games."""
        info = await self.client.info()
        risks = []
        if info.get("aof_enabled") == 0:
            risks.append("Redis has `appendonly no`: if it crashes, all since its last snapshot is lost.")
        if str(info.get("maxmemory_policy")).startswith("allkeys"):
            risks.append("Redis may evict whole games when it is full: set `maxmemory-policy noeviction`.")
        return risks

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
        options = {**owner.connection_kwargs, "retry": Retry(NoBackoff(), 0)}
        return owner.connection_class(**options)


class _Lane:
    def __init__(self, client: Redis | RedisCluster) -> None:
        self._client = client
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
                        future.set_exception(self._translated(reply))
                    else:
                        future.set_result(reply)
        finally:
            self.senders.discard(asyncio.current_task())

    async def _send(self, batch: list[_Call]) -> list[Any]:
        # After a time-out, those who queued behind it are told at once, not after a time-out each.
        if monotonic() < self._resting_until:
            return [exceptions.TimeoutError("Redis does not answer.")] * len(batch)
        try:
            pipeline = self._client.pipeline(transaction=False)
            for command, _ in batch:
                pipeline.execute_command(*command)
            return await pipeline.execute(raise_on_error=False)
        except Exception as error:
            if isinstance(error, exceptions.TimeoutError):
                self._resting_until = monotonic() + _REST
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


async def _connect(url: str) -> Redis | RedisCluster:
    options: dict[str, Any] = {
        "protocol": 2,
        "socket_timeout": _TIMEOUT,
        "socket_connect_timeout": _TIMEOUT,
        "retry": Retry(NoBackoff(), 1, supported_errors=(exceptions.ConnectionError,)),
    }
    client = Redis.from_pool(BlockingConnectionPool.from_url(url, timeout=_TIMEOUT, **options))
    try:
        info = await _info_once_loaded(client)
        _check(info, url)
    except BaseException:
        await client.aclose()
        raise
    if not info.get("cluster_enabled"):
        return client
    await client.aclose()
    cluster = RedisCluster.from_url(url, require_full_coverage=False, max_connections=1000, **options)
    return await cluster.initialize()


async def _info_once_loaded(client: Redis) -> dict[str, Any]:
    while (info := await client.info()).get("loading"):
        await asyncio.sleep(0.1)
    return dict(info)


def _check(info: dict[str, Any], url: str) -> None:
    version = str(info.get("redis_version", "7"))
    if int(version.partition(".")[0]) < 7:
        raise CannotStart(
            f"Redis at {address_of(url)} is version {version}; 7 or later is needed, or Valkey."
        )


def address_of(url: str) -> str:
    """The URL without its credentials."""
    parts = urlsplit(url)
    return parts.path if parts.scheme == "unix" else parts.netloc.rpartition("@")[2]
