import gc
import os

import pytest

from tests.support.scheduling import slow_first
from tests.support.servers import Service

# On small arrays, numpy's other threads only spin, which takes CPU from the other tests.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Games hold no cycles, and the usual threshold spends a tenth of the tests' time looking for some.
gc.set_threshold(50_000, 20, 100)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More workers than cores, since many tests wait for a clock, a server or a browser."""
    return min((os.cpu_count() or 1) + 2, 12)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if workers := getattr(config, "workerinput", {}).get("workercount"):
        items[:] = slow_first(items, workers, lambda item: item.nodeid)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """A real service with rate limits off, shared by all tests: make your own to kill or configure one."""
    with Service(tmp_path_factory.mktemp("service")) as running:
        yield running


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"
