"""The service with its embedded server, as it runs with no configuration."""

import json
import os
import signal
import socket

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.load import next_command
from tests.support.servers import PATIENCE, Service, eventually, is_running
from tests.support.workers import DUEL


class Duel:
    def __init__(self, service, **request):
        self.http = httpx.Client(
            base_url=service.url, timeout=PATIENCE, trust_env=False, headers={"Connection": "close"}
        )
        created = self.http.post("/v1/games", json=DUEL | request).json()
        self.path, self.tokens = f"/v1/games/{created['id']}", created["seat_tokens"]

    def view(self):
        return self.http.get(self.path).json()

    def send(self, seat, command, **guards):
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"}
        answer = self.http.post(f"{self.path}/commands", json={"command": command, **guards}, headers=headers)
        return answer.raise_for_status().json()


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("service")) as running:
        yield running


def server_pid(service):
    with service.redis() as client:
        return client.info()["process_id"]


def test_after_kill_9_an_open_decision_is_the_same_and_a_clock_that_ran_out_is_applied_once(service):
    game = Duel(service, seed=1)
    game.send(0, {"type": "activate", "fighter": "a"})
    shot = game.send(0, {"type": "fire", "target": "b"}, idempotency_key="shot")
    before, server = game.view(), server_pid(service)
    assert before["pending"][0]["offers"] == [{"fighter": "b", "reaction": "return_fire"}]
    timed = Duel(service, clock={"seconds": 0.5, "timeouts": 1})

    service.kill()
    eventually(lambda: not is_running(server), "the embedded server to stop with its parent")
    service.start()

    assert game.view() == before
    assert game.send(0, {"type": "fire", "target": "b"}, idempotency_key="shot") == shot
    reaction = game.send(1, {"type": "react", "fighter": "b", "reaction": "return_fire"})
    assert {"reaction_taken", "dice_rolled"} <= {event["type"] for event in reaction["events"]}
    while (view := game.view())["pending"]:
        game.send(*next_command(view))
    assert view["status"] == "finished"
    eventually(lambda: timed.view()["status"] == "finished", "the forfeit")
    events = timed.http.get(f"{timed.path}/events").json()["events"]
    missed = [event["decision"] for event in events if event["type"] == "decision_timed_out"]
    assert missed
    assert missed == sorted(set(missed))


def test_the_embedded_server_is_started_again_when_it_is_killed(service):
    game = Duel(service)
    with connect(f"{service.ws_url}{game.path}/live", proxy=None) as feed:
        feed.recv()
        first = game.send(0, {"type": "activate", "fighter": "a"})
        server = server_pid(service)

        os.kill(server, signal.SIGKILL)

        eventually(lambda: not is_running(server) and game.view().get("seq") == first["seq"], "the game")
        second = game.send(0, {"type": "hold"})
        updates = (frame for frame in map(json.loads, feed) if frame["type"] != "heartbeat")
        assert [next(updates)["commit"] for _ in range(2)] == [first["commit"], second["commit"]]


def test_sigterm_finishes_the_request_in_flight_closes_sockets_and_leaves_no_process(service):
    game, server = Duel(service), server_pid(service)
    body = json.dumps({"command": {"type": "activate", "fighter": "a"}}).encode()
    head = (
        f"POST {game.path}/commands HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {game.tokens[0]}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nExpect: 100-continue\r\n\r\n"
    )

    with (
        connect(f"{service.ws_url}{game.path}/live", proxy=None) as feed,
        socket.create_connection(("127.0.0.1", service.port), PATIENCE) as slow,
    ):
        slow.sendall(head.encode())
        assert b" 100 " in slow.recv(1000)
        feed.recv()
        os.kill(service.pid, signal.SIGTERM)
        with pytest.raises(ConnectionClosed) as closed:
            feed.recv(PATIENCE)
        slow.sendall(body)
        assert b" 200 " in slow.recv(1000)

    assert closed.value.rcvd.code == 1012
    eventually(lambda: not is_running(service.pid), "the service to end")
    assert service.stop() == 0
    assert not is_running(server)
    service.start()
    assert game.view()["pending"][0]["kind"] == "order"


def test_no_worker_outlives_a_supervisor_that_is_killed(tmp_path):
    with Service(tmp_path, "--workers", "2") as service:
        processes = [*service.worker_pids(), server_pid(service)]
        assert len(processes) == 3

        service.kill()

        eventually(lambda: not any(map(is_running, processes)), "all to stop")
