from math import hypot, pi
from random import Random

import pytest
from shapely import Polygon

from escarmouche_domain.geometry.pathfinding.reach import Reachable
from escarmouche_domain.geometry.pathfinding.routes import Traffic, route_to
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.geometry.terrain import Area, Pit, Solid
from tests.support.terrain import GAIT, box, figure, in_regions, random_figures, random_pieces, table


def reachable(*arguments):
    return Reachable(*arguments).on_foot()


def polygon_of(region):
    return Polygon(
        [(p.x, p.y) for p in region.outline], [[(p.x, p.y) for p in hole] for hole in region.holes]
    )


def test_open_ground_gives_a_disc_just_inside_the_allowance():
    (region,) = reachable(table(), figure(45), 20, GAIT, Traffic())
    assert all(19.8 < hypot(point.x - 45, point.y - 45) < 20 for point in region.outline)
    assert polygon_of(region).area > 0.98 * pi * 20**2


def test_a_tiny_allowance_reaches_something():
    assert in_regions(reachable(table(), figure(45), 1, GAIT, Traffic()), 45.7, 45)


def test_figures_and_pits_are_holes():
    traffic = Traffic([figure(52)], [figure(38)])
    (region,) = reachable(table(box(Pit, 43, 47, 52, 56, depth=5)), figure(45), 20, GAIT, traffic)
    assert len(region.holes) == 3


def test_walls_cast_a_shadow_and_bogs_shorten_the_reach():
    relief = table(box(Solid, 50, 51, 40, 50, height=5), box(Area, 0, 38.5, 0, 90, ground="difficult"))
    regions = reachable(relief, figure(45), 20, GAIT, Traffic())
    assert [in_regions(regions, x, 45) for x in (32, 33.5, 48, 50, 54, 64)] == [
        False,
        True,
        True,
        False,
        True,
        False,
    ]


def test_a_figure_on_a_roof_stays_on_it():
    (region,) = reachable(table(box(Solid, 40, 50, 40, 50, height=5)), figure(45, z=5), 20, GAIT, Traffic())
    assert 70 < polygon_of(region).area < 100


@pytest.mark.parametrize("seed", range(12))
def test_the_regions_agree_with_the_routes(seed):
    rng = Random(seed)
    relief = table(*random_pieces(rng, 10), size=50)
    body, *figures = random_figures(rng, relief, 7)
    traffic = Traffic(figures[:3], figures[3:])
    regions = reachable(relief, body, 20, GAIT, traffic)
    for region in regions:
        assert polygon_of(region).is_valid
        for point in region.outline[::4]:
            assert route_to(relief, body, point, GAIT, traffic, 20) is not None, point
    points = [Point(body.x + rng.uniform(-15, 15), body.y + rng.uniform(-15, 15)) for _ in range(40)]
    routed = {point for point in points if route_to(relief, body, point, GAIT, traffic, 20)}
    drawn = {point for point in points if in_regions(regions, point.x, point.y)}
    assert drawn <= routed
    assert len(drawn) >= 0.7 * len(routed) - 2


def test_the_far_edge_of_a_roof_is_drawn_no_further_than_a_route_gets():
    relief = table(
        box(Solid, 40, 42, 48, 58, height=4),
        box(Solid, 36, 42, 46, 52, height=1),
        box(Solid, 40, 46, 48, 78, height=3),
        box(Area, 30, 40, 50, 80, ground="dangerous"),
    )
    body, allow = figure(34, 49), ("climb", "jump")
    reach = Reachable(relief, body, 20, GAIT, Traffic())
    reach.on_foot()
    regions = reach.with_heights(tested=False)
    drawn = [Point(x / 20, 58.52) for x in range(850, 870) if in_regions(regions, x / 20, 58.52)]
    assert route_to(relief, body, drawn[-1], GAIT, Traffic(), 20, allow)
