from random import Random

import pytest
import shapely

from escarmouche_domain.geometry.bodies import distance, gap, in_contact, overlap
from escarmouche_domain.geometry.shapes import (
    across,
    contains,
    distance_to,
    flaw,
    footprint_of,
    holds,
    polygon_flaw,
)
from escarmouche_domain.geometry.terrain import Circle, Solid
from tests.support.oracle import shape_of
from tests.support.terrain import GAIT, box, corners, disc, figure, random_footprint, rectangle


def test_distance_is_the_hypotenuse_of_the_gap_and_the_height():
    assert gap(figure(10), figure(17, z=3)) == 4
    assert distance(figure(10), figure(17, z=3)) == 5
    assert distance(figure(10), figure(11, z=6)) == 6


@pytest.mark.parametrize(
    ("x", "z", "expected"),
    [(13, 0, False), (12.99, 0, False), (12.98, 0, True), (10, 3, False), (10, 2.9, True)],
)
def test_figures_overlap_only_if_their_cylinders_do(x, z, expected):
    assert overlap(figure(10), figure(x, z=z)) is expected


@pytest.mark.parametrize(
    ("x", "z", "expected"), [(13.11, 0, True), (13.12, 0, False), (13, 2.98, True), (13, 2.99, False)]
)
def test_contact_needs_close_bases_and_level_feet(x, z, expected):
    assert in_contact(figure(10), figure(x, z=z), GAIT) is expected


def test_a_piece_has_exactly_one_footprint():
    assert flaw(Solid(id="none", height=1)) == "footprint"
    assert flaw(Solid(id="both", height=1, polygon=rectangle(0, 1), circle=Circle(0, 0, 1))) == "footprint"
    assert flaw(disc(Solid, 0, 0, 1, height=1)) is None


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        ([(0, 0), (4, 4), (4, 0), (0, 4)], "crossing"),
        ([(0, 0), (4, 0), (4, 4), (2, 0), (0, 4)], "crossing"),
        ([(0, 0), (6, 0), (4, 0), (4, 4)], "crossing"),
        ([(0, 0), (2, 2), (5, 5)], "flat"),
        ([(1, 1), (1, 1), (1, 1)], "flat"),
        ([(0, 0), (4, 0), (4, 4), (0, 0)], None),
        ([(0, 0), (2, 0), (4, 0), (4, 4), (2, 1), (0, 4)], None),
    ],
)
def test_a_polygon_must_be_simple(points, expected):
    assert polygon_flaw(corners(*points)) == polygon_flaw(corners(*points[::-1])) == expected


def test_across_is_the_greatest_width():
    assert across(box(Solid, 0, 9, 0, 12, height=1)) == across(disc(Solid, 0, 0, 7.5, height=1)) == 15


def test_a_zone_includes_its_edge():
    zone = rectangle(0, 10)
    assert contains(zone, 10, 55)
    assert not contains(zone, 10.001, 45)
    assert holds(zone, figure(8.5))
    assert not holds(zone, figure(8.52))
    assert (distance_to(zone, 5, 45), distance_to(zone, 13, 59)) == (0, 5)


def test_simple_polygons_are_those_that_shapely_calls_valid():
    rng = Random(1)
    for _ in range(400):
        points = rng.sample([(x, y) for x in range(5) for y in range(5)], rng.randint(3, 6))
        assert (polygon_flaw(corners(*points)) is None) == shapely.Polygon(points).is_valid, points


def test_distances_and_spans_agree_with_shapely():
    rng = Random(2)
    for _ in range(200):
        piece = Solid(id="p", height=1, **random_footprint(rng, 10))
        ours, theirs = footprint_of(piece), shape_of(piece)
        x, y, margin = rng.randint(-5, 15), rng.randint(-5, 15), rng.choice((0.01, 1.5, 4))
        ux, uy = rng.choice(((1, 0), (0, -1), (0.6, 0.8), (-0.28, 0.96)))
        spans = ours.spans(x, y, ux, uy, margin)
        for along in (rng.uniform(-20, 20) for _ in range(10)):
            px, py = x + ux * along, y + uy * along
            away = theirs.distance(shapely.Point(px, py))
            assert ours.distance(px, py) == pytest.approx(away, abs=0.001)
            if abs(away - margin) > 0.001:
                assert any(low <= along <= high for low, high in spans) == (away < margin)
