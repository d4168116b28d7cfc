import pytest

from tests.support.positions import BYSTANDER, fighter, seated, start, walk


def test_the_table_is_ninety_centimetres_square_by_default():
    table = seated().battle.table
    assert (table.width, table.depth) == (90, 90)


def test_the_host_may_choose_another_size():
    game = start(fighter("a", 85), BYSTANDER, width=120)
    assert game.move(walk(100.123, 44.567)).where("a") == (100.123, 44.567, 0)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_two_to_four_players_each_have_a_zone(seats):
    assert [bool(side.zone) for side in seated(seats).battle.sides] == [True] * seats
