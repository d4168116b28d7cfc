import pytest

from tests.support.positions import (
    BYSTANDER,
    CLUB,
    PACK,
    A,
    Skirmish,
    fighter,
    hostile,
    lay_out,
    position,
    refusal_of,
    sentinel,
    solid,
    walk,
)

BOW_TIE = [walk(30, 30), walk(40, 40), walk(40, 30), walk(30, 40)]


def piece(**footprint):
    return "terrain", {"id": "odd", "kind": "solid", "height": 3, **footprint}


def test_a_position_is_exempt_from_the_set_up_and_the_scale():
    game = lay_out(fighter("a", 10, move=0, combat=30), fighter("b", 13), sentinel("s", 16), round=3)
    assert (game.battle.status, game.battle.round, game.battle.scenario) == ("playing", 3, None)


@pytest.mark.parametrize(
    ("thing", "code"),
    [
        (fighter("a2", 12.9), "bad_place"),
        (sentinel("s", 1.4), "bad_place"),
        (solid(11, 20, 3), "bad_place"),
        (hostile("a", 50), "duplicate_id"),
        (fighter("a2", 50, weapons=[CLUB, CLUB]), "duplicate_id"),
        (fighter("a2", 50, health=7), "bad_health"),
        (fighter("a2", 50, spells=["wish"]), "not_in_pack"),
        (fighter("d", 50), "empty_seat"),
        (piece(polygon=BOW_TIE), "bad_footprint"),
        (piece(polygon=[walk(30), walk(35), walk(40)]), "bad_footprint"),
        (piece(), "bad_footprint"),
    ],
)
def test_what_stands_on_the_table_must_be_possible(thing, code):
    assert refusal_of(lay_out, A, BYSTANDER, thing) == code


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        ({"round": 6}, "bad_round"),
        ({"briefings": ["win"]}, "not_in_pack"),
        ({"scenario": "picnic"}, "not_in_pack"),
        ({"briefings": ["survive"] * 3}, "too_many_for_seats"),
        ({"zones": [BOW_TIE]}, "bad_footprint"),
        ({"terrain": []}, "not_with_position"),
        ({"seats": 3}, "not_with_position"),
    ],
)
def test_the_rest_of_the_request_must_agree_with_it(request_, code):
    assert refusal_of(lay_out, A, BYSTANDER, **request_) == code


def test_every_fighter_sits_in_one_of_the_seats():
    laid = position(A, BYSTANDER, fighter("c", 50), seats=2)
    assert refusal_of(Skirmish.open, PACK, position=laid) == "bad_seat"


def test_only_a_position_has_seats_for_bots_to_fill():
    assert refusal_of(Skirmish.open, PACK, bots=["random"]) == "needs_position"
