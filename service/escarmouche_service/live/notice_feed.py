"""A group's notices as they come. Each reader has its own cursor, so one loop catches up and keeps up."""

import asyncio
from contextlib import suppress
from time import monotonic

from msgspec.json import encode

from escarmouche_messages.groups import GroupHeartbeat
from escarmouche_service.auth.groups import GroupAccess
from escarmouche_service.errors import ServiceError, StoreUnavailable, TooSlow
from escarmouche_service.jobs.background import BackgroundTasks
from escarmouche_service.jobs.callers import CALLER, Requester
from escarmouche_service.jobs.pacing import pace
from escarmouche_service.live.broadcast import PATIENCE
from escarmouche_service.live.publisher import CHECK_SECONDS, HEARTBEAT_SECONDS
from escarmouche_service.live.sink import Sink
from escarmouche_service.store import keys
from escarmouche_service.store.entries import PAGE
from escarmouche_service.store.groups.notices import Notices
from escarmouche_service.store.redis_link import RedisLink
from escarmouche_service.store.wakeups import Wakeups

_RETRY_SECONDS = 0.5


class NoticeWatch:
    """One reader of one group's feed."""

    def __init__(self, group: str, sink: Sink, cursor: int, notices: Notices) -> None:
        self.group = group
        self.woken = asyncio.Event()
        self._sink, self._cursor, self._notices = sink, cursor, notices
        self._beat_at = monotonic() + HEARTBEAT_SECONDS
        self._stopped = False

    def heartbeat(self) -> None:
        self._beat_at = 0
        self.woken.set()

    def stop(self) -> None:
        self._stopped = True
        self.woken.set()

    async def run(self) -> None:
        while not self._stopped:
            self.woken.clear()
            try:
                pause = 0 if await self._send_page() else CHECK_SECONDS
            except StoreUnavailable:
                pause = _RETRY_SECONDS
            except ServiceError as error:
                self._sink.close(error)
                return
            # A wake-up that is lost delays a notice until the next look.
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self.woken.wait()

    async def _send_page(self) -> bool:
        """Whether more may be waiting. A heartbeat follows all that was written before it was due."""
        beat = monotonic() >= self._beat_at
        notices = await self._notices.read(self.group, self._cursor, PAGE)
        # Only a reader that is catching up waits. A busy group would always come after each of its games.
        if more := len(notices) == PAGE:
            await pace(self.group)
        frames = list(map(encode, notices))
        if notices:
            self._cursor = notices[-1].cursor
        if beat and not more:
            frames.append(encode(GroupHeartbeat(self._cursor)))
        if (beat and not more) or (notices and self._beat_at):
            self._beat_at = monotonic() + HEARTBEAT_SECONDS
        if frames and self._sink.send(tuple(frames)):
            try:
                async with asyncio.timeout(PATIENCE):
                    await self._sink.drain()
            except TimeoutError:
                raise TooSlow from None
        return more


class NoticeFeed:
    def __init__(self, access: GroupAccess, link: RedisLink, background: BackgroundTasks) -> None:
        self._access = access
        self._notices = Notices(link)
        self._background = background
        self._wakeups = Wakeups(link, self._wake, keys.notices)
        self._watches: dict[str, set[NoticeWatch]] = {}

    def start(self) -> None:
        self._background.start(self._wakeups.run())

    async def watch(self, group: str, token: str | None, sink: Sink, after: int = 0) -> NoticeWatch:
        await self._access.check_host(group, token)
        watch = NoticeWatch(group, sink, after, self._notices)
        self._background.start(self._serve(watch, CALLER.get().client))
        return watch

    async def _serve(self, watch: NoticeWatch, client: str) -> None:
        CALLER.set(Requester(client))
        group = watch.group
        if group not in self._watches:
            self._wakeups.follow(group)
        self._watches.setdefault(group, set()).add(watch)
        try:
            await watch.run()
        finally:
            self._watches[group].remove(watch)
            if not self._watches[group]:
                del self._watches[group]
                self._wakeups.forget(group)

    def _wake(self, group: str, cursor: int) -> None:
        for watch in self._watches.get(group, ()):
            watch.woken.set()
