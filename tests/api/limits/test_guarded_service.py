"""Two services on one store, with low limits, an operator's key and one allowed origin, behind a proxy."""

from contextlib import ExitStack
from itertools import count

import pytest

from tests.support.api import DUEL, RemoteGame, body_of, client_of, problem_in
from tests.support.servers import Redis, Service, eventually

KEY = {"Operator-Key": "open-sesame"}
FRONT = "https://front.example"
REQUESTS, CREATIONS, SOCKETS = 30, 8, 3
_addresses = count(1)


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    flags = ["--trusted-proxy", "127.0.0.1", "--operator-key", KEY["Operator-Key"], "--cors-origin", FRONT]
    flags += ["--requests-per-minute", REQUESTS, "--creations-per-minute", CREATIONS]
    flags += ["--sockets-per-client", SOCKETS]
    with ExitStack() as stack:
        url = stack.enter_context(Redis(tmp_path_factory.mktemp("redis"))).url
        yield [
            stack.enter_context(
                Service(tmp_path_factory.mktemp("guarded"), *flags, redis_url=url, rate_limit=True)
            )
            for _ in range(2)
        ]


@pytest.fixture
def client():
    return {"X-Forwarded-For": f"198.51.100.{next(_addresses)}"}


@pytest.fixture
def here(pair, client):
    with client_of(pair[0], headers=client) as http:
        yield http


@pytest.fixture
def there(pair, client):
    with client_of(pair[1], headers=client) as http:
        yield http


@pytest.fixture
def game(here):
    return RemoteGame(here, body_of(here.post("/v1/games", json=DUEL, headers=KEY), 201))


def until_refused(ask):
    """How many were served, and the refusal."""
    for served in range(1000):
        if (answer := ask()).status_code == 429:
            return served, answer
    raise AssertionError("Nothing was refused.")


def test_past_the_rate_a_client_is_told_when_to_come_back_and_others_are_served(here):
    served, refusal = until_refused(lambda: here.get("/v1/packs", headers={"Origin": FRONT}))
    assert served >= REQUESTS - 1
    assert problem_in(refusal, 429, "rate_limited")["retry_after"] == int(refusal.headers["retry-after"]) > 0
    assert refusal.headers["access-control-allow-origin"] == FRONT
    assert here.get("/health/ready").status_code == 200
    assert here.get("/v1/packs", headers={"X-Forwarded-For": "203.0.113.1"}).status_code == 200
    eventually(lambda: here.get("/v1/packs").status_code == 200, "the allowance to come back")


def test_creations_have_a_lower_rate_which_workers_share(here, there):
    first, _ = until_refused(lambda: here.post("/v1/games", json=DUEL, headers=KEY))
    second, _ = until_refused(lambda: there.post("/v1/games", json=DUEL, headers=KEY))
    assert second < CREATIONS <= first
    assert here.get("/v1/packs").status_code == 200


def test_frames_count_toward_the_rate(game, client):
    with game.feed(game.seats[1], client) as feed:
        feed.read()
        for number in range(3 * REQUESTS):
            feed.send(type="command", request_id=number, command={"type": "hold"})
        answers = [feed.read() for _ in range(3 * REQUESTS)]
    assert [answer["request_id"] for answer in answers] == list(range(3 * REQUESTS))
    assert {answer["status"] for answer in answers} == {409, 429}


def test_sockets_are_counted_over_all_workers_and_given_back(game, there, client):
    elsewhere = RemoteGame(there, {"id": game.id})

    def admitted():
        with elsewhere.feed(headers=client) as feed:
            return feed.read()["type"] == "snapshot"

    with ExitStack() as stack:
        for _ in range(SOCKETS):
            assert stack.enter_context(game.feed(headers=client)).read()["type"] == "snapshot"
        with elsewhere.feed(headers=client) as feed:
            assert feed.ending() == (4429, "too_many_sockets")
    eventually(admitted, "the closed sockets to be given back")


def test_the_operators_key_guards_all_that_stores_something_new_and_nothing_else(here, game):
    log = game.get("/log").content
    problem_in(here.post("/v1/games", headers={"Operator-Key": "open"}), 401, "operator_key_needed")
    problem_in(game.post("/forks"), 401, "operator_key_needed")
    problem_in(here.post("/v1/packs", content='extends = "starter"'), 401, "operator_key_needed")
    problem_in(here.post("/v1/imports", content=log), 401, "operator_key_needed")
    body_of(game.post("/forks", headers=KEY), 201)
    game.do(game.seats[0], "activate", fighter="ada")


def test_only_the_operators_origins_and_our_own_are_let_in(pair, game, client):
    allowed, foreign = (game.get(headers={"Origin": origin}) for origin in (FRONT, "https://other.example"))
    assert allowed.headers["access-control-allow-origin"] == FRONT
    assert "access-control-allow-origin" not in foreign.headers
    assert {"Origin", "Authorization"} <= set(allowed.headers.get_list("vary", split_commas=True))
    with game.feed(headers=client | {"Origin": "https://other.example"}) as feed:
        assert feed.ending() == (4403, "origin_not_allowed")
    with game.feed(headers=client | {"Origin": pair[0].url}) as feed:
        assert feed.read()["type"] == "snapshot"
