"""`escarmouche simulate`: games between bots, without a server."""

import os
import signal
from collections.abc import Collection, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from pathlib import Path
from typing import get_args

import click
import msgspec
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from escarmouche_api.cli.input.user_files import SOURCE, read_file, refusal_of
from escarmouche_api.cli.output.simulation_report import LEGEND, tables
from escarmouche_api.cli.output.story import terminal
from escarmouche_api.cli.pack import load_pack
from escarmouche_api.cli.simulation_batch import Failure, handling, results
from escarmouche_domain.bots.playout import BatchSpec, Outcome
from escarmouche_domain.bots.results import BatchResults, batch_results
from escarmouche_domain.lobby import BotName
from escarmouche_domain.packs.identity import pack_id
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.profiles import Band
from escarmouche_domain.rules.setup.recruitment import band_problems
from escarmouche_domain.text.narration import printable
from escarmouche_domain.values import MAX_SEATS, MIN_SEATS
from escarmouche_service.bands import MAX_BAND_BYTES, BandError, read_band

_FAILURES_SHOWN = 10
_INTERRUPTED = 130


@click.command("simulate")
@click.option(
    "-n", "--games", type=click.IntRange(1, 10**7), metavar="N", default=100, help="How many.  [default: 100]"
)
@click.option(
    "--seed",
    type=click.IntRange(0, 10**15),
    metavar="N",
    default=1,
    help="The first game's seed; the others count up from it.  [default: 1]",
)
@click.option(
    "--bot",
    "bots",
    type=click.Choice(get_args(BotName)),
    multiple=True,
    help="Who plays. Several take the seats in turn.  [default: tactician]",
)
@click.option(
    "--players",
    type=click.IntRange(MIN_SEATS, MAX_SEATS),
    metavar="2|3|4",
    multiple=True,
    help="Players in a game.  [default: the fewest that the pack allows, or as --territory needs]",
)
@click.option("--scenario", "scenarios", metavar="ID", multiple=True, help="[default: all]")
@click.option("--territory", "territories", metavar="ID", multiple=True, help="[default: all that suit]")
@click.option(
    "--band",
    "bands",
    metavar="ID|FILE",
    multiple=True,
    help="A ready band, or a band's file.  [default: all the ready bands]",
)
@click.option("--pack", "pack_file", type=SOURCE, help="A rule pack.  [default: the starter pack]")
@click.option(
    "-j", "--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes.  [default: one a core]"
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def command(
    games: int,
    seed: int,
    bots: tuple[BotName, ...],
    players: tuple[int, ...],
    scenarios: tuple[str, ...],
    territories: tuple[str, ...],
    bands: tuple[str, ...],
    pack_file: Path | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Play games between bots and report who wins.

    Repeat --bot, --players, --scenario, --territory or --band to have each game draw from several.
    The same options give the same results, whatever --jobs is.
    """
    pack = load_pack(pack_file) if pack_file else starter_pack()
    batch = BatchSpec(
        pack=pack,
        bots=bots or ("tactician",),
        bands={label: _band(pack, label) for label in sorted(bands or pack.bands)},
        scenarios=_among(pack.scenarios, scenarios, "--scenario"),
        territories=_territories(pack, territories, players),
    )
    ended = _play(batch, range(seed, seed + games), jobs or _cores())
    failures = sorted((game for game in ended if isinstance(game, Failure)), key=lambda game: game.seed)
    found = batch_results([game for game in ended if isinstance(game, Outcome)])
    if as_json:
        summary = {"pack": pack_id(pack), "seed": seed, "games": games, "failures": failures}
        click.echo(msgspec.json.format(msgspec.json.encode(summary | msgspec.structs.asdict(found))))
    elif found.played:
        _show(pack, seed, found)
    _report(failures)
    if len(ended) < games:
        click.echo(f"Interrupted after {len(ended)} of {games} games.", err=True)
        raise SystemExit(_INTERRUPTED)
    if failures:
        raise SystemExit(1)


def _among(known: Collection[str], chosen: Sequence[str], flag: str) -> tuple[str, ...]:
    for id in chosen:
        if id not in known:
            message = f"the pack has no '{printable(id)}'. It has: {', '.join(known)}."
            raise click.BadParameter(message, param_hint=flag)
    return tuple(sorted(set(chosen or known)))


def _territories(pack: Pack, chosen: Sequence[str], players: Sequence[int]) -> tuple[str, ...]:
    seats = {id: len(pack.territories[id].zones) for id in _among(pack.territories, chosen, "--territory")}
    wanted = players or (list(seats.values()) if chosen else [min(seats.values())])
    for count in wanted:
        if count not in seats.values():
            offered = ", ".join(f"{id} is for {zones}" for id, zones in seats.items())
            raise click.BadParameter(f"no territory for {count} players: {offered}.", param_hint="--players")
    return tuple(id for id, zones in seats.items() if zones in wanted)


def _band(pack: Pack, label: str) -> Band:
    if label in pack.bands:
        return pack.bands[label].band
    if not os.path.isfile(label):  # noqa: PTH113 - unlike Path.is_file, it takes any text as a name
        message = f"'{printable(label)}' is neither a file nor one of: {', '.join(pack.bands)}."
        raise click.BadParameter(message, param_hint="--band")
    try:
        band = read_band(read_file(Path(label), MAX_BAND_BYTES), pack)
    except BandError as error:
        raise refusal_of(Path(label), error) from None
    if problems := band_problems(pack, band, own_numbers=True):
        raise click.ClickException(printable(f"{label}: {problems[0].detail()}"))
    return band


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play(batch: BatchSpec, seeds: range, jobs: int) -> list[Outcome | Failure]:
    """When interrupted, the games that have ended."""
    ended: list[Outcome | Failure] = []
    console = Console(stderr=True)
    columns = ("Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    try:
        with (
            handling(signal.SIGTERM, signal.default_int_handler),
            Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress,
            closing(results(batch, seeds, jobs)) as games,
        ):
            for game in progress.track(games, total=len(seeds)):
                ended.append(game)
    except KeyboardInterrupt:
        return ended
    except BrokenExecutor:
        click.echo("A worker process was killed, perhaps for lack of memory: try fewer --jobs.", err=True)
    return ended


def _show(pack: Pack, seed: int, found: BatchResults) -> None:
    console = terminal()
    games = "1 game" if found.played == 1 else f"{found.played} games"
    console.print(f"{printable(pack.name.en)}: {games} from seed {seed}, {found.drawn} drawn", style="bold")
    for table in tables(found):
        console.print()
        console.print(table)
    console.print()
    console.print(LEGEND, style="dim")


def _report(failures: Sequence[Failure]) -> None:
    for failure in failures[:_FAILURES_SHOWN]:
        click.echo(f"The game of seed {failure.seed} failed: {printable(failure.error)}", err=True)
    if failures:
        again = f"--seed {failures[0].seed} --games 1"
        click.echo(
            f"{len(failures)} failed. To play one again, keep the other options and add {again}", err=True
        )
