"""Fitting the weights: first each seat's expected score, then how sure a lead is.

A game's result is one noisy number, shared by all its positions. So the expected score is fitted to
TD(λ) targets, which blend the final scores with what the model makes of the next positions. The spread is
fitted to the true results alone, which is what calibrates the chances.
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import lsq_linear, minimize

from escarmouche_domain.analysis.winning.features import ASSETS, SOURCES, Doubts
from escarmouche_domain.analysis.winning.model import Weights
from scripts.win_chance.samples import Floats, Sample

STAGES = 5
_LAMBDA = 0.85
_PASSES = 8
_INDEPENDENT = 0.6
"""Neighbouring positions say much the same, so each counts for this much against the priors."""
_DRIFT = 0.4
"""How far a weight is expected to change from one round to the next, in its prior's deviations."""

# The mean, the deviation and the least value of each weight before any game is seen. That none can be
# negative keeps a search from finding that a loss pays.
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
_SPREAD = np.log([0.6, 0.7, 0.8, 1.0, 1.0, 0.25, 0.25, 0.6, 0.6, 0.5])
"""Where the search for the weights of the doubts, and last for the tie, begins and is drawn to."""
_FIRMNESS = 4
"""That pull is strong, since the positions of a round share one result."""


def fit(games: Sequence[Sample], perils: dict[str, list[float]]) -> Weights:
    """`perils` are those that the samples were taken with."""
    assets = np.tile(_MEAN, (STAGES, 1))
    spreads = np.tile(np.exp(_SPREAD), (STAGES, 1))
    for done in range(1, _PASSES + 1):
        assets = _fit_assets(games, assets, spreads)
        if done % 4 == 0:
            spreads = np.array([_fit_spread(games, assets[stage], stage) for stage in range(STAGES)])
    return Weights(
        perils=perils,
        assets=dict(zip(ASSETS, assets.T.round(4).tolist(), strict=True)),
        doubts=dict(zip(Doubts._fields, spreads.T[:-1].round(4).tolist(), strict=True)),
        tie=spreads[:, -1].round(4).tolist(),
    )


def _fit_assets(games: Sequence[Sample], assets: Floats, spreads: Floats) -> Floats:
    """Bounded least squares. Positions count for more where a point matters more, and the game is close."""
    count = len(_MEAN)
    gram, moments = np.zeros((STAGES, count, count)), np.zeros((STAGES, count))
    for game in games:
        stages = np.minimum(game.later, STAGES - 1)
        leads = game.assets - game.assets.mean(axis=1, keepdims=True)
        expected = np.einsum("psf,pf->ps", leads, assets[stages])
        targets = _returns(expected, game.scores - game.scores.mean())
        variance = (game.doubts * spreads[stages, :-1]).sum(axis=1) + 1
        gap = expected.max(axis=1) - np.sort(expected, axis=1)[:, -2]
        weight = _INDEPENDENT * 4 / len(game.scores) / (variance + gap**2 / 8)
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


def _returns(expected: Floats, final: Floats) -> Floats:
    """For each position, the mean of those that follow it, each `_LAMBDA` times as weighty as the last."""
    count = len(expected)
    ahead = np.arange(count)[None, :] - np.arange(count)[:, None]
    blend = np.where(ahead > 0, (1 - _LAMBDA) * _LAMBDA ** np.maximum(ahead - 1, 0), 0.0)
    return np.array(blend @ expected + (1 - blend.sum(axis=1, keepdims=True)) * final)


def _fit_spread(games: Sequence[Sample], assets: Floats, stage: int) -> Floats:
    """The likeliest weights of the doubts, and the tie, given who won."""
    groups = []
    for seats in sorted({len(game.scores) for game in games}):
        chosen = [(g, np.minimum(g.later, STAGES - 1) == stage) for g in games if len(g.scores) == seats]
        scores = np.concatenate([game.assets[rows] @ assets for game, rows in chosen])
        doubts = np.concatenate([game.doubts[rows] for game, rows in chosen])
        wins = np.concatenate([np.tile(game.wins, (rows.sum(), 1)) for game, rows in chosen])
        groups.append((scores - scores.max(axis=1, keepdims=True), doubts, wins))

    def surprise(logs: Floats) -> float:
        total, spread = _FIRMNESS * float(((logs - _SPREAD) ** 2).sum()), np.exp(logs)
        for leads, doubts, wins in groups:
            scale = np.sqrt(doubts @ spread[:-1])[:, None]
            odds = np.exp(leads / scale)
            chances = odds / (
                odds + np.exp(np.minimum(spread[-1] / scale, 50)) * (odds.sum(axis=1, keepdims=True) - odds)
            )
            came = np.where(wins.any(axis=1), (chances * wins).sum(axis=1), 1 - chances.sum(axis=1))
            total -= np.log(came + 1e-4).sum()
        return total

    return np.array(np.exp(minimize(surprise, _SPREAD, method="L-BFGS-B", bounds=[(-5, 5)] * len(_SPREAD)).x))
