"""Under a delay, nothing that an outsider can ask for changes when the players play.

The routes come from the application, so a new one is asked too, or fails here until it is told how.
"""

import json

import pytest
from litestar.routes import HTTPRoute

from escarmouche_api.server.app import create_router
from tests.support.api import DUEL, RemoteGame, bearer, body_of
from tests.support.servers import eventually

HOUR = 3600
NOT_ABOUT_A_GAME = (
    "/v1/packs", "/v1/bands", "/v1/schemas", "/v1/layouts", "/v1/rules", "/v1/lessons", "/v1/imports",
    "/health", "/metrics", "/openapi.json", "/asyncapi.json", "/docs", "/table",
)  # fmt: skip
CREATE_FROM_NOTHING = {("POST", "/v1/games"), ("POST", "/v1/groups"), ("GET", "/")}
FIRE = {"type": "fire", "target": "bo"}
BODIES = {
    ("POST", "/v1/games/{id}/players"): lambda seq: [{}],
    ("POST", "/v1/games/{id}/commands"): lambda seq: [{"command": FIRE, "expected_seq": seq}],
    ("POST", "/v1/games/{id}/previews"): lambda seq: [
        {"command": FIRE, "expected_seq": seq + 1},
        {"command": FIRE, "suppose": {"fighter": "ada"}},
    ],
    ("POST", "/v1/games/{id}/forks"): lambda seq: [{}, {"at": seq + 3}],
    ("DELETE", "/v1/games/{id}"): lambda seq: [None],
}


def routes():
    for route in create_router().routes:
        for handler in route.route_handlers if isinstance(route, HTTPRoute) else ():
            for method in handler.http_methods - {"OPTIONS"}:
                way = method, route.path_format
                if way not in CREATE_FROM_NOTHING and not route.path_format.startswith(NOT_ABOUT_A_GAME):
                    spec = handler.opt.get("spec")
                    yield *way, spec.query.__struct_fields__ if spec else ()


def requests(seq):
    """Each route, plainly and with each parameter that reaches for another moment or adds to the answer."""
    values = {"at": [seq, seq + 1, seq + 3, 9999], "after": [seq], "narrate": ["fr"], "standings": [1]}
    values |= {"status": ["playing", "finished"], "decision": [seq + 3], "width": [300]}
    for method, path, fields in routes():
        if method != "GET":
            assert (method, path) in BODIES, f"Say what to send to {method} {path}."
            yield from ((method, path, {}, body) for body in BODIES[method, path](seq))
        elif "width" in fields:  # A PNG is slow to draw, and is its SVG.
            yield from ((method, path, {"width": 300} | at, None) for at in ({}, {"at": seq + 3}))
        else:
            queries = [{name: value} for name in fields for value in values.get(name, ())]
            yield from ((method, path, query, None) for query in [{}, *queries])


def answer(http, game, group, token, method, path, query, body):
    url = path.format(id=group["id"] if "/groups" in path else game.id)

    def ask():
        response = http.request(method, url, params=query, json=body, headers=bearer(token))
        return response.status_code != 202 and response

    response = eventually(ask)
    assert response.status_code < 500
    headers = {k: v for k, v in response.headers.items() if k not in ("date", "x-request-id")}
    if response.status_code == 201:
        fork = RemoteGame(http, response.json()).view()
        assert not fork["settings"]["delay"]
        return [fork[part] for part in ("seq", "status", "fighters", "activation", "result")]
    if path == "/v1/games":
        return [row for row in response.json()["games"] if row["id"] == game.id]
    return response.status_code, headers, response.content


def frames(game, token, seq):
    """Up to the answer to a ping, from a snapshot and from cursors."""
    heard = []
    for query in ({"standings": 1}, {"after": 0, "narrate": "en"}, {"after": seq}, {"after": seq + 3}):
        with game.feed(token, **query) as feed:
            feed.send(type="ping")
            while feed.read(heartbeats=True)["type"] not in ("heartbeat", "error"):
                pass
            heard.append(feed.frames)
    return heard


def test_no_route_tells_an_outsider_anything_of_the_last_hour(http):
    group = body_of(http.post("/v1/groups", json={}), 201)
    game = RemoteGame.create(http, **DUEL, delay=HOUR, visibility="public", group=group["token"])
    seq = game.view()["seq"]
    asked = list(requests(seq))

    def all_told(token):
        told = {json.dumps(request): answer(http, game, group, token, *request) for request in asked}
        return told | {"the socket": frames(game, token, seq)}

    outsiders = {"anyone": None, "guest": game.invite, "the group's spectator": group["spectator_token"]}
    before = {who: all_told(token) for who, token in outsiders.items()}
    with game.feed(game.spectator) as watching:
        watching.read()
        assert game.do(game.seats[0], "activate", fighter="ada")["seq"] >= seq + 3
        game.do(game.seats[0], **FIRE)
        last = game.do(game.host, "adjudicate")["seq"]

        for who, token in outsiders.items():
            after = all_told(token)
            assert [request for request in after if after[request] != before[who][request]] == [], who
        watching.send(type="ping")
        assert watching.read(heartbeats=True)["seq"] == game.view(game.spectator)["seq"] == seq

    assert [game.view(token)["seq"] for token in (*game.seats, game.host, group["token"])] == [last] * 4
    assert frames(game, game.seats[1], seq)[0][0]["seq"] == last
    assert len({path for _, path, _, _ in asked}) >= 20


@pytest.mark.parametrize("delay", [-1, "60", 1e9])
def test_a_delay_is_a_number_of_seconds(http, delay):
    assert body_of(http.post("/v1/games", json={"delay": delay}), 400)["errors"][0]["place"] == "delay"
