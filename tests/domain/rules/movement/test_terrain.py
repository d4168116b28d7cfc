import pytest

from tests.support.positions import BYSTANDER, A, area, climb, fighter, jump, near, pit, solid, start, walk


def test_a_figure_stands_on_the_highest_floor_under_its_centre():
    game = start(A, fighter("b", 40), solid(0, 20, 4), solid(5, 15, 9), pit(30, 50, 5))
    assert (game.where("a"), game.where("b")) == (near(10, z=9), near(40, z=-5))


def test_a_base_may_touch_a_wall_but_not_overlap_it():
    game = start(A, BYSTANDER, solid(20, 22, 3))
    assert game.refusal("move", path=[walk(18.6)]) == "move.blocked"
    assert game.move(walk(18.5)).where("a") == near(18.5)


def test_a_walked_leg_may_not_clip_a_corner_on_the_way():
    assert (
        start(A, BYSTANDER, solid(18, 20, 5, y=(46.4, 60))).refusal("move", path=[walk(28)]) == "move.blocked"
    )


def test_a_base_may_overlap_a_solid_whose_top_is_under_three_centimetres_up():
    assert start(A, BYSTANDER, solid(20, 30, 2.9)).move(walk(19.5)).where("a") == near(19.5)


def test_a_base_may_not_overlap_the_side_of_a_pit_from_its_bottom():
    assert start(A, BYSTANDER, pit(2, 20, 5)).refusal("move", path=[walk(19)]) == "move.blocked"


@pytest.mark.parametrize("leg", [climb(21), jump(21)])
def test_no_move_ends_overlapping_the_wall_that_it_came_down(leg):
    assert start(A, BYSTANDER, solid(0, 20, 4)).refusal("move", path=[leg]) == "move.blocked.end"


def test_a_round_piece_is_as_round_as_it_looks():
    tower = (
        "terrain",
        {"id": "tower", "kind": "solid", "height": 9, "circle": {"x": 20, "y": 51, "radius": 4.5}},
    )
    game = start(A, BYSTANDER, tower)
    assert game.refusal("move", path=[walk(29, 45.4)]) == "move.blocked"
    assert game.move(walk(30)).where("a") == near(30)


@pytest.mark.parametrize("ground", ["difficult", "dangerous", "deadly"])
def test_ground_does_not_reach_a_roof_above_it(ground):
    game = start(A, BYSTANDER, area(0, 40, ground), solid(0, 35, 4)).move(walk(30))
    assert (game.where("a"), game["a"].health) == (near(30, z=4), 6)


@pytest.mark.parametrize("ground", ["difficult", "dangerous", "deadly"])
def test_ground_does_not_reach_a_figure_in_the_air(ground):
    game = start(A, BYSTANDER, pit(15, 22, 5, ground=ground)).move(jump(30), rolls=[(3, 1)])
    assert (game.where("a"), game["a"].health) == (near(30), 6)


def test_the_bottom_of_a_pit_has_its_own_ground():
    assert start(A, BYSTANDER, pit(15, 25, 2, ground="dangerous")).move(walk(20))["a"].health == 5
