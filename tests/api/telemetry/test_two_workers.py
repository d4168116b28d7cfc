import json
import logging
import os
import signal
from uuid import uuid4

import pytest
from prometheus_client.parser import text_string_to_metric_families

from escarmouche_api.telemetry.logs import JsonFormatter
from tests.support.api import DUEL, RemoteGame, body_of, client_of
from tests.support.servers import Service, eventually


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("workers"), "--workers", 2, "--log-level", "debug") as service:
        yield service


@pytest.fixture
def http(workers):
    """A new connection for each request, so that either worker may take it."""
    with client_of(workers, headers={"Connection": "close"}) as client:
        yield client


def log_of(service, **wanted):
    lines = [json.loads(line) for line in service.output.split("\n")[:-1] if line.startswith("{")]
    return [line for line in lines if wanted.items() <= line.items()]


def measure(http, name, **labels):
    families = text_string_to_metric_families(http.get("/metrics").text)
    samples = [sample for family in families for sample in family.samples if sample.name == name]
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


def test_no_token_key_or_game_id_is_logged_and_no_token_is_stored(workers, http):
    key = str(uuid4())
    created = http.post("/v1/games", json={"refereed": True}, headers={"Idempotency-Key": key})
    game = RemoteGame(http, body_of(created, 201))
    seats = [body_of(game.post("/players", invite=game.invite), 201)["token"] for _ in range(2)]
    with game.feed(seats[0]) as feed:
        feed.send(type="command", request_id=1, command={"type": "choose_briefing"})
        feed.send(type="authenticate", token=seats[1])
        while feed.read()["type"] != "error":
            pass
    reissued = game.do(game.host, "reissue_token", seat=1)["token"]
    game.get(access_token=reissued)
    http.get(f"{game.path}/nowhere/{game.host}")
    last = game.get("/log", game.spectator, {"X-Request-Id": game.id}).headers["x-request-id"]

    (line,) = eventually(lambda: log_of(workers, request_id=last), "the last request's line")
    assert (line["method"], line["route"], line["status"]) == ("GET", "/v1/games/{id}/log", 200)
    assert log_of(workers, message="socket opened", game=line["game"])
    stored = b"".join(file.read_bytes() for file in workers.data_dir.rglob("*") if file.is_file())
    assert game.id.encode() in stored
    assert game.id not in workers.output + http.get("/metrics").text
    for secret in (key, game.host, game.invite, game.spectator, *seats, reissued):
        assert secret not in workers.output
        assert secret.encode() not in stored


def test_a_secret_that_a_library_quotes_is_struck_out(http):
    game = RemoteGame.create(http, **DUEL)
    error = OSError(f"redis://user:hunter2@store: no key game:{game.id} for {game.host}")
    record = logging.makeLogRecord({"msg": f"{error}\x1b[2J\n", "exc_info": (OSError, error, None)})
    line = JsonFormatter().format(record)
    assert line.isprintable()
    assert "no key game:[hidden]" in json.loads(line)["exception"]
    assert not any(secret in line for secret in ("hunter2", game.id, game.host))


def test_metrics_add_up_all_workers_by_route_template(workers, http):
    game, route = RemoteGame.create(http, **DUEL), "/v1/games/{id}/timeline"
    asked = []

    def both_have_answered():
        asked.append(game.get("/timeline"))
        return len({line["process"] for line in log_of(workers, route=route)}) == 2

    eventually(both_have_answered, "each worker to answer")
    eventually(
        lambda: measure(http, "escarmouche_http_requests_total", route=route) == len(asked), "the total"
    )
    before = measure(http, "escarmouche_commands_total", role="player")
    game.do(game.seats[0], "activate", fighter="ada")
    assert measure(http, "escarmouche_commands_total", role="player") == before + 1


def test_a_killed_workers_sockets_leave_the_gauge(workers, http):
    eventually(lambda: measure(http, "escarmouche_sockets") == 0, "earlier sockets to close")
    with RemoteGame.create(http, **DUEL).feed() as feed:
        feed.read()
        assert measure(http, "escarmouche_sockets") == 1
        (opened,) = log_of(
            workers, request_id=feed.socket.response.headers["X-Request-Id"], message="socket opened"
        )
        os.kill(opened["process"], signal.SIGKILL)
        eventually(lambda: feed.socket.close_code is not None, "the worker to die")
    eventually(lambda: measure(http, "escarmouche_sockets") == 0, "the gauge to fall")
