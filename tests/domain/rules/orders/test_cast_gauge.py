import pytest

from tests.support.positions import fighter, lay_out, sorcerer, start


@pytest.mark.parametrize("successes", [2, 4])
def test_an_attempt_adds_the_spells_level_whether_or_not_it_works(successes):
    game = start(sorcerer("a", 10, will=4), sorcerer("a2", 20, 20), fighter("b", 30))
    game.play("cast", spell="fire_bolt", target="b", rolls=[(4, successes)])
    assert (game["a"].gauge, game["a2"].gauge) == (2, 0)


def test_the_end_of_a_round_takes_off_one_but_never_below_zero():
    game = lay_out(sorcerer("a", 10, gauge=3), sorcerer("b", 80)).skip("a", "b")
    assert (game["a"].gauge, game["b"].gauge) == (2, 0)


def test_a_sorcerer_may_cast_while_engaged():
    game = start(sorcerer("a", 10), fighter("b", 13))
    assert game.play("cast", spell="fire_bolt", target="b", rolls=[(7, 4)])["b"].health == 4
