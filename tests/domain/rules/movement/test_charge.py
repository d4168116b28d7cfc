import pytest

from tests.support.positions import BYSTANDER, A, area, climb, fighter, hostile, near, solid, start, walk


def test_a_charge_ends_in_contact_attacks_for_free_and_leaves_the_other_order():
    game = start(A, fighter("b", 30)).play("charge", target="b", rolls=[(7, 2)])
    assert game.where("a") == near(27)
    assert game.play("strike", target="b", rolls=[(7, 3)])["b"].health == 1


def test_a_fighter_may_shoot_and_then_charge():
    game = start(A, fighter("b", 30)).play("fire", target="b", rolls=[(8, 1)])
    assert game.play("charge", target="b", rolls=[(7, 1)])["b"].health == 4


@pytest.mark.parametrize("x", [33, 33.1])
def test_it_is_enough_for_the_whole_move_to_end_engaged(x):
    assert start(A, fighter("b", x)).play("charge", target="b", rolls=[(7, 0)]).where("a") == near(30)


def test_a_target_any_further_is_out_of_reach():
    assert start(A, fighter("b", 33.15)).refusal("charge", target="b") == "charge.reach"


def test_a_charge_needs_no_sight():
    game = start(A, fighter("b", 24), solid(16, 17, 9, y=(42, 48)))
    assert game.refusal("fire", target="b") == "fire.allowed.sight"
    assert game.play("charge", target="b", rolls=[(7, 1)])["b"].health == 5


def test_a_figure_already_engaged_with_the_charger_cannot_be_charged():
    assert start(A, fighter("b", 13)).refusal("charge", target="b") == "charge.engaged"


def test_a_hostile_can_be_charged():
    assert start(A, BYSTANDER, hostile("h", 30)).play("charge", target="h", rolls=[(7, 1)])["h"].health == 5


def test_a_charge_follows_its_path_and_then_the_shortest_walk():
    game = start(A, fighter("b", 20)).play(
        "charge", target="b", path=[walk(10, 50), walk(20, 50)], rolls=[(7, 0)]
    )
    assert game.where("a") == near(20, 48)


def test_the_path_and_the_walk_share_one_allowance():
    assert start(A, fighter("b", 30)).refusal("charge", target="b", path=[walk(8)]) == "charge.reach"


def test_a_charge_goes_round_a_friend_who_stands_in_the_nearest_spot():
    game = start(A, fighter("a2", 22), fighter("b", 25)).play("charge", target="b", rolls=[(7, 0)])
    x, y, _ = game.where("a")
    assert (x, abs(y - 45)) == pytest.approx((23.5, 2.6), abs=0.05)


def test_a_charge_may_end_engaged_with_others_but_attacks_only_its_target():
    game = start(A, fighter("b", 30), fighter("b2", 27, 48)).play("charge", target="b", rolls=[(7, 2)])
    assert (game["b"].health, game["b2"].health) == (4, 6)


@pytest.mark.parametrize("x", [22, 27])
def test_only_a_path_takes_a_charge_into_dangerous_ground(x):
    game = start(A, fighter("b", 30), area(20, 40, "dangerous"))
    assert game.refusal("charge", target="b") == "charge.reach"
    game.play("charge", target="b", path=[walk(x)], rolls=[(7, 0)])
    assert (game["a"].health, game.where("a")) == (5, near(27))


def test_a_path_may_take_a_charger_to_its_death_at_the_targets_feet():
    game = start(A, fighter("b", 30), area(26, 27, "deadly")).play("charge", target="b", path=[walk(27)])
    assert game["a"].health == 0


def test_a_target_on_a_roof_is_charged_by_climbing():
    game = start(A, fighter("b", 20), solid(14, 30, 4))
    assert game.refusal("charge", target="b") == "charge.reach"
    assert game.play("charge", target="b", path=[climb(15)], rolls=[(7, 0)]).where("a") == near(17, z=4)
