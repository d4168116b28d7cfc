from math import cos, sin, tau
from random import Random

import pytest
from msgspec.structs import replace

from escarmouche_domain.geometry.compounds import Compound
from escarmouche_domain.geometry.footprints import Disc, Outline
from escarmouche_domain.geometry.pathfinding.routes import Traffic
from escarmouche_domain.geometry.pathfinding.straight import walk_away
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.geometry.shapes import polygon_flaw
from escarmouche_domain.geometry.sight import covers
from escarmouche_domain.geometry.terrain import Area, Pit, Solid
from escarmouche_domain.geometry.tracing.tracer import Obstructed, trace
from tests.support.crowded import SIZE, crowded_pieces, redrawn, seeds
from tests.support.oracle import Oracle
from tests.support.terrain import GAIT, box, climb, corners, disc, figure, table, walk


def course(pieces, *path):
    return trace(table(*pieces), figure(24), path, GAIT, ())


def cover(*pieces):
    return covers(table(*pieces), figure(10), figure(40), 0.5, 1)


def flight(*pieces, x=45):
    relief = table(*pieces)
    return walk_away(relief, figure(x, z=relief.floor(x, 45)), figure(25), 20, GAIT, Traffic(), 1).end.x


def test_ground_under_a_solid_cannot_be_touched():
    lava = box(Area, 30, 36, 0, 90, ground="deadly")
    assert course([lava, box(Solid, 29, 37, 40, 50, height=1)], walk(42)).hazards == ()
    assert course([lava, box(Solid, 30, 36, 43.4, 46.6, height=1)], walk(42)).hazards == ()
    assert course([lava, box(Solid, 30, 36, 44, 46, height=1)], walk(42)).hazards
    assert (
        course([box(Area, 31, 39, ground="dangerous"), box(Solid, 30, 40, height=5)], climb(33)).hazards == ()
    )
    assert course([box(Area, 30, 40, ground="difficult"), box(Solid, 30, 40, height=2)], walk(35)).cost == 11
    assert (
        course([disc(Area, 35, 45, 5, ground="deadly"), disc(Solid, 35, 45, 5, height=1)], walk(35)).cost
        == 11
    )


def test_a_pit_digs_away_the_ground_above_it():
    assert course([box(Area, 30, 36, ground="deadly"), box(Pit, 30, 36, depth=1)], walk(42)).hazards == ()


def test_a_sliver_within_the_tolerance_is_not_exposed():
    bog = box(Area, 30, 40, ground="difficult")
    assert course([bog, box(Solid, 30.008, 40, height=2)], walk(35)).cost == 11
    assert course([bog, box(Solid, 30.02, 40, height=2)], walk(35)).cost > 12


def test_a_hidden_sheer_solid_does_not_spoil_a_face():
    house, sheer = box(Solid, 30, 40, height=5), box(Solid, 30, 35, height=4, climbable=False)
    assert course([house, replace(sheer, id="sheer")], climb(33)).cost == 19
    with pytest.raises(Obstructed):
        course([house, replace(sheer, id="sheer", height=5)], climb(33))


def test_hazards_and_refusals_name_the_piece_that_was_met():
    def halves(kind, **more):
        return [box(kind, 30, 35, 0, 40, **more), box(kind, 31, 35, 40, 90, **more)]

    assert course(halves(Area, ground="dangerous"), walk(40)).hazards[0].piece == "area-31"
    with pytest.raises(Obstructed) as caught:
        course(halves(Solid, height=5), walk(40))
    assert caught.value.piece == "solid-31"


def test_alike_pieces_that_touch_are_one_cover():
    assert cover(box(Area, 30, 31, height=4), box(Area, 31, 32, height=4)) == ("area-30",)
    assert len(cover(box(Area, 30, 31, height=4), box(Area, 31, 32, height=5))) == 2
    assert len(cover(box(Area, 30, 31, height=4), box(Area, 31.1, 32, height=4))) == 2
    assert len(cover(box(Solid, 36, 37, 35, 45, height=2), box(Solid, 36.1, 37, 45, 55, height=2))) == 1


