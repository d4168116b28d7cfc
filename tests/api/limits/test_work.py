"""Over a real connection: work is refused past its bound, and dropped when its caller hangs up."""

import socket
from urllib.parse import urlsplit

from benchmarks.fairness.costly import COSTLY
from tests.support.api import RemoteGame, problem_in
from tests.support.servers import eventually


def test_a_table_that_takes_too_long_to_judge_is_refused_in_the_caller_s_language(http):
    costly = COSTLY["crowded-zones"]()
    pack = http.post("/v1/packs", json=costly.pack).json()["id"]
    response = http.post("/v1/games", json=costly.game | {"pack": pack}, headers={"Accept-Language": "fr"})
    assert "trop long" in problem_in(response, 409, "too_costly")["detail"]


def test_options_are_dropped_when_their_caller_hangs_up(http, service):
    game = RemoteGame.create(http, **COSTLY["charges"]().game)
    game.do(game.seats[0], "activate", fighter="f32")
    request = f"GET {game.path}/options HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {game.seats[0]}\r\n\r\n"
    dropped = 'route="/v1/games/{id}/options",status="408"'

    with socket.create_connection(("127.0.0.1", urlsplit(service.url).port)) as connection:
        connection.sendall(request.encode())

    eventually(lambda: dropped in http.get("/metrics").text, "the request to be dropped")
