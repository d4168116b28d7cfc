import pytest

from tests.support.positions import BYSTANDER, A, fighter, jump, near, pit, solid, start


@pytest.mark.parametrize("rank", [1, 2, 3])
def test_the_test_is_three_dice_with_successes_at_least_the_rank(rank):
    things = fighter("a", 10, rank=rank), BYSTANDER, pit(14, 22, 5)
    assert start(*things).move(jump(25), rolls=[(3, rank)]).where("a") == near(25)
    assert start(*things).move(jump(25), rolls=[(3, rank - 1), (3, 0)]).where("a") == near(18, z=-5)


def test_a_gap_must_be_under_ten_centimetres():
    assert start(A, BYSTANDER, pit(14, 24, 5)).refusal("move", path=[jump(27)]) == "height.gap"
    assert start(A, BYSTANDER, pit(14, 23.9, 5)).move(jump(27), rolls=[(3, 1)]).where("a") == near(27)


def test_the_limit_holds_for_a_jump_down_as_well():
    game = start(A, BYSTANDER, solid(0, 12, 5))
    assert game.refusal("move", path=[jump(22)]) == "height.gap"
    assert game.move(jump(21.9)).where("a") == near(21.9)


@pytest.mark.parametrize(("depth", "rolls"), [(2.9, []), (3, [(3, 1)])])
def test_a_gap_is_three_centimetres_deep_or_more(depth, rolls):
    assert start(A, BYSTANDER, pit(14, 22, depth)).move(jump(25), rolls=rolls).where("a") == near(25)


@pytest.mark.parametrize(("height", "rolls"), [(2.9, []), (3, [(3, 1)])])
def test_a_gap_lies_below_both_ends(height, rolls):
    game = start(A, BYSTANDER, solid(0, 12, 8), solid(16, 30, height))
    assert game.move(jump(19), rolls=rolls).where("a") == near(19, z=height)


def test_the_gap_is_tested_before_the_drop():
    things = A, BYSTANDER, solid(0, 12, 15), solid(18, 30, 4)
    game = start(*things).move(jump(20), rolls=[(3, 1), (3, 1)])
    assert [roll.rule for roll in game.told("dice_rolled")] == ["height.gap", "height.drop"]
    assert start(*things).move(jump(20), rolls=[(3, 0), (13, 0)]).where("a") == near(15)


def test_each_jump_of_a_path_has_its_own_test():
    game = start(A, BYSTANDER, pit(12, 16, 5), pit(21, 27, 5))
    assert game.move(jump(18), jump(29), rolls=[(3, 1), (3, 0), (3, 0)]).where("a") == near(24, z=-5)


def test_a_faller_lands_on_the_nearest_free_spot_if_the_middle_is_taken():
    game = start(A, fighter("a2", 18.5), BYSTANDER, pit(13, 22, 5)).move(jump(25), rolls=[(3, 0), (3, 0)])
    assert game.where("a") == near(15.5, z=-5)


def test_a_fall_into_a_crack_too_narrow_for_the_base_hurts_as_much_and_ends_at_its_lip():
    game = start(A, BYSTANDER, pit(15, 17, 8)).move(jump(25), rolls=[(3, 0), (6, 1)])
    assert (game["a"].health, game.where("a")) == (5, near(16, within=1.1))
