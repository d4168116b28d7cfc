import pytest

from tests.support.positions import BYSTANDER, A, archer, area, fighter, jump, near, solid, start, walk

THORNS = area(15, 17, "dangerous")


def test_passing_through_costs_one_health_however_many_legs_it_takes():
    game = start(A, BYSTANDER, THORNS).move(walk(16), walk(16, 50), walk(22, 50))
    assert [(wound.amount, wound.rule) for wound in game.told("figure_wounded")] == [(1, "terrain.dangerous")]


def test_each_entry_costs_one():
    assert start(A, BYSTANDER, THORNS).move(walk(19), walk(12))["a"].health == 4


@pytest.mark.parametrize("x", [11, 25])
def test_a_move_that_starts_in_it_costs_one(x):
    assert start(A, BYSTANDER, area(5, 15, "dangerous")).move(walk(x))["a"].health == 5


def test_standing_in_it_costs_nothing():
    assert start(A, BYSTANDER, area(5, 15, "dangerous")).play("hold").end()["a"].health == 6


def test_touching_it_costs_nothing():
    assert start(A, BYSTANDER, THORNS).move(walk(13.5))["a"].health == 6


@pytest.mark.parametrize(("x", "health"), [(16, 5), (17, 5), (19, 4), (22, 4)])
def test_pieces_that_adjoin_are_one_patch_and_pieces_apart_are_two(x, health):
    assert start(A, BYSTANDER, THORNS, area(x, 24, "dangerous")).move(walk(28))["a"].health == health


def test_a_pause_in_it_is_not_a_new_entry():
    game = start(A, archer("b", 59), THORNS).move(walk(25))
    assert game.where("a") == near(16)
    assert game.play("decline")["a"].health == 5


def test_landing_in_it_is_an_entry():
    assert start(A, BYSTANDER, solid(0, 12, 5), THORNS).move(jump(16))["a"].health == 5


def test_a_fighter_on_its_last_health_dies_where_it_enters():
    game = start(fighter("a", 10, health=1), BYSTANDER, THORNS).move(walk(25))
    assert (game["a"].health, game.where("a")) == (0, near(13.5))


@pytest.mark.parametrize("x", [16, 25])
def test_a_routed_move_never_enters_it(x):
    assert start(A, BYSTANDER, THORNS).refusal("move", to=walk(x)) == "move.route"


def test_a_routed_move_may_leave_it():
    assert start(A, BYSTANDER, area(5, 15, "dangerous")).play("move", to=walk(25))["a"].health == 5


@pytest.mark.parametrize(("radius", "health"), [(3, 5), (2.9, 4)])
def test_a_round_piece_adjoins_when_it_touches(radius, health):
    pool = {
        "id": "pool",
        "kind": "area",
        "ground": "dangerous",
        "circle": {"x": 20, "y": 45, "radius": radius},
    }
    assert start(A, BYSTANDER, THORNS, ("terrain", pool)).move(walk(28))["a"].health == health


def test_pieces_that_cross_are_one_patch():
    assert start(A, BYSTANDER, THORNS, area(14, 24, "dangerous", y=(44, 46))).move(walk(28))["a"].health == 5
