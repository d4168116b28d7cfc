from tests.support.positions import (
    BYSTANDER,
    SPARE,
    A,
    before_patrol,
    entry,
    fighter,
    hostile,
    lay_out,
    mission,
    pack_with,
    sentinel,
    start,
)

DOOMED = fighter("b", 40, health=1)


def per_survivor():
    return mission(awards=[{"per": "fighters_alive", "points": 1, "when": "round"}])


def test_a_standard_game_lasts_five_rounds():
    game = lay_out(A, BYSTANDER).skip(*"ab" * 4)
    assert (game.battle.round, game.battle.status) == (5, "playing")
    assert (game.skip("a", "b").battle.status, game.asks) == ("finished", [])
    assert game.refused(0, "activate", fighter="a") == game.refused(0, "resign") == "game.end"


def test_a_scenario_may_set_another_length():
    assert lay_out(A, BYSTANDER, **mission(rounds=1)).skip("a", "b").battle.status == "finished"


def test_briefings_are_revealed_and_scored_at_the_end_and_most_points_wins():
    game = lay_out(A, BYSTANDER, round=5, briefings=[None, "survive"]).skip("a")
    assert game.view(0).briefings == (None, None)
    assert game.skip("b").view(0).briefings == (None, "survive")
    assert (game.scores, game.battle.result.winners) == ([0, 3], (1,))


def test_equal_points_draw():
    assert lay_out(A, BYSTANDER, round=5).skip("a", "b").battle.result.winners == (0, 1)


def test_it_ends_after_the_order_that_leaves_one_player_and_the_round_and_briefings_are_scored():
    game = start(A, DOOMED, briefings=["survive", "survive"], **per_survivor())
    game.play("fire", target="b", rolls=[(6, 1)])
    assert (game.battle.result.ending, game.scores) == ("last_standing", [4, 0])


def test_the_last_player_standing_wins_only_on_points():
    assert start(A, DOOMED).play("fire", target="b", rolls=[(6, 1)]).battle.result.winners == (0, 1)


def test_the_order_is_resolved_to_its_end_so_nobody_may_be_left():
    game = start(fighter("a", 10, health=1), DOOMED, sentinel("s", 10, 52))
    game.play("fire", target="b", rolls=[(6, 1), (5, 1)])
    assert (game["a"].health, game.battle.status) == (0, "finished")


def test_it_goes_on_while_two_players_have_fighters():
    game = start(A, DOOMED, fighter("c", 80, 80)).play("fire", target="b", rolls=[(6, 1)])
    assert game.asks == [(0, "order")]


def test_it_can_end_after_a_patrol_and_hostiles_do_not_keep_it_going():
    assert before_patrol(A, DOOMED, hostile("h", 43)).end([(3, 1)]).battle.status == "finished"


def test_it_can_end_after_an_event():
    pack = pack_with(events={"hail": entry(effects=[{"type": "wound", "on": "fighters", "amount": 1}])})
    assert lay_out(A, DOOMED, pack=pack, cards=["event"]).battle.status == "finished"


def test_a_player_who_resigns_loses_whatever_the_score_and_their_fighters_leave():
    game = lay_out(A, BYSTANDER, SPARE, briefings=["survive"], **per_survivor()).skip("a", "b", "a9")
    game.play("resign", seat=0)
    assert (game["a"].health, game["a9"].health) == (0, 0)
    assert (game.scores, game.battle.result.winners) == ([2, 2], (1,))
