import asyncio
import pickle
import threading
from contextlib import AsyncExitStack

import pytest

from escarmouche_service.config import Config
from escarmouche_service.jobs import helper_main
from escarmouche_service.jobs.lane import Lane
from escarmouche_service.jobs.transfer import RaisedError, pickled
from escarmouche_service.service import running
from tests.support.servers import Redis


@pytest.fixture(autouse=True)
def helpers(monkeypatch):
    """Jobs are pickled as for a helper process, but run here: starting one takes longer than most tests."""

    async def run(lane, share, job):
        await asyncio.sleep(0)
        outcome = pickle.loads(helper_main._perform(pickled(tuple(job)), threading.Event()))
        if isinstance(outcome, RaisedError):
            raise outcome.rebuilt()
        return outcome

    monkeypatch.setattr(Lane, "run", run)


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis"), appendfsync="no") as server:
        yield server


@pytest.fixture
def store(shared_redis):
    """A client of an empty Redis."""
    with shared_redis.client() as client:
        client.flushall()
        yield client


@pytest.fixture
def config(shared_redis, store):
    return lambda **settings: Config(redis_url=shared_redis.url, **settings)


@pytest.fixture
async def start_worker(config):
    async with AsyncExitStack() as stack:
        yield lambda **settings: stack.enter_async_context(running(config(**settings)))


@pytest.fixture
async def worker(start_worker):
    return await start_worker()


@pytest.fixture
async def other(start_worker):
    """A second worker on the same Redis."""
    return await start_worker()
