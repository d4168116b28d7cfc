import os

import pytest

from tests.support.servers import Service

# On small arrays, numpy's other threads only spin, which takes CPU from the other tests.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """A real service with rate limits off, shared by all tests: make your own to kill or configure one."""
    with Service(tmp_path_factory.mktemp("service")) as running:
        yield running


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"
