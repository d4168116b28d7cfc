"""A few helper processes, and the jobs that wait for them."""

import asyncio
import logging
import pickle
from collections import Counter
from collections.abc import Callable
from time import monotonic
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from escarmouche_service.errors import Busy
from escarmouche_service.jobs.background import BackgroundTasks
from escarmouche_service.jobs.fair_queue import FairQueue, Share
from escarmouche_service.jobs.helper_process import HelperDied, HelperProcess, helper_process
from escarmouche_service.jobs.transfer import RaisedError, pickled

log = logging.getLogger(__name__)

_SECONDS_TO_START = 0.5


class Job(NamedTuple):
    work: Callable[..., Any]
    args: tuple[Any, ...]
    allowance: int | None
    """The units after which it raises `Stopped`."""


class _Ticket:
    def __init__(self, share: Share, job: Job) -> None:
        self.share = share
        self.job: Job | None = job
        self.answer: asyncio.Future[bytes] = asyncio.Future()
        self.helper: HelperProcess | None = None

    def fail(self, error: Exception) -> None:
        if not self.answer.done():
            self.answer.set_exception(error)


class Lane:
    """One client may use `processes` at once. There is one more, so that another client need not wait."""

    def __init__(self, processes: int, niceness: int, module: str) -> None:
        self._each = processes
        self._niceness = niceness
        self._module = module
        self._tasks = BackgroundTasks()
        self._waiting: FairQueue[_Ticket] = FairQueue()
        self._turns: WeakValueDictionary[Share, asyncio.Lock] = WeakValueDictionary()
        self._held: Counter[str] = Counter()
        self._wanted: Counter[str] = Counter()
        self._idle: list[asyncio.Future[None]] = []
        self._processes = 0
        self._spares = 0

    async def run(self, share: Share, job: Job) -> Any:
        """Jobs of one share go one at a time. Cancelling this drops the job, even one that is running."""
        async with self._turns.setdefault(share, asyncio.Lock()):
            ticket = _Ticket(share, job)
            self._waiting.push(share, ticket)
            self._wanted[share.client] += 1
            self._call_helpers()
            try:
                outcome = pickle.loads(await ticket.answer)
            finally:
                ticket.job = None
                _count_down(self._wanted, share.client)
                if ticket.helper:
                    ticket.helper.drop()
        if isinstance(outcome, RaisedError):
            raise outcome.rebuilt()
        return outcome

    def keep_a_spare(self) -> None:
        """From now on, start each process before it is needed."""
        self._spares = 1
        self._call_helpers()

    async def close(self) -> None:
        await self._tasks.stop()
        self._refuse_all()

    def _call_helpers(self, long_job: bool = False) -> None:
        self._wake_one()
        needed = sum(min(jobs, self._each) for jobs in self._wanted.values())
        if long_job or needed < 2 or not self._is_lightly_used():
            needed += self._spares
        while self._processes < min(needed, self._each + 1):
            self._processes += 1
            self._tasks.start(self._keep_helper())

    def _is_lightly_used(self) -> bool:
        """By one client, whose jobs have so far taken less time than a further process needs to start."""
        return len(self._wanted) == 1 and self._waiting.used_by(next(iter(self._wanted))) < _SECONDS_TO_START

    async def _keep_helper(self) -> None:
        started = False
        try:
            async with helper_process(self._niceness, self._module) as helper:
                started = True
                await self._feed(helper)
        except (HelperDied, OSError) as error:
            if not started:
                log.error("A helper process could not start: %r", error)
        finally:
            self._processes -= 1
        if started:
            self._call_helpers()
        elif not self._processes:
            self._refuse_all()

    async def _feed(self, helper: HelperProcess) -> None:
        while helper.alive:
            if ticket := self._waiting.pop(lambda client: self._held[client] < self._each):
                await self._perform(helper, ticket)
                continue
            called: asyncio.Future[None] = asyncio.Future()
            self._idle.append(called)
            await called

    async def _perform(self, helper: HelperProcess, ticket: _Ticket) -> None:
        if ticket.job is None:
            return
        try:
            job = pickled(tuple(ticket.job))
        except Exception as error:
            ticket.fail(error)
            return
        began, ticket.helper = monotonic(), helper
        self._held[ticket.share.client] += 1
        lasting = asyncio.get_running_loop().call_later(_SECONDS_TO_START, self._call_helpers, True)
        try:
            answer = await helper.perform(job)
            if not ticket.answer.done():
                ticket.answer.set_result(answer)
        finally:
            lasting.cancel()
            ticket.helper = None
            ticket.fail(Busy())
            _count_down(self._held, ticket.share.client)
            self._waiting.note_use(ticket.share, monotonic() - began)

    def _wake_one(self) -> None:
        if self._idle and not (called := self._idle.pop()).done():
            called.set_result(None)

    def _refuse_all(self) -> None:
        while ticket := self._waiting.pop():
            ticket.fail(Busy())


def _count_down(counts: Counter[str], client: str) -> None:
    counts[client] -= 1
    if not counts[client]:
        del counts[client]
