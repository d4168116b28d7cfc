"""Sharing the event loop. However many requests have work for it, it looks at its sockets every few ms."""

import asyncio
from time import perf_counter
from weakref import WeakKeyDictionary

from escarmouche_service.jobs.callers import CALLER
from escarmouche_service.jobs.fair_queue import FairQueue, Share

SLICE_SECONDS = 0.005
_SLICES_FOR_LIGHT_CLIENTS = 6
_WOKEN_AT_ONCE = 16


class _Pacer:
    def __init__(self) -> None:
        self._waiting: FairQueue[asyncio.Future[None]] = FairQueue()
        self._woken = 0
        self._last_held = ""
        self._began: float | None = None
        """When this pass of the loop first did paced work."""
        self._running: Share | None = None
        self._since = 0.0

    async def admit(self, share: Share) -> None:
        """Those who have been woken go before newcomers."""
        if not self._woken and self._has_time_for(share):
            return
        # Each wait costs a request a pass or two, which is not worth it for a client that asks for little.
        light = 2 * self._waiting.used_by(share.client) < self._waiting.used_by(self._last_held)
        if light and self._has_time_for(share, _SLICES_FOR_LIGHT_CLIENTS):
            return
        while True:
            self._last_held = share.client
            turn: asyncio.Future[None] = asyncio.Future()
            self._waiting.push(share, turn)
            try:
                await turn
            finally:
                turn.cancel()
                if not turn.cancelled():
                    self._woken -= 1
                    self._begin_pass()
            CALLER.get().check_present()
            if self._has_time_for(share):
                return

    def _begin_pass(self) -> float:
        if self._began is None:
            self._began = perf_counter()
            asyncio.get_running_loop().call_soon(self._end_pass)
        return self._began

    def _has_time_for(self, share: Share, slices: int = 1) -> bool:
        has_time = perf_counter() - self._begin_pass() <= slices * SLICE_SECONDS
        self._switch_to(share if has_time else None)
        return has_time

    def _switch_to(self, share: Share | None) -> None:
        if share != self._running:
            now = perf_counter()
            if self._running:
                self._waiting.note_use(self._running, now - self._since)
            self._running, self._since = share, now

    def _end_pass(self) -> None:
        self._switch_to(None)
        self._began = None
        while self._woken < _WOKEN_AT_ONCE and (turn := self._waiting.pop()):
            if not turn.done():
                turn.set_result(None)
                self._woken += 1


_PACERS: WeakKeyDictionary[asyncio.AbstractEventLoop, _Pacer] = WeakKeyDictionary()


async def pace(subject: str) -> None:
    """Call before each step of work on the loop, with the game's id. It waits only if the loop is busy."""
    loop, caller = asyncio.get_running_loop(), CALLER.get()
    pacer = _PACERS.get(loop) or _PACERS.setdefault(loop, _Pacer())
    await pacer.admit(Share(caller.client, subject, caller.rank))
