"""The trials' rows as Markdown. Each ± is a 95% interval, by the normal approximation."""

from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import fmean, median, stdev

from benchmarks.reviews.blunders import BLUNDERS
from benchmarks.reviews.trials import Row


def mean_and_margin(values: Sequence[float]) -> tuple[float, float]:
    return fmean(values), 1.96 * stdev(values) / sqrt(len(values)) if len(values) > 1 else float("inf")


def markdown(rows: dict[str, list[Row]]) -> str:
    lines = [f"| {check} | {sample} | {result} |" for check, sample, result in _findings(rows)]
    return "\n".join(["| check | sample | result |", "|---|---|---|", *lines])


def _points(values: Sequence[float], sign: str = "") -> str:
    mean, margin = mean_and_margin(values)
    return f"{100 * mean:{sign}.1f} ± {100 * margin:.1f}"


def _findings(rows: dict[str, list[Row]]) -> Iterator[tuple[str, str, str]]:
    equal, unequal = rows.get("equal", []), rows.get("unequal", [])
    if equal:
        luck = _points([row["luck"][0] for row in equal], "+")
        yield "Mean luck of seat 0, between tacticians", f"{len(equal)} games", f"{luck} points"
    if unequal:
        sample = f"{len(unequal)} games"
        luck = _points([row["luck"][row["bots"].index("random")] for row in unequal], "+")
        yield "Mean luck of `random`, against `tactician`", sample, f"{luck} points"
        loss = [
            _points([row["loss"][row["bots"].index(bot)] for row in unequal])
            for bot in ("random", "tactician")
        ]
        yield "Mean loss of `random`; of `tactician`", sample, f"{loss[0]}; {loss[1]} points"
    if many := rows.get("luck"):
        luck = _points([row["luck"] for row in many], "+")
        yield "Mean luck of `random`, over those games and more", f"{len(many)} games", f"{luck} points"
    for name, blunder in BLUNDERS.items():
        if planted := rows.get(name):
            found = sum(row["rank"] in (1, 2, 3) for row in planted)
            check = f"Planted: {(blunder.__doc__ or '').removesuffix('.').lower()}"
            yield check, f"{len(planted)} games", f"Among the three worst mistakes in {found}"
    followed = [mistake for row in equal for mistake in row["followed"]]
    yield from _followed("Games won from the better plan; from the played one", followed)
    others = [mistake for mistake in followed if mistake["other_fighter"]]
    yield from _followed("The same, where the better plan is another fighter's", others)
    if pairs := rows.get("secrecy"):
        compared, differing = (sum(row[key] for row in pairs) for key in ("compared", "differing"))
        sample = f"{len(pairs)} pairs of games"
        yield "Standings or hints that differ with another's briefing", sample, f"{differing} of {compared:,}"
    if seconds := [row["seconds"] for row in equal]:
        result = f"Median {median(seconds):.1f} s, longest {max(seconds):.1f} s"
        yield "CPU time of a review, between tacticians", f"{len(seconds)} games", result


def _followed(check: str, mistakes: Sequence[Row]) -> Iterator[tuple[str, str, str]]:
    if mistakes:
        better, played, loss = (fmean(row[key] for row in mistakes) for key in ("better", "played", "loss"))
        gain = _points([row["better"] - row["played"] for row in mistakes], "+")
        result = f"{better:.1%}; {played:.1%}: {gain} points, for a reported loss of {100 * loss:.1f}"
        yield check, f"{len(mistakes)} mistakes", result
