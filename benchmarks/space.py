"""What finished games and forks take in Redis: `python -m benchmarks.space [GAMES]`."""

import asyncio
import random
import secrets
import sys
from statistics import mean
from tempfile import TemporaryDirectory
from time import process_time

from msgspec.structs import replace

from escarmouche_domain.bots import choose
from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.lobby import NewFork, NewGame, NewPlayer
from escarmouche_domain.packs.schema import Entry, Text
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.views import view
from escarmouche_messages.answers import Created
from escarmouche_messages.requests import Envelope
from escarmouche_service.config import Config
from escarmouche_service.service import Service, running
from escarmouche_service.store.streams import Streams

_FORKS = 300


async def _seated(service: Service, game: NewGame, seats: int) -> tuple[Created, list[str | None]]:
    """With ready bands, drawn by the game's seed."""
    created = await service.lobby.create(replace(game, seats=seats), key=secrets.token_hex(16))
    bands = random.Random(game.seed).choices(sorted(starter_pack().bands), k=seats)
    players = [NewPlayer(band=band) for band in bands]
    joined = [await service.lobby.join(created.id, created.invite, player) for player in players]
    return created, [seat.token for seat in joined]


async def _finished(service: Service, seats: int, seed: int) -> str:
    """Played by the tactician. Each command has an idempotency key, as a careful client's would."""
    (created, tokens), rng = await _seated(service, NewGame(seed=seed), seats), random.Random(seed)
    while (state := (await service.games.current(created.id)).state).pending:
        seat = state.pending[0].seat
        command = choose("tactician", view(state, seat), state.match.pack, rng)
        envelope = Envelope(command=command, idempotency_key=secrets.token_hex(16))
        await service.handler.play(created.id, tokens[seat], envelope)
    return created.id


async def _kilobytes(service: Service, pattern: str) -> float:
    keys = await service.link.scan(pattern)
    return sum([await service.redis.memory_usage(key, samples=0) or 0 for key in keys]) / 1000


async def _games(service: Service, seats: int, count: int) -> None:
    rows = []
    for seed in range(count):
        id = await _finished(service, seats, seed)
        game, before = await service.games.current(id), await _kilobytes(service, f"*{id}")
        began = process_time()
        await Streams(service.link).archive(id, game.commit)
        spent = process_time() - began
        rows.append((game.state.seq, before, await _kilobytes(service, f"*{id}"), 1000 * spent))
    events, before, after, spent = map(mean, zip(*rows, strict=True))
    print(
        f"{seats} players, {count} games: {events:.0f} events, {before:.0f} KB; archived, {after:.1f} KB "
        f"and at most {max(row[2] for row in rows):.1f}, in {spent:.0f} ms of CPU"
    )


async def _forks(service: Service) -> None:
    pack, rng = starter_pack(), random.Random(0)

    def noise() -> Text:
        return Text(rng.randbytes(190).hex(), rng.randbytes(190).hex())

    weapons = {f"w{number}": Entry(name=noise(), text=noise()) for number in range(400 - len(pack.weapons))}
    pack = replace(pack, weapons=pack.weapons | weapons)
    created, _ = await _seated(service, NewGame(pack=await service.packs.put(pack), seed=0), 2)
    before = await _kilobytes(service, "*")
    for _fork in range(_FORKS):
        await service.lobby.fork(created.id, None, NewFork())
    added = await _kilobytes(service, "*") - before
    print(f"{_FORKS} forks, with a pack of {len(encode_stored(pack)) / 1000:.0f} KB: {added / 1000:.1f} MB")


async def _main(count: int) -> None:
    with TemporaryDirectory() as folder:
        async with running(Config(data_dir=folder, archive_after=None)) as service:
            for seats in (2, 3, 4):
                await _games(service, seats, count)
            print(f"The starter pack, once: {await _kilobytes(service, 'esc:{*}:pack:*'):.0f} KB")
            await _forks(service)


if __name__ == "__main__":
    asyncio.run(_main(int(sys.argv[1]) if sys.argv[1:] else 10))
