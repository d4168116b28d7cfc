import pytest

from tests.support.positions import BYSTANDER, A, fighter, hostile, sentinel, solid, start


@pytest.mark.parametrize("gap", [0, 0.1, 0.109])
def test_bases_at_most_a_millimetre_apart_are_engaged(gap):
    assert start(A, fighter("b", 13 + gap)).refusal("hold") == "hold.engaged"


def test_bases_any_further_apart_are_not():
    assert start(A, fighter("b", 13.12)).play("hold")["a"].reaction


def test_feet_under_three_centimetres_apart_are_engaged():
    assert start(A, fighter("b", 13), solid(12, 20, 2.9)).refusal("hold") == "hold.engaged"


def test_feet_three_centimetres_apart_are_not():
    assert start(A, fighter("b", 13), solid(12, 20, 3)).play("hold")["a"].reaction


def test_a_hostile_engages():
    assert start(A, BYSTANDER, hostile("h", 13)).refusal("hold") == "hold.engaged"


def test_friends_and_sentinels_do_not():
    assert start(A, fighter("a2", 13), sentinel("s", 7), BYSTANDER).play("hold")["a"].reaction
