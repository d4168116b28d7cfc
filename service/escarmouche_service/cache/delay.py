"""A game as it was a while ago, for those who have no seat in it and do not host it."""

import time
from collections import deque
from collections.abc import Callable

from escarmouche_service.cache.journal import AppliedCommit
from escarmouche_service.cache.stored_game import StoredGame, delay_of


class DelayLine:
    """Holds each command back for the game's delay. The first is shown at once, or there would be no game."""

    def __init__(self, opened: StoredGame) -> None:
        self.shown = opened
        self.on_release: Callable[[AppliedCommit], None] | None = None
        self._delay = delay_of(opened.state)
        self._held: deque[AppliedCommit] = deque()

    @property
    def next_release(self) -> float | None:
        """As a Unix time."""
        return self._held[0].commit.time.timestamp() + self._delay if self._held else None

    def hold(self, step: AppliedCommit) -> None:
        self._held.append(step)
        self.release()

    def release(self) -> None:
        now = time.time()
        while (moment := self.next_release) is not None and moment <= now:
            step = self._held.popleft()
            self.shown = step.after
            if self.on_release:
                self.on_release(step)


def extended(line: DelayLine | None, step: AppliedCommit) -> DelayLine | None:
    """The game's line after one more command. None for a game with no delay."""
    if step.before is None:
        return DelayLine(step.after) if delay_of(step.after.state) else None
    if line:
        line.hold(step)
    return line
