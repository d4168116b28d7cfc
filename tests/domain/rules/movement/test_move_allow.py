"""With `allow`, the referee finds the way up and down faces and across gaps."""

import pytest

from escarmouche_domain.advice.previews import preview
from escarmouche_domain.commands import Charge, Move
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.views import view
from tests.support.positions import BYSTANDER, PACK, A, area, fighter, near, pit, solid, start, walk

BOTH = ("climb", "jump")


def foreseen(order, *things, language="en"):
    game = start(*things, BYSTANDER)
    return preview(view(game.state, 0), PACK, order, language)


def route(x, y, allow, *things):
    return foreseen(Move(to=Point(x, y), allow=allow), *things).route


def vias(route):
    return {leg.via for leg in route.path} - {"walk"}


def test_a_move_climbs_only_if_it_is_allowed_to():
    game = start(A, BYSTANDER, solid(14, 30, 6))
    assert game.refusal("move", to=walk(18)) == "move.route"
    assert game.refusal("move", to=walk(18), allow=["jump"]) == "move.route"
    assert game.refusal("move", to=walk(18.1), allow=["climb"]) == "move.route"
    assert game.play("move", to=walk(18), allow=["climb"]).where("a") == near(18, z=6)


def test_a_refusal_says_what_was_tried():
    def detail(allow, language="en", **profile):
        order = Move(to=Point(20, 45), allow=allow)
        return foreseen(order, fighter("a", 10, **profile), solid(14, 30, 9), language=language).detail

    assert detail(()) == "No safe route takes A there within 20 cm without a climb or a jump."
    assert detail(BOTH).endswith("by walking, climbing or jumping.")
    assert detail(BOTH, "fr", kind="cavalry").endswith("même en sautant, et l’escalade lui est interdite.")


def test_it_goes_round_a_sheer_face_or_an_enemy_to_where_it_can_climb():
    tower = solid(14, 22, 4, y=(41, 49))
    assert 17 < route(16, 47, BOTH, A, tower, solid(13, 14, 4, y=(41, 49), climbable=False)).cost < 19
    assert route(16, 45, BOTH, fighter("a", 8), tower, fighter("b2", 12.5)).cost < 19


def test_it_climbs_from_a_step_when_the_whole_face_is_too_dear():
    found = route(16, 45, ("climb",), A, solid(14, 30, 8), solid(11, 14, 2.5, y=(47, 51)))
    assert 17 < found.cost < 19


def test_it_climbs_a_wall_or_walks_round_it_whichever_is_cheaper():
    assert route(17, 45, BOTH, A, solid(13, 14, 3, y=(20, 70))).cost == pytest.approx(13, abs=0.05)
    assert route(17, 45, ("climb",), A, solid(13, 14, 3, y=(20, 70))).cost == 19
    assert vias(route(17, 45, BOTH, A, solid(13, 14, 3, y=(44, 46)))) == set()


def test_it_takes_a_test_only_when_there_is_no_other_way_within_its_move():
    roof = solid(2, 13, 12)
    down = route(16, 45, BOTH, fighter("a", 10, move=30), roof)
    assert (vias(down), down.tests, down.cost) == ({"climb"}, (), 30)
    (test,) = route(16, 45, BOTH, A, roof).tests
    assert (test.test, test.succeed, test.fall_dice) == ("drop", 0.875, 10)


def test_two_short_drops_are_preferred_to_one_that_is_tested():
    found = route(16, 45, ("jump",), A, solid(2, 13, 16), solid(13, 18, 8, y=(49, 54)))
    assert (found.tests, found.track[-1].z) == ((), 0)


def test_it_walks_round_a_gap_if_it_can_and_otherwise_jumps_where_the_gap_allows():
    assert route(22, 45, ("jump",), A, pit(14, 18, 9, y=(40, 50))).tests == ()
    assert [test.test for test in route(22, 45, ("jump",), A, pit(14, 18, 9)).tests] == ["gap"]
    wide = pit(12, 23, 9, y=(0, 48)), pit(14, 20, 9, y=(48, 90))
    assert [test.test for test in route(24, 45, ("jump",), A, *wide).tests] == ["gap"]
    assert route(24, 45, ("jump",), A, pit(12, 23, 9)) is None


def test_it_goes_through_a_shallow_ravine_rather_than_risk_the_jump():
    found = route(20, 45, BOTH, A, pit(13, 18, 4))
    assert (vias(found), found.tests, found.cost) == ({"jump", "climb"}, (), pytest.approx(18, abs=0.05))


def test_it_jumps_between_roofs_that_only_face_each_other_at_a_corner():
    found = route(21, 54, BOTH, A, solid(2, 13, 9, y=(35, 46)), solid(18, 30, 9, y=(52, 60)))
    assert len(found.tests) == 1


def test_it_never_lands_in_a_hazard_but_may_jump_over_one():
    found = route(24, 45, BOTH, A, solid(2, 13, 5), area(13, 18, "deadly"))
    assert (vias(found), found.hazards, found.tests) == ({"jump"}, (), ())
    assert route(28, 45, BOTH, A, solid(2, 13, 5), area(13, 24, "deadly")) is None


def test_a_charge_climbs_to_its_target_or_dives_on_it():
    game = start(A, fighter("b", 15), solid(14, 30, 4))
    assert game.refusal("charge", target="b") == "charge.reach"
    assert game.play("charge", target="b", allow=["climb"], rolls=[(7, 1)])["a"].at.z == 4
    dive = foreseen(Charge("b2", allow=BOTH), A, fighter("b2", 25), solid(2, 13, 6))
    assert (dive.odds.dice, dive.route.cost) == (11, 12)


def test_a_charge_that_climbs_may_stop_just_in_contact():
    assert foreseen(Charge("b2", allow=BOTH), A, fighter("b2", 25.05), solid(14, 30, 4)).legal
    assert not foreseen(Charge("b2", allow=BOTH), A, fighter("b2", 25.2), solid(14, 30, 4)).legal
