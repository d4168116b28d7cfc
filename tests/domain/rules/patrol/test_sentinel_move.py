import pytest

from tests.support.positions import BYSTANDER, area, before_patrol, fighter, near, pit, sentinel, solid, walk


def floated(x, *things):
    game = before_patrol(fighter("a", 9), BYSTANDER, sentinel("s", x), *things).move(walk(10)).end()
    return game.play("move_sentinel", sentinel="s").where("s")


@pytest.mark.parametrize(("x", "to"), [(60, 40), (34, 14), (20, 14), (14, 14), (13.5, 13.5)])
def test_a_sentinel_floats_up_to_twenty_centimetres_and_stops_one_short(x, to):
    assert floated(x) == near(to)


def test_it_floats_over_terrain_and_figures():
    things = solid(54, 56, 30), area(50, 53, "deadly"), area(30, 60, "difficult"), fighter("b2", 46)
    assert floated(60, *things) == near(40)


@pytest.mark.parametrize(("piece", "z"), [(solid(35, 45, 7), 7), (pit(35, 45, 7), -7)])
def test_it_settles_on_the_floor_where_it_stops(piece, z):
    assert floated(60, piece) == near(40, z=z)


@pytest.mark.parametrize(
    ("obstacle", "x"), [(fighter("b2", 41), 44), (sentinel("t", 39), 42), (solid(41, 45, 7), 41)]
)
def test_it_backs_along_its_line_to_a_free_spot(obstacle, x):
    assert floated(60, obstacle)[0] == pytest.approx(x, abs=0.03)


def test_with_no_free_spot_it_stays():
    assert floated(19, fighter("a2", 16)) == near(19)
