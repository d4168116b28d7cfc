from math import hypot
from random import Random

import pytest

from escarmouche_domain.geometry.bodies import overlap
from escarmouche_domain.geometry.pathfinding.routes import Traffic
from escarmouche_domain.geometry.pathfinding.straight import float_toward, nearest_free, walk_away
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.geometry.terrain import Area, Pit, Solid
from tests.support.terrain import GAIT, box, figure, random_figures, random_pieces, table


def flight(*pieces, x=40, blockers=(), others=()):
    return walk_away(table(*pieces), figure(x), figure(10), 20, GAIT, Traffic(blockers, others), 1)


def floated(*pieces, target=60, others=()):
    return float_toward(table(*pieces), figure(10), figure(target), 20, 1, GAIT, others)


@pytest.mark.parametrize(
    ("piece", "x"),
    [
        (box(Solid, 50, 51, height=2), 60),
        (box(Solid, 50, 51, height=3), 48.5),
        (box(Pit, 50, 55, depth=3), 50),
        (box(Area, 50, 55, ground="deadly"), 47.5),
        (box(Area, 50, 55, ground="dangerous"), 60),
        (box(Area, 50, 52, ground="difficult"), 55),
        (box(Area, 50, 70, ground="difficult"), 54.25),
    ],
)
def test_flight_goes_as_far_as_the_terrain_lets_it(piece, x):
    assert flight(piece).end.x == pytest.approx(x, abs=0.01)


def test_flight_suffers_the_dangerous_ground_that_it_crosses():
    assert len(flight(box(Area, 50, 55, ground="dangerous")).hazards) == 1


def test_flight_stops_at_the_edge_short_of_enemies_and_clear_of_friends():
    assert flight(x=80).end.x == 88.5
    assert flight(x=88.5).length == 0
    assert flight(blockers=[figure(55)]).end.x == 51
    assert flight(others=[figure(50)]).end.x == 60
    assert flight(others=[figure(61), figure(57)]).end.x == 54


def test_flight_may_leave_an_enemy_that_is_already_near_but_not_close_on_it():
    assert flight(blockers=[figure(36.5)]).end.x == 60
    assert flight(blockers=[figure(43.5)]).length == 0


def test_a_sentinel_floats_over_terrain_and_stops_short_of_its_target():
    assert floated(box(Solid, 15, 20, height=9)) == Position(30, 45, 0)
    assert floated(box(Solid, 25, 35, height=9)) == Position(30, 45, 9)
    assert floated(target=25) == Position(21, 45, 0)
    assert floated(target=14) is None


def test_a_sentinel_backs_along_its_line_to_a_free_spot():
    assert floated(box(Solid, 31, 35, height=9)) == Position(29.5, 45, 0)
    assert floated(others=[figure(30)]) == Position(27, 45, 0)
    assert floated(target=18, others=[figure(13)]) is None
    on_the_roof = floated(box(Solid, 20, 29, height=9))
    assert (on_the_roof.x, on_the_roof.z) == pytest.approx((29, 9), abs=0.01)


def test_the_nearest_free_spot_is_on_the_same_floor_if_it_can_be():
    pit = table(box(Pit, 14, 20, depth=8))
    assert nearest_free(pit, figure(17, z=-8), GAIT, []) == Position(17, 45, -8)
    assert nearest_free(pit, figure(14.2, z=-8), GAIT, []) == Position(15.5, 45, -8)
    assert nearest_free(table(box(Pit, 14, 16, depth=8)), figure(15, z=-8), GAIT, []).z == 0


def test_a_safe_spot_is_clear_of_hazards():
    lava = table(box(Area, 10, 20, ground="deadly"))
    assert nearest_free(lava, figure(18), GAIT, []).x == 18
    assert nearest_free(lava, figure(18), GAIT, [], safe=True).x == pytest.approx(21.5, abs=0.05)
    assert (
        nearest_free(table(box(Area, 0, 90, 0, 90, ground="deadly")), figure(18), GAIT, [], safe=True) is None
    )


@pytest.mark.parametrize("seed", range(25))
def test_every_forced_move_ends_on_a_free_spot(seed):
    rng = Random(seed)
    relief = table(*random_pieces(rng, 14), size=50)
    body, *figures = random_figures(rng, relief, 13)

    def free(spot):
        return relief.fits(body.at(spot), GAIT) and not any(overlap(body.at(spot), f) for f in figures)

    for other in figures[:4]:
        fled = walk_away(relief, body, other, 20, GAIT, Traffic(figures[:6], figures[6:]), 1)
        assert free(fled.end)
        assert fled.cost <= 20.01
        assert all(hazard.ground != "deadly" for hazard in fled.hazards)
        assert free(float_toward(relief, body, other, 20, 1, GAIT, figures) or body)
        spot = nearest_free(relief, body.at(other), GAIT, figures)
        assert free(spot)
        reach = hypot(spot.x - other.x, spot.y - other.y) - 0.05
        for _ in range(20):
            dx, dy = rng.uniform(-reach, reach), rng.uniform(-reach, reach)
            assert hypot(dx, dy) > reach or not free(Position(other.x + dx, other.y + dy, other.z))
