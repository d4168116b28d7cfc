"""Our stack with no rules: the same socket and the same durable Redis, and frames of a real game's size."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from benchmarks.contenders.escarmouche import FeedLink, durable_redis, script_of
from benchmarks.links import Link, Match
from benchmarks.processes import Server, pinned
from benchmarks.recordings import DISTINCT_GAMES, whole_game


@dataclass
class Floor:
    server: Server

    async def match(self, number: int) -> Match:
        links = [await FeedLink().follow(self.server, str(number)) for _ in range(2)]
        return Match(str(number), links, script_of(whole_game(number % DISTINCT_GAMES)))

    async def spectator(self, match: Match) -> Link:
        return await FeedLink().follow(self.server, match.id)


@asynccontextmanager
async def start() -> AsyncIterator[Floor]:
    with durable_redis() as url, pinned([sys.executable, "-m", "benchmarks.floor_server", url]) as server:
        yield Floor(server)
