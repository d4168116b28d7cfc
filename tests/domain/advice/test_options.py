import pytest

from escarmouche_domain.advice.candidates import other_floors
from escarmouche_domain.advice.options import options
from escarmouche_domain.advice.timeline import timeline
from escarmouche_domain.engine.table import Table
from escarmouche_domain.geometry.shapes import contains
from escarmouche_domain.refusals import Conflict
from tests.support.duels import duel, step
from tests.support.games import Game
from tests.support.positions import BYSTANDER, A, fighter, pit, solid, start
from tests.support.recorded import branch, stages, whole_game


def inside(regions, x, y):
    return any(contains(r.outline, x, y) and not any(contains(h, x, y) for h in r.holes) for r in regions)


def test_no_option_is_ever_refused():
    offered = set()
    for stage in stages(whole_game(0)):
        for seat, _ in stage.asks[:1]:
            for option in stage.options(seat).options:
                branch(stage).do(seat, option.command)
                offered.add(option.command.type)
    assert offered >= {"choose_briefing", "deploy", "move", "charge", "fire", "cast", "hold", "react", "vote"}


def test_one_with_nothing_to_decide_has_no_options():
    game = duel()
    assert game.options(1).decision is game.options(None).decision is None
    with pytest.raises(Conflict, match="stale_decision"):
        options(game.view(1), game.pack, decision=game.state.pending[0].id)


def test_the_reachable_area_is_given_while_a_move_is_left():
    game = duel()
    reach = game.options(0, areas=True).reach
    assert reach.allowance == 20
    assert inside(reach.area, 10, 29)
    assert not inside(reach.area, 10, 31)
    step(game)
    assert game.options(0, areas=True).reach is None


def test_roofs_and_far_banks_are_drawn_apart_from_where_a_walk_can_end():
    reach = (
        start(A, BYSTANDER, solid(13, 30, 4, y=(40, 50)), pit(0, 12, 30, y=(49, 54)))
        .options(0, areas=True)
        .reach
    )
    spots = {"ground": (10, 35), "roof": (17, 45), "far roof": (25, 45), "far bank": (3, 62)}
    layers = {"area": reach.area, "further": reach.further, "risky": reach.risky}
    drawn = {spot: [name for name, area in layers.items() if inside(area, *at)] for spot, at in spots.items()}
    assert drawn == {"ground": ["area"], "roof": ["further"], "far roof": [], "far bank": ["risky"]}
    assert reach.allow == ("climb", "jump")


def test_options_include_other_floors_and_the_charges_that_need_a_climb():
    game = start(A, fighter("b", 16, 48), solid(13, 30, 4, y=(40, 50)), pit(4, 12, 5, y=(30, 38)))
    allowing = [option.command for option in game.options(0).options if getattr(option.command, "allow", ())]
    assert [order.target for order in allowing if order.type == "charge"] == ["b"]
    assert {game.preview(0, order).route.track[-1].z for order in allowing if order.type == "move"} == {4, -5}


def test_one_that_cannot_climb_is_shown_no_roof():
    options = start(fighter("a", 10, kind="cavalry"), BYSTANDER, solid(13, 30, 4)).options(0, areas=True)
    assert (options.reach.allow, options.reach.further) == (("jump",), ())
    assert not any(getattr(option.command, "allow", ()) for option in options.options)


@pytest.mark.parametrize(
    ("kind", "piece", "tried"),
    [
        ("infantry", solid(13, 30, 4), True),
        ("infantry", pit(13, 30, 5), True),
        ("cavalry", solid(13, 30, 4), False),
        ("infantry", solid(13, 30, 4, climbable=False), False),
        ("infantry", solid(13, 30, 9), False),
    ],
)
def test_no_route_is_searched_for_to_a_floor_that_is_plainly_out_of_reach(kind, piece, tried):
    game = start(fighter("a", 10, kind=kind), BYSTANDER, piece)
    view = game.view(0)
    assert bool(other_floors(Table(game.pack, view), view.fighters["a"])) == tried


def test_a_placement_comes_with_a_region_in_which_it_is_legal():
    game = Game.seated().play_defaults(until=lambda game: game.asks[0][1] == "sentinel")
    seat = game.asks[0][0]
    region = game.options(seat, areas=True).region
    points = [(x, y) for x in range(2, 90, 6) for y in range(2, 90, 6) if inside(region, x, y)]
    assert len(points) > 50
    assert all(game.preview(seat, "place_sentinel", at={"x": x, "y": y}).legal for x, y in points)


def test_the_timeline_lists_rounds_activations_and_every_command():
    game = whole_game(0)
    line = timeline(game.state)
    assert [chapter.round for chapter in line.rounds] == [1, 2, 3, 4, 5]
    assert [c.fighter for c in line.activations] == [
        e.fighter for e in game.events if e.type == "fighter_activated"
    ]
    assert [point.seq for point in line.points] == [commit.seq for commit in game.commits]


def test_the_timeline_marks_what_was_undone_and_what_can_be_returned_to():
    game = duel()
    step(game)
    game.do(0, "undo")
    points = [(point.kind, point.undone, point.returnable) for point in timeline(game.state).points]
    assert points == [
        ("play", False, True),
        ("play", False, False),
        ("play", True, True),
        ("undo", False, False),
    ]
