"""Contenders take turns within each run, so that a slow spell of the machine hits them all."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

import click
import uvloop

from benchmarks import builds, domain_speed, growth, load
from benchmarks.contenders import Started, escarmouche, floor, peers
from benchmarks.processes import leave_the_server_its_core
from benchmarks.report import BOARDGAME_IO, OTHER, PLAIN, US, Results, markdown

_OTHERS: dict[str, Callable[[], Started]] = {
    "floor": floor.start,
    BOARDGAME_IO: peers.start_boardgame_io,
    "Colyseus": peers.start_colyseus,
}
_CONTENDERS = [US, PLAIN, *_OTHERS]
_OF_SERVERS: dict[str, Callable[[Any], Awaitable[load.Figures]]] = {
    "commands": load.commands,
    "spectators": load.spectators,
    "long-log": growth.long_log,
    "footprint": growth.footprint,
}
_OURS_ALONE = ("long-log", "footprint")
_MEASURES = ["rules", "simulate", *_OF_SERVERS]


async def _measure(start: Callable[[], Started], measure: str) -> load.Figures:
    async with start() as started:
        return await _OF_SERVERS[measure](started)


def _a_checkout(ctx: click.Context, param: click.Parameter, path: Path | None) -> builds.Build | None:
    build = builds.other(path.resolve()) if path else None
    if build and not Path(build.python[0]).exists():
        raise click.BadParameter(f"{path} has no .venv: run `uv sync` there.")
    return build


@click.command()
@click.option(
    "--runs", type=click.IntRange(1, 20), default=3, show_default=True, help="Each on fresh servers."
)
@click.option("--contender", "contenders", multiple=True, type=click.Choice(_CONTENDERS), help="Repeatable.")
@click.option("--measure", "measures", multiple=True, type=click.Choice(_MEASURES), help="Repeatable.")
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    callback=_a_checkout,
    help="Another checkout, to compare the rules and `simulate` with.",
)
def main(
    runs: int, contenders: tuple[str, ...], measures: tuple[str, ...], against: builds.Build | None
) -> None:
    """Measure Escarmouche, compiled and plain, beside its floor and its peers. Prints Markdown."""
    names, wanted = list(contenders or _CONTENDERS), measures or _MEASURES
    ours = {name: make() for name, make in ((US, builds.compiled), (PLAIN, builds.plain)) if name in names}
    starts = {name: partial(escarmouche.start, build) for name, build in ours.items()} | _OTHERS
    if _OF_SERVERS.keys() & set(wanted):
        peers.install()
    leave_the_server_its_core()
    results: Results = defaultdict(lambda: defaultdict(list))
    for run in range(1, runs + 1):
        for measure in [measure for measure in wanted if measure in _OF_SERVERS]:
            for name in names:
                # The footprint takes minutes and hardly varies.
                if (measure in _OURS_ALONE and name != US) or (measure == "footprint" and run > 1):
                    continue
                click.echo(f"run {run} of {runs}: {measure}, {name}", err=True)
                for label, figure in uvloop.run(_measure(starts[name], measure)).items():
                    results[name][label].append(figure)
    compared = ours | ({OTHER: against} if against else {})
    for measure, label, figures in (
        ("rules", domain_speed.RULES_ALONE, domain_speed.rules_alone),
        ("simulate", domain_speed.SIMULATE, domain_speed.simulate),
    ):
        if measure in wanted:
            click.echo(f"{runs} runs: {measure}", err=True)
            for name, figure in figures(compared, runs):
                results[name][label].append(figure)
    click.echo(markdown(results))


main()
