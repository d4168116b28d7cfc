"""The counts that workers share through Redis. While Redis is away, each worker goes by its own."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from redis.exceptions import RedisClusterException, RedisError

_PATIENCE = 3.0


class Ledger:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._errands: set[asyncio.Task[Any]] = set()

    async def run(self, script: str, key: str, *args: str | int) -> int | None:
        try:
            async with asyncio.timeout(_PATIENCE):
                return int(await self._redis.eval(script, 1, f"escarmouche:limits:{key}", *args))
        except (RedisError, RedisClusterException, OSError):
            return None

    def soon(self, errand: Coroutine[Any, Any, Any]) -> None:
        """Have it done without making a request wait."""
        task = asyncio.create_task(errand)
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)

    async def settle(self) -> None:
        await asyncio.gather(*self._errands)
