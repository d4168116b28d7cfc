"""A service on which a client may store 1 MB a day."""

import secrets
from contextvars import copy_context
from itertools import count

import pytest

from escarmouche_api.limits.storage import StorageLimit
from escarmouche_api.validation.request_errors import StorageLimited
from escarmouche_service.jobs.callers import CALLER, Rank, Requester
from escarmouche_service.store.redis_link import Write
from tests.support.api import DUEL, RemoteGame, body_of, client_of, problem_in
from tests.support.servers import Service, eventually

_addresses = count(1)
HEAVY = DUEL | {"script": DUEL["script"] | {"dice": [1] * 10_000}}
"""So that few are needed."""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    flags = ["--megabytes-per-day", 1, "--trusted-proxy", "127.0.0.1"]
    with Service(tmp_path_factory.mktemp("service"), *flags, rate_limit=True) as running:
        yield running


@pytest.fixture
def new_client(service):
    return lambda: client_of(service, headers={"X-Forwarded-For": f"198.51.100.{next(_addresses)}"})


def stored(service):
    with service.redis() as store:
        return sum(store.memory_usage(key, samples=0) for key in store.scan_iter("esc:*"))


def upload(http):
    return http.post("/v1/packs", json={"extends": "starter", "name": secrets.token_hex(8)})


def until_refused(ask):
    for _ in range(500):
        if not (answer := ask()).is_success:
            return problem_in(answer, 429, "storage_limited"), answer
    raise AssertionError("Nothing was refused.")


@pytest.mark.parametrize("way", ["packs", "games", "forks", "imports"])
def test_each_way_to_store_is_refused_near_the_allowance(service, new_client, way):
    with new_client() as http, new_client() as stranger:
        game, before = RemoteGame.create(http, **HEAVY), stored(service)
        log = {"content": game.get("/log").content, "headers": {"Content-Type": "application/x-ndjson"}}
        ask = {
            "packs": lambda: upload(http),
            "games": lambda: http.post("/v1/games", json=HEAVY),
            "forks": lambda: game.post("/forks"),
            "imports": lambda: http.post("/v1/imports", **log),
        }[way]

        problem, answer = until_refused(ask)

        assert 500_000 < stored(service) - before < 1_300_000
        assert "1 MB a day" in problem["detail"]
        assert int(answer.headers["retry-after"]) == problem["retry_after"] > 0
        assert game.do(game.seats[0], "activate", fighter="ada")
        assert upload(stranger).is_success


def test_a_retry_stores_nothing_so_it_is_answered_past_the_allowance(new_client):
    with new_client() as http:
        key = {"Idempotency-Key": secrets.token_hex(16)}
        created = body_of(http.post("/v1/games", json=DUEL, headers=key), 201)
        pack = {"extends": "starter", "name": "Twice"}
        body_of(http.post("/v1/packs", json=pack), 201)
        until_refused(lambda: http.post("/v1/games", json=HEAVY))
        until_refused(lambda: http.post("/v1/games", json=DUEL))

        assert body_of(http.post("/v1/games", json=DUEL, headers=key), 201) == created
        assert http.post("/v1/packs", json=pack).is_success


def test_what_bots_write_counts_for_the_client_who_set_them_going(service, new_client):
    with new_client() as http, service.redis() as store:
        debt = f"escarmouche:limits:stored:{http.headers['x-forwarded-for']}"
        game = RemoteGame.create(http, **DUEL, bots=["random", "random"])

        eventually(lambda: game.view(None)["status"] == "finished", "the bots")

        assert store.ttl(debt) > 0


def test_commands_stop_at_twice_the_allowance_but_bots_and_clocks_never_do():
    class NoLedger:
        def soon(self, errand):
            errand.close()

    limit = StorageLimit(1, NoLedger())

    def spend(size, rank=Rank.PERSON):
        context = copy_context()
        context.run(CALLER.set, Requester("someone", rank))
        context.run(limit.spend, Write(size))

    spend(1_900_000)
    with pytest.raises(StorageLimited):
        spend(200_000)
    spend(200_000, Rank.BOT_FACING_PERSON)
