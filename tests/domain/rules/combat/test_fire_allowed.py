import pytest

from tests.support.positions import CLUB, SLING, A, fighter, hostile, solid, start


def test_exactly_maximum_range_is_in_range():
    assert start(A, fighter("b", 53)).play("fire", target="b", rolls=[(6, 1)])["b"].health == 5


@pytest.mark.parametrize("order", ["fire", "suppress"])
@pytest.mark.parametrize(
    ("things", "rule"),
    [
        ([A, fighter("b", 53.02)], "fire.allowed.range"),
        ([A, fighter("b", 40), solid(24, 26, 9)], "fire.allowed.sight"),
        ([A, fighter("b", 13)], "fire.allowed.engaged"),
        ([A, fighter("b", 40), hostile("h", 7)], "fire.allowed.engaged"),
        ([fighter("a", 10, weapons=[CLUB]), fighter("b", 20)], "fire.allowed.unarmed"),
    ],
)
def test_a_shot_needs_range_sight_a_weapon_and_free_hands(order, things, rule):
    assert start(*things).refusal(order, target="b") == rule


@pytest.mark.parametrize("weapon", ["club", "cannon"])
def test_a_named_weapon_must_be_a_ranged_one_of_the_shooters(weapon):
    assert start(A, fighter("b", 20)).refusal("fire", target="b", weapon=weapon) == "fire.allowed.weapon"


def test_a_named_weapon_must_reach_by_itself():
    game = start(fighter("a", 10, weapons=[SLING, {"id": "dart", "power": 1, "range": 9}]), fighter("b", 40))
    assert game.refusal("fire", target="b", weapon="dart") == "fire.allowed.range"


def test_the_target_may_be_engaged_at_no_risk_to_the_friend():
    game = start(A, fighter("a2", 37), fighter("b", 40)).play("fire", target="b", rolls=[(6, 2)])
    assert (game["b"].health, game["a2"].health) == (4, 6)
