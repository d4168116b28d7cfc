"""Freezes what a release promises: `uv run python -m tests.frozen.freeze tests/frozen/release-VERSION`."""

import gzip
import json
import random
import sys
import tempfile
from pathlib import Path

from tests.frozen.python_names import public_names
from tests.support.api import DUEL, TRIO, RemoteGame, bearer, body_of, client_of
from tests.support.servers import Service, escarmouche

PACK = 'extends = "starter"\nname = "Narrow"\n[numbers]\ntable_width = 100\n'


class Recorder:
    """Plays games over HTTP, and keeps requests that a client might send again after an upgrade."""

    def __init__(self, http):
        self.http, self.rng, self.requests = http, random.Random(1), []

    def post(self, path, body, token=None):
        key = f"a-key-that-is-hard-enough-to-guess-{len(self.requests)}"
        headers = bearer(token)
        if "command" in body:
            body = body | {"idempotency_key": key}
        else:
            headers["Idempotency-Key"] = key
        response = self.http.post(path, json=body, headers=headers)
        assert response.is_success, response.text
        answer = response.json()
        self.requests.append({"path": path, "headers": headers, "body": body, "answer": answer})
        return answer

    def open(self, players=0, **request):
        game = RemoteGame(self.http, self.post("/v1/games", request))
        for _ in range(players):
            game.seats.append(self.post(f"{game.path}/players", {"band": TRIO}, game.invite)["token"])
        return game

    def send(self, game, seat, command):
        self.post(f"{game.path}/commands", {"command": command}, game.seats[seat])

    def play(self, game, until):
        while not until(view := game.view(game.host)):
            seat = view["pending"][0]["seat"]
            offered = body_of(game.get("/options", game.seats[seat], areas=False))["options"]
            self.send(game, seat, self.rng.choice(offered)["command"])
        return game

    def games(self, pack):
        yield "lobby", self.open(1, pack=pack, visibility="public")

        ada, bo = DUEL["position"]["fighters"]
        watching = bo | {"at": {"x": 60, "y": 30}, "reaction": True}
        game = self.open(position={"fighters": [ada, watching]}, script=DUEL["script"])
        self.send(game, 0, {"type": "activate", "fighter": "ada"})
        self.send(game, 0, {"type": "move", "to": {"x": 35, "y": 30}})
        assert game.view(game.host)["pending"][0]["kind"] == "react"
        yield "reaction", game
        yield "fork", RemoteGame(self.http, self.post(f"{game.path}/forks", {}, game.host))

        game = self.play(self.open(2), until=lambda view: view["round"] == 1)
        point = game.view(game.host)["seq"]
        self.play(game, until=lambda view: view["round"] == 2)
        self.send(game, 0, {"type": "undo", "to_seq": point})
        assert game.view(game.host)["pending"][-1]["kind"] == "vote"
        yield "undo_vote", game

        game = self.open(2, pack=pack, visibility="private")
        yield "finished", self.play(game, until=lambda view: not view["pending"])


def freeze(folder, service, http):
    upload = http.post("/v1/packs", content=PACK, headers={"Content-Type": "application/toml"})
    pack, recorder = body_of(upload, 201)["id"], Recorder(http)
    games = {
        name: {
            "created": {
                "id": game.id,
                "host_token": game.host,
                "invite": game.invite,
                "seat_tokens": game.seats,
            },
            "view": game.view(game.seats[0]),
        }
        for name, game in recorder.games(pack)
    }
    # One request of each kind is enough.
    kinds = {
        (each["path"].rpartition("/")[2], each["body"].get("command", {}).get("type"), *each["body"]): each
        for each in recorder.requests
    }
    starter = body_of(http.get("/v1/packs/starter"))["id"]
    files = {
        "games": {
            "games": games,
            "packs": {"uploaded": pack, "starter": starter},
            "requests": [*kinds.values()],
        },
        "openapi": body_of(http.get("/openapi.json")),
        "asyncapi": body_of(http.get("/asyncapi.json")),
        "python": public_names(),
    }
    folder.mkdir()
    for name, content in files.items():
        (folder / f"{name}.json.gz").write_bytes(gzip.compress(json.dumps(content).encode(), mtime=0))
    escarmouche("admin", "backup", folder / "backup.jsonl.gz", *service.store).check_returncode()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if Path(sys.argv[1]).exists():
        sys.exit(f"{sys.argv[1]} exists, and a release is frozen only once.")
    with tempfile.TemporaryDirectory() as data, Service(data) as service, client_of(service) as http:
        freeze(Path(sys.argv[1]), service, http)
