"""Contenders take turns within each run, so that a slow spell of the machine hits them all."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any

import click
import uvloop

from benchmarks import growth, load
from benchmarks.contenders import Started, escarmouche, floor, peers
from benchmarks.processes import leave_the_server_its_core
from benchmarks.report import US, Results, markdown

_CONTENDERS: dict[str, Callable[[], Started]] = {
    US: escarmouche.start,
    "floor": floor.start,
    "boardgame.io": peers.start_boardgame_io,
    "Colyseus": peers.start_colyseus,
}
_MEASURES: dict[str, Callable[[Any], Awaitable[load.Figures]]] = {
    "commands": load.commands,
    "spectators": load.spectators,
    "long-log": growth.long_log,
    "footprint": growth.footprint,
}
_OURS_ALONE = ("long-log", "footprint")


async def _measure(contender: str, measure: str) -> load.Figures:
    async with _CONTENDERS[contender]() as started:
        return await _MEASURES[measure](started)


@click.command()
@click.option(
    "--runs", type=click.IntRange(1, 20), default=3, show_default=True, help="Each on fresh servers."
)
@click.option(
    "--contender", "contenders", multiple=True, type=click.Choice(list(_CONTENDERS)), help="Repeatable."
)
@click.option("--measure", "measures", multiple=True, type=click.Choice(list(_MEASURES)), help="Repeatable.")
def main(runs: int, contenders: tuple[str, ...], measures: tuple[str, ...]) -> None:
    """Measure Escarmouche, its floor and its peers, and print the figures as Markdown."""
    peers.install()
    leave_the_server_its_core()
    results: Results = defaultdict(lambda: defaultdict(list))
    for run in range(1, runs + 1):
        for measure in measures or _MEASURES:
            for contender in contenders or _CONTENDERS:
                # The footprint takes minutes and hardly varies.
                if (measure in _OURS_ALONE and contender != US) or (measure == "footprint" and run > 1):
                    continue
                click.echo(f"run {run} of {runs}: {measure}, {contender}", err=True)
                for name, figure in uvloop.run(_measure(contender, measure)).items():
                    results[contender][name].append(figure)
    click.echo(markdown(results))


main()
