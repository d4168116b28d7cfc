"""`escarmouche simulate`: games between bots, without a server."""

import os
import signal
from collections.abc import Collection, Iterable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from pathlib import Path
from typing import get_args

import click
from msgspec.structs import asdict
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table

from escarmouche_api.cli.input.outside_bots import outside_bots
from escarmouche_api.cli.input.user_files import SOURCE, read_file, refusal_of
from escarmouche_api.cli.output.safe_json import pretty_json
from escarmouche_api.cli.output.simulation_report import COMPARISON_LEGEND, LEGEND, comparison_tables, tables
from escarmouche_api.cli.output.story import terminal
from escarmouche_api.cli.pack import load_pack
from escarmouche_api.cli.simulation_batch import Failure, handling, results
from escarmouche_domain.bots.comparison import compare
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
    metavar="|".join((*get_args(BotName), "MODULE:FUNCTION")),
    multiple=True,
    help="Who plays: one of ours, or your function of (view, pack, rng). "
    "Several take the seats in turn.  [default: tactician]",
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
    "--against", metavar="FILE|starter", help="Another pack, to play the same seeds with and compare."
)
@click.option(
    "-j", "--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes.  [default: one a core]"
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def command(
    games: int,
    seed: int,
    bots: tuple[str, ...],
    players: tuple[int, ...],
    scenarios: tuple[str, ...],
    territories: tuple[str, ...],
    bands: tuple[str, ...],
    pack_file: Path | None,
    against: str | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Play games between bots and report who wins.

    Repeat --bot, --players, --scenario, --territory or --band to have each game draw from several.
    The same options give the same results, whatever --jobs is.
    """
    packs = [load_pack(pack_file) if pack_file else starter_pack()]
    if against:
        packs.append(starter_pack() if against == "starter" else load_pack(SOURCE(against)))
    # A seed gives the same game under both packs only if it draws from the same lists.
    labels = sorted(bands or _among([pack.bands for pack in packs], (), "--band"))
    batches = [
        BatchSpec(
            pack=pack,
            bots=bots or ("tactician",),
            outside=outside_bots(bots),
            bands={label: _band(pack, label) for label in labels},
            scenarios=_among([pack.scenarios for pack in packs], scenarios, "--scenario"),
            territories=_territories(packs, territories, players),
        )
        for pack in packs
    ]
    ended = _play(batches, range(seed, seed + games), jobs or _cores())
    failures = [sorted((g for g in batch if isinstance(g, Failure)), key=lambda g: g.seed) for batch in ended]
    outcomes = [[game for game in batch if isinstance(game, Outcome)] for batch in ended]
    found = [batch_results(batch) for batch in outcomes]
    comparison = compare(*outcomes) if against else None
    if as_json:
        first, *other = (
            {"pack": pack_id(pack), "seed": seed, "games": games, "failures": failed} | asdict(totals)
            for pack, failed, totals in zip(packs, failures, found, strict=True)
        )
        summary = first | ({"against": other[0], "comparison": comparison} if other else {})
        click.echo(pretty_json(summary))
    elif comparison:
        titles = [_title(pack, seed, totals) for pack, totals in zip(packs, found, strict=True)]
        _show("\nagainst ".join(titles), comparison_tables(comparison), COMPARISON_LEGEND)
    elif found[0].played:
        _show(_title(packs[0], seed, found[0]), tables(found[0]), LEGEND)
    _report([failure for failed in failures for failure in failed])
    if (played := sum(map(len, ended))) < games * len(packs):
        click.echo(f"Interrupted after {played} of {games * len(packs)} games.", err=True)
        raise SystemExit(_INTERRUPTED)
    if any(failures):
        raise SystemExit(1)


def _among(offers: Sequence[Collection[str]], chosen: Sequence[str], flag: str) -> tuple[str, ...]:
    """By default, all that each of the packs offers."""
    known = [id for id in offers[0] if all(id in offer for offer in offers)]
    if not known:
        message = "the two packs have none in common." if offers[1:] else "the pack has none."
        raise click.BadParameter(message, param_hint=flag)
    for id in chosen:
        if id not in known:
            lack = (
                "the packs do not both have '{}'. They share"
                if offers[1:]
                else "the pack has no '{}'. It has"
            )
            raise click.BadParameter(f"{lack.format(printable(id))}: {', '.join(known)}.", param_hint=flag)
    return tuple(sorted(set(chosen or known)))


def _territories(packs: Sequence[Pack], chosen: Sequence[str], players: Sequence[int]) -> tuple[str, ...]:
    ids = _among([pack.territories for pack in packs], chosen, "--territory")
    seats = {id: len(packs[0].territories[id].zones) for id in ids}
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


def _play(batches: Sequence[BatchSpec], seeds: range, jobs: int) -> list[list[Outcome | Failure]]:
    """The games of each batch; when interrupted, those that have ended."""
    ended: list[list[Outcome | Failure]] = [[] for _ in batches]
    console = Console(stderr=True)
    columns = ("Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    try:
        with (
            handling(signal.SIGTERM, signal.default_int_handler),
            Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress,
            closing(results(batches, seeds, jobs)) as games,
        ):
            for index, game in progress.track(games, total=len(seeds) * len(batches)):
                ended[index].append(game)
    except KeyboardInterrupt:
        return ended
    except BrokenExecutor:
        click.echo("A worker process was killed, perhaps for lack of memory: try fewer --jobs.", err=True)
    return ended


def _title(pack: Pack, seed: int, found: BatchResults) -> str:
    games = "1 game" if found.played == 1 else f"{found.played} games"
    return f"{printable(pack.name.en)}: {games} from seed {seed}, {found.drawn} drawn"


def _show(title: str, report: Iterable[Table], legend: str) -> None:
    console = terminal()
    console.print(title, style="bold")
    for table in report:
        console.print()
        console.print(table)
    console.print()
    console.print(legend, style="dim")


def _report(failures: Sequence[Failure]) -> None:
    for failure in failures[:_FAILURES_SHOWN]:
        click.echo(f"The game of seed {failure.seed} failed: {printable(failure.error)}", err=True)
    if failures:
        again = f"--seed {failures[0].seed} --games 1"
        click.echo(
            f"{len(failures)} failed. To play one again, keep the other options and add {again}", err=True
        )
