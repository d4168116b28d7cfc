import random

import pytest

from escarmouche_domain.advice.timeline import timeline
from escarmouche_domain.engine.chance import digest
from escarmouche_domain.evolve import fold
from escarmouche_domain.log.verifying import verify_log
from tests.support.duels import duel, step
from tests.support.games import Game
from tests.support.hosting import assert_sound
from tests.support.logs import log_of
from tests.support.recorded import branch, stages, unnumbered, whole_game


def types(events):
    return [event.type for event in events]


def faces(events):
    return [event.faces for event in events if event.type == "dice_rolled"]


def agree(game):
    while game.state.match.votes:
        vote = game.state.match.votes[0]
        game.do(vote.seat, "vote", decision=vote.id, accept=True)


@pytest.mark.parametrize(("seed", "rounds"), [(0, 5), (1, 2), (2, 2)])
def test_undo_to_any_command_gives_the_battle_recorded_there_and_play_goes_on_to_a_finish(seed, rounds):
    finished, kinds = whole_game(seed, rounds), set()
    for number, stage in enumerate(stages(finished)):
        if stage.battle.status in ("lobby", "finished"):
            continue
        game = branch(finished)
        game.do(0, "undo", to_seq=stage.state.seq)
        agree(game)
        assert unnumbered(game.battle) == unnumbered(stage.battle)
        kinds.update(kind for _, kind in game.asks)
        game.do(*game.pick(random.Random(number)))
        if number % 8 == 0:
            assert game.play_defaults().battle.status == "finished"
    assert kinds >= {"briefing", "sentinel", "deployment", "activate", "order", "react", "move_sentinel"}


def test_a_move_with_no_die_is_taken_back_at_once_and_nothing_is_deleted():
    game = duel()
    before, asked = game.battle, game.state.pending[0].id
    step(game)
    log = game.events
    assert types(game.do(0, "undo")) == ["undone", "decision_asked"]
    assert unnumbered(game.battle) == unnumbered(before)
    assert game.state.pending[0].id > asked
    assert game.events[: len(log)] == log
    assert fold(game.commits) == game.state


def test_undoing_again_goes_further_back_until_there_is_nothing_left():
    game = duel()
    step(game)
    game.do(0, "undo")
    game.do(0, "undo")
    assert game.asks == [(0, "activate")]
    assert game.refused(0, "undo") == "undo.nothing"


def test_returning_to_an_undone_command_is_a_redo():
    game = duel()
    moved = step(game)[-1].seq
    game.do(0, "undo")
    game.do(0, "undo", to_seq=moved)
    assert game["a"].at.y == 15


@pytest.mark.parametrize("command", [{"type": "fire", "target": "b"}, {"type": "end_activation"}])
def test_once_a_die_or_a_card_is_seen_every_other_player_must_accept(command):
    game = duel(seats=3)
    before = game.battle
    game.do(0, command)
    game.do(0, "undo")
    assert game.asks[1:] == [(1, "vote"), (2, "vote")]
    game.do(2, "vote", accept=True)
    assert game.state.match.undo is not None
    game.do(1, "vote", accept=True)
    assert unnumbered(game.battle) == unnumbered(before)
    assert game.state.match.undo is None


def test_another_players_decision_cannot_be_undone_alone():
    game = duel(ready=True)
    step(game)
    game.do(1, "decline")
    game.do(0, "undo")
    assert game.asks[-1] == (1, "vote")


def test_a_roll_that_was_agreed_away_cannot_be_brought_back_alone():
    game = duel()
    shot = game.do(0, "fire", target="b")[-1].seq
    game.do(0, "undo")
    agree(game)
    game.do(1, "undo", to_seq=shot)
    assert game.asks[-1] == (0, "vote")


def test_dice_after_an_undo_are_fresh():
    game, rolls = duel(undo="free"), set()
    for _ in range(5):
        rolls.update(faces(game.do(0, "fire", target="b")))
        game.do(0, "undo")
    assert len(rolls) == 5


def requested():
    game = duel(seats=3)
    game.do(0, "fire", target="b")
    game.do(0, "undo")
    return game


