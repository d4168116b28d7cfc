from uuid import uuid4

import pytest

from tests.support.api import DUEL, RemoteGame, bearer, body_of, problem_in


def fresh_key():
    return {"Idempotency-Key": str(uuid4())}


@pytest.mark.parametrize("content", [b"{}", b""])
def test_nothing_is_needed_to_create_a_game(http, content):
    response = http.post("/v1/games", content=content)
    assert body_of(response, 201).keys() == {"id", "host_token", "invite", "spectator_token"}
    assert response.headers["cache-control"] == "no-store"
    assert body_of(http.get(response.headers["location"]))["status"] == "lobby"


def test_the_invite_goes_in_the_body_or_the_header_and_the_host_may_join_too(http):
    game = RemoteGame.create(http, seats=3)
    answers = [game.post("/players", invite=game.invite, name="Ada")]
    answers += [game.post("/players", token) for token in (game.invite, game.host)]
    joined = [body_of(answer, 201) for answer in answers]
    assert [game.view(player["token"])["seat"] for player in joined] == [0, 1, 2]
    assert game.view()["players"][0]["name"] == "Ada"
    assert game.post("/players", invite=game.invite).status_code == 409


def test_joining_needs_an_invitation(http):
    game = RemoteGame.create(http)
    problem_in(game.post("/players"), 401, "token_needed")
    problem_in(game.post("/players", invite="guess"), 401, "unknown_token")
    problem_in(game.post("/players", game.spectator), 403, "not_invited")


def test_only_the_host_seats_a_bot_and_nobody_gets_its_token(http):
    game = RemoteGame.create(http)
    assert game.post("/players", invite=game.invite, bot="random").status_code == 403
    seated = game.post("/players", game.host, invite=game.invite, bot="random")
    assert body_of(seated, 201) == {"seat": 0, "token": None}


def test_a_retry_gets_the_same_game_seat_fork_and_import(http, duel):
    game, log = RemoteGame.create(http), duel.get("/log").content
    for path, request in [
        ("/v1/games", {"json": DUEL}),
        (f"{game.path}/players", {"json": {"invite": game.invite}}),
        (f"{duel.path}/forks", {"json": {}}),
        ("/v1/imports", {"content": log}),
    ]:
        key = fresh_key()
        first, second = (body_of(http.post(path, headers=key, **request), 201) for _ in range(2))
        assert first == second
    assert len(game.view()["players"]) == 1


def test_a_key_cannot_serve_another_body(http):
    key = fresh_key()
    body_of(http.post("/v1/games", headers=key, json={}), 201)
    problem_in(http.post("/v1/games", headers=key, json={"seats": 3}), 409, "idempotency_key_reused")


def test_a_key_short_enough_to_guess_is_refused(http):
    problem = problem_in(http.post("/v1/games", headers={"Idempotency-Key": "1"}), 400, "invalid_request")
    assert problem["errors"][0]["place"] == "Idempotency-Key"


def test_the_listing_pages_through_public_games_only(http):
    public = {RemoteGame.create(http, visibility="public", **DUEL).id for _ in range(3)}
    others = {RemoteGame.create(http, visibility=kind, **DUEL).id for kind in ("unlisted", "private")}
    others.add(RemoteGame.create(http, visibility="public").id)
    listed, query = [], {"status": "playing", "limit": 2}
    while True:
        page = body_of(http.get("/v1/games", params=query))
        assert len(page["games"]) <= 2
        listed += [game["id"] for game in page["games"]]
        if page["next"] is None:
            break
        query["cursor"] = page["next"]
    assert len(listed) == len(set(listed))
    assert public <= set(listed)
    assert not others & set(listed)


@pytest.mark.parametrize("route", ["", "/events", "/updates", "/timeline", "/options", "/pack", "/log"])
def test_a_private_game_is_read_with_one_of_its_own_tokens(http, duel, route):
    game = RemoteGame.create(http, visibility="private", **DUEL)
    refused = game.get(route)
    problem_in(refused, 401, "token_needed")
    assert refused.headers["www-authenticate"] == "Bearer"
    problem_in(game.get(route, duel.seats[0]), 401, "unknown_token")
    assert {game.get(route, token).status_code for token in (game.spectator, game.host, *game.seats)} == {200}


def test_the_host_can_replace_the_spectator_token(http):
    game = RemoteGame.create(http, visibility="private", **DUEL)
    new = game.do(game.host, "replace_spectator_token")["token"]
    problem_in(game.get("", game.spectator), 401, "unknown_token")
    problem_in(http.post(f"{game.path}/forks", headers=bearer(game.spectator)), 401, "unknown_token")
    assert game.view(new)["id"] == game.id
