import pytest

from tests.support.positions import A, archer, area, fighter, guard, near, pit, solid, start, walk


def test_the_move_pauses_at_the_first_point_that_the_reactor_can_reach():
    game = start(A, guard("b", 45)).move(walk(30))
    assert (game.where("a"), game.offers) == (near(21.9), [("b", "intercept")])


def test_the_reactor_charges_and_the_mover_is_engaged_there_with_its_other_order_left():
    game = start(A, guard("b", 45)).move(walk(30)).react("b", "intercept", [(7, 2)])
    assert (game.where("a"), game.where("b"), game["a"].health) == (near(21.9), near(25), 4)
    assert (game["b"].reaction, game["b"].activated) == (False, False)
    assert game.refusal("move", path=[walk(10)]) == "activation.forward"
    assert game.play("strike", target="b", rolls=[(7, 1)])["b"].health == 5


def test_the_start_of_the_path_counts():
    game = start(A, guard("b", 33)).move(walk(2)).react("b", "intercept", [(7, 0)])
    assert (game.where("a"), game.where("b")) == (near(10), near(13))


def test_a_mover_that_stays_out_of_reach_is_left_alone():
    assert start(A, guard("b", 53.2)).move(walk(30)).asks == [(0, "order")]


def test_a_moment_within_reach_round_a_corner_is_enough():
    """The walk round the wall's end to a touch of the mover's line, x = 10, is 15.31 cm at its shortest."""
    table = fighter("a", 10, 40.3), solid(19, 20, 9, y=(0, 50))
    game = start(*table, guard("b", 25, move=15.35)).move(walk(10, 60))
    assert (game.where("a"), game.offers) == (near(10, 51.5, within=0.7), [("b", "intercept")])
    assert start(*table, guard("b", 25, move=15.25)).move(walk(10, 60)).asks == [(0, "order")]


def test_it_needs_no_sight():
    game = start(A, guard("b", 24), solid(16, 17, 9, y=(42, 48))).move(walk(5))
    assert game.react("b", "intercept", [(7, 1)])["a"].health == 5


@pytest.mark.parametrize(
    "bar", [solid(20, 21, 3), pit(20, 24, 3), area(20, 21, "dangerous"), area(20, 21, "deadly")]
)
def test_the_reactor_only_walks_and_only_safely(bar):
    assert start(A, guard("b", 28), bar).move(walk(12)).asks == [(0, "order")]


def test_difficult_ground_shortens_its_reach():
    assert start(A, guard("b", 45), area(40, 60, "difficult")).move(walk(30)).where("a") == near(28.4)


def test_an_intercepted_charger_loses_its_free_attack():
    game = start(A, fighter("b", 30), guard("b2", 10, 60)).play("charge", target="b")
    game.react("b2", "intercept", [(7, 0)])
    assert (game.where("a"), game["b"].health, game.asks) == (near(10), 6, [(0, "order")])


def test_the_target_of_a_charge_cannot_intercept_it():
    assert start(A, guard("b", 30)).play("charge", target="b", rolls=[(7, 0)]).asks == [(0, "order")]


def test_an_interception_ends_the_offers():
    game = start(A, guard("b", 30), guard("b2", 10, 60), archer("c", 10, 10)).move(walk(5))
    assert game.react("b2", "intercept", [(7, 0)]).asks == [(0, "order")]


def test_a_reactor_that_dies_on_setting_out_stops_nobody():
    game = start(A, guard("b", 30, health=1), fighter("b2", 80, 80), area(28, 40, "dangerous")).move(walk(5))
    assert (game.react("b", "intercept").where("a"), game["b"].health) == (near(5), 0)


def test_a_reactor_that_cannot_walk_still_catches_a_mover_that_brushes_it():
    game = start(A, guard("b", 20, 48, move=0)).move(walk(30)).react("b", "intercept", [(7, 0)])
    assert game.refusal("hold") == "hold.engaged"
