"""The results of a batch of games, as tables for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from escarmouche_domain.bots.comparison import ENOUGH_GAMES, Change, Comparison
from escarmouche_domain.bots.results import BatchResults, Rate, Record
from escarmouche_domain.text.narration import printable

ReportCell = str | int | Text

LEGEND = "Win rates leave out drawn games. Intervals are 95%; * marks one that excludes an even chance."
COMPARISON_LEGEND = (
    "Draws count as a share of a win. A change is the first pack less the other, on the same seeds. "
    f"Intervals are 95%, and need {ENOUGH_GAMES} games; * marks one that excludes zero."
)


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
    yield _table(
        ("Profile", "Fielded", "Survived", "Health dealt", "Kills", "Objectives"),
        [
            (
                id,
                p.survived.of,
                _rate(p.survived)[0],
                f"{p.dealt:.2f}",
                f"{p.kills:.2f}",
                f"{p.objectives:.2f}",
            )
            for id, p in standings.profiles.items()
        ],
    )


def comparison_tables(comparison: Comparison) -> Iterator[Table]:
    yield _changes("Wins by band", comparison.bands, ".1%")
    yield _changes("Survival by profile", comparison.survived, ".1%")
    yield _changes("Health dealt by profile", comparison.dealt, ".2f")
    yield _changes("Kills by profile", comparison.kills, ".2f")


def _changes(title: str, changes: dict[str, Change], form: str) -> Table:
    rows: list[Sequence[ReportCell]] = []
    for label, change in changes.items():
        interval, mark = "", Text("", "bold yellow")
        if change.low is not None and change.high is not None:
            interval = f"{change.low:+{form}} to {change.high:+{form}}"
            mark.append("" if change.low <= 0 <= change.high else "*")
        figures = f"{change.pack:{form}}", f"{change.against:{form}}", f"{change.by:+{form}}"
        rows.append((label, *figures, interval, mark))
    return _table((title, "Pack", "Against", "Change", "Interval", ""), rows)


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
