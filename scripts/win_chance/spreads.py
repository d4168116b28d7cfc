"""Fitting how sure a lead is. This uses the true results alone, which is what calibrates the chances."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize, minimize_scalar

from scripts.win_chance.samples import STAGES, Floats, Sample

_PRIOR = np.log([0.6, 0.7, 0.8, 0.8, 1.0, 1.0, 0.25, 0.25, 0.6, 0.5])
"""Where the search for the weights of the doubts, and last for the tie, begins and is drawn to."""
_FIRMNESS = 4
"""That pull is strong, since the positions of a round share one result."""
_SEATS = (2, 3, 4)

FIRST_SPREADS = np.tile(np.exp(_PRIOR), (STAGES, 1))


class _Positions(NamedTuple):
    """Those of the games with one number of seats. The best lead of each is 0."""

    stages: Floats
    leads: Floats
    doubts: Floats
    wins: Floats

    def surprise(self, spread: Floats, tie: Floats) -> float:
        odds = np.exp(self.leads / spread[:, None])
        handicap = np.exp(np.minimum(tie / spread, 50))[:, None]
        chances = odds / (odds + handicap * (odds.sum(axis=1, keepdims=True) - odds))
        came = np.where(self.wins.any(axis=1), (chances * self.wins).sum(axis=1), 1 - chances.sum(axis=1))
        return float(-np.log(came + 1e-4).sum())


def _by_seats(games: Sequence[Sample], leads: Sequence[Floats]) -> dict[int, _Positions]:
    rows: dict[int, list[tuple[Floats, ...]]] = {}
    for game, its in zip(games, leads, strict=True):
        behind, wins = its - its.max(axis=1, keepdims=True), np.tile(game.wins, (len(its), 1))
        rows.setdefault(len(game.scores), []).append((game.stages.astype(float), behind, game.doubts, wins))
    return {seats: _Positions(*map(np.concatenate, zip(*its, strict=True))) for seats, its in rows.items()}


def fit_spreads(games: Sequence[Sample], leads: Sequence[Floats]) -> Floats:
    """For each stage, the likeliest weights of the doubts, and the tie, given who won with two seats."""
    pairs = _by_seats(games, leads)[2]
    return np.array([_fit_stage(_Positions(*(c[pairs.stages == s] for c in pairs))) for s in range(STAGES)])


def _fit_stage(positions: _Positions) -> Floats:
    def surprise(logs: Floats) -> float:
        weights, pull = np.exp(logs), _FIRMNESS * float(((logs - _PRIOR) ** 2).sum())
        return pull + positions.surprise(np.sqrt(positions.doubts @ weights[:-1]), weights[-1])

    return np.array(np.exp(minimize(surprise, _PRIOR, method="L-BFGS-B", bounds=[(-5, 5)] * len(_PRIOR)).x))


def fit_sharpness(games: Sequence[Sample], leads: Sequence[Floats], spreads: Floats) -> list[float]:
    """For each number of seats. The curve is exact for two, and too kind to the outsiders among more."""
    groups = _by_seats(games, leads)
    return [_sharpness(groups[seats], spreads) if seats in groups else 1.0 for seats in _SEATS]


def _sharpness(positions: _Positions, spreads: Floats) -> float:
    weights = spreads[positions.stages.astype(int)]
    spread = np.sqrt((positions.doubts * weights[:, :-1]).sum(axis=1))
    found = minimize_scalar(lambda by: positions.surprise(spread / by, weights[:, -1]), bounds=(0.5, 2))
    return round(float(found.x), 4)
