import pytest

from tests.support.positions import (
    BYSTANDER,
    A,
    area,
    before_patrol,
    fighter,
    hostile,
    near,
    pit,
    sentinel,
    solid,
    walk,
)


def test_a_hostile_walks_to_the_nearest_fighter_and_attacks_if_it_gets_there():
    game = before_patrol(A, fighter("b", 60), hostile("h", 33)).end([(3, 2)])
    assert (game.where("h"), game["a"].health) == (near(13), 4)


def test_it_walks_no_more_than_its_move():
    assert before_patrol(A, BYSTANDER, hostile("h", 33.5)).end().where("h") == near(13.5)


def test_it_ignores_a_nearer_fighter_that_it_cannot_see():
    game = before_patrol(A, fighter("b", 56), hostile("h", 48), solid(51, 52, 9))
    assert game.end().where("h") == near(28)


def test_one_that_sees_nobody_stays():
    game = before_patrol(A, BYSTANDER, hostile("h", 30), solid(20, 21, 9), solid(40, 41, 9))
    assert game.end().where("h") == near(30)


def test_one_that_is_engaged_stays_and_attacks():
    game = before_patrol(A, fighter("b", 16), hostile("h", 13)).end([(3, 1)])
    assert (game.where("h"), game["a"].health, game["b"].health) == (near(13), 5, 6)


@pytest.mark.parametrize("ground", ["dangerous", "deadly"])
def test_it_goes_round_bad_ground(ground):
    game = before_patrol(A, BYSTANDER, hostile("h", 28), area(19, 20, ground, y=(43, 47))).end([(3, 1)])
    assert (game["h"].health, game["a"].health) == (6, 5)


@pytest.mark.parametrize(
    ("bar", "x"), [(area(19, 20, "dangerous"), 21.5), (area(19, 20, "deadly"), 21.5), (pit(16, 20, 5), 20)]
)
def test_with_no_safe_way_it_comes_as_near_as_it_safely_can(bar, x):
    game = before_patrol(A, BYSTANDER, hostile("h", 28), bar).end()
    assert (game.where("h"), game["h"].health) == (near(x, within=0.06), 6)


def test_it_does_not_climb():
    assert before_patrol(A, BYSTANDER, hostile("h", 28), solid(0, 12, 4)).end().where("h") == near(13.5)


def test_difficult_ground_slows_it():
    assert before_patrol(A, BYSTANDER, hostile("h", 40), area(0, 60, "difficult")).end().where("h") == near(
        30
    )


def test_each_chooses_its_prey_after_the_one_before_has_struck():
    things = fighter("a", 10, health=1), fighter("a2", 60), BYSTANDER, hostile("h1", 13), hostile("h2", 30)
    assert before_patrol(*things).end([(3, 1)]).where("h2") == near(50)


def test_a_second_hostile_finds_its_own_place_against_the_prey():
    assert (
        before_patrol(A, BYSTANDER, hostile("h1", 20), hostile("h2", 24)).end([(3, 1), (3, 1)])["a"].health
        == 4
    )


def test_hostiles_move_after_the_active_players_sentinel():
    game = before_patrol(A, BYSTANDER, hostile("h", 28), sentinel("s", 10, 80)).move(walk(11)).end()
    assert game.where("h") == near(28)
    assert game.play("move_sentinel", sentinel="s", rolls=[(3, 0)]).where("h") == near(14)


def test_a_hostile_passes_through_other_hostiles():
    game = before_patrol(A, BYSTANDER, hostile("h1", 50), hostile("h2", 40, move=0))
    assert game.end().where("h1") == near(30)
