"""The one place where the service's parts are wired together."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from escarmouche_service.admin.upkeep import Upkeep, policy_of
from escarmouche_service.auth.groups import GroupAccess
from escarmouche_service.cache.game_cache import GameCache
from escarmouche_service.cache.journal import Journal
from escarmouche_service.cache.pack_store import PackStore, as_earlier_releases_read, read_pack_files
from escarmouche_service.cache.past import Past
from escarmouche_service.commands.group_opener import GroupOpener
from escarmouche_service.commands.handler import CommandHandler
from escarmouche_service.commands.lobby_service import LobbyService
from escarmouche_service.config import Config
from escarmouche_service.embedded.server import data_folder, embedded_server
from escarmouche_service.jobs.background import BackgroundTasks
from escarmouche_service.jobs.helper_pool import HelperPool
from escarmouche_service.live.notice_feed import NoticeFeed
from escarmouche_service.live.publisher import Publisher
from escarmouche_service.queries.advisor import Advisor
from escarmouche_service.queries.group_reader import GroupReader
from escarmouche_service.queries.pictures import Pictures
from escarmouche_service.queries.reader import Reader
from escarmouche_service.queries.reviewer import Reviewer
from escarmouche_service.scheduling.scheduler import Scheduler
from escarmouche_service.store import health
from escarmouche_service.store.derived import DerivedValues
from escarmouche_service.store.groups.records import GroupRecords
from escarmouche_service.store.indexes import Indexes
from escarmouche_service.store.outages import Outages
from escarmouche_service.store.redis_link import RedisLink
from escarmouche_service.store.streams import Streams


class Service:
    def __init__(self, config: Config, link: RedisLink) -> None:
        self.link = link
        self._background = BackgroundTasks()
        streams, indexes = Streams(link), Indexes(link)
        processes = min(4, max(2, (os.cpu_count() or 1) // config.workers))

        self.redis = link.client
        self.derived = DerivedValues(link)
        self.helpers = HelperPool(processes, __name__)
        self.packs = PackStore(link, read_pack_files(config.packs), as_earlier_releases_read(config.packs))
        journal = Journal(streams, self.packs)
        past = Past(journal)
        self.games = GameCache(journal, config.cache_events)
        outages = Outages(link)
        self.handler = CommandHandler(self.games, streams, self.helpers, outages, config.max_events)
        records = GroupRecords(link)
        groups = GroupAccess(records)
        self.lobby = LobbyService(
            self.games, self.handler, self.packs, streams, indexes, self.helpers, groups
        )
        self.reader = Reader(self.games, past, streams)
        self.advisor = Advisor(self.reader, self.helpers)
        self.pictures = Pictures(self.reader, self.helpers)
        self.reviewer = Reviewer(self.reader, self.helpers, self.derived, link, self._background)
        self.feed = Publisher(self.games, past, link, self._background)
        self.group_opener = GroupOpener(records)
        self.group_reader = GroupReader(groups, self.reader, link)
        self.notice_feed = NoticeFeed(groups, link, self._background)
        self._scheduler = Scheduler(
            self.games, self.handler, indexes, outages, self.helpers, self._background
        )
        self._upkeep = Upkeep(link, self.games, streams, policy_of(config))

    async def ready(self) -> bool:
        return await health.takes_writes(self.link)

    async def __aenter__(self) -> "Service":
        await self._upkeep.start(self._background)
        self.feed.start()
        self.notice_feed.start()
        self._scheduler.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._background.stop()
        await self.helpers.close()


@asynccontextmanager
async def running(config: Config) -> AsyncIterator[Service]:
    async with AsyncExitStack() as stack:
        url = config.redis_url or stack.enter_context(embedded_server(data_folder(config.data_dir)))
        link = await RedisLink.open(url)
        stack.push_async_callback(link.aclose)
        yield await stack.enter_async_context(Service(config, link))
