"""Fitting the weights of the assets, whose sum is a seat's expected score."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import lsq_linear

from escarmouche_domain.analysis.winning.features import ASSETS, SOURCES
from scripts.win_chance.samples import STAGES, Floats, Sample
from scripts.win_chance.targets import importance, returns

_LAMBDA = 0.85
_INDEPENDENT = 0.6
"""Neighbouring positions say much the same, so each counts for this much against the priors."""
_DRIFT = 0.4
"""How far a weight is expected to change from one round to the next, in its prior's deviations."""

# The mean, the deviation and the least value of each weight before any game is seen. That none can be
# negative keeps a search from finding that a loss pays, as far as the network's correction allows.
_PRIORS = {
    "banked": (1.0, 0.1, 0.9),
    **{f"{source}_due": (0.8, 0.2, 0.3) for source in SOURCES},
    **{f"{source}_soon": (0.8, 0.3, 0.1) for source in SOURCES},
    **{f"{source}_next": (0.6, 0.3, 0.1) for source in SOURCES},
    **{f"{source}_later": (0.6, 0.3, 0.1) for source in SOURCES},
    "briefing": (0.9, 0.3, 0.3),
    "briefing_points": (0.0, 0.2, 0.0),
    "secret": (0.5, 0.4, 0.0),
    "secret_points": (0.0, 0.2, 0.0),
    "secret_likeliest": (0.3, 0.4, 0.0),
    "fighters": (0.1, 0.2, 0.01),
    "health": (0.15, 0.2, 0.02),
    "melee": (0.1, 0.2, 0.0),
    "shooting": (0.1, 0.2, 0.0),
    "force_next": (0.1, 0.2, 0.0),
    "mastery": (0.1, 0.2, 0.0),
    "survivors": (0.1, 0.2, 0.0),
    "health_at_stake": (0.05, 0.1, 0.0),
    "force_at_stake": (0.1, 0.2, 0.0),
    "mastery_at_stake": (0.05, 0.1, 0.0),
    "survivors_at_stake": (0.05, 0.1, 0.0),
    "initiative": (0.1, 0.1, 0.0),
    "turns": (0.0, 0.1, 0.0),
    "markers": (0.05, 0.1, 0.0),
    "boons": (0.05, 0.05, 0.01),
    "heights": (0.05, 0.1, 0.0),
    "remoteness": (0.1, 0.1, 0.02),
    "watched": (0.1, 0.1, 0.01),
    "gauges": (0.02, 0.03, 0.0),
}
_MEAN, _DEVIATION, _LEAST = np.array([_PRIORS[name] for name in ASSETS]).T
_MOST = np.array([1.0 if name.partition("_")[0] in (*SOURCES, "banked") else np.inf for name in ASSETS])
"""A point that may come is worth no more than one that has."""

FIRST_ASSETS = np.tile(_MEAN, (STAGES, 1))


def fit_assets(games: Sequence[Sample], assets: Floats, spreads: Floats) -> Floats:
    """One pass of bounded least squares, from the weights so far."""
    count = len(_MEAN)
    gram, moments = np.zeros((STAGES, count, count)), np.zeros((STAGES, count))
    for game in games:
        stages = game.stages
        leads = game.assets - game.assets.mean(axis=1, keepdims=True)
        expected = game.leads(assets)
        targets = returns(game, expected, _LAMBDA)
        weight = _INDEPENDENT * importance(expected, game.spread(spreads))
        for stage in np.unique(stages):
            rows = stages == stage
            weighted = (leads[rows] * weight[rows, None, None]).reshape(-1, count)
            gram[stage] += weighted.T @ leads[rows].reshape(-1, count)
            moments[stage] += weighted.T @ targets[rows].ravel()
    prior = np.diag(1 / _DEVIATION**2)
    steps = np.diff(np.eye(STAGES), axis=0)
    matrix = np.kron(np.eye(STAGES), prior) + np.kron(steps.T @ steps, prior / _DRIFT**2)
    for stage in range(STAGES):
        matrix[stage * count : (stage + 1) * count, stage * count : (stage + 1) * count] += gram[stage]
    vector = (moments + _MEAN / _DEVIATION**2).ravel()
    least, most = np.tile(_LEAST, STAGES), np.tile(_MOST, STAGES)
    certain = [at for at, name in enumerate(ASSETS) if name == "banked" or name.endswith("_due")]
    least[certain], most[certain] = 1 - 1e-9, 1  # In the last round, such a point is a point.
    root = np.linalg.cholesky(matrix)
    found = lsq_linear(root.T, np.linalg.solve(root, vector), bounds=(least, most), method="bvls")
    return np.array(found.x).reshape(STAGES, count)
