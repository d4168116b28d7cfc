import pytest

from tests.support.positions import A, climb, fighter, jump, pit, solid, start


@pytest.mark.parametrize(("height", "dice"), [(2.9, 7), (3, 11), (10, 11)])
def test_a_charge_that_jumps_down_three_centimetres_or_more_adds_four_dice(height, dice):
    game = start(A, fighter("b", 28), solid(0, 12, height))
    assert game.play("charge", target="b", path=[jump(16)], rolls=[(dice, 1)])["b"].health == 5


def test_a_tested_drop_dives_once_it_is_passed():
    game = start(A, fighter("b", 19), solid(0, 12, 12))
    assert game.play("charge", target="b", path=[jump(16)], rolls=[(3, 1), (11, 0)]).terms["height.dive"] == 4


def test_two_jumps_down_are_one_dive():
    game = start(A, fighter("b", 28), solid(0, 12, 8), solid(12, 18, 4))
    assert game.play("charge", target="b", path=[jump(15), jump(21)], rolls=[(11, 1)])["b"].health == 5


def test_climbing_down_is_no_dive():
    game = start(A, fighter("b", 20), solid(0, 12, 4))
    assert "height.dive" not in game.play("charge", target="b", path=[climb(15)], rolls=[(7, 0)]).terms


def test_a_level_jump_over_a_gap_is_no_dive():
    game = start(A, fighter("b", 28), pit(13, 19, 6))
    assert "height.dive" not in game.play("charge", target="b", path=[jump(22)], rolls=[(3, 1), (7, 0)]).terms


def test_the_strike_that_follows_has_no_bonus():
    game = start(A, fighter("b", 28), solid(0, 12, 5)).play(
        "charge", target="b", path=[jump(16)], rolls=[(11, 0)]
    )
    assert "height.dive" not in game.play("strike", target="b", rolls=[(7, 0)]).terms
