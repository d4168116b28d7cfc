import random
from contextlib import suppress

import pytest

from escarmouche_domain.engine.commits import Outage, Sender, TimeOut
from escarmouche_domain.refusals import Refusal
from tests.support.duels import ARCHER, duel, step
from tests.support.games import Game
from tests.support.hosting import assert_sound, told
from tests.support.packs import extending

MINUTE = {"seconds": 60}
ONE_ROUND = extending("numbers.rounds = 1")


def seconds_left(game):
    """On each open decision, in the order of `asks`; a stopped clock is in a tuple."""
    return [
        (d.deadline - game.now).total_seconds() if d.deadline else (d.time_left,) for d in game.state.pending
    ]


def time_out(game):
    """Of the clocks that are running, the first to end."""
    game.now, id = min((d.deadline, d.id) for d in game.state.pending if d.deadline)
    game.send(Sender("clock"), TimeOut(id))


def totals(game):
    return [player.time_at(game.now) for player in game.view().players]


def test_a_turns_clock_and_total_stand_still_while_its_owner_is_asked():
    game = duel(clock={"seconds": 60, "total": 600})
    point = game.state.seq
    step(game)
    game.wait(39)
    game.do(1, "undo", to_seq=point)
    game.wait(50)
    assert (game.asks, seconds_left(game)) == ([(0, "order"), (0, "vote")], [(21,), 10])
    game.do(0, "vote", accept=False)
    assert (seconds_left(game), totals(game)) == ([21], [561, 600])
    assert_sound(game)


def test_a_vote_that_is_missed_gives_the_turn_back_with_the_time_that_it_had():
    game = duel(clock=MINUTE)
    point = game.state.seq
    step(game)
    game.wait(39)
    game.do(1, "undo", to_seq=point)
    time_out(game)
    assert (seconds_left(game), game.view().players[0].timeouts) == ([21], 0)


@pytest.mark.parametrize("ending", [(1, "vote", {"accept": False}), (0, "withdraw", {})])
def test_the_asker_gains_no_time(ending):
    game = duel(clock={"seconds": 60, "total": 600})
    game.do(0, "fire", target="b")
    game.wait(10)
    game.do(0, "undo")
    game.wait(30)
    game.do(ending[0], ending[1], **ending[2])
    assert (seconds_left(game), totals(game)) == ([20], [560, 600])


def test_a_total_runs_only_on_its_players_decisions_and_forfeits_when_it_is_spent():
    game = duel(clock={"seconds": 60, "total": 100})
    game.wait(55)
    step(game)
    assert (seconds_left(game), totals(game)) == ([45], [45, 100])
    game.do(0, "end_activation")
    game.wait(7)
    assert totals(game) == [45, 93]
    game.play_defaults(until=lambda game: game.asks[0][0] == 0)
    events = game.time_out()
    assert "Player 1 has no time left, and forfeits." in told(game, events)
    assert (game.battle.result.winners, game.battle.result.reason) == ((1,), "forfeit")
    assert_sound(game)


def test_a_total_needs_no_limit_on_each_decision_and_the_host_can_add_to_it():
    game = duel(clock={"total": 100})
    game.do(None, "add_time", seat=0, seconds=20)
    assert (seconds_left(game), totals(game)) == ([120], [120, 100])


def test_a_total_runs_from_a_positions_first_decision():
    fighters = [
        {"id": "ab"[n], "seat": n, "at": {"x": 9 + 50 * n, "y": 9}, "profile": ARCHER} for n in (0, 1)
    ]
    game = Game.open(position={"fighters": fighters}, script={"cards": ["seat:0"]}, clock={"total": 100})
    game.wait(30)
    assert totals(game) == [70, 100]


def test_an_undo_gives_back_none_of_a_total():
    game = duel(clock={"total": 100})
    game.wait(30)
    step(game)
    game.do(0, "undo")
    assert (seconds_left(game), totals(game)) == ([70], [70, 100])


def test_an_outage_is_given_back_to_the_decision_and_the_total():
    game = duel(clock={"seconds": 60, "total": 100})
    game.wait(10 + 3600)
    events = game.send(Sender("clock"), Outage(3600))
    assert (seconds_left(game), totals(game)) == ([50], [90, 100])
    assert "out of reach for 1 h, and gives that time back" in told(game, events)
    assert_sound(game)


