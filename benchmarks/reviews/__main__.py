"""Each trial is appended to a file as it ends, so a run that was stopped goes on where it was."""

import json
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

import click

from benchmarks.reviews import trials
from benchmarks.reviews.blunders import BLUNDERS
from benchmarks.reviews.report import markdown
from benchmarks.reviews.trials import Row
from escarmouche_domain.analysis.review.findings import analysis_id
from escarmouche_domain.packs.identity import pack_id
from escarmouche_domain.packs.starter import starter_pack

_FIRST_SEED = 9_200_000
"""Far from the seeds that the model learns from."""
_SIZES = {"equal": 200, "unequal": 200, **dict.fromkeys(BLUNDERS, 50), "secrecy": 10, "luck": 600}
_FOLLOWED_GAMES = 25
_FOLLOWED_MISTAKES = 5


def _trial(check: str, forks: int) -> Callable[[int], Row | None]:
    pack = starter_pack()
    if check in BLUNDERS:
        return partial(trials.planted, pack, BLUNDERS[check])
    if check == "secrecy":
        return partial(trials.secrecy, pack)
    if check == "luck":
        return partial(trials.luck_alone, pack)
    if check == "unequal":
        return partial(trials.luck_and_loss, pack, trials.UNEQUAL, followed=0, games=0)

    def equal(seed: int) -> Row:
        followed = _FOLLOWED_MISTAKES if forks and seed - _FIRST_SEED < _FOLLOWED_GAMES else 0
        return trials.luck_and_loss(pack, trials.TACTICIANS, seed, followed=followed, games=forks)

    return equal


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--check", "checks", multiple=True, type=click.Choice(list(_SIZES)), help="Repeatable.")
@click.option("--games", type=click.IntRange(0), help="At most so many for each check. With 0, only report.")
@click.option(
    "--forks",
    type=click.IntRange(0),
    default=10,
    show_default=True,
    help="Games played on from each plan of a mistake.",
)
def main(file: Path, checks: tuple[str, ...], games: int | None, forks: int) -> None:
    """Check reviews on games between bots, keep the trials in FILE, and print the figures as Markdown.

    Trials of another model or starter pack are ignored. Runs of different checks may share the file.
    """
    version = f"{analysis_id()}:{pack_id(starter_pack())}"
    lines = map(json.loads, file.read_text().splitlines() if file.exists() else ())
    done = {(line["check"], line["seed"]): line["row"] for line in lines if line["version"] == version}
    for check in checks or _SIZES:
        wanted, trial = _SIZES[check] if games is None else min(games, _SIZES[check]), _trial(check, forks)
        seeds, made = count(_FIRST_SEED), 0
        while made < wanted:
            seed = next(seeds)
            if (check, seed) not in done:
                done[check, seed] = row = trial(seed)
                with file.open("a") as kept:
                    kept.write(
                        json.dumps({"version": version, "check": check, "seed": seed, "row": row}) + "\n"
                    )
                if row is not None:
                    click.echo(f"{check}: {made + 1} of {wanted}", err=True)
            made += done[check, seed] is not None
    rows = {check: [row for (its, _), row in done.items() if its == check and row] for check in _SIZES}
    click.echo(markdown(rows))


main()
