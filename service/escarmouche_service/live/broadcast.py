"""One game's watchers in this worker. Each distinct frame is encoded once, and no socket has a queue."""

from collections.abc import Callable
from time import monotonic

from escarmouche_domain.state import State
from escarmouche_domain.views import alike_for_all, view
from escarmouche_service.auth import access
from escarmouche_service.cache.game_cache import Slot
from escarmouche_service.cache.journal import Step
from escarmouche_service.cache.stored_game import Game
from escarmouche_service.errors import GameNotFound, ServiceError, TooSlow
from escarmouche_service.live.audience import Audience, Heartbeat, Snapshot
from escarmouche_service.live.sink import Sink
from escarmouche_service.live.updates import update
from escarmouche_service.live.watcher_group import Crowd, Frames
from escarmouche_service.store.entries import encode

MAX_BACKLOG = 1024 * 1024
PATIENCE = 30.0
"""How many seconds a reader may stay behind, however little."""


class Watch:
    """One reader of one game's feed."""

    __slots__ = ("_channel", "audience", "behind_since", "sink", "token")

    def __init__(self, channel: "Channel", sink: Sink, token: str | None, audience: Audience) -> None:
        self._channel = channel
        self.sink = sink
        self.token = token
        self.audience = audience
        self.behind_since = 0.0

    def heartbeat(self) -> None:
        self._channel.beat_for(self)

    def stop(self) -> None:
        self._channel.remove(self)


class Channel:
    def __init__(self, slot: Slot, game: Game, on_empty: Callable[["Channel"], None]) -> None:
        self.slot = slot
        self.game = game
        self.spoke = monotonic()
        self._public = view(game.state, None)
        self.watches: set[Watch] = set()
        """Including those who are still catching up."""
        self._crowds: dict[Audience, Crowd[Watch]] = {}
        self._on_empty = on_empty

    def go_live(self, watch: Watch, *, snapshot: bool) -> None:
        if watch not in self.watches:
            return
        crowd = self._crowds.get(watch.audience) or Crowd(self._write)
        # One with a token may send commands, whose results must come after their updates.
        crowd.add(watch, front=watch.token is not None)
        self._crowds[watch.audience] = crowd
        if snapshot:
            self._write([watch], (self._snapshot(watch.audience),))

    def remove(self, watch: Watch, error: ServiceError | None = None) -> None:
        if watch not in self.watches:
            return
        self.watches.remove(watch)
        if crowd := self._crowds.get(watch.audience):
            crowd.discard(watch)
            if not crowd:
                del self._crowds[watch.audience]
        if not self.watches:
            self._on_empty(self)
        if error:
            watch.sink.close(error)

    def advance(self, step: Step) -> None:
        before, state = self.game.state, step.after.state
        self.game, self.spoke = step.after, monotonic()
        if state.match.keys is not before.match.keys or state.battle.status != before.battle.status:
            self._turn_out(state)
        old, self._public = self._public, view(state, None)
        alike = alike_for_all(before, state)
        frames: dict[Audience, bytes] = {}
        for audience, crowd in list(self._crowds.items()):
            served = Audience(None, audience.language) if alike else audience
            if served not in frames:
                seat = served.seat
                views = (old, self._public) if seat is None else (view(before, seat), view(state, seat))
                frames[served] = encode(update(step, served, *views))
            crowd.snapshot = None
            crowd.send(frames[served])

    def restart(self, game: Game | None) -> None:
        if game is None:
            self.end(GameNotFound())
            return
        self.game, self._public = game, view(game.state, None)
        self._turn_out(game.state)
        for audience, crowd in list(self._crowds.items()):
            crowd.snapshot = None
            crowd.send(self._snapshot(audience))

    def end(self, error: ServiceError) -> None:
        for watch in list(self.watches):
            self.remove(watch, error)

    def beat(self) -> None:
        self.spoke = monotonic()
        for crowd in list(self._crowds.values()):
            crowd.send(self._heartbeat())

    def beat_for(self, watch: Watch) -> None:
        if crowd := self._crowds.get(watch.audience):
            crowd.flush()
        self._write([watch], (self._heartbeat(),))

    def _heartbeat(self) -> bytes:
        return encode(Heartbeat(self.game.state.seq, self.game.commit))

    def _write(self, watches: list[Watch], frames: Frames) -> None:
        # A reader is never evicted for the size of one write alone.
        limit = MAX_BACKLOG + sum(map(len, frames))
        for watch in watches:
            if backlog := watch.sink.send(frames):
                watch.behind_since = watch.behind_since or monotonic()
                if backlog > limit or monotonic() - watch.behind_since > PATIENCE:
                    self.remove(watch, TooSlow())
            else:
                watch.behind_since = 0.0

    def _snapshot(self, audience: Audience) -> bytes:
        crowd, state = self._crowds[audience], self.game.state
        if crowd.snapshot is None:
            crowd.snapshot = encode(Snapshot(state.seq, self.game.commit, view(state, audience.seat)))
        return crowd.snapshot

    def _turn_out(self, state: State) -> None:
        """Close the sockets of tokens that no longer hold, before they get another frame."""
        for watch in [watch for watch in self.watches if watch.token is not None]:
            try:
                access.viewer(state, watch.token)
            except ServiceError as error:
                self.remove(watch, error)
