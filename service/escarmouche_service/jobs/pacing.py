"""Sharing the event loop. However many requests have work for it, it looks at its sockets every few ms."""

import asyncio
from time import perf_counter
from weakref import WeakKeyDictionary

from escarmouche_service.jobs.callers import CALLER
from escarmouche_service.jobs.fair_queue import FairQueue, Share

SLICE_SECONDS = 0.005
_SLICES_FOR_HARMLESS_CLIENTS = 4
"""Each pass of the loop has costs of its own, such as a round trip to Redis, so longer ones get more done."""
_LITTLE_SECONDS = 0.1
_ALONE_AFTER_SECONDS = 300
_WOKEN_AT_ONCE = 32


class _Pacer:
    def __init__(self) -> None:
        self._waiting: FairQueue[asyncio.Future[None]] = FairQueue()
        self._woken = 0
        self._last_held = ""
        self._began: float | None = None
        """When this pass of the loop first did paced work."""
        self._running: Share | None = None
        self._since = 0.0
        self._last_client: str | None = None
        self._shared_until = 0.0

    def admits_at_once(self, share: Share) -> bool:
        """Those who have been woken go before newcomers, but for one that asks for much less than they do."""
        if share.client != self._last_client:
            if self._last_client is not None:
                self._shared_until = perf_counter() + _ALONE_AFTER_SECONDS
            self._last_client = share.client
        if self._woken and not self._is_light(share):
            return False
        return self._has_time_for(share)

    async def wait(self, share: Share) -> None:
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

    def _has_time_for(self, share: Share) -> bool:
        now = perf_counter()
        slices = (now - self._begin_pass()) / SLICE_SECONDS
        has_time = slices <= 1 or (slices <= _SLICES_FOR_HARMLESS_CLIENTS and self._is_harmless(share, now))
        self._switch_to(share if has_time else None, now)
        return has_time

    def _is_harmless(self, share: Share, now: float) -> bool:
        """Whether its client has the loop to itself, or asks for little."""
        if now > self._shared_until:
            return True
        return self._waiting.used_by(share.client) < _LITTLE_SECONDS or self._is_light(share)

    def _is_light(self, share: Share) -> bool:
        return 2 * self._waiting.used_by(share.client) < self._waiting.used_by(self._last_held)

    def _switch_to(self, share: Share | None, now: float) -> None:
        if share != self._running:
            if self._running:
                self._waiting.note_use(self._running, now - self._since)
            self._running, self._since = share, now

    def _end_pass(self) -> None:
        self._switch_to(None, perf_counter())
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
    share = Share(caller.client, subject, caller.rank)
    if not pacer.admits_at_once(share):
        await pacer.wait(share)
