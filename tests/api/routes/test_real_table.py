"""A real table over HTTP, the socket and the Python client, and the check of a layout."""

import pytest

from escarmouche import ChanceNeeded, LocalGame
from escarmouche_api.client import ApiError, Client
from tests.support.api import DUEL, RemoteGame, body_of, problem_in
from tests.support.positions import scenery

FIRE, END = {"type": "fire", "target": "bo"}, {"type": "end_activation"}


@pytest.fixture
def table(http):
    game = RemoteGame.create(http, chance="table", visibility="public", **DUEL)
    game.do(game.seats[0], "activate", fighter="ada")
    return game


def test_a_command_is_sent_again_with_longer_lists_under_the_same_key(table):
    def send(route="/commands", **envelope):
        return table.post(route, table.seats[0], command=FIRE, idempotency_key="shot", **envelope)

    seq = table.view()["seq"]
    problem = problem_in(send("/commands?narrate=fr"), 409, "chance_needed")
    assert (
        problem["needed"].items()
        >= {"kind": "dice", "count": 4, "rule": "fire.pool", "figure": "ada"}.items()
    )
    assert [event["type"] for event in problem["events"]][-1] == "attack_made"
    assert "tire sur" in problem["narration"][-1]
    assert problem_in(send(dice=[6]), 409, "chance_needed")["needed"]["count"] == 3
    problem_in(send(dice=[6] * 5), 409, "chance_left_over")
    assert problem_in(send(dice=[6, 7, 1, 1]), 400, "invalid_request")["errors"][0]["place"] == "dice[1]"
    assert table.view()["seq"] == seq

    assert body_of(send(dice=[6, 4, 3, 1])) == body_of(send(dice=[6, 4, 3, 1]))
    assert table.view()["fighters"]["bo"]["health"] == 7
    problem_in(send(dice=[6, 6, 6, 6]), 409, "idempotency_key_reused")


def test_the_socket_takes_cards_and_a_spectator_sees_only_what_was_played(table):
    with table.feed(table.seats[0]) as player, table.feed() as spectator:
        assert (
            player.read()["view"]["settings"]["chance"]
            == spectator.read()["view"]["settings"]["chance"]
            == "table"
        )
        player.send(type="command", request_id=1, command=END)
        error = player.read()
        assert (error["code"], error["needed"]["kind"]) == ("chance_needed", "card")
        assert {"seat:1", "patrol", "event"} < set(error["needed"]["choices"])
        assert error["events"][-1]["type"] == "activation_ended"
        player.send(type="command", request_id=2, command=END, cards=["seat:1"])
        assert [player.read()["type"] for _ in range(2)] == ["update", "result"]
        assert [e["by_hand"] for e in spectator.read()["events"] if e["type"] == "card_drawn"] == [True]


def test_the_listing_marks_the_game_and_so_does_its_import(http, table):
    listed = {game["id"]: game["chance"] for game in body_of(http.get("/v1/games"))["games"]}
    assert listed[table.id] == "table"
    body_of(table.post("/commands", table.seats[0], command=FIRE, dice=[6], roll_rest=True))
    table.do(table.seats[1], "correct", reason="Behind the hedge", figure="bo", health=9)
    table.do(table.seats[0], "vote", accept=True)
    imported = RemoteGame(
        http, body_of(http.post("/v1/imports", content=table.get("/log").content), 201)
    ).view()
    assert (imported["settings"]["chance"], imported["fighters"]["bo"]["health"]) == ("table", 9)


def test_a_bot_draws_with_the_services_chance(http):
    game = RemoteGame.create(http, chance="table", bots=[None, "tactician"], **DUEL)
    game.do(game.seats[0], "activate", fighter="ada")
    with game.feed() as feed:
        feed.read()
        body_of(game.post("/commands", game.seats[0], command=END, cards=["seat:1"]))
        while feed.read() and feed.view["round"] < 2:
            pass
    drawn = [
        e["by_hand"]
        for frame in feed.frames[1:]
        for e in frame.get("events", ())
        if e["type"] == "card_drawn"
    ]
    assert drawn[:2] == [True, False]


def test_another_game_takes_no_dice(duel):
    activate = {"type": "activate", "fighter": "ada"}
    problem_in(duel.post("/commands", duel.seats[0], command=activate, dice=[6]), 409, "not_a_real_table")


@pytest.mark.anyio
async def test_the_python_client(service, table):
    async with Client(service.url) as client:
        game = client.game(table.id, table.seats[0])
        with pytest.raises(ApiError) as caught:
            await game.send(FIRE)
        assert (caught.value.needed.count, caught.value.events[-1].target) == (4, "bo")
        await game.send(FIRE, dice=[6, 6, 1, 1])
        async with game.feed() as feed:
            with pytest.raises(ApiError) as caught:
                await feed.send(END)
            assert "seat:1" in caught.value.needed.choices
            await feed.send(END, cards=["seat:1"])
        assert (await game.view()).pending[0].seat == 1
        assert (await client.check_layout({"terrain": scenery()})).legal


def test_a_local_game():
    game = LocalGame(DUEL | {"chance": "table"})
    game.play({"type": "activate", "fighter": "ada"})
    with pytest.raises(ChanceNeeded) as caught:
        game.play(FIRE, dice=[6])
    assert caught.value.needed.count == 3
    game.play(FIRE, dice=[6, 6, 6, 1])
    assert game.view().fighters["bo"].health == 6


BOW_TIE = {
    "id": "tie",
    "kind": "area",
    "polygon": [{"x": x, "y": y} for x, y in ((0, 0), (9, 9), (9, 0), (0, 9))],
}
LAKE = {"id": "lake", "kind": "area", "ground": "deadly", "circle": {"x": 45, "y": 45, "radius": 70}}


@pytest.mark.parametrize(
    ("terrain", "counts", "problem"),
    [
        ([*scenery()[:-1], scenery()[-1] | {"name": "Le vieux puits"}], (3, 5), None),
        (scenery(large=(16, 15, 15), small=(15, 2, 2, 2, 2)), (3, 5), None),
        (scenery(large=(16, 16)), (2, 5), ("setup.terrain", None)),
        (scenery(large=(16, 16, 15), small=(2, 2, 2, 2)), (3, 4), ("setup.terrain", None)),
        ([], (0, 0), ("setup.terrain", None)),
        ([*scenery(), BOW_TIE], (3, 5), ("bad_footprint", "tie")),
        ([*scenery(), scenery()[0]], (4, 5), ("duplicate_id", "patch0")),
        ([*scenery(), LAKE], (4, 5), ("setup.deployment.room", None)),
    ],
)
def test_a_layout_is_legal_exactly_when_it_opens_a_game(http, terrain, counts, problem):
    report = body_of(http.post("/v1/layouts/check", json={"terrain": terrain}))
    assert (report["large"], report["small"]) == (
        {"count": counts[0], "needed": 3},
        {"count": counts[1], "needed": 5},
    )
    assert [(p["rule"] or p["code"], p["piece"]) for p in report["problems"]] == [problem] * bool(problem)
    assert (
        report["legal"] == (problem is None) == http.post("/v1/games", json={"terrain": terrain}).is_success
    )
