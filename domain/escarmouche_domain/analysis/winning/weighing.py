"""The weighted sum, in which a position spends much of its time."""

from operator import mul

from escarmouche_domain.work.build import COMPILED


def weighed(weights: list[float], values: list[float]) -> float:
    """The loop is by far the faster once it is compiled, and the slower until then."""
    if not COMPILED:
        return float(sum(map(mul, weights, values)))
    total = 0.0
    for at in range(len(weights)):
        total += weights[at] * values[at]
    return total
