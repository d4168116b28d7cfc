"""The figures as Markdown: the median of the runs and their range."""

from statistics import median

Results = dict[str, dict[str, list[float]]]
"""By contender, then by measure: one figure per run."""

US = "Escarmouche"


def markdown(results: Results) -> str:
    ours = results.get(US, {})
    shared = list(dict.fromkeys(m for name, measures in results.items() if name != US for m in measures))
    tables = [
        _table(["", *results], [[m, *(_spread(by[m]) for by in results.values())] for m in shared]),
        _table(
            ["", US], [[measure, _spread(runs)] for measure, runs in ours.items() if measure not in shared]
        ),
    ]
    return "\n\n".join(table for table in tables if table)


def _table(head: list[str], rows: list[list[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if rows else ""


def _spread(runs: list[float]) -> str:
    low, high = _number(min(runs)), _number(max(runs))
    return _number(median(runs)) + (f" ({low}–{high})" if low != high else "")


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
