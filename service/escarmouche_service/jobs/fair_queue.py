"""Who goes next: the client that has had least of late, and of its work, the game that has."""

from collections.abc import Callable, Hashable
from heapq import heappop, heappush
from itertools import count
from math import exp2
from time import monotonic
from typing import Generic, TypeVar

from msgspec import Struct

from escarmouche_service.jobs.callers import Rank

T = TypeVar("T")

_HALF_LIFE = 5.0
_HANDICAPS = {Rank.PERSON: 0.0, Rank.BOT_FACING_PERSON: 0.25, Rank.BOTS_ALONE: 3.0, Rank.BACKGROUND: 4.0}
"""In seconds of recent use. They are finite, so that one client's people cannot stop all the others' bots."""
_SECONDS_WAITED_PER_SECOND_USED = 10
_REMEMBERED = 4096


class Share(Struct, frozen=True, gc=False):
    """What a piece of work counts against. `subject` is a game's id, or else a kind of work."""

    client: str
    subject: str
    rank: Rank


class _Usage:
    """Seconds used, which fade."""

    def __init__(self) -> None:
        self._used: dict[Hashable, tuple[float, float]] = {}

    def of(self, key: Hashable, now: float) -> float:
        seconds, then = self._used.get(key, (0.0, now))
        return seconds * exp2((then - now) / _HALF_LIFE)

    def add(self, key: Hashable, seconds: float, now: float) -> None:
        used, then = self._used.pop(key, (0.0, now))
        self._used[key] = seconds + used * exp2((then - now) / _HALF_LIFE), now
        if len(self._used) > _REMEMBERED:
            del self._used[next(iter(self._used))]


class FairQueue(Generic[T]):
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._usage = _Usage()
        self._waiting: dict[tuple[str, bool], list[tuple[float, int, Share, T]]] = {}
        self._tickets = count()

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def push(self, share: Share, item: T) -> None:
        now = self._clock()
        due = now + _HANDICAPS[share.rank] + _SECONDS_WAITED_PER_SECOND_USED * self._usage.of(share, now)
        heap = self._waiting.setdefault((share.client, share.rank.is_awaited), [])
        heappush(heap, (due, next(self._tickets), share, item))

    def pop(self, may_go: Callable[[str], bool] = lambda client: True) -> T | None:
        now, waiting = self._clock(), self._waiting

        def place(group: tuple[str, bool]) -> tuple[float, float]:
            due, _, share, _ = waiting[group][0]
            return self._usage.of(share.client, now) + _HANDICAPS[share.rank], due

        ready = [group for group in waiting if may_go(group[0])]
        if not ready:
            return None
        group = min(ready, key=place) if len(ready) > 1 else ready[0]
        item = heappop(waiting[group])[-1]
        if not waiting[group]:
            del waiting[group]
        return item

    def used_by(self, client: str) -> float:
        return self._usage.of(client, self._clock())

    def note_use(self, share: Share, seconds: float) -> None:
        now = self._clock()
        self._usage.add(share.client, seconds, now)
        self._usage.add(share, seconds, now)
