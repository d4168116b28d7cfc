"""That a group exists, and what its games cannot tell of it."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from escarmouche_domain.encoding import encode_stored
from escarmouche_service.errors import StoreUnavailable
from escarmouche_service.store import keys, scripts
from escarmouche_service.store.entries import StreamEntry
from escarmouche_service.store.redis_link import RedisLink, Write
from escarmouche_service.store.staging import stage

# What Redis takes for a group's keys before they hold anything, roughly.
_EMPTY_GROUP_BYTES = 5000


class GroupRecord(Struct, frozen=True):
    """With the hashes of its two tokens."""

    key: str
    spectator_key: str
    name: str | None = None


_decode = msgspec.json.Decoder(GroupRecord).decode


class GroupRecords:
    def __init__(self, link: RedisLink) -> None:
        self._link = link

    async def get(self, group: str) -> GroupRecord | None:
        key = keys.group(group)
        stored = await self._link.call(key, "GET", key)
        try:
            return _decode(stored) if stored else None
        except msgspec.DecodeError:
            return None

    async def add(self, group: str, record: GroupRecord) -> None:
        self._link.meter(Write(_EMPTY_GROUP_BYTES, opens=True))
        key = keys.group(group)
        await self._link.call(key, "SET", key, encode_stored(record))

    async def install(self, group: str, record: GroupRecord, notices: Sequence[StreamEntry]) -> bool:
        """A group and all its notices, or nothing. False if the store has it already."""
        *_, staging = await stage(self._link, group, notices)
        written = keys.group(group), keys.notices(group), staging
        answer = await self._link.run(scripts.INSTALL_GROUP, written, encode_stored(record), len(notices))
        if answer < 0:
            raise StoreUnavailable
        return bool(answer)

    async def remove_if_empty(self, group: str) -> bool:
        written = keys.group(group), keys.notices(group), keys.group_games(group)
        return bool(await self._link.run(scripts.REMOVE_GROUP, written))

    async def ids(self) -> list[str]:
        return [keys.game_of(key) for key in await self._link.scan(keys.GROUPS)]
