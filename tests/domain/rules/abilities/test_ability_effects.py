"""Effects that abilities set off: on wounding, and at the start of a round."""

import pytest

from escarmouche_domain.text.narration import narrate
from tests.support.abilities import SUCH, laid_with, start_with, used
from tests.support.positions import (
    BYSTANDER,
    CLUB,
    SLING,
    SPARE,
    A,
    archer,
    fighter,
    guard,
    hostile,
    near,
    sorcerer,
    walk,
)

BEARER = fighter("a", 10, abilities=SUCH)
VENOM = {"on_wounding": [{"type": "wound", "amount": 2}]}


@pytest.mark.parametrize(("successes", "health", "users"), [(0, 6, []), (1, 3, ["a"])])
def test_on_wounding_follows_a_wound_and_does_not_set_itself_off(successes, health, users):
    game = start_with(VENOM, BEARER, fighter("b", 40)).play("fire", target="b", rolls=[(6, successes)])
    assert (game["b"].health, used(game)) == (health, users)


def test_the_odds_count_the_wounds_that_follow_and_the_kill_is_the_bearers():
    game = start_with(VENOM, BEARER, fighter("b", 13), fighter("b2", 87, 87))
    odds = game.preview(0, "strike", target="b").odds
    assert game.preview(0, "strike", target="b").abilities == ("such",)
    assert odds.wounds == pytest.approx([n / 128 for n in (1, 0, 0, 7, 21, 35, 64)])
    assert game.play("strike", target="b", rolls=[(7, 4)])["b"].slain_by == 0


def test_neither_a_spell_nor_another_weapon_sets_it_off():
    game = start_with(VENOM, sorcerer("a", 10, abilities=SUCH), fighter("b", 30))
    assert game.play("cast", spell="fire_bolt", target="b", rolls=[(7, 4)])["b"].health == 4
    game = start_with(VENOM, fighter("a", 10, weapons=[SLING, CLUB | {"abilities": SUCH}]), fighter("b", 40))
    assert game.play("fire", target="b", rolls=[(6, 1)])["b"].health == 5


def test_it_can_befall_the_bearer_even_of_a_killing_blow_and_a_hostile_has_it_too():
    leech = {"on_wounding": [{"type": "heal", "amount": 2, "on": "self"}]}
    things = fighter("a", 10, health=1), SPARE, BYSTANDER, hostile("h", 13, health=1, abilities=SUCH)
    game = start_with(leech, *things, cards=[0, "patrol", 1]).end(rolls=[(3, 1)])
    assert (game["h"].health, used(game)) == (3, ["h"])


def test_a_change_of_a_characteristic_does_not_stack():
    numbing = {"on_wounding": [{"type": "modify", "characteristic": "move", "by": -5}]}
    game = start_with(numbing, BEARER, fighter("b", 20)).play("charge", target="b", rolls=[(7, 1)])
    game.play("strike", target="b", rolls=[(7, 1)])
    assert (game["b"].rating("move"), used(game)) == (15, ["a"])


def test_a_push_moves_the_target_of_an_order_but_not_a_fighter_in_the_middle_of_its_move():
    shove = {"on_wounding": [{"type": "push", "distance": 5}]}
    assert start_with(shove, BEARER, fighter("b", 40)).play("fire", target="b", rolls=[(6, 1)]).where(
        "b"
    ) == near(45)
    game = start_with(shove, A, archer("b", 40, abilities=SUCH)).move(walk(15))
    game.react("b", "opportunity_fire", rolls=[(6, 1)])
    assert [event.manner for event in game.told("figure_moved")] == ["move"]


def test_an_interceptor_that_is_slowed_after_the_offer_does_not_strike_from_afar():
    mire = {"on_wounding": [{"type": "modify", "characteristic": "move", "by": -15, "on": "friends"}]}
    game = start_with(mire, A, archer("b", 40, abilities=SUCH), guard("b2", 10, 60)).move(walk(15))
    game.react("b", "opportunity_fire", rolls=[(6, 1)]).react("b2", "intercept")
    assert game.where("a") == near(15)


def test_each_round_gives_a_marker_at_the_start_of_every_round_and_says_so():
    game = laid_with({"each_round": [{"type": "marker", "gain": True}]}, BEARER, BYSTANDER)
    assert (game["a"].reaction, game["b"].reaction) == (True, False)
    assert not game.skip("a")["a"].reaction
    assert (game.skip("b")["a"].reaction, game.battle.round, used(game)) == (True, 2, ["a", "a"])
    told = game.told("ability_used")[0]
    assert narrate(told, game.battle, game.pack, game.state.match.players) == "A uses “Entry”."


def test_each_round_reaches_a_figure_once_and_is_silent_when_it_changes_nothing():
    balm = {"each_round": [{"type": "heal", "amount": 1, "on": "friends", "within": 10}]}
    friends = fighter("a2", 15, health=2), fighter("a3", 20, abilities=SUCH), fighter("a4", 60, health=2)
    game = laid_with(balm, BEARER, *friends, fighter("b", 10, 52, health=2))
    assert [game[id].health for id in ("a2", "a4", "b")] == [3, 2, 2]
    assert used(game) == ["a"]


def test_the_dead_have_no_effects():
    curse = {"each_round": [{"type": "wound", "amount": 1, "on": "enemies"}]}
    game = laid_with(curse, A, fighter("a2", 20, health=0, abilities=SUCH), BYSTANDER)
    assert (game["b"].health, used(game)) == (6, [])