@pytest.mark.parametrize(
    ("seat", "command", "reason"),
    [
        (1, {"type": "vote", "accept": False}, "refused"),
        (0, {"type": "withdraw"}, "withdrawn"),
        (0, {"type": "move", "to": {"x": 10, "y": 20}}, "lapsed"),
        (2, {"type": "resign"}, "lapsed"),
    ],
)
def test_a_request_ends_when_refused_or_withdrawn_or_when_play_moves_on(seat, command, reason):
    game = requested()
    vote = game.state.match.votes[-1]
    assert [e.reason for e in game.do(seat, command) if e.type == "undo_dropped"] == [reason]
    assert [kind for _, kind in game.asks] in (["order"], ["activate"])
    assert game.refused(vote.seat, "vote", accept=True, decision=vote.id) == "stale_decision"


def test_only_the_asker_withdraws_and_one_request_stands_at_a_time():
    game = requested()
    assert game.refused(1, "withdraw") == "undo.withdraw"
    assert game.refused(1, "undo", to_seq=game.commits[0].seq) == "undo.pending"


def test_asking_again_and_again_is_refused_until_play_moves_on():
    game = requested()
    for _ in range(2):
        game.do(0, "withdraw")
        game.do(0, "undo")
    game.do(1, "vote", accept=False)
    assert game.refused(0, "undo") == "undo.patience"
    game.do(0, "end_activation")
    game.do(0, "undo")


def test_a_request_leaves_the_clock_running():
    game = duel(clock={"seconds": 60})
    game.do(0, "fire", target="b")
    deadline = game.state.pending[0].deadline
    game.wait(50)
    game.do(0, "undo")
    assert game.state.pending[0].deadline == deadline


def test_under_a_clock_taking_back_alone_cannot_go_on_for_ever():
    game = duel(clock={"seconds": 60})
    for _ in range(3):
        step(game)
        game.wait(50)
        game.do(0, "undo")
        assert (game.state.pending[0].deadline - game.now).seconds == 60
    step(game)
    assert "undo_requested" in types(game.do(0, "undo"))


def test_the_host_can_turn_undo_off():
    game = duel(undo="off")
    assert game.refused(0, "undo") == "undo.off"


def test_bots_are_not_asked():
    game = duel(bots=[None, "random"])
    game.do(0, "fire", target="b")
    assert "undone" in types(game.do(0, "undo"))


def test_a_resignation_stands_through_an_undo_unless_its_author_asks():
    game = duel(seats=3)
    before = game.state.seq
    game.do(2, "resign")
    game.do(0, "fire", target="b")
    game.do(0, "undo")
    assert game.asks[1:] == [(1, "vote")]
    game.do(0, "withdraw")
    game.do(0, "undo", to_seq=before)
    assert game.asks[1:] == [(1, "vote")]
    assert [e.upheld for e in game.do(1, "vote", accept=True) if e.type == "player_resigned"] == [True]
    assert (game.battle.sides[2].resigned, game["b"].health, game.asks) == (True, 30, [(0, "order")])

    game.do(2, "undo", to_seq=before)
    game.do(0, "vote", accept=True)
    game.do(1, "vote", accept=True)
    assert game["c"].health == 30
    assert not game.battle.sides[2].resigned


def test_undoing_my_last_move_neither_asks_nor_brings_back_one_who_has_resigned():
    game = duel(seats=3, undo="free")
    step(game)
    game.do(2, "resign")
    assert "undone" in types(game.do(0, "undo"))
    assert (game["a"].at.y, game.battle.sides[2].resigned, game.asks) == (10, True, [(0, "order")])
    game.do(0, "undo")
    assert (game.battle.sides[2].resigned, game.asks) == (True, [(0, "activate")])
    assert_sound(game)


def test_a_resignation_that_was_upheld_is_still_its_authors_last_move():
    game = duel(seats=3, undo="free")
    step(game)
    game.do(2, "resign")
    game.do(0, "undo")
    game.do(2, "undo")
    assert (game["a"].at.y, game.battle.sides[2].resigned, game.asks) == (10, False, [(0, "order")])
    assert_sound(game)


