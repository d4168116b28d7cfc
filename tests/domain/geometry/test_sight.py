from random import Random

import pytest
from msgspec.structs import replace

from escarmouche_domain.geometry.points import Point
from escarmouche_domain.geometry.sight import covers, sees
from escarmouche_domain.geometry.terrain import Area, Pit, Solid
from tests.support.oracle import Oracle
from tests.support.terrain import box, disc, figure, random_figures, random_pieces, table

A, B = figure(10), figure(40)


def seen(*pieces, a=A, b=B):
    return sees(table(*pieces), a, b, 0.5)


def cover(*pieces, a=A, b=B):
    return covers(table(*pieces), a, b, 0.5, 1)


def test_a_wall_as_tall_as_the_figures_hides_them():
    assert not seen(box(Solid, 24, 26, height=3))
    assert seen(box(Solid, 24, 26, height=2.98))


def test_the_edge_of_a_base_shows_past_a_corner_unless_it_grazes():
    assert seen(box(Solid, 24, 26, 30, 46.48, height=8))
    assert not seen(box(Solid, 24, 26, 30, 46.5, height=8))


def test_nothing_is_seen_through_the_joint_of_two_walls():
    assert not seen(box(Solid, 24, 26, 30, 45, height=8), box(Solid, 24, 27, 45, 60, height=8))
    assert seen(box(Solid, 24, 26, 30, 44.9, height=8), box(Solid, 24, 27, 45.1, 60, height=8))


def test_a_round_pillar_hides_only_if_it_is_as_wide_as_the_bases():
    assert not seen(disc(Solid, 25, 45, 1.5, height=8))
    assert seen(disc(Solid, 25, 45, 1.45, height=8))


def test_a_roof_hides_what_stands_at_its_foot_from_those_far_from_its_edge():
    house = box(Solid, 2, 30, height=10)
    assert not seen(house, a=figure(10, z=10), b=figure(32))
    assert seen(house, a=figure(29.5, z=10), b=figure(32))


def test_a_pit_hides_a_figure_from_all_but_its_rim():
    for pit in (box(Pit, 35, 45, depth=6), disc(Pit, 40, 45, 5, depth=6)):
        assert not seen(pit, b=figure(40, z=-6))
        assert seen(pit, a=figure(34), b=figure(40, z=-6))


def test_figures_see_each_other_along_adjoining_pits_but_not_through_earth():
    a, b = figure(10, z=-6), figure(40, z=-6)
    assert seen(box(Pit, 5, 25, depth=6), box(Pit, 25, 45, depth=6), a=a, b=b)
    assert seen(disc(Pit, 15, 45, 12, depth=6), disc(Pit, 35, 45, 12, depth=6), a=a, b=b)
    assert not seen(box(Pit, 5, 25, depth=6), box(Pit, 25.5, 45, depth=6), a=a, b=b)


def test_a_wood_covers_but_never_hides():
    assert seen(box(Area, 20, 30, height=10))
    assert cover(box(Area, 20, 30, height=10)) == ("area-20",)
    assert cover(box(Area, 20, 30, ground="difficult")) == ()


def test_each_piece_covers_once_in_the_order_of_the_table():
    assert cover(box(Area, 30, 45, height=5), box(Solid, 25, 26, height=2)) == ("area-30", "solid-25")


def test_a_low_wall_far_from_the_target_is_shot_over():
    assert cover(box(Solid, 15, 16, height=2)) == ()


@pytest.mark.parametrize(("x", "count"), [(5, 0), (12.5, 0), (12.52, 1)])
def test_what_the_shooter_stands_in_or_within_a_centimetre_of_is_no_cover(x, count):
    assert len(cover(box(Area, x, 30, height=5))) == count


def test_the_edge_of_a_roof_or_of_a_trench_covers_the_figure_behind_it():
    assert cover(box(Solid, 35, 45, height=5), b=figure(42, z=5)) == ("solid-35",)
    assert cover(box(Pit, 37, 43, depth=2), b=figure(40, z=-2)) == ("pit-37",)
    assert cover(box(Pit, 20, 30, depth=8)) == ()


def mirrored(piece):
    if piece.circle:
        return replace(piece, circle=replace(piece.circle, x=50 - piece.circle.x))
    return replace(piece, polygon=tuple(Point(50 - point.x, point.y) for point in piece.polygon))


@pytest.mark.parametrize("seed", range(12))
def test_sight_is_symmetric_and_unchanged_by_mirroring(seed):
    rng = Random(seed)
    pieces = random_pieces(rng, 16)
    relief, mirror = table(*pieces, size=50), table(*map(mirrored, pieces), size=50)
    for _ in range(60):
        a, b = random_figures(rng, relief, 2)
        images = [figure(50 - body.x, body.y, body.z, body.radius, body.height) for body in (a, b)]
        assert sees(relief, a, b, 0.5) == sees(relief, b, a, 0.5) == sees(mirror, *images, 0.5)
        assert covers(relief, a, b, 0.5, 1) == covers(mirror, *images, 0.5, 1)


@pytest.mark.parametrize("seed", range(8))
def test_sight_agrees_with_shapely_on_all_36_segments(seed):
    rng = Random(seed)
    pieces = random_pieces(rng, 16)
    relief, oracle = table(*pieces, size=50), Oracle(pieces)
    for _ in range(20):
        a, b = random_figures(rng, relief, 2)
        if sees(relief, a, b, 0.5):
            assert oracle.sees(a, b, slack=0.005)
        else:
            assert not oracle.sees(a, b, slack=0.015)
