"""Kept games as arrays: the features of their positions, and how each game ended."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from escarmouche_domain.analysis.winning import win_chances
from escarmouche_domain.analysis.winning.features import outlook
from escarmouche_domain.analysis.winning.fighting import Fighting
from escarmouche_domain.analysis.winning.network import situations_in
from escarmouche_domain.engine.table import Table
from escarmouche_domain.state import State
from scripts.win_chance.games import seed_of, states

Floats = NDArray[np.floating[Any]]

STAGES = 5
"""Weights are by the number of rounds to come, up to one less than this."""
_STRIDE = 6
"""One position is taken in so many commands: about one in two activations."""


class Sample(NamedTuple):
    """One game. Arrays are by position, then by seat, then by feature.

    `traits` has a row for each fighter in that order, and `fighters` says how many rows each seat has.
    """

    stages: NDArray[np.int64]
    assets: Floats
    doubts: Floats
    situations: Floats
    fighters: NDArray[np.int64]
    traits: NDArray[np.float16]
    scores: Floats
    wins: Floats

    def leads(self, assets: Floats) -> Floats:
        """Each seat's expected score by these weights, less the mean of all seats'."""
        scores = np.einsum("psf,pf->ps", self.assets, assets[self.stages])
        return np.array(scores - scores.mean(axis=1, keepdims=True))

    def spread(self, spreads: Floats) -> Floats:
        """By these weights of the doubts, the last of which is the tie."""
        return np.array(np.sqrt((self.doubts * spreads[self.stages, :-1]).sum(axis=1)))


def sample(perils: list[list[float]], path: Path) -> Sample:
    """From game to game, the viewer is a spectator, each of two seats, or one who knows every briefing."""
    seed, game = seed_of(path), list(states(path))
    seats, last = range(len(game[-1].battle.sides)), game[-1]
    known = [(), (0,), (1,), seats, ()][seed % 5]
    outlooks = []
    for state in _running(game[seed % _STRIDE :: _STRIDE]):
        briefings = tuple(id if seat in known else None for seat, id in enumerate(state.battle.briefings))
        table = Table(state.match.pack, replace(state.battle, briefings=briefings))
        outlooks.append(outlook(Fighting(table, perils)))
    assert last.battle.result
    return Sample(
        stages=np.array([min(each.later, STAGES - 1) for each in outlooks]),
        assets=np.array([each.assets for each in outlooks], dtype=float),
        doubts=np.array([each.doubts for each in outlooks], dtype=float),
        situations=np.array([situations_in(each) for each in outlooks]),
        fighters=np.array([[len(band) for band in each.traits] for each in outlooks]),
        traits=np.array([row for each in outlooks for band in each.traits for row in band], np.float16),
        scores=np.array(last.battle.result.scores, dtype=float),
        wins=np.array(win_chances(last.battle, last.match.pack).wins),
    )


def _running(game: list[State]) -> Iterator[State]:
    return (state for state in game if state.battle.status in ("setup", "playing"))
