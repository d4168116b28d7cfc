import random

import pytest

from escarmouche_domain.bots import choose
from tests.support.logs import file_of, lines_of, log_of, resumed
from tests.support.positions import SLING, A, archer, fighter, jump, near, solid, start, walk

FIRE = "opportunity_fire"


def test_the_move_pauses_at_its_start_if_the_shot_is_legal_there():
    game = start(A, archer("b", 53)).move(walk(5))
    assert (game.where("a"), game.offers) == (near(10), [("b", FIRE)])


def test_it_pauses_where_the_mover_comes_into_range_and_a_survivor_goes_on():
    game = start(A, archer("b", 65.5)).move(walk(30))
    assert game.where("a") == near(22.5)
    assert (game.react("b", FIRE, [(6, 5)]).where("a"), game["a"].health) == (near(30), 1)


def test_the_last_point_of_the_path_counts():
    assert start(A, archer("b", 73)).move(walk(30)).offers == [("b", FIRE)]


def test_it_pauses_where_the_mover_comes_into_sight():
    game = start(fighter("a", 10, 35), archer("b", 40), solid(24, 26, 9, y=(0, 46.5))).move(walk(10, 55))
    assert game.where("a") == near(10, 45, within=0.3)


def test_a_glimpse_between_two_walls_is_enough():
    walls = solid(14, 15, 9, y=(0, 44.8)), solid(14, 15, 9, y=(45.2, 90))
    assert start(fighter("a", 10, 35), archer("b", 40), *walls).move(walk(10, 55)).offers == [("b", FIRE)]


@pytest.mark.parametrize("slit", [0.3, 0.021])
def test_so_is_the_narrowest_slit_that_sight_passes(slit):
    walls = solid(30, 36, 8, y=(0, 45 - slit / 2)), solid(30, 36, 8, y=(45 + slit / 2, 90))
    game = start(fighter("a", 38, 37.2), archer("b", 20), *walls).move(walk(38, 53))
    assert game.offers == [("b", FIRE)]


def test_so_is_a_step_out_past_a_wall_and_back():
    game = start(fighter("a", 40, 40.8), archer("b", 20), solid(30, 34, 8, y=(0, 48)))
    assert game.move(walk(40, 48.2), walk(40, 40)).offers == [("b", FIRE)]


def test_so_is_a_moment_in_range():
    game = start(fighter("a", 10, 35.5), archer("b", 53.009)).move(walk(10, 55))
    assert game.where("a") == near(10, 45, within=0.3)


def test_so_is_a_moment_clear_of_the_friends_that_the_mover_passes_through():
    friends = fighter("a2", 14.5), fighter("a3", 20.6)
    game = start(A, *friends, archer("b", 55)).move(walk(25))
    assert game.where("a") == near(17.5)


def test_two_brief_chances_that_nearly_coincide_are_both_given():
    archers = archer("b", 88.00999), archer("b2", 1.99001, 45.08)
    game = start(fighter("a", 45, 35), *archers).move(walk(45, 55))
    assert (game.offers, game.play("decline").offers) == ([("b", FIRE)], [("b2", FIRE)])


def test_a_mover_that_stays_hidden_is_not_shot_at():
    assert start(A, archer("b", 40), solid(30, 31, 9)).move(walk(25)).asks == [(0, "order")]


def test_the_shot_is_measured_from_the_pause_and_a_victim_dies_there():
    game = start(A, archer("b", 40, weapons=[SLING | {"range": 15}])).move(walk(30))
    assert (game.react("b", FIRE, [(8, 6)]).where("a"), game["a"].health) == (near(22), 0)


def test_the_target_of_a_charge_is_asked_one_centimetre_before_contact():
    game = start(A, archer("b", 30)).play("charge", target="b")
    assert (game.where("a"), game.offers) == (near(26), [("b", FIRE)])
    game.react("b", FIRE, [(8, 1), (7, 2)])
    assert (game.where("a"), game["a"].health, game["b"].health) == (near(27), 5, 4)


def test_or_at_the_start_if_that_is_nearer():
    game = start(A, archer("b", 13.5)).play("charge", target="b")
    assert (game.where("a"), game.offers) == (near(10), [("b", FIRE)])


def test_a_target_with_no_shot_there_is_asked_at_the_last_point_where_it_has_one():
    game = start(A, archer("b", 30, weapons=[SLING | {"range": 0.5}])).play("charge", target="b")
    assert (game.where("a"), game.offers) == (near(26.89), [("b", FIRE)])


def test_that_point_may_be_far_back():
    """The charger ends against a paling, which it reaches across, and is only seen through a gap in it."""
    paling = solid(28.48, 28.52, 9, y=(0, 50)), solid(28.48, 28.52, 9, y=(52, 90))
    game = start(fighter("a", 26.96, 62), archer("b", 30.02), *paling)
    game.play("charge", target="b", path=[walk(26.96)])
    assert (game.where("a"), game.offers) == (near(26.96, 49.6, within=0.2), [("b", FIRE)])


def test_a_charger_that_is_shot_dead_does_not_attack():
    assert start(A, archer("b", 30)).play("charge", target="b").react("b", FIRE, [(8, 6)])["b"].health == 6


def test_others_fire_at_a_charger_as_at_any_mover():
    game = start(A, archer("b", 30), archer("b2", 60)).play("charge", target="b")
    assert (game.where("a"), game.offers) == (near(17), [("b2", FIRE)])
    assert (game.play("decline").where("a"), game.offers) == (near(26), [("b", FIRE)])


def test_the_target_of_a_dive_is_asked_before_the_take_off():
    game = start(A, archer("b", 19), solid(0, 12, 5)).play("charge", target="b", path=[jump(16)])
    assert game.where("a") == near(12, z=5, within=0.3)
    assert game.play("decline", rolls=[(11, 1)])["b"].health == 5


def fork_with_a_shot_out_of_range(*, asked):
    """An imported log offers `b2` a shot: in the open decision if `asked`, or else only after it."""
    lines = lines_of(log_of(start(A, archer("b", 53), archer("b2", 87, 87)).move(walk(5))))
    pause = [line for line in lines if line["type"] == "decision_asked"][-1]
    for holder in [pause["steps"][0], pause["decision"]] if asked else [pause["steps"][0]]:
        holder["offers"].append({"fighter": "b2", "reaction": FIRE})
    return resumed(file_of(lines)).fork().play_defaults(until=lambda game: game.asks == [(1, "react")])


def test_a_shot_is_checked_again_before_it_is_offered():
    game = fork_with_a_shot_out_of_range(asked=False)
    game.do(1, "decline")
    assert game.asks == [(0, "order")]


def test_a_shot_is_checked_again_when_it_is_taken():
    game = fork_with_a_shot_out_of_range(asked=True)
    assert game.refused(1, "react", fighter="b2", reaction=FIRE) == "react.offer"
    reactions = [option.command for option in game.options(1).options if option.command.type == "react"]
    assert [reaction.fighter for reaction in reactions] == ["b"]


@pytest.mark.parametrize("bot", ["random", "tactician"])
def test_bots_pass_over_a_shot_that_cannot_be_taken(bot):
    game = fork_with_a_shot_out_of_range(asked=True)
    answers = [choose(bot, game.view(1), game.pack, random.Random(seed)) for seed in range(10)]
    assert {answer.fighter for answer in answers if answer.type == "react"} == {"b"}
