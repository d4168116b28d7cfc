import pytest

from tests.support.api import DUEL, RemoteGame, bearer, body_of, problem_in


def delete(game, token):
    return game.http.delete(game.path, headers=bearer(token))


def join(game, token, **player):
    return body_of(game.post("/players", token, **player), 201)


def test_each_reserved_seat_has_its_own_invite(http):
    request = {"visibility": "private", "reserved": [{"name": "Ada"}, None, {"band": "kettle_guild"}]}
    created = body_of(http.post("/v1/games", json=request), 201)
    game, (first, none, third) = RemoteGame(http, created), created["seat_invites"]
    assert none is None
    assert join(game, third, name="Cy")["seat"] == 2
    problem_in(game.post("/players", third), 409, "seat_taken")
    assert join(game, game.invite)["seat"] == 1
    problem_in(game.post("/players", game.invite), 409, "seats_reserved")
    assert [player["seat"] for player in game.view(first)["players"]] == [1, 2]
    for route in ("/standings", "/timeline", "/table.svg", "/options", "/updates", "/log"):
        assert game.get(route, game.host).status_code == 200, route
    assert game.view(join(game, first, name="Eve")["token"])["players"][0]["name"] == "Ada"
    problem_in(game.get("", first), 403, "invite_spent")
    assert '"invites"' not in game.get("/log", game.host).text + game.get("/events", game.host).text


def test_whoever_leaves_or_is_removed_loses_their_token_and_their_socket(http):
    game = RemoteGame.create(http, seats=3, reserved=[None, None, {}])
    for sender, command in [(None, {"type": "leave"}), (game.host, {"type": "free_seat", "seat": 0})]:
        token = join(game, game.invite)["token"]
        with game.feed(token) as feed:
            assert feed.read()["view"]["seat"] == 0
            game.do(sender or token, **command)
            assert feed.ending() == (4401, "unknown_token")
        problem_in(game.get("", token), 401, "unknown_token")


def test_lifting_a_reservation_ends_its_invite(http):
    created = body_of(http.post("/v1/games", json={"reserved": [{"name": "Ada"}]}), 201)
    game = RemoteGame(http, created)
    game.do(game.host, "free_seat", seat=0)
    problem_in(game.post("/players", created["seat_invites"][0]), 401, "unknown_token")
    assert join(game, game.invite)["seat"] == 0


def lobby(http):
    game = RemoteGame.create(http, seats=3, visibility="public")
    join(game, game.invite)
    join(game, game.invite)
    return game


def against_a_bot(http):
    game = RemoteGame.create(http, visibility="public", pace=30)
    join(game, game.invite)
    join(game, game.host, bot="random")
    return game


def no_show(http):
    game = RemoteGame.create(http)
    join(game, game.invite)
    game.do(game.host, "forfeit", seat=1)
    return game


def sandbox(http):
    return RemoteGame.create(http, **DUEL, clock={"seconds": 600})


def fork(http):
    return RemoteGame(http, body_of(sandbox(http).post("/forks"), 201))


def imported(http):
    return RemoteGame(http, body_of(http.post("/v1/imports", content=sandbox(http).get("/log").content), 201))


@pytest.mark.parametrize("make", [lobby, against_a_bot, no_show, sandbox, fork, imported])
def test_a_host_deletes_a_game_that_is_nobody_elses_record(http, service, make):
    game = make(http)
    with game.feed() as feed:
        feed.read()
        answer = delete(game, game.host)
        assert (answer.status_code, answer.content) == (204, b"")
        assert feed.ending() == (4404, "game_not_found")
    problem_in(game.get(), 404, "game_not_found")
    problem_in(delete(game, game.host), 404, "game_not_found")
    assert game.id not in http.get("/v1/games").text
    with service.redis() as store:
        assert not store.keys(f"*{game.id}*")


def test_only_the_host_deletes_and_never_a_game_between_people(http):
    game = RemoteGame.seated(http)
    problem_in(delete(game, None), 401, "token_needed")
    for token in (game.seats[0], game.invite, game.spectator):
        problem_in(delete(game, token), 403, "host_only")
    problem_in(delete(game, game.host), 409, "game_shared")
    game.do(game.host, "adjudicate")
    problem_in(delete(game, game.host), 409, "game_shared")
    assert game.view()["result"]["reason"] == "adjudicated"


def test_a_fork_outlives_its_source_and_a_private_one_needs_its_own_tokens(http):
    source = sandbox(http)
    copy = RemoteGame(http, body_of(source.post("/forks", visibility="private", name="Study"), 201))
    delete(source, source.host)
    problem_in(copy.get(), 401, "token_needed")
    assert copy.view(copy.spectator)["settings"]["name"] == "Study"
