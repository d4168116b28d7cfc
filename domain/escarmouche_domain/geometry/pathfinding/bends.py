"""A path has only straight legs, so a turn round a pivot becomes a few corners just outside its arc."""

from math import ceil, cos, inf, pi, sin, tan
from typing import Final

from escarmouche_domain.geometry.footprints import XY
from escarmouche_domain.geometry.pathfinding.pivots import Pivot
from escarmouche_domain.geometry.pathfinding.walker import Walker
from escarmouche_domain.geometry.points import EPSILON

COARSE: Final = pi / 4
"""The most that one corner turns when there is room and allowance to spare."""

_LOOSE: Final = 0.1
"""How far a corner may stick out where that may take it into difficult ground."""


class Bend:
    """The way round a pivot, to the left if `side` is 1, for a walk that met it on `heading`."""

    __slots__ = ("_known", "barred", "heading", "pivot", "side")

    def __init__(self, pivot: Pivot, side: int, heading: float) -> None:
        self.pivot, self.side, self.heading = pivot, side, heading
        self.barred = inf
        """The least turn that is known to be impossible."""
        self._known = [(0.0, 0.0)]

    def cost(self, walker: Walker, turn: float) -> float:
        """Of the arc, as far as `turn` radians. No part of it is priced twice."""
        if turn >= self.barred:
            return inf
        radius, start, paid = self.pivot.radius, 0.0, 0.0
        for turned, cost in self._known:
            if turned >= turn and cost <= turned * radius + 1e-6:
                return turn * radius
            if start <= turned <= turn:
                start, paid = turned, cost
        paid += self.skirt(walker, start, turn, COARSE)[1]
        self._known.append((turn, paid))
        return paid

    def skirt(self, walker: Walker, first: float, last: float, sharpest: float) -> tuple[list[XY], float]:
        """Corners that follow the arc between two turns, and what it would cost; infinite if it is barred."""
        radius, turn = self.pivot.radius, last - first
        if turn * radius < 1e-6:
            return [], 0.0
        count = ceil(turn / sharpest - 1e-9)
        sectors = [(first + turn * i / count, turn / count) for i in range(count - 1, -1, -1)]
        corners, total = [], 0.0
        while sectors:
            start, angle = sectors.pop()
            stretch, straight = 1 / cos(angle / 2), 2 * radius * tan(angle / 2)
            x0, y0 = self.point(start, 1.0)
            x1, y1 = self.point(start + angle, 1.0)
            x, y = self.point(start + angle / 2, stretch)
            cost = walker.cost(x0, y0, x, y)
            if cost < inf:
                cost += walker.cost(x, y, x1, y1)
            mixed = straight + EPSILON < cost < straight * walker.gait.difficult_cost - EPSILON
            sticks_out = radius * (stretch - 1)
            if cost < inf and not (mixed and sticks_out > _LOOSE):
                corners.append((x, y))
                total += cost * radius * angle / straight
            elif sticks_out > EPSILON / 2 and (cost < inf or walker.cost(x1, y1, x1, y1) < inf):
                sectors += [(start + angle / 2, angle / 2), (start, angle / 2)]
            else:
                self.barred = min(self.barred, start + angle)
                return [], inf
        return corners, total

    def point(self, turned: float, stretch: float) -> XY:
        angle, radius = self.heading + self.side * turned, self.side * self.pivot.radius * stretch
        return self.pivot.x + radius * sin(angle), self.pivot.y - radius * cos(angle)
