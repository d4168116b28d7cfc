import pytest

from tests.support.positions import BYSTANDER, A, archer, fighter, start, walk

HURT = fighter("a", 10, health=2)


@pytest.mark.parametrize("kind", ["infantry", "cavalry"])
def test_infantry_and_cavalry_heal_two_and_that_is_their_activation(kind):
    game = start(fighter("a", 10, health=2, kind=kind), BYSTANDER).play("first_aid")
    assert (game["a"].health, game.asks) == (4, [(1, "activate")])


@pytest.mark.parametrize("kind", ["animal", "machine"])
def test_animals_and_machines_cannot(kind):
    assert start(fighter("a", 10, health=2, kind=kind), BYSTANDER).refusal("first_aid") == "first_aid.kind"


def test_it_never_goes_above_the_fighters_own_maximum():
    assert start(fighter("a", 10, health=7, maximum=8), BYSTANDER).play("first_aid")["a"].health == 8


def test_only_the_hurt_may():
    assert start(A, BYSTANDER).refusal("first_aid") == "first_aid.unhurt"


def test_it_follows_no_other_order():
    assert start(HURT, BYSTANDER).move(walk(11)).refusal("first_aid") == "first_aid.only"
    assert start(HURT, BYSTANDER).play("hold").refusal("first_aid") == "activation.other"


def test_an_engaged_fighter_may():
    assert start(HURT, fighter("b", 13)).play("first_aid")["a"].health == 4


def test_an_earlier_reaction_is_no_direct_order():
    game = (
        start(A, archer("b", 40)).play("fire", target="b", rolls=[(6, 3)]).react("b", "return_fire", [(6, 0)])
    )
    assert game.end().activate("b").play("first_aid")["b"].health == 5
