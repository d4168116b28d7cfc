"""Fitting the network to what the assets' sum misses, by seeded stochastic gradient descent (AdamW).

The service also bounds the correction and scales down large bands. These games hardly need either.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from escarmouche_domain.analysis.winning.network import SITUATION
from escarmouche_domain.analysis.winning.traits import TRAITS
from scripts.win_chance.samples import STAGES, Floats, Sample
from scripts.win_chance.targets import importance, returns

Indices = NDArray[np.int64]

_UNITS = 12
_LAMBDA = 0.7
_PASSES = 8
_BATCH = 256
_RATE = 0.004
_WARM_UP = 100
_DECAY = 0.5
_OUTPUT = 1 / 3
"""The outputs' scale, so that one rate of learning suits all the weights."""


class Layers(NamedTuple):
    """`inputs` is by trait or situation, and the others by stage. Each is then by unit."""

    inputs: Floats
    biases: Floats
    outputs: Floats


class _Batch(NamedTuple):
    """Its `inputs` have a row for each fighter, and `sides` says whose that is, among the batch's sides."""

    inputs: Floats
    stages: Indices
    sides: Indices
    positions: Indices
    """By side."""

    def centred(self, by_side: Floats) -> Floats:
        means = np.bincount(self.positions, by_side) / np.bincount(self.positions)
        return np.array(by_side - means[self.positions])


class _Rows:
    """All the games' fighters, sides and positions, end to end. The inputs are standardised."""

    def __init__(self, games: Sequence[Sample]) -> None:
        self._traits = np.concatenate([game.traits for game in games])
        self._situations = np.concatenate([game.situations.reshape(-1, len(SITUATION)) for game in games])
        self._fighters = np.concatenate([game.fighters.ravel() for game in games])
        self._stages = np.concatenate([game.stages for game in games])
        self._seats = np.concatenate([np.full(len(game.stages), len(game.scores)) for game in games])
        self._first_fighter = np.cumsum(self._fighters) - self._fighters
        self._first_side = np.cumsum(self._seats) - self._seats
        self.count = len(self._stages)
        some = self._traits[:: 1 + len(self._traits) // 100_000].astype(float)
        self.mean = np.r_[some.mean(axis=0), self._situations.mean(axis=0)].astype(np.float32)
        self.deviation = np.r_[some.std(axis=0), self._situations.std(axis=0)].astype(np.float32) + 0.01

    def batch(self, positions: Indices) -> tuple[_Batch, Indices]:
        """With the numbers that its sides have among all."""
        sides, whose = _runs(self._first_side[positions], self._seats[positions])
        fighters, its = _runs(self._first_fighter[sides], self._fighters[sides])
        inputs = np.hstack([self._traits[fighters], self._situations[sides][its]], dtype=np.float32)
        stages = self._stages[positions][whose][its]
        return _Batch((inputs - self.mean) / self.deviation, stages, its, whose), sides


def _runs(firsts: Indices, lengths: Indices) -> tuple[Indices, Indices]:
    """The numbers in so many runs, and which run each is in."""
    run = np.repeat(np.arange(len(firsts)), lengths)
    return np.arange(len(run)) + (firsts - np.cumsum(lengths) + lengths)[run], run


class _Learner:
    """A stage's bias and output are those of all the stages, and a small part of its own."""

    def __init__(self, rng: np.random.Generator, steps: int) -> None:
        count = len(TRAITS) + len(SITUATION)
        first = rng.normal(0, 0.7 / count**0.5, (count, _UNITS)), rng.normal(0, 0.02, (1, _UNITS))
        none = np.zeros((1, _UNITS)), np.zeros((STAGES, _UNITS)), np.zeros((STAGES, _UNITS))
        self._weights = [each.astype(np.float32) for each in (*first, *none)]
        self._means, self._squares = ([np.zeros_like(each) for each in self._weights] for _ in range(2))
        self._steps, self._done = steps, 0

    def layers(self) -> Layers:
        inputs, output, bias, outputs, biases = self._weights
        return Layers(inputs, bias + biases, _OUTPUT * (output + outputs))

    def corrections(self, batch: _Batch) -> tuple[Floats, Floats]:
        """By side, with the units' levels for each fighter."""
        inputs, biases, outputs = self.layers()
        levels = np.maximum(batch.inputs @ inputs + biases[batch.stages], 0)
        sums = np.bincount(batch.sides, (levels * outputs[batch.stages]).sum(axis=1), len(batch.positions))
        return batch.centred(sums.astype(float)), levels

    def gradients(self, batch: _Batch, targets: Floats, weights: Floats) -> list[Floats]:
        """Of half the weighted sum of squared errors. The outputs lack `_OUTPUT`, which Adam cancels."""
        corrections, levels = self.corrections(batch)
        errors = batch.centred(weights * (corrections - targets)).astype(np.float32)[batch.sides, None]
        slopes = errors * self.layers().outputs[batch.stages] * (levels > 0)
        stages = np.eye(STAGES, dtype=np.float32)[batch.stages].T
        outputs, biases = stages @ (errors * levels), stages @ slopes
        return [batch.inputs.T @ slopes, outputs.sum(axis=0), biases.sum(axis=0), outputs, biases]

    def step(self, gradients: list[Floats]) -> None:
        self._done += 1
        rate = _RATE * min(1, self._done / _WARM_UP) * (1 - self._done / self._steps)
        for weight, mean, square, slope in zip(
            self._weights, self._means, self._squares, gradients, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weight -= rate * (_DECAY * weight + mean / (np.sqrt(square) + 1e-8))


def fit_network(
    games: Sequence[Sample], leads: Sequence[Floats], spreads: Sequence[Floats]
) -> tuple[Layers, list[Floats]]:
    """From each game's leads and spreads by the assets alone. It gives the corrected leads too."""
    rows, rng = _Rows(games), np.random.default_rng(0)
    batches = max(1, rows.count // _BATCH)
    learner, corrected = _Learner(rng, _PASSES * batches), list(leads)
    plain = np.concatenate([each.ravel() for each in leads])
    scale, weights = (
        np.concatenate([np.repeat(each, its.shape[1]) for each, its in zip(by_game, leads, strict=True)])
        for by_game in (spreads, list(map(importance, leads, spreads)))
    )
    weights *= scale**2
    for _ in range(_PASSES):
        wanted = [returns(game, its, _LAMBDA).ravel() for game, its in zip(games, corrected, strict=True)]
        targets = (np.concatenate(wanted) - plain) / scale
        for positions in np.array_split(rng.permutation(rows.count), batches):
            batch, sides = rows.batch(positions)
            learner.step(learner.gradients(batch, targets[sides], weights[sides]))
        in_order = (rows.batch(positions)[0] for positions in np.array_split(np.arange(rows.count), batches))
        flat = plain + scale * np.concatenate([learner.corrections(batch)[0] for batch in in_order])
        parts = np.split(flat, np.cumsum([each.size for each in leads])[:-1])
        corrected = [part.reshape(each.shape) for part, each in zip(parts, leads, strict=True)]
    inputs, biases, outputs = (each.astype(float) for each in learner.layers())
    inputs /= rows.deviation[:, None]
    return Layers(inputs, biases - rows.mean @ inputs, outputs), corrected
