"""Kept games as arrays: the features of their positions, and how each game ended."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from escarmouche_domain.analysis.winning import win_chances
from escarmouche_domain.analysis.winning.features import outlook
from escarmouche_domain.analysis.winning.fighting import Fighting
from escarmouche_domain.engine.table import Table
from escarmouche_domain.state import State
from scripts.win_chance.games import seed_of, states

Floats = NDArray[np.float64]

_STRIDE = 6
"""One position is taken in so many commands: about one in two activations."""


class Sample(NamedTuple):
    """One game. Arrays are by position, then by seat, then by feature."""

    later: NDArray[np.int64]
    assets: Floats
    doubts: Floats
    scores: Floats
    wins: Floats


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
        later=np.array([each.later for each in outlooks]),
        assets=np.array([each.assets for each in outlooks], dtype=float),
        doubts=np.array([each.doubts for each in outlooks], dtype=float),
        scores=np.array(last.battle.result.scores, dtype=float),
        wins=np.array(win_chances(last.battle, last.match.pack).wins),
    )


def _running(game: list[State]) -> Iterator[State]:
    return (state for state in game if state.battle.status in ("setup", "playing"))
