import pytest

from tests.support.positions import BYSTANDER, A, fighter, hostile, near, sentinel, solid, start, walk


def test_a_figure_is_three_centimetres_across_and_tall_by_default():
    game = start(A, BYSTANDER, hostile("h", 50), sentinel("s", 70))
    assert {(game[id].base, game[id].height) for id in "ahs"} == {(3, 3)}


def test_distance_is_from_edge_to_edge_whatever_the_bases():
    game = start(A, fighter("b", 56.5, base=10))
    assert game.play("fire", target="b", rolls=[(6, 1)])["b"].health == 5


@pytest.mark.parametrize(("gap", "dice"), [(16, 7), (15.9, 9)])
def test_distance_is_the_hypotenuse_of_the_gap_and_the_difference_in_height(gap, dice):
    game = start(A, fighter("b", 13 + gap), solid(0, 10.5, 12))
    assert game.play("fire", target="b", rolls=[(dice, 1)])["b"].health == 5


def test_lengths_within_a_hundredth_of_a_centimetre_are_equal():
    assert start(A, BYSTANDER).move(walk(30.009)).where("a") == near(30.009)
    assert start(A, BYSTANDER).refusal("move", path=[walk(30.02)]) == "move.allowance"


def test_a_figure_sees_all_round():
    game = start(fighter("a", 45), fighter("b", 15)).move(walk(50))
    assert game.play("fire", target="b", rolls=[(6, 1)])["b"].health == 5


def test_figures_overlap_only_if_their_cylinders_do():
    game = start(A, fighter("a2", 20.2), BYSTANDER, solid(20, 30, 3))
    assert game.move(walk(18.5)).where("a") == near(18.5)


def test_a_taller_figure_overlaps_one_that_overhangs_it():
    game = start(fighter("a", 10, height=4), fighter("a2", 20.2), BYSTANDER, solid(20, 30, 3))
    assert game.refusal("move", path=[walk(18.5)]) == "move.overlap"


def test_a_base_may_overhang_the_edge_of_a_roof():
    assert start(A, BYSTANDER, solid(0, 20, 8)).move(walk(19.9)).where("a") == near(19.9, z=8)
