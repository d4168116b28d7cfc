"""Nobody can fill a game's log alone, and a game can be scored as it stands."""

import random
from copy import copy

import pytest
from msgspec.structs import replace

from escarmouche_domain.events.match import DecisionAsked
from escarmouche_domain.log.checks.field_checks import World, check_fields
from escarmouche_domain.log.verifying import verify_log
from tests.support.duels import duel, step
from tests.support.games import Game
from tests.support.logs import log_of
from tests.support.positions import fighter, mission, start


def undone(events):
    return "undone" in [event.type for event in events]


@pytest.mark.parametrize("policy", ["consent", "free"])
def test_the_twenty_first_undo_in_a_row_needs_consent_and_asking_has_an_end(policy):
    game = duel(undo=policy)
    for _ in range(20):
        assert undone(game.do(0, "undo"))
        game.do(0, "activate", fighter="a")
    for _ in range(3):
        assert not undone(game.do(0, "undo"))
        game.do(1, "vote", accept=False)
    assert game.refused(0, "undo") == "undo.patience"

    game.play_defaults(until=lambda game: game.asks == [(1, "order")])
    game.play_defaults(until=lambda game: game.asks == [(0, "order")])
    assert undone(game.do(0, "undo"))


def test_two_players_cannot_take_turns_to_wear_out_a_third():
    game = duel(3, undo="free")
    point = game.state.seq
    for turn in range(20):
        step(game)
        assert undone(game.do(turn % 2, "undo", to_seq=point))
    step(game)
    assert not undone(game.do(0, "undo"))


def test_a_player_who_faces_only_bots_takes_back_at_will():
    game = duel(bots=[None, "random"])
    for _ in range(25):
        step(game)
        assert undone(game.do(0, "undo"))


def test_requests_that_were_granted_do_not_try_anybody_s_patience():
    game = duel()
    points = []
    for _ in range(7):
        points.append(game.state.seq)
        game.do(game.state.pending[0].seat, game.state.pending[0].default)
    for point in reversed(points[2:]):
        game.do(0, "undo", to_seq=point)
        assert undone(game.do(1, "vote", accept=True))
    for _ in range(3):
        game.do(0, "undo", to_seq=points[0])
        game.do(1, "vote", accept=False)
    assert game.refused(0, "undo", to_seq=points[0]) == "undo.patience"


def test_the_host_cannot_fill_the_log_either():
    game = duel()
    for _ in range(100):
        game.do(None, "replace_spectator_token")
    assert game.refused(None, "replace_spectator_token") == "too_often"
    game.do(None, "force_default", seat=0)
    game.do(None, "replace_spectator_token")


def test_a_game_scored_as_it_stands_counts_this_round_and_the_end():
    awards = [
        {"per": "fighters_alive", "points": 1, "when": "round"},
        {"per": "fighters_alive", "points": 10, "when": "game"},
    ]
    game = start(fighter("a", 10), fighter("a2", 20), fighter("b", 60), **mission(awards=awards))
    assert game.refused(0, "adjudicate") == "host_only"
    game.do(None, "adjudicate")
    assert (game.battle.result.scores, game.battle.result.winners) == ((22, 11), (0,))
    assert game.refused(None, "adjudicate") == "game.end"


def test_a_game_can_be_scored_at_any_point_and_its_log_verified():
    game, rng, kinds = Game.open(), random.Random(1), set()
    assert game.refused(None, "adjudicate") == "decisions.lobby"
    game.join()
    game.join()
    while game.battle.round < 2:
        if (kind := game.asks[0][1]) not in kinds:
            kinds.add(kind)
            stopped = copy(game)
            stopped.commits = list(game.commits)
            stopped.do(None, "adjudicate")
            assert verify_log(log_of(stopped))
            assert game.battle.status == "playing" or stopped.battle.result.scores == (0, 0)
        game.do(*game.pick(rng))
    assert kinds >= {"briefing", "deployment", "activate", "order"}


def test_a_log_s_events_may_be_numbered_past_a_hundred_thousand():
    game = duel()
    asked = next(event for event in reversed(game.events) if isinstance(event, DecisionAsked))
    late = replace(asked, seq=100_317, decision=replace(asked.decision, id=100_317))
    check_fields(late, World(game.pack, 2, game.battle))
