"""The figures as Markdown: the median of the runs and their range."""

from statistics import median

from benchmarks.domain_speed import RULES_ALONE, SIMULATE

Results = dict[str, dict[str, list[float]]]
"""By contender, then by measure: one figure per run."""

US, PLAIN, OTHER, BOARDGAME_IO = "compiled", "plain", "other checkout", "boardgame.io"


def markdown(results: Results) -> str:
    """A table for each set of contenders that share measures, then the ratios."""
    tables: dict[tuple[str, ...], list[list[str]]] = {}
    for measure in dict.fromkeys(measure for measures in results.values() for measure in measures):
        runs = {name: measures[measure] for name, measures in results.items() if measure in measures}
        tables.setdefault(tuple(runs), []).append([measure, *map(_spread, runs.values())])
    return "\n\n".join([*(_table(["", *names], rows) for names, rows in tables.items()), _ratios(results)])


def _ratios(results: Results) -> str:
    """Each run is compared with the same run of the other."""
    ours = [name for name in (US, PLAIN) if name in results]
    rows = []
    for label, measure, other, power in (
        ("commands/s, over boardgame.io's", "commands/s", BOARDGAME_IO, 1),
        ("speed of the rules alone, over the other checkout's", RULES_ALONE, OTHER, -1),
        ("speed of `simulate`, over the other checkout's", SIMULATE, OTHER, -1),
    ):
        if ours and (theirs := results.get(other, {}).get(measure)):
            pairs = [zip(results[name][measure], theirs, strict=True) for name in ours]
            rows.append([label, *(_spread([(a / b) ** power for a, b in runs]) for runs in pairs)])
    return _table(["", *ours], rows)


def _table(head: list[str], rows: list[list[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if rows else ""


def _spread(runs: list[float]) -> str:
    low, high = _number(min(runs)), _number(max(runs))
    return _number(median(runs)) + (f" ({low}–{high})" if low != high else "")


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
