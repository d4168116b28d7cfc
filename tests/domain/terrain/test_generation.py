from collections import Counter
from hashlib import sha256
from math import cos, dist, inf, sin, tau

import msgspec
import pytest

from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.geometry.pathfinding.routes import Traffic, route_to
from escarmouche_domain.geometry.relief import relief_of
from escarmouche_domain.geometry.shapes import across, flaw
from escarmouche_domain.geometry.terrain import Area, Battlefield, Pit, Solid, Terrain
from escarmouche_domain.terrain.generation import generate_terrain
from escarmouche_domain.terrain.placement import Room, line_up
from tests.support.oracle import shape_of
from tests.support.terrain import GAIT, corners, figure, rectangle


def turned(points, turns):
    c, s = cos(tau * turns), sin(tau * turns)
    return corners(
        *((0.5 + (p.x - 0.5) * c - (p.y - 0.5) * s, 0.5 + (p.x - 0.5) * s + (p.y - 0.5) * c) for p in points)
    )


LAYOUTS = {
    "banks": [turned(rectangle(0, 1, 0, 0.16), i / 2) for i in range(2)],
    "three": [turned(rectangle(0.38, 0.62, 0.03, 0.25), i / 3) for i in range(3)],
    "fork": [rectangle(0.31, 0.69, 0, 0.15), rectangle(0, 0.24, 0.76, 1), rectangle(0.76, 1, 0.76, 1)],
    "corners": [turned(rectangle(0, 0.24, 0, 0.24), i / 4) for i in range(4)],
}


def generated(seed, layout, width=90, depth=90, large=3, small=5, size=15):
    zones = [corners(*((p.x * width, p.y * depth) for p in zone)) for zone in LAYOUTS[layout]]
    points = corners((width / 2, depth / 2), (width / 2, depth * 0.36))
    pieces = generate_terrain(seed, width, depth, zones, points, large=large, small=small, across=size)
    return pieces, zones, points


def assert_legal(pieces, large=3, small=5, size=15):
    assert msgspec.json.decode(msgspec.json.encode(pieces), type=Terrain) == pieces
    assert not any(flaw(piece) for piece in pieces)
    assert len({piece.id for piece in pieces}) == len(pieces)
    assert sum(across(piece) >= size for piece in pieces) >= large
    assert sum(across(piece) < size for piece in pieces) >= small


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", range(6))
def test_a_table_is_legal_and_can_be_played_on(layout, seed):
    pieces, zones, points = generated(seed, layout)
    assert_legal(pieces)
    assert any(isinstance(p, Solid) and p.climbable and p.height >= 4 and across(p) > 10 for p in pieces)
    relief = relief_of(Battlefield(90, 90, pieces))
    for point in points:
        body = figure(point.x, point.y, relief.floor(point.x, point.y))
        assert relief.fits(body, GAIT)
        assert relief.grounds(body) <= {"difficult"}
    for zone in zones:
        band = line_up(relief, [figure(0)] * 12, GAIT, Room(zone), [], points[0])
        assert route_to(relief, figure(0).at(band[0]), points[0], GAIT, Traffic(), inf) is not None


@pytest.mark.parametrize("layout", ["banks", "three", "corners"])
@pytest.mark.parametrize("seed", range(4))
def test_every_seat_sees_the_same_terrain_on_the_way_in(layout, seed):
    pieces, zones, _ = generated(seed, layout)
    spots = [(piece.id.rsplit("-", 1)[0], shape_of(piece).centroid.coords[0]) for piece in pieces]
    inner = [(noun, spot) for noun, spot in spots if layout != "three" or dist(spot, (45, 45)) < 45]

    def seen_from(zone):
        camp = sum(p.x for p in zone) / 4, sum(p.y for p in zone) / 4
        return [away for _, away in sorted((noun, dist(camp, spot)) for noun, spot in inner)]

    for zone in zones[1:]:
        assert seen_from(zone) == pytest.approx(seen_from(zones[0]), abs=0.05)


@pytest.mark.parametrize(
    ("width", "depth", "large", "small", "size"),
    [
        (30, 30, 3, 5, 15),
        (30, 30, 10, 20, 60),
        (60, 120, 0, 0, 15),
        (90, 90, 10, 20, 5),
        (300, 300, 10, 20, 40),
        (300, 30, 3, 5, 15),
    ],
)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_other_sizes_and_counts_are_legal_too(layout, width, depth, large, small, size):
    assert_legal(generated(1, layout, width, depth, large, small, size)[0], large, small, size)


def test_tables_vary_and_deadly_ground_is_rare():
    tables = [generated(seed, "banks")[0] for seed in range(60)]
    assert len(set(tables)) == 60
    assert {type(piece) for pieces in tables for piece in pieces} == {Solid, Area, Pit}
    grounds = Counter(ground for pieces in tables for ground in {getattr(p, "ground", None) for p in pieces})
    assert 0 < grounds["deadly"] < 15 < min(grounds["difficult"], grounds["dangerous"])


def test_a_seed_gives_the_same_table_everywhere():
    assert sha256(encode_stored(generated(7, "banks")[0])).hexdigest()[:12] == "ff825b3a78d6"
