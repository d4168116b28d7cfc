import pytest

from tests.support.positions import BYSTANDER, A, area, climb, fighter, near, pit, solid, start


@pytest.mark.parametrize("kind", ["infantry", "animal"])
def test_a_climb_costs_its_length_and_two_per_centimetre_of_face(kind):
    game = start(fighter("a", 10, kind=kind), BYSTANDER, solid(14, 40, 5))
    assert game.refusal("move", path=[climb(20.1)]) == "move.allowance"
    assert game.move(climb(20)).where("a") == near(20, z=5)


@pytest.mark.parametrize("kind", ["cavalry", "machine"])
def test_cavalry_and_machines_do_not_climb(kind):
    game = start(fighter("a", 10, kind=kind), BYSTANDER, solid(14, 40, 5))
    assert game.refusal("move", path=[climb(16)]) == "height.climb"


def test_climbing_down_costs_as_much_and_needs_no_test():
    game = start(fighter("a", 10, move=30), BYSTANDER, solid(0, 12, 12))
    assert game.refusal("move", path=[climb(16.1)]) == "move.allowance"
    assert game.move(climb(16)).where("a") == near(16)


def test_climbing_over_a_wall_pays_for_both_faces():
    game = start(A, BYSTANDER, solid(13, 14, 3))
    assert game.refusal("move", path=[climb(18.1)]) == "move.allowance"
    assert game.move(climb(18)).where("a") == near(18)


def test_a_pit_is_left_by_climbing():
    assert start(A, BYSTANDER, pit(2, 14, 5)).move(climb(16)).where("a") == near(16)


def test_a_sheer_solid_cannot_be_climbed():
    game = start(A, BYSTANDER, solid(14, 40, 5, climbable=False))
    assert game.refusal("move", path=[climb(16)]) == "height.climb.face"


def test_the_level_part_of_a_climbed_leg_pays_for_its_ground_and_suffers_it():
    game = start(A, BYSTANDER, solid(14, 40, 5), area(0, 14, "difficult"), area(1, 14, "dangerous"))
    assert game.refusal("move", path=[climb(16.1)]) == "move.allowance"
    assert game.move(climb(16))["a"].health == 5


def test_a_climber_may_not_brush_through_another_piece():
    game = start(A, BYSTANDER, solid(18, 40, 4), solid(13, 14, 9, y=(46, 50)))
    assert game.refusal("move", path=[climb(20)]) == "move.blocked"
