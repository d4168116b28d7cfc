"""A WebSocket as uvicorn's protocol class, with no ASGI in between.

An idle spectator then costs no task and no queue, and an update is one write to its transport. The
`websockets` library does the handshake and reads frames, but for the usual one: a short text that comes
whole and alone. Deflate is never offered.
"""

import asyncio
import logging
from abc import abstractmethod
from typing import Any, cast

from websockets import http11
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.utils import apply_mask

from escarmouche_api.telemetry import metrics
from escarmouche_api.validation.sizes import MAX_COMMAND_BYTES, MAX_HEAD_BYTES

CLOSING_SECONDS = 5
"""How long a peer has to read what is left and answer our close frame."""

_LOG = logging.getLogger("websockets.server")
_SLICE = 4096
_MASK_BYTES = 4
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)

# The HTTP protocol has already bounded the handshake as a whole. The library's own bounds are lower, and a
# browser sends every cookie of the host, other programs' included.
http11.MAX_LINE_LENGTH = max(http11.MAX_LINE_LENGTH, MAX_HEAD_BYTES)
http11.MAX_NUM_HEADERS = max(http11.MAX_NUM_HEADERS, MAX_HEAD_BYTES // len("a:\r\n"))


class _Framer:
    """The feed hands a whole audience the same frames in a row, so they are put in form once."""

    payloads: tuple[bytes, ...] = ()
    framed = b""


class Wire(asyncio.Protocol):
    # Without slots, so many attributes would cost each socket a dictionary of over a kilobyte.
    __slots__ = (
        "_abort",
        "_held",
        "_in_fragments",
        "_is_text",
        "_message",
        "_protocol",
        "_unparsed",
        "_unread",
        "_writable",
        "open",
        "server_state",
        "transport",
    )

    def __init__(self, server_state: Any) -> None:
        self.server_state = server_state
        self.transport: asyncio.Transport
        self.open = False
        self._protocol = ServerProtocol(max_size=MAX_COMMAND_BYTES, logger=_LOG)
        self._unread = b""
        self._unparsed = 0
        """How much the library holds of a frame that is not whole yet."""
        self._message = bytearray()
        self._in_fragments = False
        self._is_text = False
        self._writable: asyncio.Future[None] | None = None
        self._held = False
        self._abort: asyncio.TimerHandle | None = None

    @abstractmethod
    def requested(self, request: Request) -> None:
        """Answer the handshake, with `accept` or `reject`."""

    @abstractmethod
    def received(self, message: bytes) -> None: ...

    @abstractmethod
    def ended(self) -> None:
        """Called once for a socket that was accepted, as soon as nothing more can be sent on it."""

    def accept(self, request: Request, request_id: str) -> None:
        response = self._protocol.accept(request)
        response.headers["X-Request-Id"] = request_id
        self._protocol.send_response(response)
        if response.status_code == 101:
            self.open = True
            metrics.SOCKETS.inc()
        self._flush()

    def reject(self, status: int, media_type: str, body: str) -> None:
        response: Response = self._protocol.reject(status, body)
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = media_type
        self._protocol.send_response(response)
        self._flush()

    def send(self, frames: tuple[bytes, ...]) -> int:
        """Write these text frames at once, and tell how many bytes the peer has yet to take."""
        if not self.open or self.transport.is_closing():
            return 0
        if frames is not _Framer.payloads:
            _Framer.payloads = frames
            _Framer.framed = b"".join(map(_framed, frames))
        self.transport.write(_Framer.framed)
        return self.transport.get_write_buffer_size()

    async def drain(self) -> None:
        if self._writable:
            await asyncio.shield(self._writable)

    def hang_up(self, code: int, reason: str) -> None:
        if self.open:
            self._protocol.send_close(code, reason)
            self._flush()

    def hold(self, held: bool) -> None:
        """Stop reading, or read again."""
        if held != self._held:
            self._held = held
            self._regulate()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.server_state.connections.add(self)

    def data_received(self, data: bytes) -> None:
        if self._unread:
            self._unread += data
        elif self.open and not self._unparsed and not self._in_fragments and (text := _lone_text(data)):
            self.received(text)
        else:
            self._unread = data
            self._read()

    def connection_lost(self, exc: Exception | None) -> None:
        self.server_state.connections.discard(self)
        if self._abort:
            self._abort.cancel()
        self._end()

    def pause_writing(self) -> None:
        if self.open:
            self._writable = asyncio.get_running_loop().create_future()
            self._regulate()

    def resume_writing(self) -> None:
        if self._writable:
            self._writable.set_result(None)
            self._writable = None
        self._regulate()

    def shutdown(self) -> None:
        """uvicorn is stopping."""
        self.hang_up(CloseCode.SERVICE_RESTART, "restarting")

    def retire(self, within: float) -> None:
        """uvicorn will stop soon. Until it does, the socket is served as usual."""

    def _read(self) -> None:
        """A slice at each turn of the loop, so that a flood of tiny frames delays no other socket."""
        if self.transport.is_closing():
            return
        data, self._unread = self._unread[:_SLICE], self._unread[_SLICE:]
        self._unparsed += len(data)
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Request):
                self._unparsed = 0  # uvicorn hands over the request alone.
                self.requested(event)
                event.headers.clear()  # The library keeps the request for as long as the socket lasts.
            elif isinstance(event, Frame):
                self._unparsed -= len(_framed(bytes(event.data))) + _MASK_BYTES
                if event.opcode in _DATA and self.open:
                    self._take(event)
        self._flush()
        self._regulate()
        if self._unread:
            asyncio.get_running_loop().call_soon(self._read)

    def _take(self, frame: Frame) -> None:
        if frame.opcode is not Opcode.CONT:
            self._is_text = frame.opcode is Opcode.TEXT
        self._message += frame.data
        self._in_fragments = not frame.fin
        if not frame.fin:
            return
        message = bytes(self._message)
        self._message.clear()
        if self._is_text and not _is_utf8(message):
            self._protocol.fail(CloseCode.INVALID_DATA, "invalid UTF-8")
            self._flush()
        else:
            self.received(message)

    def _regulate(self) -> None:
        # A peer that does not read our answers gets no chance to ask for more.
        if self.transport.is_closing():
            return
        if self._unread or (self.open and (self._held or self._writable)):
            self.transport.pause_reading()
        else:
            self.transport.resume_reading()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if self.transport.is_closing():
                break
            if data:
                self.transport.write(data)
            elif self.transport.can_write_eof():
                # Closing outright with data unread would reset the connection, and lose our last words.
                self.transport.write_eof()
            else:
                self.transport.close()
        if self._protocol.state is not State.OPEN and not self._abort:
            self._abort = asyncio.get_running_loop().call_later(CLOSING_SECONDS, self.transport.abort)
            self._end()

    def _end(self) -> None:
        if self.open:
            self.open = False
            metrics.SOCKETS.dec()
            self.resume_writing()
            self.ended()


def _lone_text(data: bytes) -> bytes | None:
    """The message, if `data` is exactly one short frame of valid text, final and masked."""
    if not 6 < len(data) <= _SLICE or data[0] != 0x81:
        return None
    if data[1] == 0x80 + 126:
        size, start = data[2] << 8 | data[3], 4 + _MASK_BYTES
    else:
        size, start = data[1] - 0x80, 2 + _MASK_BYTES
    if len(data) != start + size or data[1] == 0x80 + 127:
        return None
    message = apply_mask(data[start:], data[start - _MASK_BYTES : start])
    return message if message.isascii() or _is_utf8(message) else None


def _is_utf8(message: bytes) -> bool:
    try:
        message.decode()
    except UnicodeDecodeError:
        return False
    return True


def _framed(text: bytes) -> bytes:
    size = len(text)
    if size < 126:
        return b"\x81" + size.to_bytes(1) + text
    if size < 65_536:
        return b"\x81\x7e" + size.to_bytes(2) + text
    return b"\x81\x7f" + size.to_bytes(8) + text
