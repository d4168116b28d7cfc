"""Whole games played at random, shared between tests, and what it means for two battles to be the same."""

import random
from copy import copy
from functools import cache

from msgspec.structs import replace

from escarmouche_domain.evolve import fold
from escarmouche_domain.packs.starter import starter_pack
from tests.support.games import Game


@cache
def _played(seed, rounds):
    pack = starter_pack()
    pack = replace(pack, numbers=replace(pack.numbers, rounds=rounds))
    game = Game.seated(2 + seed % 3, pack=pack, secret=f"recorded {seed}")
    return game.play_at_random(random.Random(seed))


def whole_game(seed, rounds=5):
    """For 2, 3 or 4 players, as the seed leaves 0, 1 or 2 when divided by 3."""
    return branch(_played(seed, rounds))


def branch(game, commands=None):
    """An independent copy, perhaps of the first commands only."""
    other = copy(game)
    other.commits = game.commits[:commands]
    other.state = game.state if commands is None else fold(other.commits)
    return other


def stages(game):
    """The game after each of its commands."""
    stage, state = copy(game), None
    for count, commit in enumerate(game.commits, 1):
        state = fold([commit], state)
        stage.state, stage.commits = state, game.commits[:count]
        yield copy(stage)


def unnumbered(battle):
    """Decisions get a new id and deadline each time that they are asked."""
    return replace(battle, pending=tuple(replace(d, id=0, deadline=None) for d in battle.pending))
