"""A game that has watchers in this worker: its live broadcast and, under a delay, the one that trails it."""

import asyncio
import time
from collections.abc import Callable

from escarmouche_service.cache.game_cache import Admission, Slot
from escarmouche_service.cache.journal import AppliedCommit
from escarmouche_service.cache.stored_game import StoredGame
from escarmouche_service.live.broadcast import Broadcast


class WatchedGame:
    def __init__(self, slot: Slot, game: StoredGame, on_empty: Callable[["WatchedGame"], None]) -> None:
        self.slot = slot
        self.live = Broadcast(slot, game, self._emptied)
        self._delayed: Broadcast | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._on_empty = on_empty

    @property
    def broadcasts(self) -> tuple[Broadcast, ...]:
        return (self.live, self._delayed) if self._delayed else (self.live,)

    def broadcast_for(self, admitted: Admission) -> Broadcast:
        if not admitted.delayed:
            return self.live
        if self._delayed is None:
            self._delayed = Broadcast(self.slot, admitted.game, self._emptied)
            self._follow_the_delay()
        return self._delayed

    def advance(self, step: AppliedCommit) -> None:
        keys = self.live.game.state.match.keys
        self.live.advance(step)
        # A token that is replaced stops working now, and not when its holder would have seen that.
        if self._delayed and step.after.state.match.keys is not keys:
            self._delayed.turn_out()
        if self._timer is None and self.slot.delay_line:
            self._follow_the_delay()

    def restart(self, game: StoredGame | None) -> None:
        self.live.restart(game)
        if self._delayed:
            self._delayed.restart(self.slot.delay_line.shown if self.slot.delay_line else game)
        self._follow_the_delay()

    def _follow_the_delay(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        if line := self.slot.delay_line:
            line.on_release = self._delayed.advance if self._delayed else None
            if self._delayed and (moment := line.next_release):
                # The loop's timers are whole milliseconds, and may ring a little early.
                wait = max(0, moment - time.time()) + 0.002
                self._timer = asyncio.get_running_loop().call_later(wait, self._ring)

    def _ring(self) -> None:
        if self.slot.delay_line:
            self.slot.delay_line.release()
        self._follow_the_delay()

    def _emptied(self, broadcast: Broadcast) -> None:
        if broadcast is self._delayed:
            self._delayed = None
            self._follow_the_delay()
        if not self.live.watches and self._delayed is None:
            self._on_empty(self)
