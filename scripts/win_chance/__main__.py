"""Play the games that are not yet kept, learn the weights from some, and measure them on the others."""

import re
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

import click
import msgspec

from escarmouche_domain.analysis.winning.model import Weights, by_span
from scripts.win_chance.deaths import fates, fit_perils
from scripts.win_chance.fitting import fit
from scripts.win_chance.games import GameSet, play
from scripts.win_chance.report import brier_table, calibration_table, trial
from scripts.win_chance.samples import sample

T = TypeVar("T")

ROOT = Path(__file__).parents[2]
WEIGHTS = ROOT / "domain/escarmouche_domain/analysis/winning/weights.json"

TRAINING = (
    GameSet("plain", 200_000, 5000),
    GameSet("more", 500_000, 1000),
    GameSet("stray", 210_000, 350, stray=0.06),
    GameSet("varied", 220_000, 1750, pack="varied", stray=0.02),
    GameSet("three", 230_000, 300, players=3),
    GameSet("four", 240_000, 200, players=4),
)
TESTS = {
    "Two players": GameSet("test", 600_000, 2000),
    "Three players": GameSet("test-three", 510_000, 200, players=3),
    "Four players": GameSet("test-four", 520_000, 200, players=4),
    "Two players, on a pack that it never saw": GameSet("test-unseen", 530_000, 300, pack="unseen"),
    "Two players, each game on a new pack": GameSet("test-varied", 540_000, 300, pack="varied"),
}
_DEATHS_STRIDE = 3
"""The deaths need only one game in so many."""
_TITLES = {games.name: title for title, games in TESTS.items()}


@click.command(help=__doc__)
@click.option("--games", "folder", type=Path, default=ROOT / ".games", help="Where games are kept.")
@click.option("--weights", "file", type=Path, default=WEIGHTS, help="The file to write, and to measure.")
@click.option("--learn/--no-learn", default=True, help="Whether to write the weights again.")
@click.option("--training", "learnt_on", default=1.0, help="The share of the training games to use.")
@click.option("--testing", "measured_on", default=1.0, help="The share of the test games; 0 for no report.")
@click.option("--test", "names", multiple=True, type=click.Choice(list(_TITLES)), help="Only these reports.")
@click.option("--seat", type=click.IntRange(0, 1), help="Whose view to measure.  [default: a spectator's]")
@click.option("-j", "--jobs", type=click.IntRange(1), help="Processes.  [default: one a core]")
def main(
    folder: Path,
    file: Path,
    learn: bool,
    learnt_on: float,
    measured_on: float,
    names: tuple[str, ...],
    seat: int | None,
    jobs: int | None,
) -> None:
    with ProcessPoolExecutor(jobs) as pool:

        def kept(games: GameSet, share: float) -> list[Path]:
            paths = games.paths(folder)[: max(1, round(share * games.games))]
            _each(pool, partial(play, games), [path for path in paths if not path.exists()], games.name)
            return paths

        if learn:
            training = [path for games in TRAINING for path in kept(games, learnt_on)]
            perils = fit_perils(_each(pool, fates, training[::_DEATHS_STRIDE], "deaths"))
            samples = _each(pool, partial(sample, by_span(perils)), training, "features")
            file.write_text(_laid_out(fit(samples, perils)))
        if measured_on:
            weights = msgspec.json.decode(file.read_bytes(), type=Weights)
            for title in [_TITLES[name] for name in names] or TESTS:
                trials = _each(
                    pool, partial(trial, weights, seat), kept(TESTS[title], measured_on), "chances"
                )
                decided = sum(each.wins.any() for each in trials)
                print(f"\n### {title}\n\n{len(trials)} games, of which {decided} were decided.\n")
                print(*brier_table(trials), "", *calibration_table(trials), sep="\n", flush=True)


def _each(pool: Executor, work: Callable[[Path], T], paths: Sequence[Path], label: str) -> list[T]:
    with click.progressbar(
        pool.map(work, paths), len(paths), label, hidden=not paths, file=sys.stderr
    ) as done:
        return list(done)


def _laid_out(weights: Weights) -> str:
    """A line for each list of numbers."""
    text = msgspec.json.format(msgspec.json.encode(weights)).decode()
    return re.sub(r"\[([^][]*)]", lambda found: f"[{' '.join(found[1].split())}]", text) + "\n"


if __name__ == "__main__":
    main()
