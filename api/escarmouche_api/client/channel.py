"""A game's or a group's socket, which outlives its connections."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from escarmouche_api.client.link import Link, problem
from escarmouche_api.client.retries import ApiError, Backoff, Unreachable
from escarmouche_domain.values import Language

Frame = dict[str, Any]


def extras(narrate: Language | None, standings: bool) -> dict[str, str | int | None]:
    """An older service refuses `standings`, even as 0."""
    return {"narrate": narrate, "standings": 1 if standings else None}


class Channel:
    """A new connection resumes from the last frame received, and repeats the commands not yet answered."""

    def __init__(
        self,
        link: Link,
        path: str,
        token: str | None,
        after: int | None,
        narrate: Language | None,
        patience: float,
        on_connection: Callable[[bool], None] | None,
        standings: bool = False,
    ) -> None:
        self._link, self._path, self._token = link, path, token
        self._extras = extras(narrate, standings)
        self._after, self._commit = after, None
        self._patience = patience
        self._on_connection = on_connection or (lambda connected: None)
        self._socket: ClientConnection | None = None
        self._unanswered: dict[str, Frame] = {}

    async def send(self, frame: Frame) -> None:
        self._unanswered[frame["request_id"]] = frame
        if self._socket:
            # The next `receive` finds the connection closed too, and sends the command again.
            with suppress(ConnectionClosed):
                await self._socket.send(msgspec.json.encode(frame), text=True)

    def forget(self, request_id: str) -> None:
        self._unanswered.pop(request_id, None)

    async def receive(self) -> Frame:
        backoff, lost = Backoff(self._patience), False
        while True:
            try:
                frame = await self._read()
            except (ApiError, Unreachable) as error:
                await self.close()
                if not lost and (isinstance(error, Unreachable) or error.passing):
                    lost = True
                    self._on_connection(False)
                await backoff.endure(error)
                continue
            if lost:
                self._on_connection(True)
            if frame["type"] in ("snapshot", "update"):
                self._after, self._commit = frame["seq"], frame.get("commit")
            elif frame["type"] == "notice":
                self._after = frame["cursor"]
            self.forget(frame.get("request_id", ""))
            return frame

    async def close(self) -> None:
        socket, self._socket = self._socket, None
        if socket:
            await socket.close()

    async def _read(self) -> Frame:
        try:
            socket = self._socket or await self._connect()
            frame: Frame = msgspec.json.decode(await socket.recv(decode=False))
        except InvalidStatus as refusal:
            answer = refusal.response
            raise problem(answer.status_code, answer.body, answer.headers.get("Retry-After")) from None
        except (OSError, EOFError, WebSocketException) as error:
            raise Unreachable(self._link.url, error) from error
        if frame["type"] == "error" and frame.get("request_id") is None:
            raise ApiError(frame["status"], frame)
        return frame

    async def _connect(self) -> ClientConnection:
        cursor = {"after": self._after, "commit": self._commit}
        query = {**cursor, "auth": 1 if self._token else None, **self._extras}
        socket = await self._link.socket(self._path, query)
        greeting = [{"type": "authenticate", "token": self._token}] if self._token else []
        # The ping's answer shows that a connection which has missed nothing is working.
        frames = [*greeting, *self._unanswered.values(), {"type": "ping"}]
        self._socket = socket
        # If the service has already closed, its last frame says why.
        with suppress(ConnectionClosed):
            for frame in frames:
                await socket.send(msgspec.json.encode(frame), text=True)
        return socket
