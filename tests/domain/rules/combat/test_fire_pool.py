import pytest

from tests.support.positions import A, area, fighter, solid, start


def test_the_pool_is_combat_and_power_less_endurance_with_every_bonus_and_penalty():
    game = start(A, fighter("b", 28), solid(0, 11, 4), area(24, 32, height=6))
    assert game.play("fire", target="b", rolls=[(8, 0)]).terms == {
        "fire.pool.combat": 4,
        "fire.pool.power": 5,
        "fire.pool.endurance": -3,
        "fire.pool.higher": 1,
        "fire.pool.burst": 2,
        "cover": -1,
    }


@pytest.mark.parametrize(("gap", "dice"), [(19.98, 8), (19.995, 6), (20, 6)])
def test_burst_counts_under_twenty_centimetres_and_not_at_twenty(gap, dice):
    assert start(A, fighter("b", 13 + gap)).play("fire", target="b", rolls=[(dice, 1)])["b"].health == 5


@pytest.mark.parametrize(("height", "dice"), [(2.9, 6), (3, 7), (15, 7)])
def test_higher_ground_is_three_centimetres_or_more_and_adds_one_die(height, dice):
    game = start(A, fighter("b", 40), solid(0, 11, height))
    assert game.play("fire", target="b", rolls=[(dice, 1)])["b"].health == 5


def test_height_is_relative_to_the_target():
    game = start(A, fighter("b", 40), solid(0, 11, 6), solid(39, 41, 4))
    assert "fire.pool.higher" not in game.play("fire", target="b", rolls=[(6, 0)]).terms


def test_bonuses_count_before_the_pool_is_found_empty():
    assert start(A, fighter("b", 20, endurance=10)).play("fire", target="b", rolls=[(1, 1)])["b"].health == 5
