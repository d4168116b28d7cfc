import pytest

from tests.support.positions import BYSTANDER, A, area, fighter, jump, near, pit, solid, start, walk


def test_a_jump_costs_only_its_horizontal_length():
    game = start(A, BYSTANDER, solid(0, 12, 8))
    assert game.refusal("move", path=[jump(16), walk(30.1)]) == "move.allowance"
    assert game.move(jump(16), walk(30)).where("a") == near(30)


@pytest.mark.parametrize("kind", ["cavalry", "machine"])
def test_every_kind_can_jump(kind):
    assert start(fighter("a", 10, kind=kind), BYSTANDER, solid(0, 12, 8)).move(jump(16)).where("a") == near(
        16
    )


def test_a_jump_may_land_under_three_centimetres_higher():
    assert start(A, BYSTANDER, solid(15, 30, 2.9)).move(jump(20)).where("a") == near(20, z=2.9)


@pytest.mark.parametrize("obstacle", [solid(15, 30, 3), solid(15, 16, 3)])
def test_a_jump_goes_neither_onto_nor_over_three_centimetres(obstacle):
    assert start(A, BYSTANDER, obstacle).refusal("move", path=[jump(20)]) == "height.jump"


def test_a_jump_on_the_level_is_never_in_the_air():
    assert start(A, BYSTANDER, area(15, 17, "dangerous")).move(jump(25))["a"].health == 5


def test_a_jump_passes_over_an_enemy_far_enough_below():
    game = start(A, fighter("b", 16), pit(13, 19, 3)).move(jump(22), rolls=[(3, 1)])
    assert game.where("a") == near(22)
