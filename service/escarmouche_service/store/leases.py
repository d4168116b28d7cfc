"""That some worker is doing a long job, and how far it has got. A lease spares work, and guards nothing."""

from contextlib import suppress

from escarmouche_service.errors import StoreUnavailable
from escarmouche_service.store import keys
from escarmouche_service.store.redis_link import RedisLink

LEASE_SECONDS = 10
"""How long a dead worker's job waits before another takes it up."""


class Lease:
    def __init__(self, link: RedisLink, game: str, job: str) -> None:
        self._link, self._key = link, keys.lease(game, job)

    async def take(self) -> bool:
        """A store that is full takes no lease, and the job goes ahead without one."""
        try:
            return bool(await self._link.call(self._key, "SET", self._key, 0, "NX", "EX", LEASE_SECONDS))
        except StoreUnavailable:
            return True

    async def progress(self) -> float:
        return float(await self._link.call(self._key, "GET", self._key) or 0)

    async def renew(self, progress: float) -> None:
        with suppress(StoreUnavailable):
            await self._link.call(self._key, "SET", self._key, progress, "EX", LEASE_SECONDS)

    async def give_up(self) -> None:
        with suppress(StoreUnavailable):
            await self._link.call(self._key, "DEL", self._key)
