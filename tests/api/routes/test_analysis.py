import pytest

from escarmouche_api.client import Client
from tests.support.api import DUEL, TRIO, RemoteGame, body_of, problem_in
from tests.support.servers import eventually

FRAIL = {"round": 5, "fighters": [fighter | {"health": 1} for fighter in DUEL["position"]["fighters"]]}


def review_of(game, token=None, **query):
    return eventually(
        lambda: (answer := game.get("/review", token, **query)).status_code == 200 and answer.json(),
        "the review",
    )


def briefed(http, secret=0, **request):
    """A duel with a scenario and briefings, in which seat 1's is the `secret`th of the pack."""
    pack = body_of(http.get("/v1/packs/starter"))["pack"]
    first, *others = pack["briefings"]
    position = DUEL["position"] | {"round": 5, "briefings": [first, others[secret]]}
    return RemoteGame.create(http, **DUEL | {"position": position, "scenario": "wolf_bounty"} | request)


def test_the_socket_the_updates_and_the_route_give_each_viewer_the_same_standings(http):
    game = briefed(http)
    with game.feed(standings=1) as spectator, game.feed(game.seats[0], standings=1, narrate="fr") as player:
        for feed in spectator, player:
            feed.read()
        game.do(game.seats[0], "activate", fighter="ada")
        seq = game.do(game.seats[0], "fire", target="bo")["seq"]
        for feed in spectator, player:
            feed.view_at(seq)

    for feed, token, query in (spectator, None, {}), (player, game.seats[0], {"narrate": "fr"}):
        asked = [body_of(game.get("/standings", token, at=frame["seq"], **query)) for frame in feed.frames]
        updates = body_of(game.get("/updates", token, standings=1, **query))["updates"]
        assert [frame["standings"] for frame in feed.frames] == asked == [u["standings"] for u in updates]
        assert [bool(side["briefing"]) for side in asked[-1]["sides"]] == [bool(token), False]
    assert "standings" not in body_of(game.get("/updates"))["updates"][0]
    problem_in(game.get("/standings", at=seq + 1), 409, "no_such_seq")


def test_standings_in_the_middle_of_the_scoring_count_each_point_once(http):
    script = DUEL["script"] | {"dice": [6] * 20}
    game = RemoteGame.create(http, position=FRAIL, script=script, scenario="wolf_bounty")
    game.do(game.seats[0], "activate", fighter="ada")
    events = game.do(game.seats[0], "fire", target="bo")["events"]
    slain = next(event["seq"] for event in events if event["type"] == "figure_slain")

    leaders = [
        body_of(game.get("/standings", at=at))["sides"][0] for at in range(slain, events[-1]["seq"] + 1)
    ]

    assert {side["projected"] for side in leaders} == {game.view()["result"]["scores"][0]} != {0}


def test_games_that_differ_only_in_a_secret_give_the_same_standings_hints_and_review(http):
    def shown(secret, viewer):
        game = briefed(http, secret)  # Their dice secrets differ too.
        game.do(game.seats[0], "activate", fighter="ada")
        game.do(game.seats[0], "end_activation")
        token = None if viewer is None else game.seats[viewer]
        return [body_of(game.get(route, token)) for route in ("/standings", "/hints")]

    assert shown(0, None) == shown(1, None)
    assert shown(0, 0) == shown(1, 0)
    assert shown(0, 1)[0] != shown(1, 1)[0]


def test_between_people_hints_and_reviews_wait_for_the_end_unless_the_host_allowed_them(http):
    game = RemoteGame.seated(http, band=TRIO)
    fork = RemoteGame(http, body_of(game.post("/forks", game.seats[0]), 201))

    assert game.view()["settings"]["hints"] is False
    for token in None, game.host, game.seats[0]:
        for route, query in ("/hints", {}), ("/hints", {"at": 1}), ("/review", {}):
            problem_in(game.get(route, token, **query), 403, "hints_off")
    problem_in(fork.get("/hints"), 403, "hints_off")
    body_of(game.get("/standings"))

    game.do(game.seats[0], "resign")
    assert body_of(game.get("/hints", at=1))["hints"] == []
    assert RemoteGame(http, body_of(game.post("/forks"), 201)).view()["settings"]["hints"] is True

    allowed = RemoteGame.seated(http, band=TRIO, hints=True)
    assert allowed.view()["settings"]["hints"] is True
    assert body_of(allowed.get("/hints", allowed.seats[1]))["decision"]["seat"] == 1


def test_a_position_and_a_game_against_a_bot_have_hints(http, duel):
    assert body_of(duel.get("/hints"))["hints"]
    problem_in(RemoteGame.create(http, **DUEL, hints=False).get("/hints"), 403, "hints_off")
    assert body_of(RemoteGame.create(http, **DUEL, hints=False, bots=[None, "random"]).get("/hints"))["hints"]


def test_a_private_game_shows_none_of_it_without_a_token(http):
    game = RemoteGame.create(http, **DUEL, visibility="private")
    for route in "/standings", "/hints", "/review":
        problem_in(game.get(route), 401, "token_needed")


def test_a_review_is_under_way_then_kept_and_its_better_plan_can_be_tried(http):
    game = RemoteGame.create(http, **DUEL | {"position": FRAIL, "scenario": "wolf_bounty"})
    game.do(game.seats[0], "activate", fighter="ada")
    game.do(game.seats[0], "end_activation")
    game.do(game.seats[1], "resign")

    first = game.get("/review")
    assert (first.status_code, first.headers["retry-after"]) == (202, "1")
    assert 0 <= first.json()["progress"] < 1
    found = review_of(game)

    assert body_of(game.get("/review", game.seats[0])) == found
    assert [side["result"] for side in found["sides"]] == [1, 0]
    mistake = found["mistakes"][0]
    fork = RemoteGame(http, body_of(game.post("/forks", at=mistake["at"]), 201))
    for command in mistake["better"]:
        body_of(fork.post("/commands", fork.seats[mistake["seat"]], command=command))
    imported = RemoteGame(http, body_of(http.post("/v1/imports", content=game.get("/log").content), 201))
    assert review_of(imported) == found


@pytest.mark.anyio
async def test_the_python_client_has_all_three(service):
    async with Client(service.url) as client:
        created = await client.create(DUEL)
        game, progress = client.game(created.id, created.seat_tokens[0]), []
        for command in (await game.hints()).hints[0].commands:
            await game.send(command)
        async with game.feed(standings=True) as feed:
            assert (await anext(feed)).standings == await game.standings()
        found = await game.review(narrate="fr", on_progress=progress.append)

    assert progress
    assert found.sides[0].loss == 0
    assert "hasard" in found.sides[0].sentence
