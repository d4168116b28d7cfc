"""A player's feed. Its frames wait for the loop's next turn, so an update and its result share a write."""

import asyncio
from collections.abc import Callable

from escarmouche_api.socket.wire import Wire

_MOST_KEPT = 8
"""A reader who is catching up gets many frames in a row, and must be seen to fall behind."""


class Flusher:
    """Empties all of a worker's outboxes in one callback."""

    def __init__(self) -> None:
        self._due: list[Outbox] = []

    def add(self, outbox: "Outbox") -> None:
        if not self._due:
            asyncio.get_running_loop().call_soon(self._flush)
        self._due.append(outbox)

    def _flush(self) -> None:
        due, self._due = iter(self._due), []
        try:
            for outbox in due:
                outbox.flush()
        finally:
            for outbox in due:  # One that fails must not hold up those after it.
                self.add(outbox)


class Outbox:
    __slots__ = ("_close", "_flusher", "_kept", "_wire")

    def __init__(self, wire: Wire, close: Callable[[Exception], None], flusher: Flusher) -> None:
        self._wire, self._close, self._flusher = wire, close, flusher
        self._kept: tuple[bytes, ...] = ()

    def send(self, frames: tuple[bytes, ...]) -> int:
        if not self._kept:
            self._flusher.add(self)
        self._kept += frames
        if len(self._kept) > _MOST_KEPT:
            self.flush()
        return self._wire.transport.get_write_buffer_size() if self._wire.open else 0

    def flush(self) -> None:
        frames, self._kept = self._kept, ()
        if frames:
            self._wire.send(frames)

    async def drain(self) -> None:
        await self._wire.drain()

    def close(self, error: Exception) -> None:
        self._close(error)
