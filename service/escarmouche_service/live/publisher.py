"""Brings each watcher up to date, and keeps watched games at the head of their streams."""

import asyncio
from time import monotonic

from escarmouche_domain.values import Language
from escarmouche_service.auth import access
from escarmouche_service.cache.game_cache import Games
from escarmouche_service.cache.journal import Step
from escarmouche_service.cache.past import Past
from escarmouche_service.cache.stored_game import Game
from escarmouche_service.errors import Busy, CorruptGame, NewerFormat, StoreUnavailable, TooSlow
from escarmouche_service.jobs.background import Chores
from escarmouche_service.live.audience import Audience
from escarmouche_service.live.broadcast import PATIENCE, Channel, Watch
from escarmouche_service.live.sink import Sink
from escarmouche_service.live.updates import update_after
from escarmouche_service.store.entries import encode
from escarmouche_service.store.redis_link import Link
from escarmouche_service.store.streams import Diverged
from escarmouche_service.store.wakeups import Wakeups

CHECK_SECONDS = 5.0
HEARTBEAT_SECONDS = 15.0
_PAUSE_AT = 64 * 1024
_TICK = 0.5


class Feed:
    def __init__(self, games: Games, past: Past, link: Link, chores: Chores) -> None:
        self._games = games
        self._past = past
        self._chores = chores
        self._wakeups = Wakeups(link, self._wake)
        self._channels: dict[str, Channel] = {}
        self._woken: dict[str, int] = {}
        """The games with a catch-up waiting for its turn, and the seq that it is to reach; 0 for any."""

    @property
    def watchers(self) -> int:
        return sum(len(channel.watches) for channel in self._channels.values())

    def start(self) -> None:
        self._chores.start(self._wakeups.run())
        self._chores.start(self._check_heads())

    async def watch(
        self,
        id: str,
        token: str | None,
        sink: Sink,
        after: int | None = None,
        commit: str | None = None,
        narrate: Language | None = None,
    ) -> Watch:
        """Returns once the sink is up to date. From then on it is written to as commands land."""
        asked = monotonic()
        async with self._games.slot(id) as slot:
            game = await slot.catch_up(asked)
            audience = Audience(access.viewer(game.state, token), narrate)
            channel = self._channels.get(id)
            if channel is None:
                channel = slot.follower = self._channels[id] = Channel(slot, game, self._close)
                slot.users += 1
                # Its confirmation wakes the game, which covers all that lands until then.
                self._wakeups.follow(id)
            watch = Watch(channel, sink, token, audience)
            channel.watches.add(watch)
        try:
            resumed = after is not None and await self._resume(channel, watch, after, commit)
        except BaseException:
            watch.stop()
            raise
        channel.go_live(watch, snapshot=not resumed)
        return watch

    async def _resume(self, channel: Channel, watch: Watch, after: int, commit: str | None) -> bool:
        """Send what followed the cursor. False if it is not of this history, and a snapshot is needed."""
        id, head = channel.slot.id, channel.game
        if after >= head.state.seq:
            return after == head.state.seq and commit in (None, head.commit)
        step = await self._past.step_at(id, max(after, 1))
        if after and commit not in (None, step.commit.id):
            return False
        if after < step.commit.seq:
            await self._replay(channel, watch, step, after)
        sent: Game = step.after
        try:
            while watch in channel.watches and sent.commit != channel.game.commit:
                if sent.state.seq >= channel.game.state.seq:
                    return False
                start = sent
                async for step in self._games.journal.steps(id, sent):
                    await self._replay(channel, watch, step, after)
                    sent = step.after
                    # Never past the channel, which checks the token and sends the rest.
                    if sent.state.seq >= channel.game.state.seq or watch not in channel.watches:
                        break
                if sent is start:
                    return False
        except Diverged:
            return False
        return True

    async def _replay(self, channel: Channel, watch: Watch, step: Step, after: int) -> None:
        if watch not in channel.watches:
            return
        if watch.sink.send((encode(update_after(after, step, watch.audience)),)) > _PAUSE_AT:
            try:
                async with asyncio.timeout(PATIENCE):
                    await watch.sink.drain()
            except TimeoutError:
                channel.remove(watch, TooSlow())

    def _close(self, channel: Channel) -> None:
        slot = channel.slot
        del self._channels[slot.id]
        self._wakeups.forget(slot.id)
        slot.follower = None
        slot.release()

    def _wake(self, id: str, seq: int) -> None:
        channel = self._channels.get(id)
        if channel is None or 0 < seq <= channel.game.state.seq:
            return
        wanted = self._woken.get(id)
        self._woken[id] = seq if wanted != 0 else 0
        if wanted is None:
            self._chores.start(self._catch_up(id))

    async def _catch_up(self, id: str) -> None:
        async with self._games.slot(id) as slot:
            seq, channel = self._woken.pop(id), self._channels.get(id)
            # This worker's own commands wake it too, often just before their append is answered.
            if channel is None or 0 < seq <= channel.game.state.seq:
                return
            try:
                await slot.refresh()
            except (StoreUnavailable, Busy):
                slot.checked = 0
            except (CorruptGame, NewerFormat) as error:
                channel.end(error)

    async def _check_heads(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            now = monotonic()
            for id, channel in list(self._channels.items()):
                if channel.slot.checked < now - CHECK_SECONDS:
                    self._wake(id, 0)
                elif channel.spoke < now - HEARTBEAT_SECONDS:
                    channel.beat()
