import pytest

from tests.support.positions import A, area, fighter, hostile, pit, solid, start


def covers(*things):
    game = start(A, fighter("b", 40), *things)
    game.do(0, "fire", target="b")
    return -game.terms.get("cover", 0)


def test_each_piece_that_hides_part_of_the_target_takes_one_die():
    assert covers(solid(36, 37, 1)) == 1
    assert covers(solid(36, 37, 1), area(20, 25, height=6), solid(30, 31, 9, y=(45.5, 60))) == 3


def test_a_piece_that_the_shooter_looks_over_is_no_cover():
    assert covers(solid(20, 21, 2)) == 0


@pytest.mark.parametrize(("height", "count"), [(0.45, 0), (0.7, 1)])
def test_the_outline_starts_half_a_centimetre_above_the_feet(height, count):
    assert covers(solid(38.5, 39, height)) == count


def test_a_piece_beside_or_behind_the_target_is_no_cover():
    assert covers(solid(30, 40, 9, y=(46.6, 60)), solid(42, 44, 9)) == 0


def test_ground_with_no_height_is_no_cover():
    assert covers(area(20, 50, "difficult")) == 0


def test_a_wood_covers_a_target_that_stands_in_it():
    assert covers(area(35, 45, height=6)) == 1


def test_a_wood_covers_only_up_to_its_height():
    assert covers(solid(0, 11, 12), area(15, 25, height=5)) == 0


def test_a_wood_that_the_shooter_stands_in_is_ignored():
    assert covers(area(5, 45, height=6)) == 0


def test_a_roof_that_the_shooter_stands_on_is_ignored():
    assert covers(solid(0, 24, 4)) == 0


@pytest.mark.parametrize(("gap", "count"), [(1, 0), (1.05, 1)])
def test_a_piece_within_one_centimetre_of_the_shooter_is_ignored(gap, count):
    assert covers(solid(11.5 + gap, 14, 2.9)) == count


def test_the_roof_under_a_target_covers_it_from_below():
    assert covers(solid(34, 50, 6)) == 1


def test_a_trench_covers_those_in_it():
    assert covers(pit(37, 43, 2)) == 1


def test_figures_are_no_cover():
    assert covers(fighter("a2", 20), fighter("b2", 30), hostile("h", 35)) == 0
