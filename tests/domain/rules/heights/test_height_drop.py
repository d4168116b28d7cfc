import pytest

from tests.support.positions import BYSTANDER, A, jump, near, solid, start, walk


@pytest.mark.parametrize(("height", "tests"), [(10, 0), (10.1, 1), (19.9, 1), (20, 2), (30, 3)])
def test_a_drop_of_more_than_ten_centimetres_takes_a_test_per_full_ten(height, tests):
    game = start(A, BYSTANDER, solid(0, 12, height)).move(jump(16), rolls=[(3, 1)] * tests)
    assert (game.where("a"), game["a"].health) == (near(16), 6)


@pytest.mark.parametrize("passed", [0, 1, 2])
def test_the_first_failure_is_a_fall_of_the_whole_height_onto_the_landing_point(passed):
    game = start(A, BYSTANDER, solid(0, 12, 30))
    game.move(jump(16), walk(25), rolls=[*[(3, 1)] * passed, (3, 0), (28, 2)])
    assert (game.where("a"), game["a"].health) == (near(16), 4)


def test_a_drop_is_measured_to_the_floor_landed_on():
    game = start(A, BYSTANDER, solid(0, 12, 14), solid(12, 30, 4))
    assert game.move(jump(16)).where("a") == near(16, z=4)
