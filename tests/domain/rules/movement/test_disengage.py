import pytest

from tests.support.positions import BYSTANDER, SPARE, A, archer, fighter, hostile, near, start, walk

B = fighter("b", 13)


@pytest.mark.parametrize(("mine", "theirs"), [(2, 2), (2, 1), (0, 0)])
def test_an_enemy_with_no_more_successes_than_the_mover_lets_it_go(mine, theirs):
    game = start(A, B).move(walk(3), rolls=[(4, mine), (4, theirs)])
    assert (game.where("a"), game.asks) == (near(3), [(0, "order")])


def test_an_enemy_with_more_may_strike_with_no_marker_and_a_survivor_moves_on():
    game = start(A, B).move(walk(3), rolls=[(4, 1), (4, 2)])
    assert (game.where("a"), game.offers) == (near(10), [("b", "parting_blow")])
    game.react("b", "parting_blow", [(7, 5)])
    assert (game["a"].health, game.where("a"), game["b"].activated) == (1, near(3), False)


def test_the_blow_may_be_declined():
    assert start(A, B).move(walk(3), rolls=[(4, 1), (4, 2)]).play("decline").where("a") == near(3)


def test_the_mover_rolls_first_then_each_enemy_by_id_and_only_winners_are_offered():
    game = start(A, fighter("b3", 7, combat=3), fighter("b2", 10, 42, combat=5), fighter("b", 13, combat=6))
    game.move(walk(10, 55), rolls=[(4, 1), (6, 2), (5, 1), (3, 3)])
    assert game.offers == [("b", "parting_blow"), ("b3", "parting_blow")]
    assert game.react("b3", "parting_blow", [(6, 1)]).offers == [("b", "parting_blow")]


def test_a_mover_that_is_cut_down_stays_there_and_the_offers_end():
    game = start(A, B, fighter("b2", 7), SPARE).move(walk(10, 55), rolls=[(4, 0), (4, 1), (4, 1)])
    assert (game.react("b", "parting_blow", [(7, 6)]).where("a"), game.asks) == (near(10), [(1, "activate")])


def test_a_hostile_always_takes_its_blow():
    game = start(A, BYSTANDER, hostile("h", 13)).move(walk(3), rolls=[(4, 0), (2, 1), (3, 2)])
    assert (game["a"].health, game.where("a")) == (4, near(3))


@pytest.mark.parametrize(("id", "first", "then"), [("ape", [(3, 1)], []), ("wolf", [], [(3, 1)])])
def test_a_hostile_takes_its_turn_by_id(id, first, then):
    rolls = [(2, 1), (4, 1)] if first else [(4, 1), (2, 1)]
    game = start(A, B, hostile(id, 7)).move(walk(10, 55), rolls=[(4, 0), *rolls, *first])
    assert game.play("decline", rolls=then)["a"].health == 5


def test_charging_another_figure_disengages_too():
    game = start(A, B, fighter("b2", 10, 60)).play("charge", target="b2", rolls=[(4, 1), (4, 0), (7, 2)])
    assert game["b2"].health == 4


def test_a_move_may_not_slide_round_an_enemy_and_stay_engaged():
    assert start(A, B).refusal("move", path=[walk(10, 48), walk(13, 48)]) == "move.engaged"


def test_those_left_behind_keep_their_marker_and_get_no_other_reaction():
    game = start(A, fighter("b", 13, reaction=True)).move(walk(2), rolls=[(4, 0), (4, 1)])
    game.react("b", "parting_blow", [(7, 0)])
    assert (game["b"].reaction, game.asks) == (True, [(0, "order")])


def test_blows_come_before_any_reaction():
    game = start(A, B, archer("b2", 10, 70)).move(walk(3), rolls=[(4, 0), (4, 1)])
    assert game.offers == [("b", "parting_blow")]
    assert (game.play("decline").offers, game.where("a")) == ([("b2", "opportunity_fire")], near(10))


def test_a_standing_order_to_decline_covers_parting_blows():
    game = start(A, B).play("set_standing_order", seat=1, decline_reactions=True)
    assert game.move(walk(3), rolls=[(4, 0), (4, 4)]).where("a") == near(3)