def test_an_agreed_undo_takes_back_the_timeouts_that_it_crosses():
    fighters = [
        {"id": id, "seat": seat, "at": {"x": 10 + 70 * seat, "y": y}, "profile": ARCHER}
        for id, seat, y in [("a", 0, 15), ("b", 0, 30), ("c", 0, 45), ("d", 1, 80)]
    ]
    game = Game.open(position={"fighters": fighters}, script={"cards": ["seat:0"] * 3}, clock=MINUTE)
    point = game.state.seq
    game.time_out()
    game.time_out()
    assert game.view().players[0].timeouts == 2
    game.do(0, "undo", to_seq=point)
    game.do(1, "vote", accept=True)
    assert game.view().players[0].timeouts == 0
    game.time_out()
    assert (game.view().players[0].timeouts, game.battle.sides[0].resigned) == (1, False)
    assert_sound(game)


@pytest.mark.parametrize(
    ("seats", "clock"),
    [
        (2, {"seconds": 5, "timeouts": 1}),
        (2, {"seconds": 5}),
        (3, {"seconds": 5}),
        (2, {"seconds": 5, "timeouts": 1000}),
        (4, {"total": 9}),
    ],
)
def test_a_game_that_nobody_attends_has_no_winner(seats, clock):
    game = Game.seated(seats, clock=clock, pack=ONE_ROUND)
    while game.state.pending:
        events = game.time_out()
    assert (game.battle.result.winners, game.battle.result.reason) == ((), "abandoned")
    assert "nobody wins" in told(game, events)


def test_the_one_player_who_attends_wins():
    game = Game.seated(clock=MINUTE)
    while game.state.pending:
        if own := [decision for decision in game.state.pending if decision.seat == 1]:
            game.do(1, own[0].default)
        else:
            game.time_out()
    assert (game.battle.result.winners, game.battle.result.reason) == ((1,), "forfeit")


def long_turn(seats=2, **request):
    """Seat 0 has six decisions before anyone else has one."""
    places = [(0, 10), (0, 20), (0, 30), *[(seat, 30 + 15 * seat) for seat in range(1, seats)]]
    fighters = [
        {"id": f"f{n}", "seat": seat, "at": {"x": 10, "y": y}, "profile": ARCHER}
        for n, (seat, y) in enumerate(places)
    ]
    cards = [f"seat:{seat}" for seat, _ in places]
    return Game.open(position={"seats": seats, "fighters": fighters}, script={"cards": cards}, **request)


def attended_by(game, *seats):
    while game.state.pending:
        if own := [decision for decision in game.state.pending if decision.seat in seats]:
            game.do(own[0].seat, own[0].default)
        else:
            game.time_out()
    return game.battle.result.winners, game.battle.result.reason


CLOCKS = [{"seconds": 5, "timeouts": 1}, {"seconds": 5}, {"total": 9}, {"seconds": 5, "total": 12}]


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("clock", CLOCKS)
def test_one_who_runs_out_before_the_others_are_asked_loses_only_to_one_who_is_there(seats, clock):
    assert attended_by(long_turn(seats, clock=clock)) == ((), "abandoned")
    game = long_turn(seats, clock=clock)
    assert attended_by(game, seats - 1) == ((seats - 1,), "forfeit")
    assert_sound(game)


@pytest.mark.parametrize("answers", [1, 2, 5, 7, 8, 9, 10])
def test_a_game_that_both_players_walk_away_from_has_no_winner(answers):
    game = long_turn(clock={"seconds": 5, "timeouts": 1})
    for _ in range(answers):
        game.do(game.state.pending[0].seat, game.state.pending[0].default)
    assert attended_by(game) == ((), "abandoned")


def test_one_who_never_came_forfeits_at_once_to_one_who_has_played():
    game = long_turn(clock={"seconds": 5, "timeouts": 1}).play_defaults(lambda game: game.asks[0][0] == 1)
    game.time_out()
    assert (game.battle.result.winners, game.battle.result.reason) == ((0,), "forfeit")


def test_an_unattended_game_too_short_for_any_forfeit_has_no_winner():
    assert attended_by(long_turn(clock={"seconds": 5, "timeouts": 1000}, pack=ONE_ROUND)) == ((), "abandoned")


