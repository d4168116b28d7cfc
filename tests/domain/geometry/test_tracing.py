from random import Random

import pytest

from escarmouche_domain.geometry.points import Position
from escarmouche_domain.geometry.terrain import Area, Pit, Solid
from escarmouche_domain.geometry.tracing.courses import Hazard, Leap
from escarmouche_domain.geometry.tracing.tracer import Obstructed, between, cut, position_at, trace
from tests.support.oracle import Oracle
from tests.support.terrain import (
    GAIT,
    box,
    climb,
    disc,
    figure,
    jump,
    random_figures,
    random_pieces,
    table,
    walk,
)


def course(pieces, *path, blockers=()):
    relief = table(*pieces)
    return trace(relief, figure(10, z=relief.floor(10, 45)), path, GAIT, blockers)


def refusal(pieces, *path, blockers=()):
    with pytest.raises(Obstructed) as caught:
        course(pieces, *path, blockers=blockers)
    return caught.value.reason, caught.value.piece


def test_an_empty_path_stays_put():
    for still in (course([]), course([], walk(10))):
        assert (len(still.stations), still.length, still.cost, still.end) == (1, 0, 0, Position(10, 45, 0))


def test_a_base_stays_on_the_table():
    assert course([], walk(1.5)).cost == 8.5
    assert refusal([], walk(1.4), walk(5)) == ("edge", None)


def test_a_step_under_three_centimetres_is_free_and_a_taller_one_is_a_wall():
    assert course([box(Solid, 19, 20, height=2.9)], walk(30)).cost == 20
    assert refusal([box(Solid, 19, 20, height=3)], walk(30)) == ("wall", "solid-19")
    assert course([box(Solid, 19, 20, height=3)], walk(17.5)).cost == 7.5


def test_stairs_are_walked_if_each_tread_is_deep_enough():
    assert course([box(Solid, 14, 30, height=2), box(Solid, 15.5, 30, height=4)], walk(20)).end.z == 4
    assert refusal([box(Solid, 14, 30, height=2), box(Solid, 15, 30, height=4)], walk(20))[0] == "wall"


def test_nobody_walks_off_a_ledge_or_out_of_a_pit():
    assert course([box(Solid, 2, 13, height=3)], walk(13)).end.z == 3
    assert refusal([box(Solid, 2, 13, height=3)], walk(20)) == ("ledge", "solid-2")
    assert refusal([box(Pit, 14, 20, depth=3)], walk(30)) == ("ledge", "pit-14")
    assert refusal([disc(Pit, 10, 45, 5, depth=3)], walk(13.6)) == ("wall", "pit-10")


def test_adjoining_roofs_are_one_floor():
    assert course([box(Solid, 2, 13, height=6), box(Solid, 13.005, 30, height=6)], walk(20)).end.z == 6


def test_difficult_ground_costs_double_once_however_many_pieces_overlap():
    bogs = [box(Area, 15, 17, ground="difficult"), box(Area, 16, 18, ground="difficult")]
    assert course(bogs, walk(25)).cost == 21
    assert course([box(Area, 15, 30, 46.5, 60, ground="difficult")], walk(25)).cost == 15


def test_dangerous_ground_counts_once_per_entry():
    thorns = [box(Area, 15, 20, ground="dangerous")]
    assert course(thorns, walk(17), walk(28)).hazards == (Hazard(3.5, "dangerous", "area-15"),)
    assert [hazard.along for hazard in course(thorns, walk(25), walk(10)).hazards] == [3.5, 18.5]
    assert course(thorns, walk(13.5)).hazards == ()
    assert [hazard.along for hazard in course([box(Area, 5, 12, ground="dangerous")], walk(20)).hazards] == [
        0
    ]


def test_one_patch_drawn_in_two_pieces_is_entered_once():
    halves = [box(Area, 15, 20, ground="dangerous"), box(Area, 20, 25, ground="dangerous")]
    assert len(course(halves, walk(30)).hazards) == 1


def test_deadly_ground_needs_only_a_touch():
    lava = [box(Area, 15, 20, ground="deadly")]
    assert (
        course(lava, walk(30)).hazards
        == course(lava, walk(13.5)).hazards
        == (Hazard(3.5, "deadly", "area-15"),)
    )
    assert course(lava, walk(13.48)).hazards == ()
    (graze,) = course([box(Area, 15, 40, 46.5, 60, ground="deadly")], walk(30)).hazards
    assert graze.along == pytest.approx(5, abs=0.25)


def test_ground_under_a_roof_or_a_jump_is_not_felt():
    assert course([box(Area, 2, 30, ground="deadly"), box(Solid, 2, 30, height=4)], walk(20)).hazards == ()
    assert course([box(Pit, 14, 20, depth=8, ground="deadly")], jump(24)).hazards == ()


def test_a_jump_over_level_ground_never_leaves_it():
    hop = course([box(Area, 15, 17, ground="difficult"), box(Area, 20, 21, ground="dangerous")], jump(25))
    assert (hop.cost, len(hop.hazards), hop.leaps) == (20, 1, ())


def test_a_climb_pays_for_every_face_up_and_down():
    assert course([box(Solid, 14, 30, height=6)], climb(18)).cost == 20
    assert course([box(Solid, 14, 15, height=4)], climb(18)).cost == 24
    assert course([box(Pit, 14, 30, depth=5)], climb(18)).end == Position(18, 45, -5)
    assert course([box(Solid, 14, 15, height=2)], climb(18)).cost == 8


