"""Brings each watcher up to date, and keeps watched games at the head of their streams."""

import asyncio
from time import monotonic

from msgspec.json import encode

from escarmouche_domain.values import Language
from escarmouche_service.cache.game_cache import GameCache
from escarmouche_service.cache.journal import AppliedCommit
from escarmouche_service.cache.past import Past
from escarmouche_service.cache.stored_game import StoredGame
from escarmouche_service.errors import Busy, CorruptGame, NewerFormat, StoreUnavailable, TooSlow
from escarmouche_service.jobs.background import BackgroundTasks
from escarmouche_service.live.audience import Audience
from escarmouche_service.live.broadcast import PATIENCE, Broadcast, Watch
from escarmouche_service.live.sink import Sink
from escarmouche_service.live.updates import update_after
from escarmouche_service.live.watched_game import WatchedGame
from escarmouche_service.store.redis_link import RedisLink
from escarmouche_service.store.streams import Diverged
from escarmouche_service.store.wakeups import Wakeups

CHECK_SECONDS = 5.0
HEARTBEAT_SECONDS = 15.0
_PAUSE_AT = 64 * 1024
_TICK = 0.5


class Publisher:
    def __init__(self, games: GameCache, past: Past, link: RedisLink, background: BackgroundTasks) -> None:
        self._games = games
        self._past = past
        self._background = background
        self._wakeups = Wakeups(link, self._wake)
        self._watched: dict[str, WatchedGame] = {}
        self._woken: dict[str, int] = {}
        """The games with a catch-up waiting for its turn, and the seq that it is to reach; 0 for any."""

    @property
    def watchers(self) -> int:
        return sum(len(broadcast.watches) for game in self._watched.values() for broadcast in game.broadcasts)

    def start(self) -> None:
        self._background.start(self._wakeups.run())
        self._background.start(self._check_heads())

    async def watch(
        self,
        id: str,
        token: str | None,
        sink: Sink,
        after: int | None = None,
        commit: str | None = None,
        narrate: Language | None = None,
        standings: bool = False,
    ) -> Watch:
        """Returns once the sink is up to date. From then on it is written to as commands land."""
        asked = monotonic()
        async with self._games.slot(id) as slot:
            game = await slot.catch_up(asked)
            admitted, watched = slot.admit(token), self._watched.get(id)
            if watched is None:
                watched = slot.follower = self._watched[id] = WatchedGame(slot, game, self._close)
                slot.users += 1
                # Its confirmation wakes the game, which covers all that lands until then.
                self._wakeups.follow(id)
            broadcast = watched.broadcast_for(admitted)
            watch = Watch(broadcast, sink, token, Audience(admitted.seat, narrate, standings))
            broadcast.watches.add(watch)
        try:
            resumed = after is not None and await self._resume(broadcast, watch, after, commit)
        except BaseException:
            watch.stop()
            raise
        broadcast.go_live(watch, snapshot=not resumed)
        return watch

    async def _resume(self, broadcast: Broadcast, watch: Watch, after: int, commit: str | None) -> bool:
        """Send what followed the cursor. False if it is not of this history, and a snapshot is needed."""
        id, head = broadcast.slot.id, broadcast.game
        if after >= head.state.seq:
            return after == head.state.seq and commit in (None, head.commit)
        step = await self._past.step_at(id, max(after, 1))
        if after and commit not in (None, step.commit.id):
            return False
        if after < step.commit.seq:
            await self._replay(broadcast, watch, step, after)
        sent: StoredGame = step.after
        try:
            while watch in broadcast.watches and sent.commit != broadcast.game.commit:
                if sent.state.seq >= broadcast.game.state.seq:
                    return False
                start = sent
                async for step in self._games.journal.steps(id, sent):
                    await self._replay(broadcast, watch, step, after)
                    sent = step.after
                    # Never past the channel, which checks the token and sends the rest.
                    if sent.state.seq >= broadcast.game.state.seq or watch not in broadcast.watches:
                        break
                if sent is start:
                    return False
        except Diverged:
            return False
        return True

    async def _replay(self, broadcast: Broadcast, watch: Watch, step: AppliedCommit, after: int) -> None:
        if watch not in broadcast.watches:
            return
        if watch.sink.send((encode(update_after(after, step, watch.audience)),)) > _PAUSE_AT:
            try:
                async with asyncio.timeout(PATIENCE):
                    await watch.sink.drain()
            except TimeoutError:
                broadcast.remove(watch, TooSlow())

    def _close(self, watched: WatchedGame) -> None:
        slot = watched.slot
        del self._watched[slot.id]
        self._wakeups.forget(slot.id)
        slot.follower = None
        slot.release()

    def _wake(self, id: str, seq: int) -> None:
        watched = self._watched.get(id)
        if watched is None or 0 < seq <= watched.live.game.state.seq:
            return
        # This worker's own commands wake it too. If the command is another's, the append fails and reads it.
        if seq and seq == watched.slot.appending:
            return
        wanted = self._woken.get(id)
        self._woken[id] = seq if wanted != 0 else 0
        if wanted is None:
            self._background.start(self._catch_up(id))

    async def _catch_up(self, id: str) -> None:
        async with self._games.slot(id) as slot:
            seq, watched = self._woken.pop(id), self._watched.get(id)
            if watched is None or 0 < seq <= watched.live.game.state.seq:
                return
            try:
                await slot.refresh()
            except (StoreUnavailable, Busy):
                slot.checked = 0
            except (CorruptGame, NewerFormat) as error:
                for broadcast in watched.broadcasts:
                    broadcast.end(error)

    async def _check_heads(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            now = monotonic()
            for id, watched in list(self._watched.items()):
                if watched.slot.checked < now - CHECK_SECONDS:
                    self._wake(id, 0)
                    continue
                for broadcast in watched.broadcasts:
                    if broadcast.spoke < now - HEARTBEAT_SECONDS:
                        broadcast.beat()
