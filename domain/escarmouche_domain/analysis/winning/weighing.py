"""The weighted sum, in which a position spends much of its time."""

from operator import mul

from escarmouche_domain.work.build import COMPILED


def weighed(weights: list[float], values: list[float]) -> float:
    """The loop is by far the faster once it is compiled, and the slower until then.

    From Python 3.12 the two may differ in their last bits, which the rounding of the chances hides.
    """
    if not COMPILED:
        return float(sum(map(mul, weights, values)))
    total = 0.0
    for at in range(len(weights)):
        total += weights[at] * values[at]
    return total
