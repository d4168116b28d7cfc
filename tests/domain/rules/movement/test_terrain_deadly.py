import pytest

from tests.support.positions import BYSTANDER, A, area, fighter, jump, near, pit, start, walk


def test_a_base_dies_where_it_first_touches_it():
    game = start(A, BYSTANDER, area(20, 22, "deadly")).move(walk(30))
    assert (game["a"].health, game.where("a")) == (0, near(18.5))
    assert game.told("figure_wounded")[0].rule == "terrain.deadly"


@pytest.mark.parametrize(("edge", "health"), [(46.5, 0), (46.55, 6)])
def test_a_graze_is_enough(edge, health):
    assert start(A, BYSTANDER, area(15, 20, "deadly", y=(edge, 60))).move(walk(30))["a"].health == health


def test_a_charger_that_dies_on_the_way_does_not_attack():
    game = start(A, fighter("b", 30), area(15, 16, "deadly")).play("charge", target="b", path=[walk(27)])
    assert (game["a"].health, game["b"].health) == (0, 6)


def test_a_routed_move_goes_round_it():
    game = start(A, BYSTANDER, area(17, 19, "deadly", y=(44, 46))).play("move", to=walk(26))
    assert (game["a"].health, game.where("a")) == (6, near(26))


def test_jumping_down_into_it_kills():
    assert start(A, BYSTANDER, pit(12, 30, 5, ground="deadly")).move(jump(16))["a"].health == 0
