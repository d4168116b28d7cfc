"""Escarmouche as it ships: one worker, and its own Redis-protocol server with `appendfsync always`."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from benchmarks.builds import Build
from benchmarks.links import Link, Match, Script
from benchmarks.processes import HOST, Server, pinned
from benchmarks.recordings import DISTINCT_GAMES, Recording, whole_game
from escarmouche_api.client import Client
from escarmouche_service.embedded.server import embedded_server

# In the project's folder, since a temporary one may be in memory, where fsync is free.
_DISK = Path(__file__).parent.parent


class FeedLink(Link):
    def __init__(self, token: str | None = None) -> None:
        super().__init__()
        self._token = token

    async def follow(self, server: Server, game: str) -> "FeedLink":
        return await self.open(
            f"ws://{HOST}:{server.port}/v1/games/{game}/live{'?auth=1' if self._token else ''}"
        )

    def greet(self) -> None:
        if self._token:
            self.send(msgspec.json.encode({"type": "authenticate", "token": self._token}))

    def read(self, frame: bytes) -> None:
        if frame.startswith(b'{"type":"update"'):
            self.updated()
        elif frame.startswith(b'{"type":"result"'):
            self.answered()
        elif frame.startswith(b'{"type":"snapshot"'):
            self.synced()
        elif frame.startswith(b'{"type":"error"'):
            raise RuntimeError(frame.decode())


def script_of(recording: Recording) -> Script:
    """Each command has an idempotency key, as a careful client's would."""
    frames = [
        {"type": "command", "request_id": str(number), "idempotency_key": f"{number:032}", "command": command}
        for number, (_, command) in enumerate(recording.commands)
    ]
    return [
        (seat, msgspec.json.encode(frame))
        for (seat, _), frame in zip(recording.commands, frames, strict=True)
    ]


@dataclass
class Escarmouche:
    server: Server
    client: Client
    redis_url: str

    async def match(self, number: int) -> Match:
        return await self.replay(whole_game(number % DISTINCT_GAMES))

    async def replay(self, recording: Recording) -> Match:
        game = await self.client.create(recording.game)
        seats = [await self.client.join(game.id, game.host_token, player) for player in recording.players]
        links = [await FeedLink(seat.token).follow(self.server, game.id) for seat in seats]
        return Match(game.id, links, script_of(recording))

    async def spectator(self, match: Match) -> Link:
        return await FeedLink().follow(self.server, match.id)


@contextmanager
def durable_redis() -> Iterator[str]:
    with TemporaryDirectory(prefix=".data-", dir=_DISK) as folder, embedded_server(Path(folder)) as url:
        yield url


@asynccontextmanager
async def start(build: Build) -> AsyncIterator[Escarmouche]:
    serve = [*build.python, "-m", "escarmouche_api", "serve", "--no-rate-limit", "--log-level", "warning"]
    with durable_redis() as url, pinned([*serve, "--redis-url", url, "--port"], **build.variables) as server:
        async with Client(server.url) as client:
            yield Escarmouche(server, client, url)
