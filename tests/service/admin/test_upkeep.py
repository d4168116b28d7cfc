import pytest

from escarmouche_domain.lobby import NewFork, NewPlayer
from escarmouche_service import errors
from escarmouche_service.admin.upkeep import Upkeep, policy_of
from escarmouche_service.config import Config
from escarmouche_service.store import keys
from escarmouche_service.store.streams import Streams
from tests.support.stored import entries_in, is_archived, write_as_released
from tests.support.workers import duel, full_game, open_game, soon

pytestmark = pytest.mark.anyio


async def sweep(worker, **policy):
    upkeep = Upkeep(worker.link, worker.games, Streams(worker.link), policy)
    while await upkeep.sweep():
        pass


@pytest.fixture
async def games(worker):
    """One of each kind, by name."""
    lobby, sandbox, ended = (
        await open_game(worker, visibility="public"),
        await duel(worker),
        await duel(worker),
    )
    await ended.send(0, "resign")
    log = b"".join([chunk async for chunk in await worker.reader.export(lobby.id, None)])
    made = {
        "lobby": lobby,
        "sandbox": sandbox,
        "fork": await worker.lobby.fork(sandbox.id, None, NewFork()),
        "finished sandbox": ended,
        "sandbox on a clock": await duel(worker, clock={"seconds": 3600}),
        "real game": await full_game(worker, seed=None),
        "imported lobby": await worker.lobby.import_log(log),
    }
    return {name: game.id for name, game in made.items()}


@pytest.mark.parametrize(
    ("policy", "expired"),
    [
        (policy_of(Config(archive_after=0)), set()),
        ({"lobby": 3600, "sandbox": 3600}, set()),
        ({"lobby": 0}, {"lobby"}),
        ({"sandbox": 0}, {"sandbox", "fork"}),
        ({"lobby": 0, "sandbox": 0, "finished": 0}, {"lobby", "sandbox", "fork"}),
    ],
)
async def test_only_what_the_operator_named_expires(worker, store, games, policy, expired):
    await sweep(worker, **policy)

    assert {name for name, id in games.items() if not store.exists(keys.stream(id))} == expired
    assert not [name for name in expired if store.keys(f"*{games[name]}*")]
    assert bool((await worker.lobby.listing()).games) == ("lobby" not in expired)


async def test_a_game_is_idle_from_its_last_command_whatever_the_index_says(worker, store):
    lobby, ended = await open_game(worker), await duel(worker)
    await ended.send(0, "resign")
    for game, kind in ((lobby, "lobby"), (ended, "finished")):
        store.zadd(keys.idle(keys.bucket_of(game.id), kind), {game.id: 1})

    await sweep(worker, lobby=3600, finished=3600)

    assert await lobby.view()
    assert not is_archived(store, ended.id)


async def test_a_player_who_joins_as_it_expires_keeps_the_lobby(worker, other, monkeypatch):
    lobby, remove = await open_game(worker, seats=3), Streams.remove

    async def join_first(*arguments, **options):
        await other.lobby.join(lobby.id, lobby.created.invite, NewPlayer())
        return await remove(*arguments, **options)

    monkeypatch.setattr(Streams, "remove", join_first)
    await sweep(worker, lobby=0)

    assert len((await lobby.state()).match.players) == 1


async def test_a_running_service_expires_lobbies_of_earlier_releases_too_and_tells_watchers(
    worker, start_worker, store
):
    old = await open_game(worker)
    entries = await entries_in(worker.link, old.id)
    store.flushall()
    write_as_released(store, old.id, entries)
    new = await open_game(worker)
    watchers = [await old.watch(), await new.watch()]

    await start_worker(expire_lobbies_after=0, archive_after=None)

    for watcher in watchers:
        assert isinstance(await soon(lambda watcher=watcher: watcher.error), errors.GameNotFound)
