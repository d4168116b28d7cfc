"""The watchers of one audience who are up to date, and the order in which they are written to."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

W = TypeVar("W")
Frames = tuple[bytes, ...]

ROW = 20
"""Sockets written to per turn of the event loop. Few, since a command needs several turns to get through."""


class WatcherGroup(Generic[W]):
    """The front row is written to at once. The stands behind it get a row at each turn of the loop.

    So a large audience delays neither the players nor other games, and the frames that come up while the
    stands are being served go out together, in one write per socket.
    """

    __slots__ = ("_front", "_next", "_serving", "_stands", "_turn", "_waiting", "_write", "snapshot")

    def __init__(self, write: Callable[[list[W], Frames], None]) -> None:
        self.snapshot: bytes | None = None
        self._write = write
        self._front: dict[W, None] = {}
        self._stands: dict[W, None] = {}
        self._serving: Frames = ()
        self._waiting: list[W] = []
        self._next: list[bytes] = []
        self._turn: asyncio.Handle | None = None

    def __bool__(self) -> bool:
        return bool(self._front or self._stands)

    def add(self, watch: W, *, front: bool) -> None:
        self.flush()
        (self._front if front or len(self._front) < ROW else self._stands)[watch] = None

    def discard(self, watch: W) -> None:
        self._front.pop(watch, None)
        self._stands.pop(watch, None)

    def send(self, frame: bytes) -> None:
        self._write(list(self._front), (frame,))
        if self._stands:
            self._next.append(frame)
            self._schedule()

    def flush(self) -> None:
        """Bring the stands level with the front row."""
        while self._waiting or self._next:
            self._serve_row()

    def _schedule(self) -> None:
        if self._turn is None and (self._waiting or self._next):
            self._turn = asyncio.get_running_loop().call_soon(self._take_turn)

    def _take_turn(self) -> None:
        self._turn = None
        self._serve_row()
        self._schedule()

    def _serve_row(self) -> None:
        if not self._waiting and self._next:
            self._waiting, self._serving, self._next = list(self._stands), tuple(self._next), []
        row, self._waiting = self._waiting[:ROW], self._waiting[ROW:]
        self._write([watch for watch in row if watch in self._stands], self._serving)
