"""Every frame and answer of whole games fits the committed contracts. The `http` fixture checks answers."""

import random

import pytest

from tests.support.api import TRIO, RemoteGame, body_of, pack_of_rounds


def read_to_the_end(contract, feed):
    while feed.view is None or feed.view["status"] != "finished":
        assert feed.read()["type"] != "error"
    for frame in feed.frames:
        contract.check_frame(frame)
    contract.check(feed.view, {"$ref": "#/components/schemas/View"})


def look_back(http, game):
    seq, after = game.view()["seq"], 0
    while after < seq:
        after = body_of(game.get("/events", after=after, narrate="en"))["events"][-1]["seq"]
    for route in ("/updates", "/timeline", "/pack", "/standings"):
        body_of(game.get(route))
    for at in (1, seq // 3, seq // 2):
        game.view(at=at)
    middle = body_of(game.get("/timeline"))["activations"][3]["seq"]
    body_of(game.get("/hints", at=middle))
    body_of(RemoteGame(http, body_of(game.post("/forks", at=middle), 201)).get("/updates"))
    body_of(http.post("/v1/imports", content=game.get("/log").content), 201)
    body_of(http.get("/v1/games"))


@pytest.mark.parametrize(
    ("scenario", "bots", "rounds"),
    [("saints_spoons", ["random", "tactician"], 3), ("wolf_bounty", ["random", "random", "random"], 2)],
)
def test_a_game_between_the_services_bots(http, contract, scenario, bots, rounds):
    pack = pack_of_rounds(http, rounds)
    game = RemoteGame.create(http, pack=pack, seats=len(bots), scenario=scenario, seed=1, visibility="public")
    with game.feed(narrate="fr", standings=1) as feed:
        for bot in bots:
            body_of(game.post("/players", game.host, bot=bot), 201)
        read_to_the_end(contract, feed)
    assert {"dice_rolled", "figure_moved", "game_finished"} <= {
        event["type"] for frame in feed.frames for event in frame.get("events", ())
    }
    look_back(http, game)


def test_a_timed_game_played_from_options_and_previews_over_both_ways_in(http, contract):
    game, rng = RemoteGame.seated(http, band=TRIO, seed=2, clock={"seconds": 9000}), random.Random(2)
    with game.feed(game.seats[0]) as feed:
        feed.send(type="ping")
        feed.send(type="command", request_id="early", command={"type": "hold"})
        while feed.read()["type"] != "error":
            pass
        while pending := game.view()["pending"]:
            token = game.seats[pending[0]["seat"]]
            options = body_of(game.get("/options", token, areas=rng.random() < 0.1))["options"]
            command = rng.choice(options)["command"]
            assert body_of(game.post("/previews", token, command=command))["legal"]
            if token == game.seats[0]:
                feed.send(type="command", request_id=1, command=command)
                while (frame := feed.read())["type"] != "result":
                    assert frame["type"] == "update"
            else:
                body_of(game.post("/commands?narrate=en", token, command=command))
                body_of(game.post("/commands", token, command=command, expected_seq=0), 409)
        read_to_the_end(contract, feed)
    assert {frame["type"] for frame in feed.frames} == {"snapshot", "update", "heartbeat", "result", "error"}
