from tests.support.positions import (
    BYSTANDER,
    A,
    fighter,
    lay_out,
    mission,
    near,
    sentinel,
    sorcerer,
    start,
    walk,
)


def test_the_round_ends_once_every_living_fighter_has_been_activated():
    game = lay_out(A, BYSTANDER, fighter("a2", 30, health=0), cards=[0, 1, 1]).skip("a", "b")
    assert (game.battle.round, game["a"].activated, game.asks) == (2, False, [(1, "activate")])


def test_killing_the_last_fighter_yet_to_act_ends_the_round_after_the_activation():
    game = lay_out(A, BYSTANDER, fighter("b2", 40, health=1), cards=[1, 0, 0]).skip("b").activate("a")
    assert game.play("fire", target="b2", rolls=[(6, 1)]).battle.round == 1
    assert game.end().battle.round == 2


def test_two_patrol_cards_do_not_end_it():
    assert start(A, BYSTANDER, cards=[0, "patrol", "patrol", 1]).end().battle.round == 1


def test_the_third_patrol_card_ends_it_once_that_patrol_is_resolved():
    game = start(A, BYSTANDER, sentinel("s", 60), cards=["patrol", "patrol", 0, "patrol", 1])
    assert game.move(walk(12)).end().battle.round == 1
    assert (game.play("move_sentinel", sentinel="s").where("s"), game.battle.round) == (near(40), 2)


def test_scoring_comes_first_then_gauges_then_expiring_effects():
    chill = {"type": "modify", "on": "fighters", "only": "sorcerers", "characteristic": "will", "by": -1}
    scenario = mission(opening=[chill], awards=[{"per": "leaders_alive", "points": 1, "when": "round"}])
    game = lay_out(sorcerer("a", 10, gauge=2, leader=True), BYSTANDER, **scenario).skip("a", "b")
    types = [event.type for event in game.events]
    after = types[types.index("round_ended") + 1 :]
    assert after[:4] == ["points_scored", "gauge_changed", "modifiers_removed", "round_started"]
