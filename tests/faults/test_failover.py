"""A real replica takes over, behind an address that follows the primary."""

import asyncio
import os
import signal
from contextlib import suppress

import pytest

from escarmouche_service.config import Config
from escarmouche_service.errors import StoreUnavailable
from escarmouche_service.service import running
from escarmouche_service.store import keys
from tests.support.forwarder import Forwarder
from tests.support.servers import Redis
from tests.support.workers import duel, soon

pytestmark = pytest.mark.anyio


@pytest.fixture
async def pair(tmp_path):
    quick = {"repl_diskless_sync_delay": 0, "appendfsync": "no"}
    with Redis(tmp_path / "one", **quick) as primary, Redis(tmp_path / "two", **quick) as replica:
        with primary.client() as first, replica.client() as second:
            second.replicaof("127.0.0.1", primary.port)
            await soon(lambda: first.info().get("slave0", {}).get("state") == "online", "the replica")
        yield primary, replica


@pytest.fixture
async def address(pair):
    async with Forwarder(pair[0].port) as forwarder:
        yield forwarder


@pytest.fixture
async def workers(address):
    async with running(Config(redis_url=address.url)) as one, running(Config(redis_url=address.url)) as two:
        yield one, two


async def fail_over(primary):
    with primary.client() as client:
        client.execute_command("FAILOVER")
        await soon(lambda: client.info()["master_failover_state"] == "no-failover", "the failover")
        assert client.info()["role"] == "slave"


async def test_after_a_planned_failover_the_very_next_command_lands(pair, address, workers):
    (primary, replica), (one, two) = pair, workers
    games = [await duel(one) for _ in range(4)]
    watcher = await games[0].on(two).watch()

    await fail_over(primary)

    assert not await one.ready()
    with pytest.raises(StoreUnavailable):
        await games[0].send(0, "activate", fighter="a")
    address.port = replica.port
    answers = await asyncio.gather(*(game.send(0, "activate", fighter="a") for game in games))
    assert await one.ready()
    await watcher.reaches(answers[0].seq)
    assert watcher.types == ["snapshot", "update"]
    await soon(two.ready, "the worker that only watches to notice")
    with replica.client() as client:
        assert [client.xlen(keys.stream(game.id)) for game in games] == [answer.seq for answer in answers]
        await soon(
            lambda: client.pubsub_shardnumsub(keys.stream(games[0].id))[0][1], "the subscription to move"
        )


async def test_a_failover_under_load_loses_and_doubles_nothing(pair, address, workers):
    (primary, replica), acknowledged = pair, []
    game = await duel(workers[0])

    async def keep_playing():
        while not stopping:
            with suppress(StoreUnavailable):
                aside = {"decline_reactions": False, "key": str(len(acknowledged))}
                acknowledged.append((await game.send(0, "set_standing_order", **aside)).commit)
            await asyncio.sleep(0.01)

    stopping = False
    playing = asyncio.create_task(keep_playing())
    await soon(lambda: acknowledged)
    await fail_over(primary)
    address.port, before = replica.port, len(acknowledged)
    await soon(lambda: playing.done() or len(acknowledged) > before + 2, "commands on the new primary")
    stopping = True
    await playing

    assert [commit.id for commit in await game.on(workers[1]).commits()][1:] == acknowledged


async def test_a_primary_that_falls_silent_is_left_for_the_new_one(pair, address, workers):
    (primary, replica), (one, _) = pair, workers
    game = await duel(one)
    with replica.client() as client:
        await soon(lambda: client.exists(keys.stream(game.id)), "the game to be replicated")
        os.kill(primary.pid, signal.SIGSTOP)
        client.replicaof("NO", "ONE")
    address.port = replica.port
    try:
        await soon(one.ready, "the new primary")
        assert await game.send(0, "activate", fighter="a")
    finally:
        primary.kill()
