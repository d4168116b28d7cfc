import pytest

from tests.support.positions import archer, fighter, sorcerer, start


@pytest.mark.parametrize(("successes", "health"), [(2, 6), (3, 4), (4, 4)])
def test_a_spell_works_with_more_successes_than_its_level(successes, health):
    game = start(sorcerer("a", 10, will=4), fighter("b", 30))
    assert game.play("cast", spell="fire_bolt", target="b", rolls=[(4, successes)])["b"].health == health


def test_a_spell_is_no_shot_and_draws_no_return_fire():
    game = start(sorcerer("a", 10), archer("b", 30)).play(
        "cast", spell="fire_bolt", target="b", rolls=[(7, 4)]
    )
    assert (game.told("figure_wounded")[0].rule, game.asks) == ("cast.success", [(0, "order")])
