from math import acos, hypot, inf, pi, sqrt
from random import Random

import pytest

from escarmouche_domain.geometry.bodies import gap, in_contact, overlap
from escarmouche_domain.geometry.pathfinding.routes import Traffic, approach, route_to, route_to_contact
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.geometry.terrain import Area, Pit, Solid
from escarmouche_domain.geometry.tracing.tracer import trace
from escarmouche_domain.values import MAX_WAYPOINTS
from tests.support.oracle import shape_of, shortest_walk
from tests.support.terrain import (
    GAIT,
    box,
    disc,
    figure,
    random_figures,
    random_footprint,
    random_pieces,
    safe_cost,
    table,
    walk,
)

A = figure(10)


def cost_to(pieces, x, y=45, *, limit=inf, blockers=(), others=()):
    relief = table(*pieces)
    body = figure(10, z=relief.floor(10, 45))
    route = route_to(relief, body, Point(x, y), GAIT, Traffic(blockers, others), limit)
    if route is None:
        return None
    assert route[-1] == walk(x, y)
    cost = safe_cost(relief, body, route, blockers)
    assert cost is not None
    return cost


def charge(pieces, target, *, limit=20, blockers=(), others=()):
    return route_to_contact(table(*pieces), A, target, GAIT, Traffic([target, *blockers], others), limit)


def prowl(pieces, target, *, others=()):
    return approach(table(*pieces), A, target, GAIT, Traffic([target], others), 20)


def test_an_open_line_is_one_leg_within_the_limit():
    assert route_to(table(), A, Point(30.01, 45), GAIT, Traffic(), 20) == (walk(30.01),)
    assert cost_to([], 30.02, limit=20) is None


def test_a_route_passes_through_friends_but_does_not_end_on_one():
    assert cost_to([], 30, others=[figure(20)]) == 20
    assert cost_to([], 21, others=[figure(20)]) is None


def test_a_route_hugs_a_base_as_closely_as_its_limit_demands():
    best = 2 * sqrt(10**2 - 3**2) + 3 * (pi - 2 * acos(0.3))
    assert cost_to([], 30, blockers=[figure(20)]) == pytest.approx(best, abs=0.1)
    assert cost_to([], 30, blockers=[figure(20)], limit=best) == pytest.approx(best, abs=0.01)
    assert cost_to([], 30, blockers=[figure(20)], limit=best - 0.05) is None


def test_a_route_finds_a_gap_exactly_as_wide_as_the_base():
    south = box(Solid, 20, 21, 0, 50, height=5)
    assert cost_to([south, box(Solid, 20, 22, 53, 90, height=5)], 30) < 26
    assert cost_to([south, box(Solid, 20, 22, 52.9, 90, height=5)], 30) is None
    walls = [box(Solid, 20, 21, 0, 46, height=5), box(Solid, 20, 22, 56, 90, height=5)]
    assert cost_to(walls, 30, blockers=[figure(20.5, 48), figure(20.5, 54)]) < 26


def test_a_route_goes_round_a_small_bog_and_across_a_long_one():
    assert cost_to([disc(Area, 20, 45, 2, ground="difficult")], 30) < 21.5
    assert cost_to([box(Area, 19, 21, 0, 90, ground="difficult")], 30) == 25


def test_a_route_crosses_difficult_ground_more_squarely_than_a_straight_line():
    bog = [box(Area, 15, 22, 0, 90, ground="difficult")]
    best = min(2 * hypot(10, rise / 100) + hypot(20, 30 - rise / 100) for rise in range(1500))
    assert cost_to(bog, 40, 75) == pytest.approx(best, abs=0.3)
    assert cost_to(bog, 40, 75, limit=best + 0.02) is not None


def test_a_route_takes_the_short_way_out_of_the_bog_that_it_starts_in():
    assert cost_to([box(Area, 0, 60, 20, 44.5, ground="difficult")], 40, 46) < 32


@pytest.mark.parametrize("ground", ["dangerous", "deadly"])
def test_a_route_never_enters_a_hazard(ground):
    assert 20 < cost_to([box(Area, 19, 21, 40, 50, ground=ground)], 30) < 26
    assert cost_to([box(Area, 19, 21, 0, 90, ground=ground)], 30) is None
    assert cost_to([box(Area, 19, 21, ground=ground)], 20) is None


def test_a_route_may_leave_the_hazard_that_it_starts_in():
    assert cost_to([box(Area, 5, 15, ground="dangerous")], 30) == 20


def test_a_route_finds_stairs_and_bridges():
    house = box(Solid, 20, 40, height=4)
    assert cost_to([house], 30) is None
    assert cost_to([house, box(Solid, 24, 30, 55, 60, height=2)], 30) < 32.5
    bridge = box(Solid, 17, 26, 52, 56, height=0.5)
    assert cost_to([box(Pit, 19, 24, 0, 90, depth=9), bridge], 33) < 28
    assert cost_to([box(Area, 19, 24, 0, 90, ground="deadly"), bridge], 33) < 29


def test_a_route_follows_a_roof_or_a_trench_round_its_corner():
    for kind, size in ((Solid, {"height": 6}), (Pit, {"depth": 6})):
        ell = [box(kind, 5, 25, 42, 48, **size), box(kind, 19, 25, 42, 70, **size)]
        assert hypot(12, 20) < cost_to(ell, 22, 65) < 30


def test_a_charge_goes_straight_at_its_target():
    assert charge([], figure(30)) == (walk(27),)
    assert charge([], figure(13.05)) == ()


