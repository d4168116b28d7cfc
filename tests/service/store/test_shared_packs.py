import random

import pytest
from msgspec.structs import replace

from escarmouche_domain.lobby import NewFork
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_service import errors
from escarmouche_service.store.streams import Streams
from tests.support.stored import bytes_of, entries_in
from tests.support.workers import duel, soon

pytestmark = pytest.mark.anyio

COPIES = "esc:{*}:pack:*"


def heavy_pack():
    """Over 300 KB that do not compress to much less than half."""
    pack, rng = starter_pack(), random.Random(0)
    entry = next(iter(pack.weapons.values()))
    weapons = {
        f"w{n}": replace(
            entry, name=replace(entry.name, en=rng.randbytes(190).hex(), fr=rng.randbytes(190).hex())
        )
        for n in range(350)
    }
    return replace(pack, weapons=pack.weapons | weapons)


async def test_a_fork_does_not_store_its_pack_again(worker, other, store):
    pack = heavy_pack()
    game = await duel(worker, pack=await worker.packs.put(pack))

    forks = [await worker.lobby.fork(game.id, None, NewFork()) for _ in range(5)]

    assert len(store.keys(COPIES)) == 1
    assert max(bytes_of(store, fork.id) for fork in forks) < 15_000
    assert (await other.games.current(forks[-1].id)).state.match.pack == pack


async def test_the_copy_goes_with_the_last_game_that_holds_it(worker, other, store):
    streams, game = Streams(worker.link), await duel(worker)
    fork = await worker.lobby.fork(game.id, None, NewFork())
    entries = await entries_in(worker.link, fork.id)
    assert not await streams.install(fork.id, entries)
    assert await streams.install(fork.id, entries, replace=True)

    assert await streams.remove(game.id)
    assert await entries_in(other.link, fork.id) == entries
    assert await streams.remove(fork.id)
    assert store.keys() == []


async def test_an_install_that_is_sent_twice_keeps_its_hold(worker, other, store, monkeypatch):
    game, run = await duel(worker), worker.link.run
    entries = await entries_in(worker.link, game.id)
    await Streams(worker.link).remove(game.id)

    async def twice(*call):
        await run(*call)
        return await run(*call)

    monkeypatch.setattr(worker.link, "run", twice)

    assert await Streams(worker.link).install(game.id, entries)
    assert await entries_in(other.link, game.id) == entries


async def test_a_lost_copy_is_a_corrupt_game_until_any_game_brings_the_pack_back(worker, other, store):
    game = await duel(worker)
    store.delete(*store.keys(COPIES))

    with pytest.raises(errors.CorruptGame):
        await game.on(other).view()
    await duel(worker)
    assert await game.on(other).view() == await game.view()


async def test_a_removed_game_is_gone_for_cached_copies_and_watchers_on_every_worker(
    worker, other, start_worker, store
):
    third, game = await start_worker(), await duel(worker, visibility="public", clock={"seconds": 600})
    watcher = await game.on(other).watch()
    commit = (await third.games.current(game.id)).commit
    await worker.derived.put(game.id, commit, "review", b"kept")
    assert await other.derived.get(game.id, commit, "review") == b"kept"
    assert await other.derived.get(game.id, "another", "review") is None

    assert not await Streams(worker.link).remove(game.id, at="an earlier commit")
    assert await Streams(worker.link).remove(game.id, at=commit)

    with pytest.raises(errors.GameNotFound):
        await game.on(third).send(0, "activate", fighter="a")
    assert isinstance(await soon(lambda: watcher.error), errors.GameNotFound)
    await worker.derived.put(game.id, commit, "review", b"too late")
    assert [key for key in store.keys() if not key.endswith(b":uptime")] == []  # noqa: SIM118
