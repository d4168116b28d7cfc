"""The turns and reflections that make a table the same for every seat."""

from collections.abc import Sequence
from functools import partial
from math import cos, dist, sin, tau
from typing import NamedTuple

from escarmouche_domain.geometry.footprints import XY


class Transform(NamedTuple):
    """Moves the origin to (x, y) and the x axis onto (ux, uy); a `hand` of -1 mirrors as well."""

    x: float
    y: float
    ux: float
    uy: float
    hand: int = 1

    def place(self, x: float, y: float) -> XY:
        y *= self.hand
        return self.x + x * self.ux - y * self.uy, self.y + x * self.uy + y * self.ux

    def holding(self, inner: "Transform") -> "Transform":
        ahead, aside = inner.ux, inner.uy * self.hand
        ux, uy = ahead * self.ux - aside * self.uy, ahead * self.uy + aside * self.ux
        return Transform(*self.place(inner.x, inner.y), ux, uy, self.hand * inner.hand)


def symmetries(width: float, depth: float, camps: Sequence[XY]) -> list[Transform]:
    """Frames at the table's centre that swap the camps among themselves, reaching as many as can be.

    With no such symmetry the half turn is given, which at least spreads the terrain evenly.
    """

    def frame(turns: float, hand: int = 1) -> Transform:
        return Transform(width / 2, depth / 2, cos(tau * turns), sin(tau * turns), hand)

    count = max(len(camps), 2)
    groups = [[frame(i / count) for i in range(count)]]
    if count == 4:
        groups.append([frame(0), frame(0.5), frame(0, -1), frame(0.5, -1)])
    groups += [[frame(0), frame(turns, -1)] for turns in (0.5, 0, 0.25, 0.75)]
    slack = min(width, depth) / 25

    def seats_reached(group: list[Transform]) -> int:
        orbits = []
        for x, y in camps:
            images = [one.place(x - width / 2, y - depth / 2) for one in group]
            nearest = [min(camps, key=partial(dist, image)) for image in images]
            if any(dist(camp, image) > slack for camp, image in zip(nearest, images, strict=True)):
                return 0
            orbits.append(len(set(nearest)))
        return max(orbits, default=0)

    best = max(groups, key=seats_reached)
    return best if seats_reached(best) > 1 else [frame(0), frame(0.5)]
