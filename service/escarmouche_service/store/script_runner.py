"""Runs a batch of scripts on one Redis, as a pipeline would, at a fraction of the cost.

Scripts' replies need no parsing, and a batch shares one time limit. It keeps connections of its own, since
taking one from the pool and writing to it costs several turns of the event loop.
"""

import asyncio
from typing import Any

import hiredis
from redis import exceptions
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection


class ScriptRunner:
    def __init__(self, pool: ConnectionPool) -> None:
        self._pool = pool
        self._idle: list[AbstractConnection] = []

    async def run(self, commands: list[tuple[Any, ...]]) -> list[Any]:
        """A reply for each command, which may be its error."""
        request, idle = b"".join(map(hiredis.pack_command, commands)), self._idle
        connection = idle.pop() if idle else self._connection()
        try:
            replies = await self._exchange(connection, request, len(commands))
        except BaseException:
            await connection.disconnect(nowait=True)  # Replies may be left on it.
            raise
        if idle is self._idle:
            idle.append(connection)
        else:
            await connection.disconnect(nowait=True)
        return replies

    async def disconnect(self) -> None:
        """Those in use are closed once they have their replies."""
        idle, self._idle = self._idle, []
        for connection in idle:
            await connection.disconnect(nowait=True)

    def _connection(self) -> AbstractConnection:
        options: dict[str, Any] = {**self._pool.connection_kwargs, "socket_timeout": None}
        return self._pool.connection_class(**options)

    async def _exchange(self, connection: AbstractConnection, request: bytes, count: int) -> list[Any]:
        async def attempt() -> list[Any]:
            try:
                async with asyncio.timeout(self._pool.connection_kwargs["socket_timeout"]):
                    await connection.send_packed_command(request)
                    return await _replies(connection, count)
            except TimeoutError:
                raise exceptions.TimeoutError("Redis does not answer.") from None

        replies: list[Any] = await connection.retry.call_with_retry(
            attempt, lambda _: connection.disconnect(nowait=True)
        )
        return replies


async def _replies(connection: AbstractConnection, count: int) -> list[Any]:
    replies = []
    for _ in range(count):
        try:
            replies.append(await connection.read_response())
        except exceptions.ResponseError as error:
            replies.append(error)
    return replies
