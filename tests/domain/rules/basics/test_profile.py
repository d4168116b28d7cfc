import pytest

from tests.support.positions import CLUB, SLING, A, fighter, start

DAGGER = {"id": "dagger", "power": 1}
PISTOL = {"id": "pistol", "power": 4, "range": 25, "burst": 4}


def test_health_is_six_unless_the_profile_says_otherwise():
    game = start(A, fighter("b", 40, maximum=9))
    assert (game["a"].health, game["b"].health) == (6, 9)


def test_defence_equals_endurance_when_it_is_omitted():
    game = start(A, fighter("b", 13, defence=None, endurance=6)).play("strike", target="b", rolls=[(3, 0)])
    assert game.terms["strike.pool.defence"] == -6


def test_a_defence_of_zero_is_not_an_omission():
    assert start(A, fighter("b", 13, defence=0)).play("strike", target="b", rolls=[(9, 1)])["b"].health == 5


@pytest.mark.parametrize(("x", "weapon", "dice"), [(30, "pistol", 9), (35, "sling", 6)])
def test_an_unnamed_weapon_is_the_one_that_gives_most_dice_at_that_distance(x, weapon, dice):
    game = start(fighter("a", 10, weapons=[SLING, PISTOL]), fighter("b", x))
    assert game.play("fire", target="b", rolls=[(dice, 0)]).told("attack_made")[0].weapon == weapon


def test_a_stronger_weapon_that_is_out_of_range_is_passed_over():
    game = start(fighter("a", 10, weapons=[PISTOL | {"power": 12}, SLING]), fighter("b", 50))
    assert game.play("fire", target="b", rolls=[(6, 0)]).told("attack_made")[0].weapon == "sling"


@pytest.mark.parametrize(("named", "dice"), [(None, 7), ("dagger", 3)])
def test_a_named_weapon_is_used_even_if_it_is_worse(named, dice):
    game = start(fighter("a", 10, weapons=[DAGGER, CLUB]), fighter("b", 13))
    game.play("strike", target="b", weapon=named, rolls=[(dice, 0)])
    assert game.told("attack_made")[0].weapon == (named or "club")


def test_a_figure_with_no_melee_weapon_strikes_with_no_power():
    game = start(fighter("a", 10, weapons=[SLING]), fighter("b", 13))
    game.play("strike", target="b", rolls=[(2, 0)])
    assert game.terms == {"strike.pool.combat": 4, "strike.pool.defence": -2}
