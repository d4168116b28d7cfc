"""Many games on one socket: `python -m benchmarks.group_feed [GAMES [COMMANDS]]`.

Each game of a group replays the first commands of a recorded game over HTTP. One socket follows them all.
"""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable
from statistics import median, quantiles
from time import perf_counter

import redis
from msgspec.structs import replace

from benchmarks.builds import plain
from benchmarks.contenders.escarmouche import start
from benchmarks.processes import leave_the_server_its_core
from benchmarks.recordings import Recording, whole_game
from escarmouche_api.client import Client, Game, Group
from escarmouche_service.store import keys

_AT_ONCE = 20
_RECORDINGS = 10

_Moments = dict[tuple[str, int], float]
"""When each command was sent, or its notice received, by game and seq."""


async def _for_each(count: int, work: Callable[[int], Awaitable[None]]) -> None:
    numbers = iter(range(count))

    async def take_turns() -> None:
        for number in numbers:
            await work(number)

    await asyncio.gather(*(take_turns() for _ in range(_AT_ONCE)))


async def _follow(group: Group, after: int, expected: int) -> _Moments:
    received: _Moments = {}
    async with group.feed(after=after) as feed:
        while len(received) < expected:
            notice = await anext(feed)
            assert (notice.game, notice.seq) not in received, "a notice came twice"
            received[notice.game, notice.seq] = perf_counter()
    return received


async def _open(client: Client, group: Group, recording: Recording) -> list[Game]:
    game = await client.create(replace(recording.game, group=group.token))
    return [await client.join(game.id, group.token, player) for player in recording.players]


async def _measure(games: int, commands: int) -> None:
    recordings = [whole_game(seed) for seed in range(_RECORDINGS)]
    async with start(plain()) as service:
        created = await service.client.create_group()
        group = service.client.group(created.id, created.token)
        seats: dict[int, list[Game]] = {}
        sent: _Moments = {}

        async def open_game(number: int) -> None:
            seats[number] = await _open(service.client, group, recordings[number % _RECORDINGS])

        async def send(turn: int) -> None:
            """Round robin, so that all the games are under way together."""
            index, number = divmod(turn, games)
            seat, command = recordings[number % _RECORDINGS].commands[index]
            game, began = seats[number][seat], perf_counter()
            sent[game.id, (await game.send(command)).seq] = began
            answers.append(perf_counter() - began)

        await _for_each(games, open_game)
        opening, answers = await group.notices(), list[float]()
        following = asyncio.create_task(_follow(group, opening[-1].cursor, games * commands))
        began = perf_counter()
        for index in range(commands):
            await _for_each(games, lambda number, first=index * games: send(first + number))  # type: ignore[misc]
        received, seconds = await following, perf_counter() - began
        assert received.keys() == sent.keys(), "the notices are not those of the commands"

        total, began = len(opening) + len(sent), perf_counter()
        await _follow(group, 0, total)
        catching_up = perf_counter() - began
        with redis.Redis.from_url(service.redis_url) as store:
            size = store.memory_usage(keys.notices(group.id), samples=0) or 0

    print(f"{games:,} games, {len(sent):,} commands at {len(sent) / seconds:,.0f} a second: one notice each")
    for name, delays in ("answer", answers), ("notice", [received[each] - sent[each] for each in sent]):
        middle, tail = 1000 * median(delays), 1000 * quantiles(delays, n=100)[-1]
        print(f"From a command to its {name}: median {middle:.0f} ms, p99 {tail:.0f} ms")
    print(f"Catching up on {total:,} notices: {catching_up:.2f} s. In Redis: {size / total:.0f} bytes each")
    print(f"Load average over the last minute: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    leave_the_server_its_core()
    given = list(map(int, sys.argv[1:]))
    asyncio.run(_measure(*(given + [1000, 10][len(given) :])))
