"""A service that is down charges nobody's clock."""

import time
from datetime import datetime

from tests.support.api import DUEL, RemoteGame, body_of, client_of
from tests.support.servers import Service, eventually

SECONDS = 3


def test_a_deadline_that_passes_while_the_service_is_down_is_put_back(tmp_path):
    with Service(tmp_path) as service, client_of(service, headers={"Connection": "close"}) as http:
        game = RemoteGame.create(http, **DUEL, clock={"seconds": SECONDS, "timeouts": 1000, "total": 50})
        service.kill()
        killed = time.time()
        time.sleep(SECONDS)
        started = time.time()
        service.start()

        def since_the_outage():
            events = body_of(game.get("/events"))["events"]
            at = next((e["seq"] for e in events if e["type"] == "time_given_back"), None)
            return at and (game.view(at=at - 1), events[at - 1], game.view(at=at + 2))

        before, given, after = eventually(since_the_outage, "the time to be given back")

    def moved(field, of):
        was, now = (datetime.fromisoformat(of(view)[field]).timestamp() for view in (before, after))
        return round(now - was, 3)

    late = before["pending"][0]
    assert datetime.fromisoformat(late["deadline"]).timestamp() <= started
    assert after["pending"][0]["id"] == late["id"]
    assert given["seconds"] >= started - killed
    assert moved("deadline", lambda view: view["pending"][0]) == given["seconds"]
    assert moved("since", lambda view: view["players"][late["seat"]]) == given["seconds"]
