"""What was costly to work out from a game, kept for all workers. Any of it may be gone at any time."""

from contextlib import suppress

from escarmouche_service.errors import StoreUnavailable
from escarmouche_service.store import keys, scripts
from escarmouche_service.store.redis_link import RedisLink

_KEPT_SECONDS = 24 * 3600


class DerivedValues:
    """A value holds for one commit. It goes after a day, or when its game is archived or removed."""

    def __init__(self, link: RedisLink) -> None:
        self._link = link

    async def get(self, game: str, commit: str, name: str) -> bytes | None:
        key, mark = keys.derived(game), f"{commit} ".encode()
        kept: bytes | None = await self._link.call(key, "HGET", key, name)
        return kept.removeprefix(mark) if kept and kept.startswith(mark) else None

    async def put(self, game: str, commit: str, name: str, value: bytes) -> None:
        """Does nothing if the game has moved on or is gone, or if Redis cannot take it."""
        with suppress(StoreUnavailable):
            await self._link.run(scripts.KEEP_DERIVED, keys.all_of(game), commit, name, value, _KEPT_SECONDS)