def test_a_waiting_forfeit_costs_the_opponent_no_time_and_falls_at_their_first_answer():
    game = long_turn(clock={"seconds": 5, "timeouts": 1})
    game.time_out()
    ran_out = game.now
    while game.asks[0][0] == 0:
        game.time_out()
    assert (game.now, game.battle.result) == (ran_out, None)
    game.do(1, game.state.pending[0].default)
    assert (game.battle.result.winners, game.battle.sides[0].forfeited) == ((1,), True)
    game.do(0, "undo")
    game.do(1, "vote", accept=True)
    assert (game.asks, seconds_left(game)) == ([(0, "order")], [5])
    assert_sound(game)


def test_one_whose_forfeit_is_waiting_does_not_win_on_points():
    game = long_turn(clock={"seconds": 5, "timeouts": 1})
    game.time_out()
    game.do(None, "adjudicate")
    assert (game.battle.result.winners, game.battle.sides[0].forfeited) == ((1,), True)
    assert_sound(game)


def test_a_total_spent_in_play_is_lost_there_and_then():
    game = duel(clock={"total": 9})
    game.time_out()
    assert (game.battle.result.winners, game.battle.result.reason) == ((1,), "forfeit")


def wipe_out(game):
    game.do(0, "correct", figure="b", health=0, reason="Fell off the table")
    game.do(1, "vote", accept=True)


@pytest.mark.parametrize(
    ("finish", "ending", "reason", "forfeited"),
    [
        (lambda game: game.do(1, "resign"), "last_standing", "resigned", False),
        (lambda game: game.do(None, "forfeit", seat=1), "last_standing", "forfeit", True),
        (wipe_out, "last_standing", "wiped_out", False),
        (lambda game: game.do(None, "adjudicate"), "rounds", "adjudicated", False),
        (Game.play_defaults, "rounds", "rounds", False),
    ],
)
def test_the_result_gives_its_reason_beside_its_ending(finish, ending, reason, forfeited):
    game = duel(pack=ONE_ROUND)
    finish(game)
    seen = game.view()
    assert (seen.result.ending, seen.result.reason, seen.sides[1].forfeited) == (ending, reason, forfeited)


def test_a_player_is_warned_of_the_forfeit_on_joining_and_after_each_timeout():
    game = Game.open(clock={"seconds": 90, "timeouts": 3, "total": 1800})
    joined = game.join(name="Robin")
    assert "1 min 30 s, and the game is forfeited after 3 time-outs in a row" in told(game, joined)
    assert "Dépasser 30 min en tout" in told(game, joined, "fr")
    assert "forfeit" not in told(game, game.join(bot="random"))
    missed = game.time_out()
    assert "2 more in a row, and Robin forfeits." in told(game, missed)
    assert "Encore 2 de suite, et Robin perd par forfait." in told(game, missed, "fr")


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_done_a_clock_runs_exactly_when_it_should(seed):
    rng, game = random.Random(seed), duel(seats=3, clock={"seconds": 60, "timeouts": 4, "total": 400})
    for _ in range(80):
        before = totals(game)
        with suppress(Refusal):
            meddle(game, rng)
        match = game.state.match
        voters = {vote.seat for vote in match.votes}
        for decision in game.state.pending:
            waits = match.paused or (decision.seat in voters and decision not in match.votes)
            assert (decision.deadline is None, decision.time_left is not None) == (waits, waits)
        running = {decision.seat for decision in game.battle.pending if decision.deadline}
        assert {player.seat for player in match.players if player.since} == running
        assert all(now <= was or was == 0 for now, was in zip(totals(game), before, strict=True))
    assert_sound(game)


def meddle(game, rng):
    seat, deadlines = rng.randrange(3), [d.deadline for d in game.state.pending if d.deadline]
    slack = (min(deadlines) - game.now).total_seconds() if deadlines else 500
    game.wait(int(rng.random() * slack / 3))
    act = rng.choice(["play"] * 4 + ["vote", "undo", "resume"] * 2 + ["late", "pause", "withdraw", "resign"])
    if act == "play" and game.battle.pending:
        game.do(game.battle.pending[0].seat, game.battle.pending[0].default)
    elif act == "vote" and game.state.match.votes:
        game.do(game.state.match.votes[0].seat, "vote", accept=rng.random() < 0.7)
    elif act == "late" and deadlines:
        time_out(game)
    elif act in ("pause", "resume"):
        game.do(None, act)
    elif act in ("undo", "withdraw", "resign"):
        game.do(seat, act)
