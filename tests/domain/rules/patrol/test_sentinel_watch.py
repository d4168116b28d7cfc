import pytest

from tests.support.positions import (
    SPARE,
    A,
    archer,
    fighter,
    pack_with,
    sentinel,
    solid,
    sorcerer,
    start,
    walk,
)

S = sentinel("s", 10, 55)
B = fighter("b", 40)


def watchers(game):
    return [attack.attacker for attack in game.told("attack_made") if attack.manner == "watch"]


def test_a_shot_is_punished_with_eight_dice_less_endurance():
    game = start(A, B, S).play("fire", target="b", rolls=[(6, 0), (5, 2)])
    assert (game.terms, game["a"].health) == ({"sentinel.watch": 8, "fire.pool.endurance": -3}, 4)


def test_so_are_suppression_spells_blows_and_charges():
    assert watchers(start(A, B, S).play("suppress", target="b", rolls=[(9, 0), (7, 0), (5, 0)]))
    assert watchers(start(sorcerer("a", 10), B, S).play("cast", spell="mend", rolls=[(7, 4), (5, 0)]))
    game = start(A, fighter("b", 15), S).play("charge", target="b", rolls=[(7, 0), (5, 0)])
    assert watchers(game.play("strike", target="b", rolls=[(7, 0), (5, 0)])) == ["s", "s"]


def test_moving_and_holding_are_not():
    assert watchers(start(A, B, S).move(walk(11)).play("hold")) == []


def test_a_reaction_is_not():
    game = start(A, archer("b", 40), sentinel("s", 40, 55)).play("fire", target="b", rolls=[(6, 0)])
    assert watchers(game.react("b", "return_fire", [(6, 0)])) == []


@pytest.mark.parametrize(("y", "rolls"), [(58, [(5, 0)]), (58.05, [])])
def test_the_sentinel_must_be_within_ten_centimetres(y, rolls):
    game = start(A, B, sentinel("s", 10, y)).play("fire", target="b", rolls=[(6, 0), *rolls])
    assert len(watchers(game)) == len(rolls)


def test_only_the_nearest_that_sees_the_fighter_attacks():
    others = sentinel("r", 10, 33), sentinel("t", 3), solid(6, 7, 9, y=(40, 50))
    assert watchers(start(A, B, S, *others).play("fire", target="b", rolls=[(6, 0), (5, 0)])) == ["s"]


def test_it_comes_after_return_fire_and_spares_the_dead():
    things = A, archer("b", 40), S, SPARE
    game = start(*things).play("fire", target="b", rolls=[(6, 0)])
    assert watchers(game.play("decline", rolls=[(5, 0)])) == ["s"]
    game = start(*things).play("fire", target="b", rolls=[(6, 0)])
    assert watchers(game.react("b", "return_fire", [(6, 6)])) == []


def test_a_pack_can_turn_it_off():
    game = start(A, B, S, pack=pack_with({"sentinel_watch": False}))
    assert watchers(game.play("fire", target="b", rolls=[(6, 0)])) == []
