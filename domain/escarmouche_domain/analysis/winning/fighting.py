"""Who is likely to die, and by whose hand: in the rest of this round, in the next, and in those after."""

from math import exp
from typing import Final

from escarmouche_domain.analysis.winning.perils import signs_of
from escarmouche_domain.analysis.winning.threats import Threats
from escarmouche_domain.analysis.winning.weighing import weighed
from escarmouche_domain.engine.table import Table
from escarmouche_domain.work.meter import charge

_UNFORESEEN: Final = 0.03
"""Beside the attacks that are foreseen, the weight of the others. They go to the rivals by their force."""


class Fighting(Threats):
    """Each figure has a chance of being alive `soon` (as this round ends), `next` and at the `end`.

    For each of these three spans, `perils` has the weights of the signs, whose sum is the log-odds of dying
    in it, and `slain` holds the chance that each side slays each figure in it.
    """

    def __init__(self, table: Table, perils: list[list[float]]) -> None:
        super().__init__(table)
        charge(35 * len(self.figures))
        signs, alive = signs_of(self), [[1.0] * len(self.units)]
        self._forces = [self.force(seat, alive[0]) + 1e-9 for seat in range(self.seats)]
        self.slain: list[list[list[float]]] = []
        for span, weights in enumerate(perils):
            before = after = alive[span]
            if self.goes_on and span <= self.later:
                after = [before[at] * _lives(weighed(weights, its)) for at, its in enumerate(signs)]
            alive.append(after)
            self.slain.append(self._credited(span, before, after))
        self.soon, self.next, self.end = alive[1], alive[2], alive[3]

    def mastery(self, seat: int, alive: list[float]) -> float:
        """A seat's share of the force that will be left."""
        forces = [self.force(each, alive) + 0.03 for each in range(self.seats)]
        return forces[seat] / sum(forces, 0.0)

    def _credited(self, span: int, before: list[float], after: list[float]) -> list[list[float]]:
        slain = [[0.0] * len(before) for _ in self.members]
        menaced = self.menaced[span] if span < len(self.menaced) else []
        for side, members in enumerate([] if after is before else self.members):
            rivals = [seat for seat in range(self.seats) if seat != side]
            unit = _UNFORESEEN / sum([self._forces[seat] for seat in rivals], 0.0)
            for index in members:
                total = _UNFORESEEN
                for each in menaced:
                    total += each[index]
                scale = (before[index] - after[index]) / total
                for seat in rivals:
                    foreseen = menaced[seat][index] if menaced else 0.0
                    slain[seat][index] = scale * (foreseen + unit * self._forces[seat])
        return slain


def _lives(log_odds: float) -> float:
    return 1.0 / (1.0 + exp(min(log_odds, 20.0)))
