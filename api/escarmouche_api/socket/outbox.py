"""A player's feed. A command's update and its result go out in one write, which spares a system call."""

import asyncio
from collections.abc import Callable

from escarmouche_api.socket.wire import Wire


class Outbox:
    __slots__ = ("_close", "_kept", "_wire", "expects_result")

    def __init__(self, wire: Wire, close: Callable[[Exception], None]) -> None:
        self._wire, self._close = wire, close
        self._kept: tuple[bytes, ...] = ()
        self.expects_result = False

    def send(self, frames: tuple[bytes, ...]) -> int:
        """While a result is expected, frames wait for it, but only until the loop's next turn."""
        if not self.expects_result:
            return self.flush(frames)
        if not self._kept:
            asyncio.get_running_loop().call_soon(self.flush)
        self._kept += frames
        return self._wire.transport.get_write_buffer_size() if self._wire.open else 0

    def flush(self, frames: tuple[bytes, ...] = ()) -> int:
        frames, self._kept = self._kept + frames, ()
        return self._wire.send(frames) if frames else 0

    async def drain(self) -> None:
        await self._wire.drain()

    def close(self, error: Exception) -> None:
        self.flush()
        self._close(error)
