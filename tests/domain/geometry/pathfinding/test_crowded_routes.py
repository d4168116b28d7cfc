"""Routes where floors, walls and slow ground meet. Each is held against a walk that a player could draw."""

from math import hypot

import pytest

from escarmouche_domain.geometry.pathfinding.routes import Traffic, route_to, route_to_contact
from escarmouche_domain.geometry.terrain import Area, Pit, Solid
from tests.support.terrain import GAIT, box, disc, figure, safe_cost, table, walk

DAIS, DITCH = box(Solid, 40, 50, 40, 50, height=2), box(Pit, 30, 40, 40, 50, depth=1)


def cost(pieces, start, end, blockers=()):
    relief = table(*pieces)
    body = figure(*start, relief.floor(*start))
    route = route_to(relief, body, walk(*end), GAIT, Traffic(blockers), 40)
    return route and safe_cost(relief, body, route, blockers)


def test_a_dais_is_reached_from_the_ditch_beside_it_by_way_of_the_corner():
    best = hypot(2.5, 2) + 1.5 + hypot(3, 2)
    assert cost([DAIS, DITCH], (36, 48), (43, 48)) == pytest.approx(best, abs=0.02)
    assert cost([DAIS, DITCH], (43, 48), (36, 48)) == pytest.approx(best, abs=0.02)
    target = figure(45, 45, 2)
    assert route_to_contact(table(DAIS, DITCH), figure(36, 45, -1), target, GAIT, Traffic([target]), 12)


def test_a_low_wall_is_a_dry_way_across_a_bog():
    pieces = [box(Area, 15, 35, 0, 90, ground="difficult"), box(Solid, 13, 37, 47, 48, height=1)]
    assert cost(pieces, (10, 45), (40, 45)) == pytest.approx(23 + 2 * hypot(3.5, 2), abs=0.05)


def test_a_bridge_no_longer_than_the_lava_is_wide_is_crossed():
    pieces = [box(Area, 30, 36, 0, 90, ground="deadly"), box(Solid, 30, 36, 48, 52, height=1)]
    assert cost(pieces, (24, 45), (42, 45)) == pytest.approx(21.18, abs=0.08)


def test_a_way_between_an_enemy_and_a_pit_keeps_to_the_rim():
    assert cost([box(Pit, 12, 22, 30, 44, depth=4)], (20, 54), (22, 20), [figure(19, 46)]) < 35


def test_a_route_stays_in_the_thorns_that_it_starts_in_rather_than_enter_them_again():
    ell = [box(Area, 5, 25, 43, 47, ground="dangerous"), box(Area, 21, 25, 43, 70, ground="dangerous")]
    assert cost(ell, (10, 45), (23, 65)) == pytest.approx(hypot(9.5, 3.5) + hypot(3.5, 16.5), abs=0.05)


def test_a_charge_may_end_in_contact_across_a_paling():
    paling = [box(Solid, 28.48, 28.52, 0, 50, height=9), box(Solid, 28.48, 28.52, 52, 90, height=9)]
    target = figure(30.02)
    assert route_to_contact(table(*paling), figure(26.96, 62), target, GAIT, Traffic([target]), 20)


@pytest.mark.parametrize("start", [(56, 36.7), (56.1, 36.7)])
def test_a_base_that_is_just_in_the_corner_of_a_bog_steps_straight_out_of_it(start):
    bog, end = [box(Area, 54, 56, 38, 42, ground="difficult")], (37.5, 32)
    best = safe_cost(table(*bog), figure(*start), [walk(start[0], 36.5), walk(*end)])
    assert max(cost(bog, start, end), cost(bog, end, start)) < best + 0.05


def test_a_route_from_thorns_does_not_count_on_leaving_them_for_a_step_and_coming_back():
    pieces = [
        box(Solid, 48, 54, 32, 40, height=1),
        disc(Area, 44, 36, 11, ground="dangerous"),
        box(Area, 44, 64, 34, 40, ground="difficult"),
    ]
    best = safe_cost(table(*pieces), figure(56, 38), [walk(54.01, 31.99), walk(49, 26)])
    assert cost(pieces, (56, 38), (49, 26)) < best + 0.3
