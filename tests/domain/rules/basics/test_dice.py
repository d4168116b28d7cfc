import pytest

from tests.support.positions import A, fighter, pack_with, start


def test_a_die_succeeds_on_four_or_more():
    game = start(A, fighter("b", 40)).play("fire", target="b", rolls=[[1, 2, 3, 4, 5, 6]])
    assert game.told("dice_rolled")[0].successes == 3


@pytest.mark.parametrize("endurance", [9, 12])
def test_a_pool_of_zero_or_less_rolls_nothing_and_scores_nothing(endurance):
    game = start(A, fighter("b", 40, endurance=endurance)).play("fire", target="b", rolls=[(0, 0)])
    assert game["b"].health == 6


def test_the_pack_sets_the_face_that_succeeds():
    game = start(A, fighter("b", 40), pack=pack_with({"success": 6}))
    assert game.play("fire", target="b", rolls=[[1, 2, 3, 4, 5, 6]])["b"].health == 5