def test_a_smooth_face_is_not_climbed_either_way():
    assert refusal([box(Solid, 14, 30, height=6, climbable=False)], climb(18)) == ("unclimbable", "solid-14")
    assert refusal([box(Solid, 2, 13, height=6, climbable=False)], climb(18)) == ("unclimbable", "solid-2")


def test_a_climber_may_overlap_only_the_face_that_it_climbs():
    house = box(Solid, 14, 30, 35, 45.5, height=6)
    assert course([house, box(Solid, 14, 31, 45.5, 55, height=6)], climb(18)).end.z == 6
    assert refusal([house, box(Solid, 11.9, 12, 46, 55, height=6)], climb(18)) == ("wall", "solid-11.9")


def test_a_move_cannot_end_inside_the_wall_that_it_left():
    roof = [box(Solid, 2, 13, height=6)]
    assert refusal(roof, jump(14)) == refusal(roof, climb(14)) == ("no_room", "solid-2")
    assert refusal(roof, jump(14), walk(20)) == ("wall", "solid-2")
    assert course(roof, jump(14.5)).end == Position(14.5, 45, 0)


def test_a_gap_is_a_floor_well_below_both_ends():
    assert course([box(Pit, 14, 20, depth=8)], jump(24)).leaps == (Leap(4, 10, 6, 0, Position(17, 45, -8)),)
    assert course([box(Solid, 2, 13, height=12)], jump(18)).leaps == (Leap(3, 8, 5, 12, None),)
    assert course([box(Pit, 14, 20, depth=2)], jump(24)).leaps == ()


def test_a_jump_to_a_lower_roof_is_airborne_until_it_ends():
    roofs = [box(Solid, 2, 13, height=10), box(Solid, 17, 30, height=5)]
    assert course(roofs, jump(20)).leaps == (Leap(3, 10, 7, 5, Position(15, 45, 0)),)


def test_a_jump_cannot_gain_three_centimetres():
    roof = box(Solid, 2, 13, height=5)
    assert course([roof, box(Solid, 17, 30, height=7.9)], jump(20)).end.z == 7.9
    assert refusal([roof, box(Solid, 17, 30, height=8)], jump(20)) == ("too_high", "solid-17")
    assert refusal([box(Solid, 14, 15, height=3)], jump(20)) == ("too_high", "solid-14")


def test_an_enemy_may_be_brushed_or_jumped_over_but_not_crossed():
    assert course([], walk(30), blockers=[figure(20, 48)]).cost == 20
    assert refusal([], walk(30), blockers=[figure(20, 47.9)]) == ("enemy", None)
    assert course([box(Pit, 14, 20, depth=3)], jump(24), blockers=[figure(17, z=-3)]).cost == 14
    assert refusal([box(Solid, 2, 13, height=6)], jump(18), blockers=[figure(19)])[0] == "enemy"


def test_a_course_is_read_at_any_point_and_in_parts():
    over = course([box(Solid, 14, 16, height=4), box(Area, 20, 22, ground="dangerous")], climb(18), walk(28))
    assert [position_at(over, along).z for along in (0, 3, 4, 5, 7, 99)] == [0, 0, 4, 4, 0, 0]
    assert between(over, 0, 5) + between(over, 5, 18) == (
        *over.stations[1:3],
        cut(over, 5).stations[-1],
        *over.stations[3:],
    )
    assert (cut(over, 8).end, cut(over, 8).hazards) == (Position(18, 45, 0), ())
    assert cut(over, 8.5).hazards == over.hazards
    assert cut(over, 0).stations == over.stations[:1]


@pytest.mark.parametrize("seed", range(10))
def test_a_walk_that_is_accepted_keeps_to_the_floor_and_out_of_walls(seed):
    rng = Random(seed)
    pieces = random_pieces(rng, 14)
    relief, oracle = table(*pieces, size=50), Oracle(pieces)
    accepted = 0
    while accepted < 8:
        (body,) = random_figures(rng, relief, 1)
        try:
            walked = trace(
                relief, body, [walk(body.x + rng.uniform(-15, 15), body.y + rng.uniform(-15, 15))], GAIT, []
            )
        except Obstructed:
            continue
        accepted += 1
        for at in (position_at(walked, walked.length * i / 10) for i in range(11)):
            assert at.z == oracle.floor(at.x, at.y)
            assert oracle.room(at.x, at.y, at.z) >= body.radius - 0.02


@pytest.mark.parametrize("seed", range(10))
def test_any_accepted_path_ends_where_the_figure_fits(seed):
    rng = Random(seed)
    relief = table(*random_pieces(rng, 14), size=50)
    for body in (random_figures(rng, relief, 1)[0] for _ in range(80)):
        path = [
            rng.choice((walk, climb, jump))(
                round(body.x) + rng.randint(-8, 8), round(body.y) + rng.randint(-8, 8)
            )
            for _ in range(2)
        ]
        try:
            taken = trace(relief, body, path, GAIT, [])
        except Obstructed:
            continue
        assert relief.fits(body.at(taken.end), GAIT)
        assert taken.cost >= taken.length - 0.001
