"""The figures as Markdown: the median of the runs, their range, and each target met or missed."""

from collections.abc import Callable, Iterator
from statistics import median

Results = dict[str, dict[str, list[float]]]
"""By contender, then by measure: one figure per run."""

US = "Escarmouche"

# The measure, the peer that it is divided by, the target in words, and its test.
_TARGETS: list[tuple[str, str | None, str, Callable[[float], bool]]] = [
    ("commands/s", "boardgame.io", "at least 0.6", lambda ratio: ratio >= 0.6),
    ("commands/s", "boardgame.io", "aim: 1", lambda ratio: ratio >= 1),
    ("deliveries/s", "boardgame.io", "at least 4", lambda ratio: ratio >= 4),
    ("deliveries/s", "Colyseus", "aim: 1", lambda ratio: ratio >= 1),
    ("p99 delay, ms", "boardgame.io", "at most 0.5", lambda ratio: ratio <= 0.5),
    ("KB per spectator, at 1,000", "Colyseus", "under 1", lambda ratio: ratio < 1),
    ("KB per spectator, at 5,000", "Colyseus", "under 1", lambda ratio: ratio < 1),
    ("late command / early command", None, "at most 1.2", lambda ratio: ratio <= 1.2),
    ("usual log: rebuild / read and decode", None, "at most 3", lambda ratio: ratio <= 3),
    ("10 × log: rebuild / read and decode", None, "at most 3", lambda ratio: ratio <= 3),
]


def markdown(results: Results) -> str:
    ours = results.get(US, {})
    shared = list(dict.fromkeys(m for name, measures in results.items() if name != US for m in measures))
    tables = [
        _table(["", *results], [[m, *(_spread(by[m]) for by in results.values())] for m in shared]),
        _table(
            ["", US], [[measure, _spread(runs)] for measure, runs in ours.items() if measure not in shared]
        ),
        _table(["Ratio of medians", "Measured", "Target", ""], list(_verdicts(results))),
    ]
    return "\n\n".join(table for table in tables if table)


def _verdicts(results: Results) -> Iterator[list[str]]:
    for measure, peer, wording, holds in _TARGETS:
        if measure in results.get(US, {}) and (peer is None or peer in results):
            ratio = median(results[US][measure]) / (median(results[peer][measure]) if peer else 1)
            label = f"{measure}, over {peer}'s" if peer else measure
            yield [label, f"{ratio:.2f}", wording, "met" if holds(ratio) else "**missed**"]


def _table(head: list[str], rows: list[list[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if rows else ""


def _spread(runs: list[float]) -> str:
    low, high = _number(min(runs)), _number(max(runs))
    return _number(median(runs)) + (f" ({low}–{high})" if low != high else "")


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
