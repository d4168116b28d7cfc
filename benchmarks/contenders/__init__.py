"""What is measured: each contender starts its server, opens games and connects spectators."""

from contextlib import AbstractAsyncContextManager
from typing import Protocol

from benchmarks.links import Link, Match
from benchmarks.processes import Server

COMMANDS_PER_GAME = 300
"""For the contenders with no rules; a real game is about as long."""


class Contender(Protocol):
    server: Server

    async def match(self, number: int) -> Match: ...

    async def spectator(self, match: Match) -> Link: ...


Started = AbstractAsyncContextManager[Contender]


def turns() -> list[tuple[int, int, list[int]]]:
    """The number, seat and arguments of each command of a game with no rules."""
    return [(n, n // 3 % 2, [n % 20, 1 + n % 89, 1 + n * 7 % 89]) for n in range(COMMANDS_PER_GAME)]
