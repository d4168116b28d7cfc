import pytest

from tests.support.positions import BYSTANDER, A, before_patrol, fighter, hostile, start


@pytest.mark.parametrize(("x", "prey"), [(60, "a"), (59.995, "a"), (59.9, "b")])
def test_a_tie_for_nearest_goes_to_the_first_id(x, prey):
    game = start(fighter("b", x), fighter("a", 30), hostile("h", 45), cards=[0, "patrol", 1])
    assert game.end([(3, 1)])[prey].health == 5


def test_figures_act_in_order_of_id_however_they_were_listed():
    game = before_patrol(A, BYSTANDER, hostile("h2", 13), hostile("h10", 7)).end([(3, 0), (3, 0)])
    assert [attack.attacker for attack in game.told("attack_made")] == ["h10", "h2"]
