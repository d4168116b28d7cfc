"""boardgame.io and Colyseus, from npm, spoken to in their own wire protocols."""

import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import msgspec
from picows import WSMsgType

from benchmarks.contenders import turns
from benchmarks.links import Link, Match
from benchmarks.processes import HOST, Server, pinned

_FOLDER = Path(__file__).parent.parent / "peers"
_EVENT = b"42/skirmish,"
_JOIN_ROOM, _ROOM_DATA, _ROOM_STATE, _ROOM_STATE_PATCH = 10, 13, 14, 15


def install() -> None:
    if not (_FOLDER / "node_modules").exists():
        subprocess.run(["npm", "ci", "--loglevel", "error"], cwd=_FOLDER, check=True)


class _SocketIoLink(Link):
    def __init__(self, game: str, seat: str | None) -> None:
        super().__init__()
        self._sync = _EVENT + msgspec.json.encode(["sync", game, seat, None, 2])

    def read(self, frame: bytes) -> None:
        if frame.startswith(_EVENT + b'["update"'):
            self.updated()
            self.answered()
        elif frame.startswith(_EVENT + b'["sync"'):
            self.synced()
        elif frame.startswith(b"0"):
            self.send(b"40/skirmish,")
        elif frame.startswith(b"40"):
            self.send(self._sync)
        elif frame == b"2":
            self.send(b"3")


@dataclass
class BoardgameIo:
    server: Server

    async def match(self, number: int) -> Match:
        id, script = f"game{number}", []
        for state, seat, arguments in turns():
            action = {
                "type": "MAKE_MOVE",
                "payload": {"type": "order", "args": arguments, "playerID": str(seat)},
            }
            script.append((seat, _EVENT + msgspec.json.encode(["update", action, state, id, str(seat)])))
        return Match(id, [await self._link(id, seat) for seat in "01"], script)

    async def spectator(self, match: Match) -> Link:
        return await self._link(match.id, None)

    async def _link(self, game: str, seat: str | None) -> Link:
        url = f"ws://{HOST}:{self.server.port}/socket.io/?EIO=4&transport=websocket"
        return await _SocketIoLink(game, seat).open(url)


class _RoomLink(Link):
    opcode = WSMsgType.BINARY

    def read(self, frame: bytes) -> None:
        if frame[0] == _ROOM_STATE_PATCH:
            self.updated()
            self.answered()
        elif frame[0] == _ROOM_STATE:
            self.synced()
        elif frame[0] == _JOIN_ROOM:
            self.send(bytes([_JOIN_ROOM]))


@dataclass
class Colyseus:
    server: Server
    http: httpx.AsyncClient

    async def match(self, number: int) -> Match:
        id, first = await self._enter("create/skirmish")
        _, second = await self._enter(f"joinById/{id}")
        order = bytes([_ROOM_DATA]) + msgspec.msgpack.encode("order")
        script = [(seat, order + msgspec.msgpack.encode(arguments)) for _, seat, arguments in turns()]
        return Match(id, [first, second], script)

    async def spectator(self, match: Match) -> Link:
        return (await self._enter(f"joinById/{match.id}"))[1]

    async def _enter(self, how: str) -> tuple[str, Link]:
        seat = (await self.http.post(f"{self.server.url}/matchmake/{how}", json={})).raise_for_status().json()
        url = f"ws://{HOST}:{self.server.port}/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}"
        return seat["roomId"], await _RoomLink().open(url)


@asynccontextmanager
async def start_boardgame_io() -> AsyncIterator[BoardgameIo]:
    with pinned(["node", str(_FOLDER / "boardgame.cjs")], NODE_ENV="production") as server:
        yield BoardgameIo(server)


@asynccontextmanager
async def start_colyseus() -> AsyncIterator[Colyseus]:
    with pinned(["node", str(_FOLDER / "colyseus.mjs")], NODE_ENV="production") as server:
        async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
            yield Colyseus(server, http)
