import pytest

from tests.support.positions import BYSTANDER, A, fighter, near, pit, solid, start, walk


@pytest.mark.parametrize("kind", ["infantry", "cavalry", "animal", "machine"])
def test_anyone_walks_over_an_obstacle_under_three_centimetres_at_no_cost(kind):
    game = start(fighter("a", 10, kind=kind), BYSTANDER, solid(15, 17, 2.9), pit(20, 26, 2.9))
    assert game.move(walk(30)).where("a") == near(30)


def test_three_centimetres_cannot_be_walked_up():
    assert start(A, BYSTANDER, solid(15, 30, 3)).refusal("move", path=[walk(20)]) == "move.blocked"


@pytest.mark.parametrize("edge", [solid(0, 15, 3), pit(15, 30, 3)])
def test_three_centimetres_cannot_be_walked_down(edge):
    assert start(A, BYSTANDER, edge).refusal("move", path=[walk(20)]) == "height.hop"


def test_low_steps_make_a_staircase():
    game = start(A, BYSTANDER, solid(14, 40, 2), solid(18, 40, 4), solid(22, 40, 6))
    assert game.play("move", to=walk(30)).where("a") == near(30, z=6)
