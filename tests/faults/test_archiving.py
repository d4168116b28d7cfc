"""Kills in the middle of archiving. Each game must be whole afterwards, archived or not."""

import asyncio
from contextlib import aclosing, suppress

import pytest

from escarmouche_service.errors import StoreUnavailable
from escarmouche_service.store import keys
from escarmouche_service.store.redis_link import RedisLink
from escarmouche_service.store.streams import Streams
from tests.support.servers import Redis, Service, eventually
from tests.support.stored import entries_in, finished_entries, is_archived, write_as_released

pytestmark = pytest.mark.anyio

IDS = [letter * 24 for letter in "abcde"]


@pytest.fixture(scope="module", autouse=True)
def game_played_in_advance():
    """Played on a worker's loop, it would hold that up until its calls to Redis timed out."""
    finished_entries()


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path / "redis") as server:
        yield server


@pytest.fixture
def store(redis):
    with redis.client() as client:
        yield client


async def all_whole(redis, ids):
    async with aclosing(await RedisLink.open(redis.url)) as link:
        return all([await entries_in(link, id) == finished_entries() for id in ids])


async def archive(redis, id):
    async with aclosing(await RedisLink.open(redis.url)) as link:
        return await Streams(link).archive(id, finished_entries()[-1][1][b"c"].decode())


async def test_redis_and_then_the_service_are_killed_while_games_are_archived(redis, store, tmp_path):
    for id in IDS:
        write_as_released(store, id, finished_entries())

    def archived():
        return sum(is_archived(store, id) for id in IDS)

    with Service(tmp_path, "--archive-after", "0s", redis_url=redis.url) as service:
        eventually(archived, "the first archive")
        redis.restart()
        before = archived()
        eventually(lambda: archived() > before or before == len(IDS), "another")
        service.kill()
        assert await all_whole(redis, IDS)
        service.start()
        eventually(lambda: archived() == len(IDS), "the others")

    assert await all_whole(redis, IDS)
    assert store.keys("*staging*") == []


@pytest.mark.parametrize("written", [0.01, 0.5, 0.999])
async def test_redis_dies_with_part_of_the_change_on_its_disk(redis, store, written):
    write_as_released(store, IDS[0], finished_entries())
    assert await archive(redis, IDS[0])
    redis.kill()
    (file,) = redis.folder.glob("appendonlydir/*.incr.aof")
    data = file.read_bytes()
    start = data.lower().rindex(b"\r\nmulti\r\n")
    file.write_bytes(data[: start + int(written * (len(data) - start))])

    redis.start()

    assert not is_archived(store, IDS[0])
    assert await all_whole(redis, IDS[:1])
    assert await archive(redis, IDS[0])


async def test_a_worker_dies_after_each_of_its_writes_in_turn(redis, store, monkeypatch):
    """While it archives a game, and then while it reopens it."""
    write_as_released(store, IDS[0], finished_entries())
    run, deaths = RedisLink.run, 0

    async def dying(*call):
        nonlocal writes_left
        answer = await run(*call)
        if (writes_left := writes_left - 1) == 0:
            raise asyncio.CancelledError
        return answer

    monkeypatch.setattr(RedisLink, "run", dying)
    for archived in (True, False):
        lives = 0
        while is_archived(store, IDS[0]) != archived:
            writes_left = lives = lives + 1
            with suppress(asyncio.CancelledError, StoreUnavailable):
                async with aclosing(await RedisLink.open(redis.url)) as link:
                    await (archive(redis, IDS[0]) if archived else Streams(link)._archiver.reopen(IDS[0]))
            deaths += writes_left == 0
            assert await all_whole(redis, IDS[:1])

    assert deaths > 5
    assert store.hlen(keys.of_game(IDS[0])[1]) == sum(b"h" in fields for _, fields in finished_entries())
    assert all(store.ttl(key) > 0 for key in store.keys("*staging*"))
