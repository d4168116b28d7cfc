"""Abilities that change a figure's way of moving."""

import pytest

from tests.support.abilities import SUCH, start_with, used
from tests.support.positions import (
    BYSTANDER,
    SPARE,
    A,
    area,
    climb,
    fighter,
    guard,
    hostile,
    jump,
    near,
    pit,
    solid,
    walk,
)

BEARER = fighter("a", 10, abilities=SUCH)


def test_ignores_difficult_ground():
    game = start_with({"ignores": ["difficult"]}, BEARER, BYSTANDER, area(15, 25, "difficult"))
    assert game.preview(0, "move", to=walk(30)).route.cost == pytest.approx(20)
    assert [game.preview(0, "move", to=walk(x)).abilities for x in (30, 5)] == [("such",), ()]
    assert used(game.play("move", to=walk(30))) == ["a"]


@pytest.mark.parametrize("ground", ["dangerous", "deadly"])
def test_ground_that_is_ignored_does_no_harm_and_routes_and_reach_go_through_it(ground):
    game = start_with({"ignores": [ground]}, BEARER, BYSTANDER, area(15, 20, ground))
    assert max(point.x for region in game.options(0, areas=True).reach.area for point in region.outline) > 28
    game.play("move", to=walk(25))
    assert (game["a"].health, game.where("a"), used(game)) == (6, near(25), ["a"])


def test_other_ground_and_other_fighters_are_as_ever():
    game = start_with({"ignores": ["difficult"]}, BEARER, BYSTANDER, area(15, 20, "dangerous")).move(walk(25))
    assert (game["a"].health, used(game)) == (5, [])
    game = start_with(
        {"ignores": ["difficult"]}, A, fighter("b", 80, abilities=SUCH), area(15, 25, "difficult")
    )
    assert game.refusal("move", path=[walk(30)]) == "move.allowance"


def test_ignored_ground_is_ignored_in_an_interception_a_flight_and_a_hunt():
    lava = {"ignores": ["deadly"]}
    game = start_with(lava, A, guard("b", 25, abilities=SUCH), area(17, 20, "deadly")).move(walk(5))
    assert game.react("b", "intercept", rolls=[(7, 0)])["b"].health == 6

    game = start_with(lava, A, fighter("b", 40, abilities=SUCH), area(45, 50, "deadly"))
    assert game.play("suppress", target="b", rolls=[(9, 4), (7, 0)]).where("b") == near(60)

    things = A, BYSTANDER, hostile("h", 25, abilities=SUCH), area(17, 20, "deadly")
    start_with(lava, *things, cards=[0, "patrol", 1]).end(rolls=[(3, 0)])


def test_ignores_falls_takes_no_test_for_a_drop():
    game = start_with({"ignores": ["falls"]}, BEARER, BYSTANDER, solid(5, 15, 25))
    assert game.preview(0, "move", path=[jump(20)]).route.tests == ()
    assert (game.move(jump(20)).where("a"), used(game)) == (near(20), ["a"])


def test_ignores_falls_can_miss_a_gap_but_is_not_hurt():
    game = start_with({"ignores": ["falls"]}, BEARER, BYSTANDER, pit(15, 20, 30))
    assert game.preview(0, "move", path=[jump(25)]).route.tests[0].fall_dice == 0
    game.move(jump(25), rolls=[(3, 0)])
    assert (game["a"].health, game["a"].at.z, used(game)) == (6, -30, ["a"])


def test_a_fall_into_ignored_ground_is_only_a_fall():
    game = start_with({"ignores": ["deadly"]}, BEARER, SPARE, BYSTANDER, pit(15, 20, 5, ground="deadly"))
    assert game.move(jump(25), rolls=[(3, 0), (3, 1)])["a"].health == 5


def test_climb_lets_any_kind_climb():
    rider = fighter("a", 10, kind="cavalry", abilities=SUCH)
    game = start_with({"may": ["climb"]}, rider, BYSTANDER, solid(14, 30, 5))
    assert game.preview(0, "move", path=[climb(16)]).route.cost == pytest.approx(16)
    assert used(game.move(climb(16))) == ["a"]


def test_climb_fast_pays_a_wall_at_its_height_but_teaches_nobody_to_climb():
    game = start_with({"may": ["climb_fast"]}, BEARER, BYSTANDER, solid(14, 30, 5))
    assert game.preview(0, "move", path=[climb(16)]).route.cost == pytest.approx(11)
    rider = fighter("a", 10, kind="cavalry", abilities=SUCH)
    game = start_with({"may": ["climb_fast"]}, rider, BYSTANDER, solid(14, 30, 5))
    assert game.refusal("move", path=[climb(16)]) == "height.climb"


def test_leave_melee_rolls_nothing_and_draws_no_parting_blow():
    game = start_with({"may": ["leave_melee"]}, BEARER, fighter("b", 13), hostile("h", 10, 48))
    assert game.preview(0, "move", path=[walk(5, 40)]).reactions == ()
    assert (game.move(walk(5, 40)).asks, used(game)) == ([(0, "order")], ["a"])