def test_a_resignation_that_ended_the_game_is_taken_back_only_with_its_authors_vote():
    game = duel(undo="free")
    step(game)
    game.do(1, "resign")
    game.do(0, "undo")
    assert game.asks == [(1, "vote")]
    agree(game)
    assert (game.battle.status, game.battle.sides[1].resigned) == ("playing", False)


def test_an_undo_that_reopens_a_game_and_upholds_a_resignation_verifies():
    game = duel(seats=3, undo="free")
    game.play_defaults(until=lambda game: game.asks == [(2, "order")])
    point = game.state.seq
    game.do(2, "resign")
    game.do(1, "resign")
    game.do(1, "undo", to_seq=point)
    drawn = types(game.do(0, "vote", accept=True))
    assert drawn.index("secret_committed") < drawn.index("player_resigned") < drawn.index("card_drawn")
    assert verify_log(log_of(game)).unchecked
    assert_sound(game)


def test_requests_that_were_granted_do_not_use_up_patience():
    game = duel()
    points = []
    for _ in range(6):
        points.append(game.state.seq)
        game.do(game.state.pending[0].seat, game.state.pending[0].default)
    for point in reversed(points):
        game.do(0, "undo", to_seq=point)
        agree(game)
    assert types(game.events).count("undo_requested") >= 5
    assert game.asks == [(0, "order")]


def test_play_after_the_hosts_ruling_can_be_undone_as_far_as_the_ruling():
    game = duel(seats=3, undo="free")
    before = game.state.seq
    game.do(None, "forfeit", seat=2)
    step(game)
    assert game.refused(0, "undo", to_seq=before) == game.refused(2, "undo", to_seq=before) == "undo.ruling"
    assert [point.returnable for point in timeline(game.state).points] == [False, False, True, False]
    assert "undone" in types(game.do(0, "undo"))
    assert game.battle.sides[2].resigned


@pytest.mark.parametrize("ruling", [{"type": "adjudicate"}, {"type": "forfeit", "seat": 1}])
def test_no_undo_crosses_the_hosts_ruling(ruling):
    game = duel(undo="free")
    game.do(None, ruling)
    assert game.refused(0, "undo") == "undo.ruling"


def test_an_undo_goes_only_to_the_end_of_another_command_after_the_lobby():
    game = Game.seated()
    game.do(0, "choose_briefing")
    assert game.refused(0, "undo", to_seq=game.commits[1].seq) == "undo.point.lobby"
    assert game.refused(0, "undo", to_seq=game.state.seq - 1) == "undo.point"
    assert game.refused(0, "undo", to_seq=game.state.seq + 1) == "undo.point"
    assert game.refused(0, "undo", to_seq=game.state.seq) == "undo.point.same"
    assert game.refused(1, "undo") == "undo.nothing"


def test_a_finished_game_reopens_by_consent_under_a_new_secret():
    game = duel()
    game.do(1, "resign")
    end, revealed = game.state.seq, game.view().secret
    game.do(1, "undo")
    assert (game.battle.status, game.asks) == ("finished", [(0, "vote")])
    agree(game)
    assert (game.view().status, game.view().secret) == ("playing", None)
    assert game.view().commitment != digest(revealed)

    game.do(0, "undo", to_seq=end)
    agree(game)
    assert game.view().status == "finished"
    assert digest(game.view().secret) == game.view().commitment


def test_even_a_free_undo_does_not_reopen_a_game_alone_once_the_briefings_are_seen():
    game = duel(undo="free")
    game.do(0, "resign")
    assert "undo_requested" in types(game.do(0, "undo"))


def test_free_undos_cannot_stall_a_timed_game():
    game = duel(undo="free", clock={"seconds": 60})
    for _ in range(3):
        game.do(0, "fire", target="b")
        assert "undone" in types(game.do(0, "undo"))
    game.do(0, "fire", target="b")
    assert "undo_requested" in types(game.do(0, "undo"))


def test_a_quiet_move_made_after_an_agreed_undo_is_taken_back_at_once():
    game = requested()
    agree(game)
    step(game)
    assert "undone" in types(game.do(0, "undo"))
