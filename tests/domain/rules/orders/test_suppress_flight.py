import pytest

from tests.support.positions import (
    BYSTANDER,
    A,
    area,
    fighter,
    guard,
    hostile,
    near,
    pit,
    sentinel,
    solid,
    start,
)

B = fighter("b", 40)
HIDEOUT = solid(30, 31, 3.5), solid(35, 48, 2)
"""The target shows over the wall until it steps off its platform, at x = 48."""


def routed(*things, dice=9):
    return start(*things).play("suppress", target="b", rolls=[(dice, 4), (7, 2)])


@pytest.mark.parametrize(("hits", "nerve", "x"), [(4, 2, 60), (3, 2, 40), (1, 0, 60), (0, 0, 40)])
def test_more_successes_and_at_least_twice_as_many_put_the_target_to_flight(hits, nerve, x):
    assert start(A, B).play("suppress", target="b", rolls=[(9, hits), (7, nerve)]).where("b") == near(x)


def test_it_goes_directly_away_from_the_shooter():
    assert routed(A, fighter("b", 34, 63)).where("b") == near(50, 75)


def test_it_stops_against_the_edge_of_the_table_and_does_not_slide_along_it():
    assert routed(fighter("a", 56.5, 20), fighter("b", 80.5, 38)).where("b") == near(88.5, 44)


@pytest.mark.parametrize(
    ("obstacle", "x"),
    [
        (solid(50, 52, 3), 48.5),
        (solid(50, 52, 2.9), 60),
        (pit(50, 70, 3), 50),
        (fighter("a2", 55), 51),
        (hostile("h", 55), 51),
        (area(50, 52, "deadly"), 47.5),
        (area(45, 47, "difficult"), 55),
        (fighter("b2", 50), 60),
        (fighter("b2", 61), 58),
        (sentinel("s", 59), 56),
    ],
)
def test_it_stops_at_what_it_cannot_walk_short_of_danger_and_backs_to_a_free_spot(obstacle, x):
    assert routed(A, B, obstacle).where("b") == near(x)


def test_it_backs_past_as_many_friends_as_it_must():
    assert routed(A, B, solid(50, 52, 9), fighter("b2", 48), fighter("b3", 44)).where("b") == near(41)


def test_it_keeps_a_centimetre_from_an_enemy_beside_its_line():
    assert routed(A, B, fighter("a2", 55, 48.2)).where("b") == near(52.6)


def test_it_runs_from_a_shooter_that_is_within_a_centimetre():
    assert routed(A, fighter("b", 13.5), dice=11).where("b") == near(33.5)


def test_with_its_back_to_a_wall_it_stays():
    assert routed(A, B, solid(41.5, 45, 9)).where("b") == near(40)


def test_it_runs_through_dangerous_ground_and_may_die_there():
    assert routed(A, B, area(45, 47, "dangerous"))["b"].health == 5
    game = routed(A, fighter("b", 40, health=1), area(45, 47, "dangerous"))
    assert (game.where("b"), game.battle.status) == (near(43.5), "finished")


@pytest.mark.parametrize(("stop", "x"), [("hidden", 48), ("full", 60)])
def test_if_it_leaves_sight_its_owner_chooses_between_that_point_and_the_whole_move(stop, x):
    game = routed(A, B, *HIDEOUT, dice=8)
    assert game.asks == [(1, "flee")]
    assert (game.play("flee", stop=stop).where("b"), game.asks) == (near(x, within=0.1), [(0, "order")])


def test_stopping_once_hidden_spares_it_the_ground_beyond():
    game = routed(A, B, *HIDEOUT, area(55, 57, "dangerous"), dice=8)
    assert game.play("flee", stop="hidden")["b"].health == 6


def test_there_is_no_choice_when_it_is_hidden_only_at_the_very_end():
    game = routed(A, fighter("b", 40, move=8.005), *HIDEOUT, dice=8)
    assert (game.where("b"), game.asks) == (near(48), [(0, "order")])


def test_an_engaged_target_loses_its_marker_but_stays_put():
    game = routed(A, guard("b", 40), fighter("a2", 40, 48))
    assert (game.where("b"), game["b"].reaction) == (near(40), False)


def test_flight_sets_off_no_reaction_and_uses_up_no_activation():
    game = routed(A, B, fighter("a2", 55, 55, reaction=True))
    assert (game.asks, game["b"].activated) == ([(0, "order")], False)


def test_hostiles_cannot_be_suppressed():
    assert start(A, BYSTANDER, hostile("h", 40)).refusal("suppress", target="h") == "suppress.flight.hostile"
