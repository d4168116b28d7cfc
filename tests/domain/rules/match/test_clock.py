from datetime import timedelta

import pytest

from escarmouche_domain.engine.commits import Sender, TimeOut
from escarmouche_domain.refusals import Conflict
from tests.support.duels import duel, step
from tests.support.games import DAWN, Game
from tests.support.recorded import stages, whole_game

MINUTE = {"seconds": 60}


def types(events):
    return [event.type for event in events]


def test_a_decision_has_a_deadline_only_under_a_clock():
    assert duel().state.pending[0].deadline is None
    assert duel(clock=MINUTE).state.pending[0].deadline == DAWN + timedelta(seconds=60)


def test_a_time_out_applies_the_default_once_and_not_early():
    game = duel(clock=MINUTE)
    command = TimeOut(game.state.pending[0].id)
    game.wait(59.9)
    with pytest.raises(Conflict, match="not_due"):
        game.send(Sender("clock"), command)
    assert types(game.time_out())[:2] == ["decision_timed_out", "activation_ended"]
    with pytest.raises(Conflict, match="stale_decision"):
        game.send(Sender("clock"), command)


def test_time_outs_in_a_row_forfeit_and_an_answer_clears_them():
    game = duel(clock={"seconds": 60, "timeouts": 2})
    game.time_out()
    game.time_out()
    assert [player.timeouts for player in game.view().players] == [1, 1]
    game.do(1, "end_activation")
    assert [player.timeouts for player in game.view().players] == [1, 0]
    assert game.asks == [(0, "activate")]
    assert [e.forfeit for e in game.time_out() if e.type == "player_resigned"] == [True]
    assert game.battle.result.winners == (1,)


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("timeouts", [1, 3, 1000])
def test_a_silent_game_reaches_its_end(seats, timeouts):
    game = Game.seated(seats, clock={"seconds": 5, "timeouts": timeouts})
    while game.state.pending:
        game.time_out()
    assert game.battle.status == "finished"
    assert any(side.resigned for side in game.battle.sides) == (timeouts < 1000)


def test_every_decision_of_a_game_has_a_legal_default():
    for stage in stages(whole_game(2)):
        for decision in stage.state.pending[:1]:
            assert types(stage.do(None, "force_default", seat=decision.seat))[0] == "default_forced"


def test_an_unanswered_undo_vote_is_a_refusal_and_costs_the_voter_nothing():
    game = duel(clock={"seconds": 60, "timeouts": 1})
    game.do(1, "resign")
    game.do(1, "undo")
    assert types(game.time_out()) == ["decision_timed_out", "vote_cast", "undo_dropped"]
    assert game.view().players[0].timeouts == 0


def test_the_host_adds_time_which_no_player_can_undo_alone():
    game = duel(clock=MINUTE)
    step(game)
    assert types(game.do(None, "add_time", seat=0, seconds=30)) == ["time_added"]
    assert game.state.pending[0].deadline == DAWN + timedelta(seconds=90)
    assert "undo_requested" in types(game.do(0, "undo"))


def test_the_hosts_powers_are_the_hosts_alone_and_say_when_they_do_not_apply():
    game = duel()
    assert game.refused(0, "force_default", seat=0) == "host_only"
    assert game.refused(None, "resign") == "players_only"
    assert game.refused(None, "force_default", seat=1) == "no_decision"
    assert game.refused(None, "force_default", seat=0, decision=1) == "stale_decision"
    assert game.refused(None, "add_time", seat=0, seconds=5) == "no_clock"
    assert game.refused(None, "reissue_token", seat=0) == "not_refereed"


def test_a_reissued_token_outlives_an_undo():
    game = duel(refereed=True)
    step(game)
    assert game.refused(None, "reissue_token", seat=3) == "no_such_seat"
    (reissued,) = game.do(None, "reissue_token", seat=1)
    game.do(0, "undo")
    assert game.state.match.keys.seats[1] == reissued.key


def test_a_standing_order_declines_reactions_and_keeps_the_marker():
    game = duel(ready=True)
    step(game)
    assert "reactions_declined" in types(game.do(1, "set_standing_order", decline_reactions=True))
    assert "reactions_declined" in types(game.do(0, "fire", target="b"))
    assert game["b"].reaction
    assert game.asks == [(1, "activate")]


def test_standing_orders_cannot_fill_the_log():
    game = duel()
    for _ in range(20):
        game.do(1, "set_standing_order", decline_reactions=False)
    assert game.refused(1, "set_standing_order", decline_reactions=True) == "too_often"
    step(game)
    game.do(1, "set_standing_order", decline_reactions=True)


def test_naming_anothers_decision_is_out_of_turn_and_naming_a_closed_one_is_stale():
    game = duel()
    asked = game.state.pending[0].id
    assert game.refused(1, "hold", decision=asked) == "decisions.turn"
    step(game)
    assert game.refused(0, "resign", decision=asked) == "stale_decision"
