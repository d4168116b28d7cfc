"""The load's sockets. One light client drives every contender, so that none is measured by its own client."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Self

from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

PATIENCE = 300

Script = Sequence[tuple[int, bytes]]
"""Which seat sends which frame."""


class Link(WSListener):
    """A subclass speaks one protocol: it calls `synced`, `updated` and `answered` as frames arrive."""

    opcode = WSMsgType.TEXT

    def __init__(self) -> None:
        self.updates = 0
        self.arrivals: list[float] | None = None
        self.on_answer: Callable[[], None] | None = None
        self._ready = asyncio.get_running_loop().create_future()
        self._transport: WSTransport

    async def open(self, url: str) -> Self:
        await ws_connect(lambda: self, url, websocket_handshake_timeout=PATIENCE)
        await asyncio.wait_for(self._ready, PATIENCE)
        return self

    def send(self, frame: bytes) -> None:
        self._transport.send(self.opcode, frame)

    def close(self) -> None:
        self._transport.disconnect()

    def greet(self) -> None:
        pass

    def read(self, frame: bytes) -> None:
        pass

    def synced(self) -> None:
        self._ready.set_result(None)

    def updated(self) -> None:
        self.updates += 1
        if self.arrivals is not None:
            self.arrivals.append(perf_counter())

    def answered(self) -> None:
        if self.on_answer:
            self.on_answer()

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport
        self.greet()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type in (WSMsgType.TEXT, WSMsgType.BINARY):
            self.read(frame.get_payload_as_bytes())


@dataclass
class Match:
    """A game whose players are connected. A command is sent only once the one before it is answered."""

    id: str
    players: Sequence[Link]
    script: Script
    played: int = 0

    async def play(self, count: int | None = None) -> int:
        first = self.played
        last = len(self.script) if count is None else min(len(self.script), first + count)
        done = asyncio.get_running_loop().create_future()

        def send_next() -> None:
            if self.played == last:
                done.set_result(None)
                return
            seat, frame = self.script[self.played]
            link = self.players[seat]

            def on_answer() -> None:
                if link.updates > self.played:
                    link.on_answer = None
                    self.played += 1
                    send_next()

            link.on_answer = on_answer
            link.send(frame)

        send_next()
        await asyncio.wait_for(done, PATIENCE)
        return last - first

    def close(self) -> None:
        for link in self.players:
            link.close()
