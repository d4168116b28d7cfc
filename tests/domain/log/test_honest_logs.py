"""However a game goes, its log is accepted and verifies: the checks must not be stricter than the rules."""

import random
from contextlib import suppress

import pytest

from escarmouche_domain.bots import choose
from escarmouche_domain.log import read_log
from escarmouche_domain.log.verifying import verify_log
from escarmouche_domain.refusals import Refusal
from tests.support.games import Game
from tests.support.logs import log_of


def disturb(game, rng):
    seat = rng.randrange(len(game.battle.sides))
    match rng.choice(["undo", "return", "return", "withdraw", "resign", "time_out", "host", "standing"]):
        case "undo" | "withdraw" as command:
            game.do(seat, command)
        case "return":
            game.do(seat, "undo", to_seq=rng.choice(game.commits[-12:]).seq)
        case "resign" if rng.random() < 0.3:
            game.do(seat, "resign")
        case "time_out" if game.state.pending and game.state.match.settings.clock:
            game.time_out()
        case "host":
            game.do(None, rng.choice(["force_default", "reissue_token"]), seat=seat)
        case "standing":
            game.do(seat, "set_standing_order", decline_reactions=rng.random() < 0.5)


def unruly_games(seed, commands):
    """A game that its players and host keep interfering with, and forks of it, and of those."""
    rng = random.Random(seed)
    seats, undo = 2 + seed % 3, rng.choice(["free", "consent"])
    game = Game.seated(seats, secret=str(seed), undo=undo, refereed=True, clock={"seconds": 9, "timeouts": 2})
    for _ in range(commands):
        with suppress(Refusal):
            if rng.random() < 0.02:
                yield game, rng.choice([None, 0])
                game = game.fork(viewer=rng.choice([None, 0]), at=rng.choice(game.commits[-5:]).seq)
            elif rng.random() < 0.15 or not game.state.pending:
                disturb(game, rng)
            else:
                seat = rng.choice(game.state.pending).seat
                game.do(seat, choose("random", game.view(seat), game.pack, rng))
    yield game, None
    for seat in range(seats):
        with suppress(Refusal):
            game.do(seat, "resign")
    yield game, None


@pytest.mark.parametrize("seed", range(3))
def test_the_log_of_an_unruly_game_opens_and_verifies(seed, commands=150):
    for game, viewer in unruly_games(seed, commands):
        data = log_of(game, viewer)
        assert read_log(data).state.pending == game.state.pending
        assert verify_log(data).checked


def test_a_player_may_resign_while_a_fork_has_set_their_decision_aside():
    game = Game.seated(3).play_defaults(until=lambda game: game.battle.round == 1)
    seat, fork = game.state.pending[0].seat, game.fork()
    fork.do(seat, "resign")
    assert read_log(log_of(fork)).state.pending == fork.state.pending
