"""The one place where the service's parts are wired together."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from escarmouche_service.cache.game_cache import Games
from escarmouche_service.cache.journal import Journal
from escarmouche_service.cache.pack_store import Packs, read_pack_files
from escarmouche_service.cache.past import Past
from escarmouche_service.commands.handler import Referee
from escarmouche_service.commands.lobby_service import Lobby
from escarmouche_service.config import Config
from escarmouche_service.embedded.server import data_folder, embedded_server
from escarmouche_service.errors import StoreUnavailable
from escarmouche_service.jobs.background import Chores
from escarmouche_service.jobs.helper_pool import Offload
from escarmouche_service.live.publisher import Feed
from escarmouche_service.queries.reader import Reader
from escarmouche_service.scheduling.scheduler import Agenda
from escarmouche_service.store import keys
from escarmouche_service.store.indexes import Indexes
from escarmouche_service.store.redis_link import Link
from escarmouche_service.store.streams import Streams


class Service:
    def __init__(self, config: Config, link: Link) -> None:
        self.link = link
        self._chores = Chores()
        streams, indexes = Streams(link), Indexes(link)
        processes = min(4, max(2, (os.cpu_count() or 1) // config.workers))
        # Bots have a pool of their own, so that neither they nor costly requests can starve the other.
        self._minds = Offload(processes)

        self.redis = link.client
        self.offload = Offload(processes)
        self.packs = Packs(link, read_pack_files(config.packs))
        journal = Journal(streams, self.packs)
        past = Past(journal)
        self.games = Games(journal, config.cache_events)
        self.referee = Referee(self.games, streams, self.offload, config.max_events)
        self.lobby = Lobby(self.games, self.referee, self.packs, streams, indexes, self.offload)
        self.reader = Reader(self.games, past, streams)
        self.feed = Feed(self.games, past, link, self._chores)
        self._agenda = Agenda(self.games, self.referee, indexes, self._minds, self._chores)

    async def ready(self) -> bool:
        """Whether the store answers. With part of a cluster down, the other games are still served."""
        probes = {self.link.node_of(key): key for key in map(keys.due, range(keys.BUCKETS))}
        answers = await asyncio.gather(
            *(self.link.call(key, "EXISTS", key) for key in probes.values()), return_exceptions=True
        )
        return any(not isinstance(answer, StoreUnavailable) for answer in answers)

    async def __aenter__(self) -> "Service":
        self.feed.start()
        self._agenda.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._chores.stop()
        await asyncio.gather(self.offload.close(), self._minds.close())


@asynccontextmanager
async def running(config: Config) -> AsyncIterator[Service]:
    async with AsyncExitStack() as stack:
        url = config.redis_url or stack.enter_context(embedded_server(data_folder(config.data_dir)))
        link = await Link.open(url)
        stack.push_async_callback(link.aclose)
        yield await stack.enter_async_context(Service(config, link))