def test_a_charge_that_cannot_quite_touch_stops_in_contact():
    assert charge([], figure(33.1)) == (walk(30),)
    assert charge([], figure(33.15)) is None


def test_a_charge_takes_the_nearest_free_side():
    (end,) = charge([], figure(28), others=[figure(25)])
    assert (end.x, abs(end.y - 45)) == pytest.approx((26.5, sqrt(3) * 1.5), abs=0.01)


def test_a_surrounded_or_raised_target_cannot_be_charged():
    ring = [figure(25 + dx, 45 + dy) for dx, dy in ((3, 0), (-3, 0), (0, 3), (0, -3))]
    assert charge([], figure(25), others=ring, limit=inf) is None
    assert charge([box(Solid, 20, 30, height=3)], figure(20.5, z=3)) is None
    assert charge([box(Solid, 20, 30, height=2)], figure(20.5, z=2)) == (walk(17.5),)


def test_an_approach_goes_as_far_as_it_can_and_backs_to_a_free_spot():
    assert prowl([], figure(60)) == (walk(30),)
    assert prowl([], figure(60), others=[figure(31)]) == (walk(28),)
    assert prowl([], figure(13)) == ()


def test_an_approach_follows_the_way_round():
    wall = [box(Solid, 15, 16, 20, 55, height=2.5), box(Area, 20, 25, 20, 55, ground="dangerous")]
    route = prowl(wall, figure(60))
    assert route[-1].y > 56
    assert safe_cost(table(*wall), A, route) == pytest.approx(20, abs=0.01)


def test_an_approach_to_what_cannot_be_reached_stops_as_near_as_is_safe():
    assert prowl([box(Solid, 20, 30, height=6)], figure(22, z=6)) == (walk(18.5),)
    end = prowl([box(Area, 20, 25, 0, 90, ground="deadly")], figure(40, 55))[-1]
    assert (end.x, end.y) == pytest.approx((18.5, 55), abs=0.05)
    assert prowl([box(Solid, 11.5, 30, height=6)], figure(14, z=6)) == ()


def scene(seed):
    rng = Random(seed)
    relief = table(*random_pieces(rng, 12), size=50)
    body, *figures = random_figures(rng, relief, 9)
    return rng, relief, body, Traffic(figures[:4], figures[4:])


def checked_end(relief, body, route, traffic, limit):
    assert len(route) <= MAX_WAYPOINTS
    assert safe_cost(relief, body, route, traffic.blockers) <= limit + 0.0101
    end = body.at(trace(relief, body, route, GAIT, traffic.blockers).end)
    assert relief.fits(end, GAIT)
    assert not any(overlap(end, other) for other in (*traffic.blockers, *traffic.others))
    return end


@pytest.mark.parametrize("seed", range(30))
def test_every_route_is_a_safe_walk_to_a_free_spot(seed):
    rng, relief, body, traffic = scene(seed)
    for target in traffic.blockers[:3]:
        limit, point = rng.choice((15, 25, 40)), Point(rng.randint(2, 48), rng.randint(2, 48))
        if (route := route_to(relief, body, point, GAIT, traffic, limit)) is not None:
            end = checked_end(relief, body, route, traffic, limit)
            assert (end.x, end.y) == (point.x, point.y)
        if (route := route_to_contact(relief, body, target, GAIT, traffic, limit)) is not None:
            assert in_contact(checked_end(relief, body, route, traffic, limit), target, GAIT)
        end = checked_end(relief, body, approach(relief, body, target, GAIT, traffic, limit), traffic, limit)
        assert route is None or gap(end, target) <= 0.11


@pytest.mark.parametrize("seed", range(20))
def test_no_random_walk_is_much_cheaper_than_the_route(seed):
    rng, relief, body, traffic = scene(seed)
    traffic = Traffic(traffic.blockers)
    for _ in range(4):
        goal = walk(body.x + rng.randint(-16, 16), body.y + rng.randint(-16, 16))
        bends = [walk(body.x + rng.uniform(-16, 16), body.y + rng.uniform(-16, 16)) for _ in range(30)]
        costs = [safe_cost(relief, body, [bend, goal], traffic.blockers) for bend in bends]
        best = min((cost for cost in costs if cost is not None), default=None)
        if best is not None and "dangerous" not in relief.grounds(body):
            assert route_to(relief, body, goal, GAIT, traffic, best + 0.25) is not None


@pytest.mark.parametrize("seed", range(8))
def test_a_route_among_walls_is_as_short_as_an_exhaustive_search_finds(seed):
    rng = Random(seed)
    footprints = [random_footprint(rng, 35) for _ in range(7)]
    walls = [Solid(id=f"w{i}", height=5, **shape) for i, shape in enumerate(footprints) if "polygon" in shape]
    relief = table(*walls, size=35)
    spots = [
        f for f in (figure(rng.uniform(2, 33), rng.uniform(2, 33)) for _ in range(40)) if relief.fits(f, GAIT)
    ]
    body, goal = min(spots, key=lambda f: f.x + f.y), max(spots, key=lambda f: f.x + f.y)
    best = shortest_walk([shape_of(wall) for wall in walls], 1.5, 35, (body.x, body.y), (goal.x, goal.y))
    route = route_to(relief, body, Point(goal.x, goal.y), GAIT, Traffic(), inf)
    assert (inf if route is None else safe_cost(relief, body, route)) == pytest.approx(best, rel=0.01)
