"""What only Escarmouche has: how its costs grow with a game's log, and with the number of games."""

import random
from functools import cache
from statistics import mean, median
from time import perf_counter

from benchmarks.contenders.escarmouche import Escarmouche
from benchmarks.load import GAMES, Figures, play_all
from benchmarks.recordings import DISTINCT_GAMES, Recording, seated, whole_game
from escarmouche_domain.advice.options import options
from escarmouche_domain.commands import Move, Undo
from escarmouche_domain.evolve import fold
from escarmouche_domain.views import view
from escarmouche_service.store.redis_link import RedisLink
from escarmouche_service.store.streams import Streams

_PAIRS = 300
_REBUILDS = 15


def _usual_length() -> float:
    return mean(whole_game(seed).state.seq for seed in range(DISTINCT_GAMES))


@cache
def _at_first_order(length: float) -> Recording:
    """Play is undone back to the first order until the log is that long. Then a move is made and undone."""
    recording, rng = seated(0), random.Random(0)
    while recording.state.battle.activation is None:
        recording.let("tactician", rng)
    point, seat = recording.state.seq, recording.state.pending[0].seat
    while recording.state.seq < length:
        while recording.state.pending and recording.state.battle.round < recording.state.battle.rounds:
            recording.let("random", rng)
        recording.do(seat, Undo(point))
    offered = options(view(recording.state, seat), recording.state.match.pack, areas=False).options
    move = next(option.command for option in offered if isinstance(option.command, Move))
    # The opponent takes it back, since a player who keeps undoing alone is soon put to a vote.
    recording.commands += [(seat, move), (1 - seat, Undo(point))] * _PAIRS
    return recording


async def long_log(service: Escarmouche) -> Figures:
    """The same move in the same position, turn about, early in one log and late in another."""
    matches = [await service.replay(_at_first_order(length)) for length in (0, 10 * _usual_length())]
    for match in matches:
        await match.play(len(match.script) - 2 * _PAIRS)
    usual = await service.match(0)
    await play_all([usual])
    figures = await _rebuild(service, usual.id, "usual log") | await _rebuild(
        service, matches[1].id, "10 × log"
    )
    times: list[list[float]] = [[], []]
    for _ in range(_PAIRS):
        for match, taken in zip(matches, times, strict=True):
            began = perf_counter()
            await match.play(1)
            taken.append(perf_counter() - began)
            await match.play(1)
    for match in matches:
        match.close()
    early, late = map(median, times)
    return {"early command, µs": 1e6 * early, "late command / early command": late / early, **figures}


async def _rebuild(service: Escarmouche, game: str, label: str) -> Figures:
    link = await RedisLink.open(service.redis_url)
    reading, rebuilding = [], []
    for _ in range(_REBUILDS):
        began = perf_counter()
        commits = [commit async for commit in Streams(link).commits(game)]
        reading.append(perf_counter() - began)
        events = fold(commits).seq
        rebuilding.append(perf_counter() - began)
    await link.aclose()
    return {
        f"{label}: events": events,
        f"{label}: rebuild per event, µs": 1e6 * median(rebuilding) / events,
        f"{label}: rebuild / read and decode": median(rebuilding) / median(reading),
    }


async def footprint(service: Escarmouche) -> Figures:
    """A live game is one played half-way, and so held in the worker's cache."""
    figures, live = {"worker MB, no game": service.server.memory() / 1e6}, 0
    for wanted in (100, 1000):
        while live < wanted:
            matches = [await service.match(live + number) for number in range(GAMES)]
            live += len(matches)
            for match in matches:
                match.script = match.script[: len(match.script) // 2]
            await play_all(matches)
        figures[f"worker MB, {wanted:,} live games"] = service.server.memory() / 1e6
    finished = [await service.match(number) for number in range(DISTINCT_GAMES)]
    figures["commands per game"] = await play_all(finished) / len(finished)
    figures["events per game"] = _usual_length()
    return figures
