"""Games played over the wire with plain httpx and websockets, as an outside client would."""

import json
from contextlib import contextmanager
from functools import cache

import httpx
import jsonpatch
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.servers import PATIENCE

_SLINGER = {
    "name": "Slinger", "kind": "infantry", "rank": 1, "move": 18, "combat": 4, "endurance": 3, "will": 4,
    "health": 9, "weapons": [{"id": "sling", "power": 3, "range": 30}],
}  # fmt: skip
DUEL = {
    "position": {
        "fighters": [
            {"id": "ada", "seat": 0, "at": {"x": 20, "y": 30}, "profile": _SLINGER},
            {"id": "bo", "seat": 1, "at": {"x": 45, "y": 30}, "profile": _SLINGER},
        ]
    },
    "script": {"cards": ["seat:0", "seat:1"]},
}
"""Seat 0 is to activate Ada, who has Bo in range."""

TRIO = {"fighters": [{"profile": _SLINGER, "leader": True}, {"profile": _SLINGER}, {"profile": _SLINGER}]}


@cache
def _tls():
    return httpx.create_ssl_context(verify=False)


def client_of(service, **options):
    return client_at(service.url, **options)


def client_at(url, **options):
    return httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False, verify=_tls(), **options)


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def body_of(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def pack_of_rounds(http, rounds):
    """The id of the starter pack with games of this length."""
    document = {"extends": "starter", "numbers": {"rounds": rounds}}
    return http.post("/v1/packs", json=document).raise_for_status().json()["id"]


def problem_in(response, status, code):
    problem = body_of(response, status)
    assert response.headers["content-type"].startswith("application/problem+json")
    assert (problem["status"], problem["code"]) == (status, code), problem
    return problem


class RemoteGame:
    def __init__(self, http, created):
        self.http = http
        self.id = created["id"]
        self.path = f"/v1/games/{self.id}"
        self.host = created.get("host_token")
        self.invite = created.get("invite")
        self.spectator = created.get("spectator_token")
        self.seats = list(created.get("seat_tokens", ()))

    @classmethod
    def create(cls, http, **game):
        return cls(http, body_of(http.post("/v1/games", json=game), 201))

    @classmethod
    def seated(cls, http, seats=2, band=None, **game):
        opened = cls.create(http, seats=seats, **game)
        for _ in range(seats):
            opened.seats.append(
                body_of(opened.post("/players", invite=opened.invite, band=band), 201)["token"]
            )
        return opened

    def get(self, route="", token=None, headers=None, **query):
        return self.http.get(self.path + route, params=query, headers=bearer(token) | (headers or {}))

    def post(self, route, token=None, headers=None, **body):
        return self.http.post(self.path + route, json=body, headers=bearer(token) | (headers or {}))

    def view(self, token=None, **query):
        return body_of(self.get("", token, **query))

    def do(self, token, type, **fields):
        return body_of(self.post("/commands", token, command={"type": type, **fields}))

    def play_an_option(self, rng, **query):
        """False once nobody has anything to decide."""
        pending = self.view(self.host)["pending"]
        if not pending:
            return False
        token = self.seats[pending[0]["seat"]]
        offered = body_of(self.get("/options", token, **{"areas": False, **query}))
        command = rng.choice(offered["options"])["command"]
        body_of(self.post("/commands", token, command=command, decision=offered["decision"]["id"]))
        return True

    @contextmanager
    def feed(self, token=None, headers=None, **query):
        url = self.http.base_url.copy_with(scheme="ws", path=f"{self.path}/live")
        url = url.copy_merge_params(query | ({"auth": 1} if token else {}))
        options = {"open_timeout": PATIENCE, "ping_interval": None, "max_size": None, "max_queue": None}
        with connect(str(url), additional_headers=headers, proxy=None, **options) as socket:
            feed = Feed(socket)
            if token:
                feed.send(type="authenticate", token=token)
            yield feed


class Feed:
    """A socket, and the view that its frames add up to."""

    def __init__(self, socket):
        self.socket = socket
        self.view = None
        self.frames = []

    def send(self, **frame):
        self.socket.send(json.dumps(frame))

    def read(self, heartbeats=False):
        while True:
            text = self.socket.recv(PATIENCE)
            assert isinstance(text, str)
            frame, scratch = json.loads(text), json.loads(text)
            self.frames.append(frame)
            if frame["type"] == "snapshot":
                self.view = scratch["view"]
            elif frame["type"] == "update":
                self._patch(scratch["patch"])
            if heartbeats or frame["type"] != "heartbeat":
                return frame

    def view_at(self, seq):
        while self.view is None or self.view["seq"] < seq:
            assert self.read()["type"] != "error", self.frames[-1]
        return self.view

    def ending(self):
        """Read to the end: the close code, and the code of the error that came just before it."""
        try:
            while True:
                self.read()
        except ConnectionClosed as closed:
            return closed.rcvd.code, self.frames[-1].get("code") if self.frames else None

    def _patch(self, patch):
        if self.view is not None or patch[0]["path"] == "":
            self.view = jsonpatch.apply_patch(self.view or {}, patch, in_place=True)
