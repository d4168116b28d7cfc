import pytest

from tests.support.positions import PACK, Skirmish, area, refusal_of, scenery


@pytest.mark.parametrize(
    ("large", "small"), [((16,) * 3, (2,) * 5), ((15,) * 3, (15,) * 5), ((15, 16, 16), (2, 2, 2, 2, 15))]
)
def test_three_large_pieces_and_five_small_make_a_table(large, small):
    assert len(Skirmish.open(PACK, terrain=scenery(large, small)).battle.table.terrain) == 8


@pytest.mark.parametrize(
    ("large", "small"),
    [((), ()), ((16, 16, 14.9), (2,) * 5), ((16,) * 3, (2, 2, 2, 2, 15.1)), ((15, 16, 16), (2,) * 4)],
)
def test_fewer_do_not_and_a_piece_of_exactly_fifteen_counts_once(large, small):
    assert refusal_of(Skirmish.open, PACK, terrain=scenery(large, small)) == "setup.terrain"


def test_across_is_the_greatest_width_of_the_footprint():
    _, diagonal = area(30, 42, y=(30, 40))
    assert Skirmish.open(PACK, terrain=[*scenery(large=(16, 16)), diagonal]).battle.status == "lobby"


def test_a_table_is_generated_for_a_host_who_gives_none():
    terrain = Skirmish.open(PACK).battle.table.terrain
    assert Skirmish.open(PACK, terrain=terrain).battle.table.terrain == terrain
