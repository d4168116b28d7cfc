import pytest

from tests.support.api import DUEL, RemoteGame, client_of


@pytest.fixture
def http(service):
    with client_of(service) as client:
        yield client


@pytest.fixture
def duel(http):
    return RemoteGame.create(http, **DUEL)
