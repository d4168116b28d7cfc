"""A path has only straight legs, so a turn round a pivot becomes a few corners just outside its arc."""

from math import ceil, cos, inf, pi, sin, tan
from typing import NamedTuple

from escarmouche_domain.geometry.footprints import XY
from escarmouche_domain.geometry.pathfinding.pivots import Pivot
from escarmouche_domain.geometry.pathfinding.walker import Walker
from escarmouche_domain.geometry.points import EPSILON

COARSE = pi / 4
"""The most that one corner turns when there is room and allowance to spare."""


class Bend(NamedTuple):
    """A turn of `turn` radians round a pivot, to the left if `side` is 1, by a walk that was on `heading`."""

    pivot: Pivot
    side: int
    heading: float
    turn: float

    def point(self, turned: float, stretch: float = 1.0) -> XY:
        angle, radius = self.heading + self.side * turned, self.side * self.pivot.radius * stretch
        return self.pivot.x + radius * sin(angle), self.pivot.y - radius * cos(angle)


def skirt(walker: Walker, bend: Bend, sharpest: float = COARSE) -> tuple[list[XY], float]:
    """Corners that follow a bend, and what the arc itself would cost; infinite if it is barred."""
    radius = bend.pivot.radius
    if bend.turn * radius < 1e-6:
        return [], 0.0
    if radius < EPSILON:  # Round the corner of a ledge, the arc is too small to be worth following.
        sharpest = pi / 2
    count = ceil(bend.turn / sharpest - 1e-9)
    sectors = [(bend.turn * i / count, bend.turn / count) for i in reversed(range(count))]
    corners, total = [], 0.0
    while sectors:
        start, angle = sectors.pop()
        stretch = 1 / cos(angle / 2)
        corner, straight = bend.point(start + angle / 2, stretch), 2 * radius * tan(angle / 2)
        cost = walker.cost(*bend.point(start), *corner)
        if cost < inf:
            cost += walker.cost(*corner, *bend.point(start + angle))
        if cost < inf:
            corners.append(corner)
            total += cost * radius * angle / straight
        elif radius * (stretch - 1) > EPSILON / 2:  # Only the corner may stick out too far: hug the arc.
            sectors += [(start + angle / 2, angle / 2), (start, angle / 2)]
        else:
            return [], inf
    return corners, total
