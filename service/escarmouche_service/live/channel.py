"""One game's watchers in this worker. Each distinct frame is encoded once and written with no queue."""

from collections.abc import Callable
from time import monotonic

from escarmouche_domain.state import State
from escarmouche_domain.views import alike_for_all, view
from escarmouche_service import access
from escarmouche_service.errors import GameNotFound, ServiceError, TooSlow
from escarmouche_service.game import Game
from escarmouche_service.games import Slot
from escarmouche_service.journal import Step
from escarmouche_service.live.frames import Audience, Heartbeat, Snapshot
from escarmouche_service.live.sink import Sink
from escarmouche_service.live.updates import update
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
        self._channel.send([self], self._channel.heartbeat())

    def stop(self) -> None:
        self._channel.remove(self)


class _Crowd:
    """The watchers of one audience who are up to date."""

    __slots__ = ("snapshot", "watches")

    def __init__(self) -> None:
        self.snapshot: bytes | None = None
        self.watches: dict[Watch, None] = {}


class Channel:
    def __init__(self, slot: Slot, game: Game, on_empty: Callable[["Channel"], None]) -> None:
        self.slot = slot
        self.game = game
        self.spoke = monotonic()
        self._public = view(game.state, None)
        self.watches: set[Watch] = set()
        """Including those who are still catching up."""
        self._crowds: dict[Audience, _Crowd] = {}
        self._on_empty = on_empty

    def go_live(self, watch: Watch, *, snapshot: bool) -> None:
        if watch not in self.watches:
            return
        crowd = self._crowds.get(watch.audience)
        if crowd is None:
            crowd = self._crowds[watch.audience] = _Crowd()
        crowd.watches[watch] = None
        if snapshot:
            self.send([watch], self._snapshot(watch.audience))

    def remove(self, watch: Watch, error: ServiceError | None = None) -> None:
        if watch not in self.watches:
            return
        self.watches.remove(watch)
        if crowd := self._crowds.get(watch.audience):
            crowd.watches.pop(watch, None)
            if not crowd.watches:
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
            self.send(list(crowd.watches), frames[served])

    def restart(self, game: Game | None) -> None:
        if game is None:
            self.end(GameNotFound())
            return
        self.game, self._public = game, view(game.state, None)
        self._turn_out(game.state)
        for audience, crowd in list(self._crowds.items()):
            crowd.snapshot = None
            self.send(list(crowd.watches), self._snapshot(audience))

    def end(self, error: ServiceError) -> None:
        for watch in list(self.watches):
            self.remove(watch, error)

    def heartbeat(self) -> bytes:
        return encode(Heartbeat(self.game.state.seq, self.game.commit))

    def beat(self) -> None:
        self.spoke = monotonic()
        self.send([watch for crowd in self._crowds.values() for watch in crowd.watches], self.heartbeat())

    def send(self, watches: list[Watch], frame: bytes) -> None:
        # A reader is never evicted for the size of one frame alone.
        limit = MAX_BACKLOG + len(frame)
        for watch in watches:
            if backlog := watch.sink.send(frame):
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
