import pytest

from tests.support.positions import BYSTANDER, SPARE, fighter, sorcerer, start


def bolt(will, *rolls, **caster):
    game = start(sorcerer("a", 10, will=will, **caster), fighter("b", 30), SPARE)
    return game.play("cast", spell="fire_bolt", target="b", rolls=rolls)


def test_as_many_failures_as_successes_cost_nothing():
    assert bolt(6, (6, 3))["a"].health == 6


def test_more_failures_cost_one_health():
    assert [wound.rule for wound in bolt(5, (5, 2)).told("figure_wounded")] == ["cast.backlash"]


def test_a_spell_can_both_work_and_hurt():
    game = bolt(7, (7, 3))
    assert (game["b"].health, game["a"].health) == (4, 5)


@pytest.mark.parametrize("successes", [2, 0])
def test_twice_as_many_failures_roll_a_mishap_whose_first_face_does_no_more(successes):
    game = bolt(6, (6, successes), [1])
    assert (game["a"].health, game.terms) == (5, {"cast.backlash.mishap": 1})


@pytest.mark.parametrize(("face", "health"), [(2, 4), (5, 1)])
def test_the_mishap_adds_to_the_wound(face, health):
    assert bolt(9, (9, 3), [face])["a"].health == health


def test_the_spell_takes_effect_before_the_backlash():
    game = start(sorcerer("a", 10, will=5, health=1), BYSTANDER)
    assert game.play("cast", spell="mend", rolls=[(5, 2)])["a"].health == 2


def test_the_mishap_is_rolled_even_if_the_backlash_has_killed():
    game = bolt(6, (6, 0), [3], health=1)
    assert (game["a"].health, game.asks) == (0, [(1, "activate")])
