"""The model on games that it has not seen, beside a logistic model of five differences."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from time import process_time
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from escarmouche_domain.analysis.winning import win_chances
from escarmouche_domain.analysis.winning.model import Model, Weights
from escarmouche_domain.engine.table import Table
from escarmouche_domain.rules.round.projection import awards_on_table
from escarmouche_domain.state import State
from escarmouche_domain.views import view
from scripts.win_chance.games import states
from scripts.win_chance.samples import Floats

_STRIDE = 8
"""One position is taken in so many commands."""
_LAST_ROUND = 5
"""Later rounds are counted with this one."""
_FOLDS = 10


class Trial(NamedTuple):
    """One game, by position and then by seat. `opens` marks the first position of each round."""

    rounds: Floats
    opens: NDArray[np.bool_]
    plain: Floats
    chances: Floats
    wins: Floats
    seconds: float


def trial(weights: Weights, viewer: int | None, path: Path) -> Trial:
    model, game = Model(weights), list(states(path))
    playing = [state for state in game if state.battle.status == "playing"]
    opens = [not at or playing[at - 1].battle.round != state.battle.round for at, state in enumerate(playing)]
    taken = [at for at in range(len(playing)) if opens[at] or at % _STRIDE == 0]
    pack, views = game[0].match.pack, [view(playing[at], viewer) for at in taken]
    began = process_time()
    everyone = [True] * len(game[-1].battle.sides)
    chances = [model.forecast(Table(pack, seen)).chances(everyone).wins for seen in views]
    return Trial(
        seconds=process_time() - began,
        rounds=np.array([min(playing[at].battle.round, _LAST_ROUND) for at in taken]),
        opens=np.array([opens[at] for at in taken]),
        plain=np.array([_plain(playing[at]) for at in taken], dtype=float),
        chances=np.array(chances),
        wins=np.tile(win_chances(game[-1].battle, pack).wins, (len(taken), 1)),
    )


def _plain(state: State) -> list[list[int]]:
    """Score, end awards, round awards times rounds left, fighters, and health times rank."""
    battle, table, rows = state.battle, Table(state.match.pack, state.battle), []
    for side in battle.sides:
        awards, own = awards_on_table(table, side.seat), [f for f in table.fighters() if f.seat == side.seat]
        at_end = sum(due.points for due in awards if due.when == "game")
        each_round = sum(due.points for due in awards if due.when == "round")
        left = battle.rounds - battle.round + 1
        rows.append(
            [side.score, at_end, each_round * left, len(own), sum(f.health * f.profile.rank for f in own)]
        )
    return rows


def _joined(trials: Sequence[Trial]) -> Trial:
    return Trial(
        rounds=np.concatenate([each.rounds for each in trials]),
        opens=np.concatenate([each.opens for each in trials]),
        plain=np.concatenate([each.plain for each in trials]),
        chances=np.concatenate([each.chances for each in trials]),
        wins=np.concatenate([each.wins for each in trials]),
        seconds=sum(each.seconds for each in trials),
    )


def _baseline(plain: Floats, wins: Floats) -> Floats:
    """With two seats, this is the logistic regression on their differences."""

    def surprise(weights: Floats) -> tuple[float, Floats]:
        logs = log_softmax(plain @ weights, axis=1)
        slope = np.einsum("ps,psf->f", np.exp(logs) - wins, plain) + 2 * weights
        return float(weights @ weights - (logs * wins).sum()), slope

    return np.array(minimize(surprise, np.zeros(plain.shape[2]), jac=True, method="L-BFGS-B").x)


def _errors(chances: Floats, wins: Floats) -> Floats:
    """Halved, so that with two seats their mean is the usual Brier score."""
    return np.array(((chances - wins) ** 2).sum(axis=1) / 2)


def _cross_fitted(plain: Floats, wins: Floats, folds: Floats) -> Floats:
    """The baseline's chances in each fold of the games, from a fit on the others."""
    chances = np.zeros(wins.shape)
    for fold in np.unique(folds):
        held = folds == fold
        chances[held] = softmax(plain[held] @ _baseline(plain[~held], wins[~held]), axis=1)
    return chances


def brier_table(trials: Sequence[Trial]) -> Iterator[str]:
    """Over decided games, since the baseline knows no draw. It is fitted for each cell, on these games."""
    decided = [each for each in trials if each.wins.any()]
    tested = _joined(decided)
    game_of = np.concatenate([np.full(len(each.rounds), at) for at, each in enumerate(decided)])
    ours = _errors(tested.chances / tested.chances.sum(axis=1, keepdims=True), tested.wins)
    yield "| Round | Model, as it opens | Baseline | Gain | Model, all through it | Baseline | Gain |"
    yield "|---|---|---|---|---|---|---|"
    theirs = np.zeros(len(ours))
    for number in np.unique(tested.rounds):
        for kind in tested.opens, ~tested.opens:
            rows = kind & (tested.rounds == number)
            chances = _cross_fitted(tested.plain[rows], tested.wins[rows], game_of[rows] % _FOLDS)
            theirs[rows] = _errors(chances, tested.wins[rows])
    spans = {str(number): tested.rounds == number for number in np.unique(tested.rounds)}
    for label, span in {**spans, "2 and on": tested.rounds > 1}.items():
        cells = [label]
        for kind in tested.opens, ~tested.opens:
            rows = span & kind
            cells += _compared(ours[rows], theirs[rows], game_of[rows])
        yield f"| {' | '.join(cells)} |"


def _compared(ours: Floats, theirs: Floats, games: Floats) -> list[str]:
    """The gain has its 95% interval, which takes games and not positions as independent."""
    ratio = ours.sum() / theirs.sum()
    residues = np.bincount(games.astype(int), ours - ratio * theirs)
    margin = 1.96 * np.sqrt((residues**2).sum()) / theirs.sum()
    return [f"{ours.mean():.3f}", f"{theirs.mean():.3f}", f"{1 - ratio:.0%} ± {100 * margin:.0f}"]


def calibration_table(trials: Sequence[Trial]) -> Iterator[str]:
    """Every seat's chance at every position taken, drawn games included, in ten groups of one size."""
    tested = _joined(trials)
    order = np.argsort(tested.chances.ravel(), kind="stable")
    said = [100 * tenth.mean() for tenth in np.array_split(tested.chances.ravel()[order], 10)]
    came = [100 * tenth.mean() for tenth in np.array_split(tested.wins.ravel()[order], 10)]
    yield "| Tenth | " + " | ".join(map(str, range(1, 11))) + " |"
    yield "|---" * 11 + "|"
    yield "| Said, % | " + " | ".join(f"{each:.1f}" for each in said) + " |"
    yield "| Won, % | " + " | ".join(f"{each:.1f}" for each in came) + " |"
    bands = np.minimum(tested.chances.ravel() * 10, 9).astype(int)
    gaps = np.bincount(bands, (tested.chances - tested.wins).ravel()) / np.maximum(np.bincount(bands), 1)
    worst = max(abs(a - b) for a, b in zip(said, came, strict=True))
    yield ""
    yield f"Worst tenth: {worst:.1f} points. Worst band of 10 points of chance: {100 * abs(gaps).max():.1f}."
    draws = 1 - tested.chances.sum(axis=1).mean(), 1 - tested.wins.sum(axis=1).mean()
    cost = 1000 * tested.seconds / len(tested.rounds)
    yield f"Draws: {draws[0]:.1%} said, {draws[1]:.1%} came. CPU: {cost:.2f} ms a position."