def test_a_wall_through_a_wood_does_not_make_it_two_covers():
    assert cover(box(Area, 25, 38, height=6), box(Solid, 33, 34, 0, 90, height=2)) == ("area-25", "solid-33")


def test_a_piece_under_a_solid_is_no_cover():
    assert cover(
        box(Solid, 34, 38, height=2), box(Solid, 35, 37, height=1.5), box(Area, 36, 37, height=9)
    ) == ("solid-34",)


@pytest.mark.parametrize("depth", [1, 2, 8])
def test_flight_pulls_up_before_a_deadly_pit_as_before_flat_lava(depth):
    assert flight(box(Pit, 55, 60, depth=depth, ground="deadly")) == 52.5
    assert flight(box(Area, 55, 60, ground="deadly")) == 52.5


def test_flight_pulls_up_before_lava_that_is_a_step_up_or_down():
    lava = box(Area, 55, 60, ground="deadly")
    assert flight(lava, box(Solid, 40, 55, height=2)) == flight(lava, box(Pit, 40, 55, depth=2)) == 52.5
    assert flight(lava, box(Solid, 40, 70, height=1)) == 65


def test_a_line_along_the_rim_of_a_pit_and_on_into_it_changes_floor():
    relief = table(box(Pit, 30, 35, 35, 45, depth=2), box(Pit, 35, 50, 35, 55, depth=2))
    assert [(round(start), floor) for start, _, floor in relief.profile(20, 45, 1, 0, 20)] == [
        (0, 0),
        (15, -2),
    ]


def test_shapes_stay_plain_wherever_they_can():
    hill = table(box(Solid, 10, 20, height=2), box(Solid, 20, 30, height=2), disc(Solid, 20, 45, 3, height=4))
    assert [(type(solid.shape), solid.shape.size) for solid in hill.solids] == [(Disc, 1), (Outline, 4)]
    (moat,) = table(disc(Pit, 20, 45, 9, depth=2), disc(Solid, 20, 45, 3, height=4)).pits
    assert isinstance(moat.shape, Compound)
    assert moat.shape.spans(0, 45, 1, 0, 1) == [(10, 18), (22, 30)]


def test_a_table_too_tangled_to_merge_keeps_every_piece():
    def star(n):
        rays = [(tau * i / 32 + n, reach) for i, reach in enumerate((40, 3) * 16)]
        return corners(*((30 + n + r * cos(angle), 45 + r * sin(angle)) for angle, r in rays))

    pieces = [Solid(id=f"s{n}", height=5, polygon=star(n)) for n in range(24)]
    relief = table(*pieces)
    assert sum(len(solid.pieces) == 1 for solid in relief.solids) > 10
    assert {relief.floor(30 + n, 45) for n in range(24)} == {5}


def jittered(rng, piece):
    """Drawn by a hand that misses by about the tolerance, which is the hardest case for welding."""
    if piece.circle:
        return replace(piece, circle=replace(piece.circle, x=piece.circle.x + rng.uniform(-0.015, 0.015)))
    polygon = [
        Point(p.x + rng.uniform(-0.015, 0.015), p.y + rng.uniform(-0.015, 0.015)) for p in piece.polygon
    ]
    return piece if polygon_flaw(polygon) else replace(piece, polygon=tuple(polygon))


@pytest.mark.parametrize("seed", seeds(20))
def test_edges_that_nearly_coincide_leave_every_floor_in_place(seed):
    rng = Random(seed)
    pieces = [jittered(rng, piece) for piece in redrawn(rng, crowded_pieces(rng))]
    relief, oracle = table(*pieces, size=SIZE), Oracle(pieces)
    for _ in range(60):
        x, y = rng.uniform(0, SIZE), rng.uniform(0, SIZE)
        z = relief.floor(x, y)
        assert any(z == oracle.floor(x + dx, y + dy) for dx in (0, 0.05, -0.05) for dy in (0, 0.05, -0.05))
