import os

import pytest

from tests.support.servers import Service

# On small arrays, numpy's other threads only spin, which takes CPU from the other tests.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More workers than cores, since many tests wait for a clock, a server or a browser."""
    return min((os.cpu_count() or 1) + 2, 12)


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """A real service with rate limits off, shared by all tests: make your own to kill or configure one."""
    with Service(tmp_path_factory.mktemp("service")) as running:
        yield running


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"
