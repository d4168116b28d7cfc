import struct
from xml.etree.ElementTree import fromstring

from tests.support.api import DUEL, RemoteGame, problem_in


def text_of(response):
    assert response.status_code == 200, response.text
    return " ".join(fromstring(response.content).itertext())


def test_a_picture_shows_the_moment_asked_for_in_the_language_asked_for(http):
    game = RemoteGame.create(http, **DUEL)
    before = game.do(game.seats[0], "activate", fighter="ada")["seq"]
    game.do(game.seats[0], "move", to={"x": 25, "y": 30})
    now = game.get("/table.svg")
    assert now.headers["content-type"].startswith("image/svg+xml")
    assert "5 cm" in text_of(now)
    assert "5 cm" not in text_of(game.get("/table.svg", at=before))
    assert "Tour 1 sur" in text_of(game.get("/table.svg", narrate="fr"))
    assert "Tour 1 sur" in text_of(game.get("/table.svg", headers={"Accept-Language": "fr"}))
    problem_in(game.get("/table.svg", at=9999), 409, "no_such_seq")


def test_a_png_has_the_width_asked_for(http):
    game = RemoteGame.create(http, name="Zoë 対 Ζωή", **DUEL)
    picture = game.get("/table.png", width=300)
    assert picture.headers["content-type"] == "image/png"
    assert picture.content[:8] == b"\x89PNG\r\n\x1a\n"
    assert struct.unpack(">I", picture.content[16:20]) == (300,)
    assert game.get("/table.png", width=100_000).status_code == 400


def test_a_picture_is_sent_again_only_once_the_game_has_moved_on(http):
    game = RemoteGame.create(http, **DUEL)
    held = {"If-None-Match": game.get("/table.svg").headers["etag"]}
    assert game.get("/table.svg", headers=held).status_code == 304
    assert game.get("/table.svg", headers=held, narrate="fr").status_code == 200
    game.do(game.seats[0], "activate", fighter="ada")
    assert "activates" in text_of(game.get("/table.svg", headers=held))


def test_a_private_game_has_no_picture_without_a_token_even_once_it_was_drawn(http):
    game = RemoteGame.create(http, visibility="private", **DUEL)
    assert game.get("/table.svg", game.spectator).status_code == 200
    assert [game.get(route).status_code for route in ("/table.svg", "/table.png")] == [401, 401]


def test_without_text_a_picture_is_the_table_alone(http):
    game = RemoteGame.create(http, **DUEL)
    game.do(game.seats[0], "activate", fighter="ada")
    whole, bare = game.get("/table.svg"), game.get("/table.svg", text="false")
    assert ["activates" in text_of(picture) for picture in (whole, bare)] == [True, False]
    assert int(fromstring(bare.content).get("height")) < int(fromstring(whole.content).get("height"))
