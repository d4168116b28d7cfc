"""Fitting the weights of the signs that a figure will die.

A game has one result but some twenty deaths, so these can be learnt much more finely than the rest.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import lsq_linear
from scipy.special import expit

from escarmouche_domain.analysis.winning.perils import SIGNS, signs_of
from escarmouche_domain.analysis.winning.threats import Threats
from escarmouche_domain.engine.table import Table
from scripts.win_chance.games import seed_of, states
from scripts.win_chance.samples import Floats

_STRIDE = 23
"""One position is taken in so many commands."""
_STEPS = 8
_RAISING = (
    "threat", "dire_threat", "next_threat", "blows", "foes", "foes_force", "foes_turns", "rounds", "hostiles",
)  # fmt: skip
_LOWERING = ("health", "gap", "friends", "own_force")
"""These signs may only work one way, which keeps a search from finding that a loss pays."""


class Fates(NamedTuple):
    """Figures in some positions of a game. Their `signs`, and the rounds to come after the position's.

    `lasted` is how many rounds each then saw the end of: infinite if it was never slain.
    """

    signs: NDArray[np.float32]
    later: Floats
    lasted: Floats


def fates(path: Path) -> Fates:
    game = [state for state in states(path) if state.battle.round]
    last_seen: dict[str, float] = {
        figure.id: state.battle.round
        for state in game
        for figure in (*state.battle.fighters.values(), *state.battle.hostiles.values())
        if figure.health
    }
    end = game.pop().battle
    last_seen |= {f.id: np.inf for f in (*end.fighters.values(), *end.hostiles.values()) if f.health}
    signs, later, lasted = [], [], []
    for state in game[seed_of(path) % _STRIDE :: _STRIDE]:
        threats = Threats(Table(state.match.pack, state.battle))
        if threats.goes_on:
            signs += signs_of(threats)
            later += [threats.later] * len(threats.figures)
            lasted += [last_seen[figure.id] - state.battle.round for figure in threats.figures]
    return Fates(np.array(signs, np.float32).reshape(-1, len(SIGNS)), np.array(later), np.array(lasted))


def fit_perils(games: Sequence[Fates]) -> dict[str, list[float]]:
    """For the rest of the round, the next, and those after: among the figures that live to see them."""
    signs, later, lasted = (np.concatenate(column) for column in zip(*games, strict=True))
    spans = []
    for span, died in enumerate((lasted == 0, lasted == 1, np.isfinite(lasted))):
        rows = (lasted >= span) & (later >= span)
        spans.append(_logistic(signs[rows].astype(float), died[rows]))
    return dict(zip(SIGNS, np.array(spans).T.round(4).tolist(), strict=True))


def _logistic(signs: Floats, died: NDArray[np.bool_]) -> Floats:
    """Newton's method, each step kept within the bounds, with a unit normal prior on each weight."""
    least = [0 if name in _RAISING else -np.inf for name in SIGNS]
    most = [0 if name in _LOWERING else np.inf for name in SIGNS]
    weights = np.zeros(len(SIGNS))
    for _ in range(_STEPS):
        chances = expit(signs @ weights)
        curvature = (signs.T * (chances * (1 - chances))) @ signs + np.eye(len(SIGNS))
        vector = curvature @ weights + signs.T @ (died - chances) - weights
        root = np.linalg.cholesky(curvature)
        weights = lsq_linear(root.T, np.linalg.solve(root, vector), bounds=(least, most), method="bvls").x
    return weights
