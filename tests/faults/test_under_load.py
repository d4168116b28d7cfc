"""Leaving a `Load` audits it: no command is lost, doubled or cut short, and spectators missed nothing."""

import asyncio
import os
import signal

import pytest

from tests.support.load import Load
from tests.support.servers import Redis, Service, eventually, is_running

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="module")
def service(tmp_path_factory, redis):
    with Service(tmp_path_factory.mktemp("service"), "--workers", "2", redis_url=redis.url) as running:
        yield running
        assert "Traceback" not in running.output


async def test_workers_are_killed(service):
    async with Load(service.url) as load:
        for pid in service.worker_pids():
            os.kill(pid, signal.SIGKILL)
            await load.progress()

    assert load.setbacks["socket"]
    eventually(lambda: sum(map(is_running, service.worker_pids())) == 2, "both to be replaced")


async def test_redis_is_killed_and_restarted(service, redis):
    async with Load(service.url) as load:
        workers = service.worker_pids()
        for _ in range(2):
            refusals = load.setbacks["store_unavailable"]
            redis.kill()
            await load.until(lambda before=refusals: load.setbacks["store_unavailable"] >= before + 3)
            assert (await load.once("/health/ready")).status_code == 503
            assert (await load.once("/health/live")).status_code == 200
            redis.start()
            await load.progress()

    assert service.worker_pids() == workers


async def test_redis_freezes_with_appends_in_its_buffers(service, redis):
    async with Load(service.url) as load:
        os.kill(redis.pid, signal.SIGSTOP)
        try:
            await load.until(lambda: load.setbacks["store_unavailable"] >= 3)
        finally:
            os.kill(redis.pid, signal.SIGCONT)


async def test_redis_drops_its_connections(service, redis):
    with redis.client() as client:
        async with Load(service.url) as load:
            for _ in range(5):
                assert client.client_kill_filter(_type="normal", skipme=True)
                client.client_kill_filter(_type="pubsub")
                await load.progress(1)


async def test_redis_forgets_its_scripts(service, redis):
    with redis.client() as client:
        async with Load(service.url) as load:
            for _ in range(3):
                client.script_flush()
                await load.progress(1)


async def test_redis_fills_its_memory(service, redis):
    with redis.client() as client:
        async with Load(service.url) as load:
            # It fills up by itself, in the middle of whatever is being written then.
            client.config_set("maxmemory", client.info("memory")["used_memory"] + 20_000)
            try:
                await load.until(lambda: load.setbacks["store_unavailable"] >= 6)
                assert (await load.once(load.games[0].path)).status_code == 200
            finally:
                client.config_set("maxmemory", 0)


async def test_one_host_drains_while_another_takes_over(service, redis, tmp_path):
    with Service(tmp_path, redis_url=redis.url) as leaving:
        async with Load(service.url, leaving.url, service.url):
            assert await asyncio.to_thread(leaving.stop) == 0

    assert "Traceback" not in leaving.output
