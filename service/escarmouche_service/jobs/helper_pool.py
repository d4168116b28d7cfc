"""Where domain work runs. It is counted as it goes, and moved when it outgrows its place.

    the event loop  ──▶  the quick lane  ──▶  the slow lane
    ON_THE_LOOP units    QUICK units          to the work's own bound

Moved work starts again from nothing, so it must be a pure function, with arguments that can be pickled.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic, thread_time
from typing import Any, NoReturn, TypeVar

from escarmouche_domain.work.build import COMPILED
from escarmouche_domain.work.meter import watched
from escarmouche_service.errors import Busy, CallerLeft
from escarmouche_service.jobs.callers import CALLER, Rank
from escarmouche_service.jobs.fair_queue import Share
from escarmouche_service.jobs.lane import Job, Lane
from escarmouche_service.jobs.pacing import pace
from escarmouche_service.jobs.transfer import Stopped

T = TypeVar("T")

ON_THE_LOOP = 120_000 if COMPILED else 20_000
"""About 5 ms in either build, and 15 at worst. Where work runs changes none of its results."""
QUICK = {Rank.PERSON: 1_200_000, Rank.BOT_FACING_PERSON: 2_500_000}
"""A person's is twice what the costliest options of an ordinary game take, so that none starts again."""
QUICK_IF_COSTLY = 100_000
"""For a person whose work of this kind has lately outgrown the quick lane, or been left there."""

STALL_SECONDS = 0.05
"""In case some loop charges too little: what holds the event loop this long is kept off it for a while."""
_BARRED_SECONDS = 10
_CPU_READING_LASTS = 0.005
"""Reading the CPU time is a system call, so the small jobs of one slice share a reading."""

MAX_JOBS_PER_CLIENT = 256
MAX_WAITING_BYTES = 512 << 20
_SLOW_NICENESS = 10


class _Barred:
    """Those whose work has outgrown a place in the last few seconds."""

    def __init__(self) -> None:
        self._until: dict[Hashable, float] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._until and self._until[key] > monotonic()

    def add(self, key: Hashable) -> None:
        now = monotonic()
        self._until = {other: until for other, until in self._until.items() if until > now}
        self._until[key] = now + _BARRED_SECONDS


class HelperPool:
    def __init__(self, processes: int, module: str = __name__) -> None:
        """Each helper imports `module` before it takes a job."""
        self._quick = Lane(processes, 0, module)
        self._slow = Lane(processes, _SLOW_NICENESS, module)
        self._jobs: Counter[Share | str] = Counter()
        self._bytes = 0
        self._stalling = _Barred()
        self._costly = _Barred()
        self._cpu = self._cpu_read_at = 0.0

    async def compute(self, work: Callable[..., T], *args: Any, game: str | None = None) -> T:
        """For work that charges the meter, and may well be small."""
        with suppress(Stopped):
            return await self.on_loop(work, *args, game=game)
        return await self.off_loop(work, *args, game=game)

    async def on_loop(self, work: Callable[..., T], *args: Any, game: str | None = None) -> T:
        """Raises `Stopped` if it outgrows the loop."""
        subject = game or _name(work)
        await pace(subject)
        key = CALLER.get().client, subject
        if key in self._stalling:
            raise Stopped
        began = monotonic()
        if began > self._cpu_read_at + _CPU_READING_LASTS:
            self._cpu, self._cpu_read_at = thread_time(), began
        try:
            return watched(partial(work, *args), ON_THE_LOOP, _stop)
        finally:
            if monotonic() - began > STALL_SECONDS and thread_time() - self._cpu > STALL_SECONDS:
                self._stalling.add(key)

    async def off_loop(self, work: Callable[..., T], *args: Any, game: str | None = None) -> T:
        """For work that charges the meter, and is seldom small."""
        caller = CALLER.get()
        if caller.rank in QUICK:
            share = Share(caller.client, game or _name(work), caller.rank)
            kind = caller.client, _name(work)
            costly = caller.rank is Rank.PERSON and kind in self._costly
            job = Job(work, args, QUICK_IF_COSTLY if costly else QUICK[caller.rank])
            try:
                result: T = await self._in(self._quick, share, job)
                return result
            except CallerLeft:
                self._costly.add(kind)
                raise
            except Stopped:
                if not costly:  # Or ordinary work would keep the bar up for ever.
                    self._costly.add(kind)
        return await self.run(work, *args, game=game)

    async def run(
        self,
        work: Callable[..., T],
        *args: Any,
        game: str | None = None,
        rank: Rank | None = None,
        queue: int = 64,
    ) -> T:
        """In the slow lane: for files, which are bounded by their size, and for the slices of a long job."""
        caller = CALLER.get()
        share = Share(caller.client, game or _name(work), rank or caller.rank)
        result: T = await self._in(self._slow, share, Job(work, args, None), queue)
        return result

    def warm_up(self) -> None:
        self._quick.keep_a_spare()

    async def close(self) -> None:
        await asyncio.gather(self._quick.close(), self._slow.close())

    async def _in(self, lane: Lane, share: Share, job: Job, queue: int = 64) -> Any:
        with self._room_for(share, job, queue):
            async with CALLER.get().while_present():
                return await lane.run(share, job)

    @contextmanager
    def _room_for(self, share: Share, job: Job, queue: int) -> Iterator[None]:
        """Bots and clocks have one job per game at most, and cannot be told to come back later."""
        counts: dict[Share | str, int] = {share: queue}
        if share.rank is Rank.PERSON:
            counts[share.client] = MAX_JOBS_PER_CLIENT
        size = sum(len(arg) for arg in job.args if isinstance(arg, bytes))
        if any(self._jobs[key] >= most for key, most in counts.items()):
            raise Busy
        if share.rank is Rank.PERSON and size and self._bytes + size > MAX_WAITING_BYTES:
            raise Busy
        self._jobs.update(counts.keys())
        self._bytes += size
        try:
            yield
        finally:
            self._bytes -= size
            for key in counts:
                self._jobs[key] -= 1
                if not self._jobs[key]:
                    del self._jobs[key]


def _name(work: Callable[..., object]) -> str:
    return getattr(work.func if isinstance(work, partial) else work, "__qualname__", "")


def _stop() -> NoReturn:
    raise Stopped
