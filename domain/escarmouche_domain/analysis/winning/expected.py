"""A count that is not yet settled."""

from math import exp, sqrt


class Expected:
    """A seat's count: as it stands, as this round ends, as the next does, and at the end of the game."""

    __slots__ = ("end", "next", "now", "soon", "variance")

    def __init__(self) -> None:
        self.now = self.soon = self.next = self.end = self.variance = 0.0

    def add(self, each: float, now: float, soon: float, next: float, end: float) -> None:
        """One more thing that counts for so much, with its chance of being counted at each time."""
        self.now += each * now
        self.soon += each * soon
        self.next += each * next
        self.end += each * end
        self.variance += each * each * end * (1.0 - end)


def above(margin: float, variance: float) -> float:
    """The chance that something with this mean and variance is positive, by the logistic curve."""
    return 1 / (1 + exp(max(-30.0, min(30.0, -1.7 * margin / sqrt(variance + 0.003)))))
