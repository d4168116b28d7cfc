"""Listing, exporting, archiving and deleting games, and rebuilding the indexes from the streams."""

from collections.abc import AsyncIterator
from itertools import islice

from msgspec import Struct

from escarmouche_service.admin.group_repair import GroupRepair
from escarmouche_service.cache.game_cache import GameCache
from escarmouche_service.cache.journal import Journal
from escarmouche_service.cache.pack_store import PackStore
from escarmouche_service.cache.past import Past
from escarmouche_service.cache.stored_game import StoredGame, indexed
from escarmouche_service.errors import Busy, CorruptGame, GameNotFound, GroupNotEmpty, NewerFormat
from escarmouche_service.queries.reader import Reader
from escarmouche_service.store import keys
from escarmouche_service.store.groups.listing import GroupListing
from escarmouche_service.store.groups.records import GroupRecords
from escarmouche_service.store.indexes import Indexes
from escarmouche_service.store.redis_link import RedisLink
from escarmouche_service.store.streams import Streams

_ATTEMPTS = 20
_KEYS_AT_ONCE = 500


class GameReport(Struct, frozen=True):
    """A stored game, or why it cannot be read."""

    id: str
    game: StoredGame | None = None
    fault: str | None = None


class Maintenance:
    def __init__(self, link: RedisLink) -> None:
        self._streams, self._indexes = Streams(link), Indexes(link)
        self._groups, self._listing, self._repair = GroupRecords(link), GroupListing(link), GroupRepair(link)
        journal = Journal(self._streams, PackStore(link))
        self._games = GameCache(journal, capacity=100_000)
        self._reader = Reader(self._games, Past(journal), self._streams)

    async def survey(self) -> AsyncIterator[GameReport]:
        for id in await self._streams.games():
            try:
                yield GameReport(id, await self._games.current(id))
            except (CorruptGame, NewerFormat) as error:
                yield GameReport(id, fault=str(error))
            except GameNotFound:
                continue

    async def export(self, id: str) -> AsyncIterator[bytes]:
        return await self._reader.export_for_operator(id)

    async def delete(self, id: str) -> None:
        """A game, or a group that has none left."""
        if not await self._streams.remove(id) and not await self._groups.remove_if_empty(id):
            raise GroupNotEmpty if await self._groups.get(id) else GameNotFound

    async def archive(self, id: str, game: StoredGame) -> bool:
        """False if it is archived already, or has moved on."""
        return await self._streams.archive(id, game.commit)

    async def expire(self, id: str, game: StoredGame) -> bool:
        """False if it has moved on."""
        return await self._streams.remove(id, at=game.commit)

    async def reindex(self) -> AsyncIterator[GameReport]:
        for group in await self._groups.ids():
            await self._listing.mend(group)
        for bucket in range(keys.BUCKETS):
            await self._indexes.drop_damaged(bucket)
            for id, place in (await self._indexes.games_in(bucket)).items():
                if not await self._streams.exists(id):
                    await self._streams.remove(id, at="", place=place)
        for id in await self._streams.games():
            try:
                yield await self.reindex_game(id)
            except GameNotFound:
                continue

    async def reindex_game(self, id: str) -> GameReport:
        try:
            used = iter((await self._streams.used_keys(id)).items())
            while True:
                batch = dict(islice(used, _KEYS_AT_ONCE))
                game = await self._index(id, batch)
                if len(batch) < _KEYS_AT_ONCE:
                    return GameReport(id, game)
        except (CorruptGame, NewerFormat) as error:
            return GameReport(id, fault=str(error))

    async def _index(self, id: str, used: dict[str, int]) -> StoredGame:
        for _ in range(_ATTEMPTS):
            game = await self._games.current(id)
            untold = await self._repair.untold(game)
            if await self._indexes.set(id, game.commit, indexed(game).telling(untold), used):
                return game
        raise Busy
