import pytest

from tests.support.positions import BYSTANDER, A, archer, fighter, objective, sentinel, start


@pytest.mark.parametrize("order", ["fire", "suppress", "strike", "charge"])
@pytest.mark.parametrize("target", ["a", "a2", "s", "o", "b2", "nobody"])
def test_attacks_aim_at_no_friend_sentinel_objective_or_corpse(order, target):
    others = fighter("a2", 13), sentinel("s", 7), objective("o", 10, 48), fighter("b2", 10, 42, health=0)
    assert start(A, BYSTANDER, *others).refusal(order, target=target) == "target"


def test_an_attack_with_an_empty_pool_spends_the_order_and_draws_every_answer():
    game = start(A, archer("b", 40, endurance=12), sentinel("s", 10, 52))
    game.play("fire", target="b", rolls=[(0, 0)]).react("b", "return_fire", [(6, 0), (5, 0)])
    assert game.refusal("hold") == "activation.other"
