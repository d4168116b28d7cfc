"""The measures that every contender takes."""

import asyncio
from statistics import quantiles
from time import perf_counter

from benchmarks.contenders import Contender
from benchmarks.links import PATIENCE, Link, Match

Figures = dict[str, float]

GAMES = 50
AUDIENCE, CROWD = 1000, 5000
_WARM_UP_GAMES = 10
_SET_UP = 20
_PACED_UPDATES, _PACE = 40, 0.2
_RUSHED_UPDATES = 100


async def play_all(matches: list[Match], count: int | None = None) -> int:
    played = sum(await asyncio.gather(*(match.play(count) for match in matches)))
    for match in matches:
        match.close()
    return played


async def commands(contender: Contender) -> Figures:
    """Whole games, all at once, after others have warmed the server up."""
    await play_all([await contender.match(GAMES + number) for number in range(_WARM_UP_GAMES)])
    matches = [await contender.match(number) for number in range(GAMES)]
    began, cpu = perf_counter(), contender.server.cpu_seconds()
    played = await play_all(matches)
    return {
        "commands/s": played / (perf_counter() - began),
        "server CPU per command, µs": 1e6 * (contender.server.cpu_seconds() - cpu) / played,
    }


async def spectators(contender: Contender) -> Figures:
    match = await contender.match(0)
    await match.play(_SET_UP)
    empty = contender.server.memory()
    audience = await _connect(contender, match, AUDIENCE)
    figures = {"KB per spectator, at 1,000": (contender.server.memory() - empty) / AUDIENCE / 1000}
    crowd = await _connect(contender, match, CROWD - AUDIENCE)
    figures["KB per spectator, at 5,000"] = (contender.server.memory() - empty) / CROWD / 1000
    for link in crowd:
        link.close()
    await asyncio.sleep(3)
    figures["p99 delay, ms"] = await _delay(match, audience)
    figures["deliveries/s"] = await _deliveries(match, audience)
    for link in (*audience, *match.players):
        link.close()
    return figures


async def _connect(contender: Contender, match: Match, count: int) -> list[Link]:
    links: list[Link] = []
    while len(links) < count:
        links += await asyncio.gather(*(contender.spectator(match) for _ in range(20)))
    return links


async def _arrivals(audience: list[Link], count: int) -> list[list[float]]:
    async with asyncio.timeout(PATIENCE):
        while any(len(link.arrivals or ()) < count for link in audience):
            await asyncio.sleep(0.02)
    return [link.arrivals or [] for link in audience]


async def _delay(match: Match, audience: list[Link]) -> float:
    """From when a command is due, not sent, to when a spectator has its update: falling behind counts."""
    for link in audience:
        link.arrivals = []
    first = perf_counter()
    due = [first + number * _PACE for number in range(_PACED_UPDATES)]
    for moment in due:
        await asyncio.sleep(moment - perf_counter())
        await match.play(1)
    received = await _arrivals(audience, len(due))
    delays = [arrival - sent for arrivals in received for sent, arrival in zip(due, arrivals, strict=True)]
    return 1000 * quantiles(delays, n=100)[98]


async def _deliveries(match: Match, audience: list[Link]) -> float:
    for link in audience:
        link.arrivals = []
    began = perf_counter()
    played = await match.play(_RUSHED_UPDATES)
    ended = max(arrivals[-1] for arrivals in await _arrivals(audience, played))
    return played * len(audience) / (ended - began)
