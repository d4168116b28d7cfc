"""From a position's features to each seat's chance of winning, by the learnt weights."""

from functools import cache
from hashlib import sha256
from importlib.resources import files
from math import exp, sqrt
from typing import Final, NamedTuple

import msgspec
from msgspec import Struct

from escarmouche_domain.analysis.winning.features import ASSETS, Doubts, outlook
from escarmouche_domain.analysis.winning.fighting import Fighting
from escarmouche_domain.analysis.winning.network import Network, situations_in
from escarmouche_domain.analysis.winning.perils import SIGNS
from escarmouche_domain.analysis.winning.weighing import weighed
from escarmouche_domain.engine.table import Table
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.state.battle import Scene

_DECIMALS: Final = 9
"""Machines differ in the last bits of `exp`, which must not decide between two plans."""


class Chances(Struct, frozen=True):
    """`wins`, in seat order, and `draw` add up to 1. So do `shares`, which divide a draw among its seats."""

    wins: tuple[float, ...]
    draw: float
    shares: tuple[float, ...]


class Weights(Struct, frozen=True):
    """Each list is by the number of rounds to come; its last entry serves for any more.

    `tie` is the lead, in points, within which a game counts as drawn. The lists of `perils` are by span
    instead: the rest of this round, the next, and those after. `inputs`, `biases` and `outputs` are the
    network's. `sharpness` is by the number of seats in play, from two, and divides the spread.
    """

    perils: dict[str, list[float]]
    assets: dict[str, list[float]]
    doubts: dict[str, list[float]]
    tie: list[float]
    inputs: dict[str, list[float]]
    biases: list[list[float]]
    outputs: list[list[float]]
    sharpness: list[float]


def by_span(perils: dict[str, list[float]]) -> list[list[float]]:
    return [[perils[name][span] for name in SIGNS] for span in range(3)]


class Forecast(NamedTuple):
    """Each seat's expected score, give or take an amount that is the same for all. All are in points."""

    scores: list[float]
    spread: float
    tie: float

    def chances(self, playing: list[bool]) -> Chances:
        """The Rao-Kupper model: with two seats, a logistic curve of the lead with a band for the draw."""
        scores, spread = self.scores, self.spread
        best = max([score for score, plays in zip(scores, playing, strict=True) if plays])
        odds = [exp((s - best) / spread) if plays else 0.0 for s, plays in zip(scores, playing, strict=True)]
        total, handicap = sum(odds), exp(self.tie / spread)
        wins = [own / (own + handicap * (total - own)) for own in odds]
        draw = max(0.0, 1 - sum(wins))
        ties = [own * (total - own) for own in odds]
        each = draw / (sum(ties) or 1.0)
        shares = [round(win + each * tie, _DECIMALS) for win, tie in zip(wins, ties, strict=True)]
        return Chances(tuple([round(win, _DECIMALS) for win in wins]), round(draw, _DECIMALS), tuple(shares))


class Model:
    def __init__(self, weights: Weights) -> None:
        stages = range(len(weights.tie))
        self.perils = by_span(weights.perils)
        self._assets = [[weights.assets[name][stage] for name in ASSETS] for stage in stages]
        self._doubts = [[weights.doubts[name][stage] for name in Doubts._fields] for stage in stages]
        self._tie, self._sharpness = weights.tie, weights.sharpness
        self._network = Network(weights.inputs, weights.biases, weights.outputs)

    def forecast(self, table: Table) -> Forecast:
        seen = outlook(Fighting(table, self.perils))
        stage = min(seen.later, len(self._tie) - 1)
        spread = sqrt(weighed(self._doubts[stage], list(seen.doubts)))
        corrections = self._network.corrections(seen.traits, situations_in(seen), stage, seen.band)
        scores = [
            weighed(self._assets[stage], assets) + spread * correction
            for assets, correction in zip(seen.assets, corrections, strict=True)
        ]
        playing = sum([not side.resigned for side in table.scene.sides])
        sharpness = self._sharpness[max(0, min(playing - 2, len(self._sharpness) - 1))]
        return Forecast(scores, spread / sharpness, self._tie[stage])


def _weights_file() -> bytes:
    return (files("escarmouche_domain.analysis.winning") / "weights.json").read_bytes()


@cache
def learnt_model() -> Model:
    return Model(msgspec.json.decode(_weights_file(), type=Weights))


@cache
def model_id() -> str:
    """It changes with the weights, so that what was worked out with others can be told apart."""
    return sha256(msgspec.json.format(_weights_file(), indent=-1)).hexdigest()[:12]


def win_chances(scene: Scene, pack: Pack) -> Chances:
    """From what the scene shows, which for a view is what its viewer may know. Exact at the end."""
    seats = range(len(scene.sides))
    if scene.result:
        winners = scene.result.winners
        shares = tuple([1 / len(winners) if seat in winners else 0.0 for seat in seats])
        return (
            Chances(shares, 0.0, shares) if len(winners) == 1 else Chances((0.0,) * len(seats), 1.0, shares)
        )
    playing = [not side.resigned for side in scene.sides]
    if scene.status == "lobby" or not any(playing):
        even = (1 / len(seats),) * len(seats)
        return Chances(even, 0.0, even)
    return learnt_model().forecast(Table(pack, scene)).chances(playing)
