"""What a front end is given so that it needs no rule and no sentence: over the wire."""

import json

from tests.support.api import DUEL, RemoteGame, body_of, problem_in

FIRE = {"type": "fire", "target": "ada"}


def test_a_spectator_prices_any_fighters_order_from_any_spot_and_nothing_is_appended(http):
    game = RemoteGame.create(http, **DUEL, visibility="private")
    before = game.view(game.spectator)

    def priced(token=game.spectator, route="/previews", **suppose):
        return game.post(route, token, command=FIRE, suppose={"fighter": "bo", **suppose})

    assert body_of(priced())["odds"]["dice"] == 4
    far = body_of(priced(route="/previews?narrate=fr", at={"x": 80, "y": 30}))
    assert (far["legal"], far["rule"], "porte" in far["detail"]) == (False, "fire.allowed.range", True)
    problem_in(priced(at={"x": 20, "y": 30}), 409, "bad_place")
    problem_in(priced(fighter="nobody"), 409, "no_such_fighter")
    problem_in(priced(None), 401, "token_needed")
    problem_in(game.post("/previews", game.spectator, command=FIRE), 403, "not_a_player")
    offer = body_of(game.get("/options", game.spectator, suppose="bo", narrate="en"))
    assert offer["decision"] is None
    assert offer["reach"]["area"]
    assert offer["options"][0]["label"].startswith("Fire at Slinger (Player 1): 4 dice")
    assert game.view(game.spectator) == before


def test_options_at_a_past_point_are_those_that_were_offered_then(duel):
    token = duel.seats[0]
    duel.do(token, "activate", fighter="ada")
    then = body_of(duel.get("/options", token, narrate="fr"))
    duel.do(token, "fire", target="bo")
    assert then["unavailable"]
    assert body_of(duel.get("/options", token, narrate="fr")) != then
    assert body_of(duel.get("/options", token, narrate="fr", at=then["seq"])) == then
    assert (
        body_of(duel.get("/options", narrate="fr", at=then["seq"], decision=then["decision"]["id"])) == then
    )
    problem_in(duel.get("/options", token, at=9999), 409, "no_such_seq")


def test_updates_and_timeline_points_have_the_time_of_their_command_in_the_log(http, duel):
    with duel.feed() as feed:
        feed.read()
        duel.do(duel.seats[0], "activate", fighter="ada")
        live = feed.read()
    log = duel.get("/log").content
    times = {line["seq"]: line["time"] for line in map(json.loads, log.splitlines()) if "time" in line}
    assert live["time"] == times[live["seq"]]
    imported = RemoteGame(http, body_of(http.post("/v1/imports", content=log), 201))
    for game in (duel, imported):
        for listed in (body_of(game.get("/updates"))["updates"], body_of(game.get("/timeline"))["points"]):
            assert {entry["seq"]: entry["time"] for entry in listed} == times


def test_the_rules_follow_the_language_and_the_packs_numbers(http):
    pack = body_of(http.post("/v1/packs", content=b'extends = "starter"\nnumbers.band_points = 177'), 201)
    rules = body_of(http.get("/v1/rules", params={"pack": pack["id"]}, headers={"Accept-Language": "fr"}))
    assert "177" in next(rule["text"] for rule in rules["rules"] if rule["id"] == "setup.band.points")
    assert rules == body_of(http.get("/v1/rules", params={"pack": pack["id"], "narrate": "fr"}))
    assert rules != body_of(http.get("/v1/rules", params={"pack": pack["id"]}))


def test_the_mistakes_of_an_upload_follow_the_language(http):
    uploads = {
        "/v1/packs": (b'extends = "starter"\nnumbers.rounds = "four"', "il faut un nombre entier"),
        "/v1/bands/check": (b"Nom;M;C;E;D;V\nAda;vingt;4;4;4;4\n", "nombre"),
        "/v1/imports": (b'{"type":"log","format":"escarmouche","version":1}', "le fichier est tronqué"),
    }
    for route, (file, words) in uploads.items():
        problem = body_of(http.post(route, content=file, headers={"Accept-Language": "fr"}), 400)
        assert words in problem["detail"]
        assert any(words in error["detail"] for error in problem["errors"]), problem
        assert body_of(http.post(route, content=file, params={"narrate": "fr"}), 400) == problem
        problem_in(http.post(route, content=file, params={"narrate": "de"}), 400, "invalid_request")


def test_narrate_chooses_the_language_of_every_sentence_and_the_header_is_its_default(http, duel):
    nobody = {"command": FIRE, "suppose": {"fighter": "nobody"}}
    asked = [
        ("POST", f"/v1/games/{duel.id}/commands", {"command": FIRE}),
        ("POST", f"/v1/games/{duel.id}/previews", nobody),
        ("GET", f"/v1/games/{duel.id}/standings", None),
        ("POST", "/v1/layouts/check", {"terrain": []}),
    ]

    def answer(method, route, body, header, **query):
        headers = {"Authorization": f"Bearer {duel.seats[0]}", "Accept-Language": header}
        return http.request(method, route, json=body, params=query, headers=headers).json()

    for request in asked:
        english, french = answer(*request, "en"), answer(*request, "fr")
        assert english != french, request
        assert answer(*request, "en", narrate="fr") == french
        assert answer(*request, "fr", narrate="en") == english
