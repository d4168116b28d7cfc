"""Counts work in units that are the same on every machine. A unit is about one corner of a polygon looked at.

Whatever loops over terrain or figures calls `charge`. A `Budget` stops work that passes it, so what is
charged can decide a command's events, and must not depend on what is cached: see `uncounted`.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Final, TypeVar

T = TypeVar("T")

_NEVER: Final = 1 << 60


class _Overspent(BaseException):
    """Not an `Exception`, so that nothing catches it on the way to its budget."""


class _Meter:
    __slots__ = ("every", "free", "limit", "next_look", "spent", "stop", "watcher")

    def __init__(self) -> None:
        self.spent = 0
        self.free = 0  # The part of `spent` that no budget counts.
        self.limit = _NEVER
        self.watcher: Callable[[], object] | None = None
        self.every = _NEVER
        self.next_look = _NEVER
        self.stop = _NEVER

    def set_limit(self, limit: int) -> None:
        self.limit = limit
        self.stop = min(limit + self.free, self.next_look)

    def check(self) -> None:
        while self.spent > self.next_look and self.watcher is not None:
            self.next_look += self.every
            self.set_limit(self.limit)
            self.watcher()
        if self.spent - self.free > self.limit:
            raise _Overspent


_METER: Final[ContextVar[_Meter | None]] = ContextVar("meter", default=None)
_current: Final[Callable[[], _Meter | None]] = _METER.get


def charge(units: int) -> None:
    """May raise, to stop the work: leave no cache half filled."""
    meter = _current()
    if meter is not None:
        meter.spent += units
        if meter.spent > meter.stop:
            meter.check()


class Budget:
    """So many units, for one piece of work or shared between several. Budgets may be nested."""

    __slots__ = ("left",)

    def __init__(self, units: int) -> None:
        self.left = units

    def run(self, work: Callable[[], T], otherwise: Callable[[], T], most: int = _NEVER) -> T:
        """What `work` gives, unless it takes more than is left, or than `most`: then what `otherwise` gives.

        `work` is stopped wherever it is, so it must change nothing. `otherwise` is not taken from the budget.
        """
        meter = _METER.get()
        if meter is None:
            token = _METER.set(_Meter())
            try:
                return self.run(work, otherwise, most)
            finally:
                _METER.reset(token)
        if self.left <= 0:
            return otherwise()
        outer, began = meter.limit, meter.spent - meter.free
        own = began + min(self.left, most)
        meter.set_limit(min(outer, own))
        try:
            return work()
        except _Overspent:
            if outer < own:
                raise
            # How far past the limit the last charge went is an accident of how charges are grouped.
            meter.free = meter.spent - own
        finally:
            self.left -= meter.spent - meter.free - began
            meter.set_limit(outer)
        return otherwise()

    def count(self, work: Callable[[], object]) -> None:
        """For work that cannot be stopped midway: it is done whole, and may leave the budget overdrawn."""
        left = self.left
        self.left = left - counted(work)[1]


def uncounted(work: Callable[[], T]) -> T:
    """For filling a cache: no budget counts this work, since the next caller will be spared it."""
    meter = _METER.get()
    if meter is None:
        return work()
    outer, counted = meter.limit, meter.spent - meter.free
    meter.set_limit(_NEVER)
    try:
        return work()
    finally:
        meter.free = meter.spent - counted
        meter.set_limit(outer)


def counted(work: Callable[[], T]) -> tuple[T, int]:
    """What `work` gives, and what a budget would count for it."""
    budget = Budget(_NEVER // 2)
    return budget.run(work, work), _NEVER // 2 - budget.left


def watched(work: Callable[[], T], every: int, watcher: Callable[[], object]) -> T:
    """Call `watcher` after each `every` units, uncounted ones too. It may stop the work by raising."""
    meter = _Meter()
    meter.watcher, meter.every, meter.next_look, meter.stop = watcher, every, every, every
    token = _METER.set(meter)
    try:
        return work()
    finally:
        _METER.reset(token)
