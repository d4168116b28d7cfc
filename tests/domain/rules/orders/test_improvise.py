import pytest

from tests.support.positions import BYSTANDER, A, archer, fighter, sentinel, start, walk

ROCK = {
    "description": "Roll a rock",
    "characteristic": "combat",
    "successes": 2,
    "target": "b",
    "effects": [{"type": "wound", "amount": 3}],
}
C = fighter("c", 3, 87)


@pytest.mark.parametrize(("successes", "health"), [(1, 6), (2, 3)])
def test_once_accepted_the_characteristic_is_rolled_for_the_successes_named(successes, health):
    game = start(A, BYSTANDER).play("improvise", **ROCK).play("vote", accept=True, rolls=[(4, successes)])
    assert (game["b"].health, game.refusal("hold")) == (health, "activation.other")


def test_every_opponent_must_accept_in_any_order():
    game = start(A, BYSTANDER, C).play("improvise", **ROCK)
    assert game.refused(0, "vote", accept=True) == game.refused(0, "end_activation") == "decisions.turn"
    assert game.play("vote", seat=2, accept=True).asks == [(1, "vote")]
    assert game.play("vote", accept=True, rolls=[(4, 4)])["b"].health == 3


def test_one_refusal_leaves_the_order_unspent_but_ends_improvising_for_this_activation():
    game = start(A, BYSTANDER, C).play("improvise", **ROCK).play("vote", accept=False).move(walk(12))
    assert game.refusal("improvise", **ROCK) == "improvise.again"
    game.play("hold").skip("b", "c").activate("a")
    assert game.play("improvise", **ROCK).asks == [(1, "vote"), (2, "vote")]


def test_a_refusal_does_not_give_back_a_move():
    game = start(A, BYSTANDER).move(walk(12)).play("improvise", **ROCK).play("vote", accept=False)
    assert game.refusal("move", path=[walk(14)]) == "activation.forward"


def test_withdrawing_counts_as_a_refusal():
    game = start(A, BYSTANDER).play("improvise", **ROCK).play("withdraw", seat=0)
    assert game.refusal("improvise", **ROCK) == "improvise.again"


def test_a_player_with_no_fighters_has_no_say():
    assert start(A, BYSTANDER, C).play("resign", seat=2).play("improvise", **ROCK).asks == [(1, "vote")]


def test_its_target_and_its_effects_must_exist():
    game = start(A, BYSTANDER)
    assert game.refusal("improvise", **ROCK | {"target": "z"}) == "improvise.target"
    assert (
        game.refusal("improvise", **ROCK | {"effects": [{"type": "summon", "hostile": "z"}]})
        == "improvise.effect"
    )


def test_it_draws_neither_reactions_nor_sentinels():
    game = start(A, archer("b", 40), sentinel("s", 10, 50)).play("improvise", **ROCK)
    assert game.play("vote", accept=True, rolls=[(4, 2)]).asks == [(0, "order")]
