from itertools import combinations
from random import Random

import pytest

from escarmouche_domain.geometry.bodies import gap
from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.geometry.terrain import Area, Solid
from escarmouche_domain.terrain.placement import Room, line_up, objection, region, suggest
from tests.support.terrain import (
    GAIT,
    box,
    corners,
    figure,
    in_regions,
    random_figures,
    random_pieces,
    rectangle,
    table,
)

BANK = Room(rectangle(0, 90, 0, 15))
CENTRE = Point(45, 45)


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        (1, 45, "edge"),
        (79, 45, "zone"),
        (78.5, 45, None),
        (9, 45, "wall"),
        (21.5, 45, "ground"),
        (40, 45, "figure"),
        (40, 68, "near"),
        (40, 68.02, None),
        (70, 16.48, "forbidden"),
        (70, 16.5, None),
    ],
)
def test_each_objection_has_its_name(x, y, expected):
    relief = table(box(Solid, 10, 12, height=4), box(Area, 18, 20, ground="deadly"))
    room = Room(rectangle(0, 80, 0, 90), ((figure(40), 20),), (rectangle(0, 90, 0, 10),), 5)
    assert objection(relief, figure(x, y), GAIT, room, [figure(40)]) == expected


def test_a_suggestion_is_the_nearest_legal_spot():
    assert suggest(table(), figure(0), GAIT, Room(), [], CENTRE) == Position(45, 45, 0)
    assert suggest(table(), figure(0), GAIT, BANK, [], CENTRE) == Position(45, 13.5, 0)


def test_a_suggestion_prefers_safe_level_ground_but_takes_what_there_is():
    assert suggest(table(box(Solid, 40, 48, height=5)), figure(0), GAIT, Room(), [], CENTRE) == Position(
        49.5, 45, 0
    )
    assert suggest(table(box(Solid, 0, 90, 0, 20, height=5)), figure(0), GAIT, BANK, [], CENTRE).z == 5


def test_the_last_sliver_of_room_is_found_and_then_there_is_none():
    def spot(least):
        return suggest(table(), figure(0), GAIT, Room(apart=((figure(45), least),)), [], CENTRE)

    assert spot(58.4) is not None
    assert spot(58.6) is None


def lined_up(relief, bodies, room):
    placed = [
        body.at(spot)
        for body, spot in zip(bodies, line_up(relief, bodies, GAIT, room, [], CENTRE), strict=True)
    ]
    for index, body in enumerate(placed):
        assert objection(relief, body, GAIT, room, placed[:index]) is None
    return placed


def test_a_band_lines_up_spaced_out_at_the_front_and_off_hazards():
    relief = table(box(Area, 40, 50, 5, 15, ground="dangerous"))
    placed = lined_up(relief, [figure(0)] * 10, BANK)
    assert min(gap(a, b) for a, b in combinations(placed, 2)) > 2
    assert sum(body.y > 12 for body in placed) >= 6
    assert not any(relief.grounds(body) for body in placed)


def test_a_band_packs_tighter_when_it_must_and_is_refused_when_it_cannot():
    assert len(lined_up(table(), [figure(0)] * 40, Room(rectangle(0, 21.6, 0, 21.6)))) == 40
    assert len(lined_up(table(), [figure(0)] * 4, Room(rectangle(0, 6, 0, 6)))) == 4
    assert len(lined_up(table(), [figure(0)] * 6 + [figure(0, radius=4)], Room(rectangle(0, 18, 0, 8)))) == 7
    assert line_up(table(), [figure(0)] * 5, GAIT, Room(rectangle(0, 6, 0, 6)), [], CENTRE) is None


@pytest.mark.parametrize("seed", range(10))
def test_regions_and_suggestions_meet_no_objection(seed):
    rng = Random(seed)
    relief = table(*random_pieces(rng, 10), size=50)
    body, *others = random_figures(rng, relief, 6)
    zone = rng.choice((None, corners((0, 0), (50, 0), (50, 20), (20, 20), (10, 50), (0, 50))))
    room = Room(zone, ((others[0], 8),), (rectangle(40, 50, 0, 10),), 2)

    def legal(x, y):
        return objection(relief, body.at(Position(x, y, relief.floor(x, y))), GAIT, room, others) is None

    regions = region(relief, body, GAIT, room, others)
    assert all(legal(point.x, point.y) for one in regions for point in one.outline)
    points = [(rng.uniform(0, 50), rng.uniform(0, 50)) for _ in range(100)]
    drawn, allowed = {p for p in points if in_regions(regions, *p)}, {p for p in points if legal(*p)}
    assert drawn <= allowed
    assert len(drawn) >= 0.7 * len(allowed)
    spot = suggest(relief, body, GAIT, room, others, Point(*points[0]))
    assert legal(spot.x, spot.y)
