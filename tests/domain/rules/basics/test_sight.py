import pytest

from tests.support.positions import area, fighter, lay_out, pit, sentinel, solid, start


def see_each_other(*things, a=10, b=40):
    both = fighter("a", a), fighter("b", b), *things
    there = start(*both).preview(0, "fire", target="b")
    back = lay_out(*both, cards=[1]).activate("b").preview(1, "fire", target="a")
    assert there.rule == back.rule
    assert there.legal or there.rule == "fire.allowed.sight"
    return there.legal


@pytest.mark.parametrize(("height", "seen"), [(2.95, True), (3, False)])
def test_a_wall_as_tall_as_the_figures_hides_them_since_grazing_counts(height, seen):
    assert see_each_other(solid(24, 26, height)) == seen


@pytest.mark.parametrize(("end", "seen"), [(46.45, True), (46.5, False)])
def test_the_edge_of_a_base_is_enough_to_be_seen(end, seen):
    assert see_each_other(solid(24, 26, 9, y=(0, end))) == seen


@pytest.mark.parametrize(("slit", "seen"), [(0, False), (0.1, True)])
def test_nothing_is_seen_through_the_joint_of_two_walls(slit, seen):
    assert see_each_other(solid(24, 26, 9, y=(0, 45 - slit)), solid(24, 26, 9, y=(45 + slit, 90))) == seen


def test_only_the_six_points_count():
    assert not see_each_other(solid(10.5 + 3, 36, 9, y=(0, 45.6)), solid(13.5, 36, 9, y=(45.9, 90)))


def test_a_roof_sees_over_a_wall():
    assert see_each_other(solid(0, 12, 8), solid(24, 26, 5))


@pytest.mark.parametrize(("a", "seen"), [(10, False), (19, True)])
def test_a_roof_hides_the_street_from_those_who_stand_back(a, seen):
    assert see_each_other(solid(0, 20, 10), a=a, b=25) == seen


@pytest.mark.parametrize(("a", "seen"), [(10, False), (32, True)])
def test_the_sides_of_a_pit_block(a, seen):
    assert see_each_other(pit(34, 46, 6), a=a) == seen


def test_woods_and_figures_never_block():
    assert see_each_other(area(15, 35, height=30), fighter("b2", 20, base=9, height=9), sentinel("s", 30))
