"""The results of a batch of games, as tables for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from escarmouche_domain.bots.results import BatchResults, Rate, Record
from escarmouche_domain.text.narration import printable

ReportCell = str | int | Text

LEGEND = "Win rates leave out drawn games. Intervals are 95%; * marks one that excludes an even chance."


def tables(standings: BatchResults) -> Iterator[Table]:
    scenarios = standings.scenarios.items()
    if len(standings.bots) > 1:
        yield _records("Bot", standings.bots.items())
    yield _records("Band", standings.bands.items())
    yield _records(
        "Seat",
        [
            (f"{id} {seat}", record)
            for id, seats in standings.seats.items()
            for seat, record in enumerate(seats)
        ],
    )
    by_scenario: list[tuple[str, Record | None]] = []
    for id, scenario in scenarios:
        by_scenario += [(id, None), *[(f"  {band}", record) for band, record in scenario.bands.items()]]
        by_scenario.append(("  (first to deploy)", scenario.first))
    yield _records("Band by scenario", by_scenario)
    yield _table(
        ("Scenario", "Played", "Drawn", "Mean score", "Fighters slain"),
        [(id, s.played, s.drawn, f"{s.score:.1f}", f"{s.slain:.1f}") for id, s in scenarios],
    )
    yield _table(
        ("Briefing", "Chosen", "Achieved", "Rate", "Interval"),
        [(id, rate.of, rate.count, *_rate(rate)) for id, rate in standings.briefings.items()],
    )


def _rate(rate: Rate) -> tuple[str, str]:
    return ("–", "") if rate.rate is None else (f"{rate.rate:.1%}", f"{100 * rate.low:.0f}–{rate.high:.0%}")


def _records(title: str, records: Iterable[tuple[str, Record | None]]) -> Table:
    rows: list[Sequence[ReportCell]] = []
    for label, record in records:
        if record is None:
            rows.append((label,))
            continue
        wins = record.wins
        mark = Text("" if wins.low <= record.par <= wins.high else "*", "bold yellow")
        rows.append((label, record.played, record.drawn, wins.count, *_rate(wins), mark))
    return _table((title, "Played", "Drawn", "Won", "Win rate", "Interval", ""), rows)


def _table(headings: Sequence[str], rows: Iterable[Sequence[ReportCell]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column(headings[0], min_width=20, overflow="fold")
    for heading in headings[1:]:
        table.add_column(heading, justify="right", no_wrap=True)
    for row in rows:
        table.add_row(*[cell if isinstance(cell, Text) else Text(printable(str(cell))) for cell in row])
    return table
