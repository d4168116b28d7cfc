"""One game's watchers in this worker. Each distinct frame is encoded once, and no socket has a queue."""

from collections.abc import Callable
from time import monotonic

from msgspec.json import encode

from escarmouche_domain.views import alike_for_all, view
from escarmouche_messages.frames import Heartbeat, Snapshot
from escarmouche_service.cache.game_cache import Slot
from escarmouche_service.cache.journal import AppliedCommit
from escarmouche_service.cache.stored_game import StoredGame
from escarmouche_service.errors import GameNotFound, ServiceError, TooSlow
from escarmouche_service.live.audience import Audience
from escarmouche_service.live.sink import Sink
from escarmouche_service.live.updates import update
from escarmouche_service.live.watcher_group import Frames, WatcherGroup

MAX_BACKLOG = 1024 * 1024
PATIENCE = 30.0
"""How many seconds a reader may stay behind, however little."""


class Watch:
    """One reader of one game's feed."""

    __slots__ = ("_broadcast", "audience", "behind_since", "sink", "token")

    def __init__(self, broadcast: "Broadcast", sink: Sink, token: str | None, audience: Audience) -> None:
        self._broadcast = broadcast
        self.sink = sink
        self.token = token
        self.audience = audience
        self.behind_since = 0.0

    def heartbeat(self) -> None:
        self._broadcast.beat_for(self)

    def stop(self) -> None:
        self._broadcast.remove(self)


class Broadcast:
    def __init__(self, slot: Slot, game: StoredGame, on_empty: Callable[["Broadcast"], None]) -> None:
        self.slot = slot
        self.game = game
        self.spoke = monotonic()
        self.watches: set[Watch] = set()
        """Including those who are still catching up."""
        self._groups: dict[Audience, WatcherGroup[Watch]] = {}
        self._on_empty = on_empty

    def go_live(self, watch: Watch, *, snapshot: bool) -> None:
        if watch not in self.watches:
            return
        group = self._groups.get(watch.audience) or WatcherGroup(self._write)
        # One with a token may send commands, whose results must come after their updates.
        group.add(watch, front=watch.token is not None)
        self._groups[watch.audience] = group
        if snapshot:
            self._write([watch], (self._snapshot(watch.audience),))

    def remove(self, watch: Watch, error: ServiceError | None = None) -> None:
        if watch not in self.watches:
            return
        self.watches.remove(watch)
        if group := self._groups.get(watch.audience):
            group.discard(watch)
            if not group:
                del self._groups[watch.audience]
        if not self.watches:
            self._on_empty(self)
        if error:
            watch.sink.close(error)

    def advance(self, step: AppliedCommit) -> None:
        before, state = self.game.state, step.after.state
        self.game, self.spoke = step.after, monotonic()
        if state.match.keys is not before.match.keys or state.battle.status != before.battle.status:
            self.turn_out()
        alike = alike_for_all(before, state)
        frames: dict[Audience, bytes] = {}
        for audience, group in list(self._groups.items()):
            served = audience.unseated() if alike else audience
            if (frame := frames.get(served)) is None:
                frame = frames[served] = encode(update(step, served, before))
            group.snapshot = None
            group.send(frame)

    def restart(self, game: StoredGame | None) -> None:
        if game is None:
            self.end(GameNotFound())
            return
        self.game = game
        self.turn_out()
        for audience, group in list(self._groups.items()):
            group.snapshot = None
            group.send(self._snapshot(audience))

    def end(self, error: ServiceError) -> None:
        for watch in list(self.watches):
            self.remove(watch, error)

    def beat(self) -> None:
        self.spoke = monotonic()
        for group in list(self._groups.values()):
            group.send(self._heartbeat())

    def beat_for(self, watch: Watch) -> None:
        if group := self._groups.get(watch.audience):
            group.flush()
        self._write([watch], (self._heartbeat(),))

    def _heartbeat(self) -> bytes:
        return encode(Heartbeat(self.game.state.seq, self.game.commit))

    def _write(self, watches: list[Watch], frames: Frames) -> None:
        for watch in watches:
            if backlog := watch.sink.send(frames):
                watch.behind_since = watch.behind_since or monotonic()
                # A reader is never evicted for the size of one write alone.
                limit = MAX_BACKLOG + sum(map(len, frames))
                if backlog > limit or monotonic() - watch.behind_since > PATIENCE:
                    self.remove(watch, TooSlow())
            else:
                watch.behind_since = 0.0

    def _snapshot(self, audience: Audience) -> bytes:
        group, state = self._groups[audience], self.game.state
        if group.snapshot is None:
            seen = view(state, audience.seat)
            group.snapshot = encode(
                Snapshot(state.seq, self.game.commit, seen, audience.standings(self.game))
            )
        return group.snapshot

    def turn_out(self) -> None:
        """Close the sockets of tokens that no longer hold, before they get another frame."""
        for watch in [watch for watch in self.watches if watch.token is not None]:
            try:
                self.slot.admit(watch.token)
            except ServiceError as error:
                self.remove(watch, error)
