"""Routes and areas on random tables of touching pieces, against a slow search that is judged by `trace`."""

from random import Random

import numpy
import pytest

from escarmouche_domain.geometry.bodies import Body, in_contact, overlap
from escarmouche_domain.geometry.pathfinding.reach import Reachable
from escarmouche_domain.geometry.pathfinding.routes import Traffic, route_to, route_to_contact
from escarmouche_domain.geometry.tracing.tracer import trace
from tests.support.crowded import SIZE, crowded_pieces, seeds
from tests.support.grid_walks import GridWalks
from tests.support.terrain import GAIT, in_regions, random_figures, safe_cost, table, walk

DEARER = 0.3


def scene(seed):
    rng = Random(seed)
    pieces = crowded_pieces(rng)
    relief = table(*pieces, size=SIZE)
    return rng, pieces, relief, random_figures(rng, relief, 3)


def compare_routes(seed):
    """Gives how much dearer than the grid's walk each route was."""
    rng, pieces, relief, (mover, *blockers) = scene(seed)
    grid, traffic = GridWalks(pieces, SIZE, mover.radius, mover.height, blockers), Traffic(blockers)

    def standing(x, y):
        return Body(x, y, relief.floor(x, y), mover.radius, mover.height)

    free, excesses = numpy.flatnonzero(grid.rate < numpy.inf), []
    if not len(free):
        return excesses
    start = standing(*grid.place(rng.choice(free)))
    grid.spread(start.x, start.y)
    reached = free[grid.costs[free] < 40]
    on_floors = reached[grid.z.flat[reached] != 0]
    for node in (rng.choice(reached), rng.choice(on_floors if len(on_floors) else reached)):
        spot = grid.place(node)
        points = grid.walk_to(relief, start, *spot) or []
        for way in (points, points[::-1]) if len(points) > 1 else ():
            body, path = standing(*way[0]), [walk(*point) for point in way[1:]]
            best = safe_cost(relief, body, path, blockers)
            route = route_to(relief, body, path[-1], GAIT, traffic, best + rng.choice((DEARER, 5)))
            assert route is not None, (way, best)
            excesses.append(safe_cost(relief, body, route, blockers) - best)
            assert excesses[-1] <= DEARER, (way, best, route)
    target = blockers[0]
    xs, ys = grid.axis[reached // len(grid.axis)], grid.axis[reached % len(grid.axis)]
    gaps = numpy.hypot(xs - target.x, ys - target.y) - mover.radius - target.radius
    beside = reached[(gaps <= GAIT.contact) & (abs(grid.z.flat[reached] - target.z) < GAIT.contact_height)]
    spots = [grid.place(node) for node in sorted(beside, key=grid.costs.__getitem__)]
    for spot in [spot for spot in spots if not any(overlap(standing(*spot), other) for other in blockers)][
        :1
    ]:
        if points := grid.walk_to(relief, start, *spot):
            best = safe_cost(relief, start, [walk(*point) for point in points[1:]], blockers)
            route = route_to_contact(relief, start, target, GAIT, traffic, best + DEARER)
            assert route is not None, (points, best, target)
            excesses.append(safe_cost(relief, start, route, blockers) - best)
    return excesses


@pytest.mark.parametrize("seed", seeds(12))
def test_whenever_a_safe_walk_exists_the_route_is_found_both_ways_and_is_hardly_dearer(seed):
    compare_routes(seed)


def check_areas(seed):
    """Gives which area each point was taken from. Most are on an outline, where an error would be."""
    rng, _, relief, (body, enemy, friend) = scene(seed)
    traffic, allowance, checked = Traffic([enemy], [friend]), rng.choice((10, 15, 20)), []
    reach = Reachable(relief, body, allowance, GAIT, traffic)
    areas = reach.on_foot(), reach.with_heights(tested=False), reach.with_heights(tested=True)
    for name, regions in zip(("on foot", "heights", "tested"), areas, strict=True):
        outlines = [point for region in regions for loop in (region.outline, *region.holes) for point in loop]
        anywhere = [walk(rng.uniform(0, SIZE), rng.uniform(0, SIZE)) for _ in range(30)]
        inside = [point for point in anywhere if in_regions(regions, point.x, point.y)]
        for point in rng.sample(outlines, min(len(outlines), 2)) + inside[: name == "on foot"]:
            allow = () if name == "on foot" else ("climb", "jump")
            route = route_to(relief, body, point, GAIT, traffic, allowance, allow)
            assert route is not None, (name, point)
            course = trace(relief, body, route, GAIT, [enemy])
            assert course.cost <= allowance + 0.0101
            assert not any(hazard.along for hazard in course.hazards)
            assert not in_contact(body.at(course.end), enemy, GAIT)
            assert all(leap.airborne < GAIT.gap for leap in course.leaps)
            tests = [leap for leap in course.leaps if leap.gap or GAIT.drop_tests(leap.drop)]
            assert name == "tested" or not tests, (name, point)
            checked.append(name)
    return checked


@pytest.mark.parametrize("seed", seeds(8))
def test_what_reach_draws_a_route_gets_to(seed):
    check_areas(seed)


HARD_TO_DRAW = {
    "a step against a wall": 375,
    "a low wall in the starting hazard": 386,
    "a walk just over the limit, and a jump within it": 836,
    "a jump that looks like a test, and is none": 904,
    "a round roof that touches a square one": 1162,
}


@pytest.mark.parametrize("table", HARD_TO_DRAW)
def test_the_areas_of_tables_that_are_hard_to_draw(table):
    check_areas(HARD_TO_DRAW[table])


def test_a_route_keeps_to_the_dry_rim_of_a_boggy_pit():
    compare_routes(925)


def test_a_route_keeps_out_of_a_round_pit_where_a_hazard_is_within_reach():
    compare_routes(1979)
