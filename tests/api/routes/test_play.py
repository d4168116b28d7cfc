import random

import pytest

from tests.support.api import TRIO, RemoteGame, body_of, pack_of_rounds, problem_in

ACTIVATE = {"type": "activate", "fighter": "ada"}
FIRE = {"type": "fire", "target": "bo"}
FRENCH = {"Accept-Language": "fr-FR,fr;q=0.9,en;q=0.8"}


def test_a_command_is_answered_with_the_events_that_it_appended(duel):
    before = duel.view()["seq"]
    played = duel.do(duel.seats[0], **ACTIVATE)
    assert played["events"] == body_of(duel.get("/events", after=before))["events"]
    assert played["seq"] == played["events"][-1]["seq"] == duel.view()["seq"]


def test_a_forbidden_command_is_409_with_its_rule_and_a_stale_one_without(duel):
    before = duel.view()
    assert body_of(duel.post("/commands", duel.seats[1], command=ACTIVATE), 409)["rule"]
    stale = duel.post("/commands", duel.seats[0], command=ACTIVATE, expected_seq=1)
    assert "rule" not in problem_in(stale, 409, "stale_seq")
    assert duel.view() == before


@pytest.mark.parametrize("route", ["/commands", "/previews"])
def test_playing_takes_a_seat(duel, route):
    problem_in(duel.post(route, command=ACTIVATE), 401, "token_needed")
    problem_in(duel.post(route, duel.spectator, command=ACTIVATE), 403, "not_a_player")
    assert duel.post(route, duel.host, command=ACTIVATE).status_code == 403


def test_a_repeated_key_gets_the_first_roll(duel):
    duel.do(duel.seats[0], **ACTIVATE)
    first, again = (
        duel.post("/commands", duel.seats[0], command=FIRE, idempotency_key="k") for _ in range(2)
    )
    assert body_of(first) == body_of(again)
    assert duel.view()["seq"] == first.json()["seq"]


def test_refusals_previews_and_our_own_errors_follow_accept_language(duel):
    duel.do(duel.seats[0], **ACTIVATE)
    far = {"type": "move", "path": [{"x": 20, "y": 80}]}
    for route, command in [("/commands", far), ("/previews", far), ("/commands", {"type": "dance"})]:
        english, french = (duel.post(route, duel.seats[0], h, command=command).json() for h in ({}, FRENCH))
        assert english["detail"] != french["detail"]
        assert english.get("rule") == french.get("rule")


def test_a_preview_gives_the_odds_and_appends_nothing(duel):
    seq = duel.do(duel.seats[0], **ACTIVATE)["seq"]
    preview = body_of(duel.post("/previews", duel.seats[0], command=FIRE, expected_seq=seq))
    assert preview["legal"]
    assert sum(preview["odds"]["wounds"]) == pytest.approx(1)
    assert duel.view()["seq"] == seq
    (roll,) = (event for event in duel.do(duel.seats[0], **FIRE)["events"] if event["type"] == "dice_rolled")
    assert roll["pool"] == preview["odds"]["pool"]


@pytest.mark.parametrize(("guard", "code"), [("expected_seq", "stale_seq"), ("decision", "stale_decision")])
def test_a_preview_honours_the_guards_of_its_envelope(duel, guard, code):
    problem_in(duel.post("/previews", duel.seats[0], command=ACTIVATE, **{guard: 1}), 409, code)


def test_options_carry_the_area_to_draw_unless_it_is_declined(duel):
    duel.do(duel.seats[0], **ACTIVATE)
    full, quick = (body_of(duel.get("/options", duel.seats[0], areas=areas)) for areas in (True, False))
    assert full["reach"]["area"]
    assert not quick["reach"]["area"]
    assert full["options"] == quick["options"]
    assert body_of(duel.get("/options", duel.seats[1]))["options"] == []


def test_a_view_is_not_sent_again_until_it_changes(duel):
    tag = duel.get().headers["etag"]
    for held in (tag, f'"other", W/{tag}'):
        unchanged = duel.get(headers={"If-None-Match": held})
        assert (unchanged.status_code, unchanged.content, unchanged.headers["etag"]) == (304, b"", tag)
    played = duel.do(duel.seats[0], **ACTIVATE)
    changed = duel.get(headers={"If-None-Match": tag})
    assert changed.status_code == 200
    assert played["commit"] in changed.headers["etag"]


def test_no_cache_can_hand_one_seats_view_to_another(duel):
    answers = [duel.get("", token) for token in (None, *duel.seats)]
    assert len({answer.headers["etag"] for answer in answers}) == 3
    assert "Authorization" in answers[1].headers["vary"]
    assert "private" in answers[1].headers["cache-control"]


@pytest.mark.parametrize(
    ("seats", "band", "rounds"), [(2, None, 2), (3, TRIO, 5), (4, TRIO, 2)], ids=list("234")
)
def test_a_client_that_only_picks_from_options_finishes_the_game(http, seats, band, rounds):
    game = RemoteGame.seated(http, seats, band, seed=seats, pack=pack_of_rounds(http, rounds))
    rng = random.Random(seats)
    with game.feed() as spectator:
        while game.play_an_option(rng):
            pass
        view = game.view()
        assert view["status"] == "finished"
        assert spectator.view_at(view["seq"]) == view
