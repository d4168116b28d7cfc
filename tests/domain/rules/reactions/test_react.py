import pytest

from tests.support.positions import (
    BYSTANDER,
    SPARE,
    A,
    archer,
    before_patrol,
    climb,
    fighter,
    guard,
    hostile,
    jump,
    lay_out,
    near,
    pit,
    solid,
    start,
    walk,
)

FIRE = "opportunity_fire"


def test_a_reaction_spends_the_marker_but_not_the_activation():
    game = start(A, archer("b", 50)).move(walk(12)).react("b", FIRE, [(6, 0)])
    assert (game["b"].reaction, game["b"].activated) == (False, False)


def test_a_fighter_that_has_been_activated_may_react():
    game = lay_out(A, fighter("b", 50), cards=[1, 0]).activate("b").play("hold").end()
    assert game.activate("a").move(walk(12)).offers == [("b", FIRE)]


def test_declining_keeps_the_marker_for_the_next_occasion():
    game = start(A, archer("b", 50)).move(walk(12)).play("decline")
    assert game.play("fire", target="b", rolls=[(6, 0)]).offers == [("b", "return_fire")]


@pytest.mark.parametrize(
    "others",
    [
        [fighter("b2", 25)],
        [fighter("a2", 25, reaction=True)],
        [fighter("b2", 25, reaction=True), hostile("h", 28)],
    ],
)
def test_only_an_unengaged_enemy_with_a_marker_reacts(others):
    assert start(A, BYSTANDER, *others).move(walk(12)).asks == [(0, "order")]


def test_a_reaction_sets_off_no_reaction():
    game = start(A, guard("b", 30), archer("a2", 30, 60), archer("c", 30, 30)).move(walk(10, 50))
    assert game.react("b", "intercept", [(7, 0)]).asks == [(0, "order")]


def test_a_hostiles_move_sets_off_none():
    assert before_patrol(A, archer("b", 50, 80), hostile("h", 28)).end([(3, 0)]).asks == [(1, "activate")]


def test_a_player_sees_all_their_options_at_once_and_is_asked_again_while_any_are_left():
    game = start(A, fighter("b", 30, reaction=True), archer("b2", 50)).move(walk(10, 50))
    assert game.offers == [("b", FIRE), ("b", "intercept"), ("b2", FIRE)]
    assert game.refusal("react", fighter="b2", reaction="intercept") == "react.offer"
    assert game.react("b", FIRE, [(8, 1)]).offers == [("b2", FIRE)]
    assert game.react("b2", FIRE, [(6, 1)]).where("a") == near(10, 50)


def test_declining_waives_all_that_were_shown_for_the_rest_of_the_move():
    game = start(A, fighter("b", 30, reaction=True), archer("b2", 50)).move(walk(20)).play("decline")
    assert (game.where("a"), game.asks) == (near(20), [(0, "order")])


def test_a_fighter_that_declined_to_fire_may_still_be_offered_an_interception():
    game = start(A, fighter("b", 45, reaction=True)).move(walk(30))
    assert game.offers == [("b", FIRE)]
    assert game.play("decline").offers == [("b", "intercept")]


@pytest.mark.parametrize("x", [69.3, 69.71, 70, 70.13])
@pytest.mark.parametrize("nudge", [0, 0.01, -0.01])
def test_fighters_whose_chances_come_at_the_same_point_are_offered_together(x, nudge):
    game = start(A, archer("b", x, 40), archer("b2", x + nudge / 2, 50)).move(walk(30))
    assert game.offers == [("b", FIRE), ("b2", FIRE)]


def test_later_chances_get_later_pauses():
    game = start(A, archer("b", 70), archer("b2", 60)).move(walk(30))
    assert (game.offers, game.where("a")) == ([("b2", FIRE)], near(17))
    assert (game.play("decline").offers, game.where("a")) == ([("b", FIRE)], near(27))


def test_players_are_asked_clockwise_from_the_active_player():
    things = archer("a", 10), archer("b", 40, 70), fighter("c", 40), archer("d", 70)
    game = lay_out(*things, cards=[2]).activate("c").move(walk(42))
    assert [game.asks, game.play("decline").asks, game.play("decline").asks] == [
        [(3, "react")],
        [(0, "react")],
        [(1, "react")],
    ]


def test_the_movers_death_ends_the_offers():
    game = start(A, archer("b", 50), archer("b2", 10, 80), archer("c", 10, 10), SPARE).move(walk(12))
    game.react("b", FIRE, [(6, 6)])
    assert (game.asks, game["b2"].reaction, game["c"].reaction) == ([(1, "activate")], True, True)


def test_a_move_does_not_pause_on_top_of_another_figure():
    assert start(A, fighter("a2", 18), archer("b", 60)).move(walk(30)).where("a") == near(21)


def test_a_move_does_not_pause_in_the_air():
    game = start(A, archer("b", 60), pit(14, 22, 5)).move(jump(28), rolls=[(3, 1)])
    assert game.where("a") == near(22.05, within=0.06)
    assert game.play("decline").where("a") == near(28)


def test_a_move_does_not_pause_on_a_face():
    game = start(fighter("a", 10, move=30), archer("b", 59), solid(17, 30, 4)).move(climb(25))
    assert game.where("a") == near(17, z=4, within=0.3)


def test_a_jump_is_tested_after_a_pause_that_comes_before_it():
    game = start(A, archer("b", 50), pit(14, 22, 5)).move(jump(28))
    assert game.play("decline", rolls=[(3, 1)]).where("a") == near(28)
