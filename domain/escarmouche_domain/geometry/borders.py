"""The curves along which a base touches something.

The best spot under any set of constraints lies on one such curve or where two of them cross,
so a few candidates stand in for the whole continuous table.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import sqrt
from typing import Final

from escarmouche_domain.geometry.footprints import XY, chord, heading, hypot
from escarmouche_domain.geometry.points import EPSILON

OVERRUN: Final = 5 * EPSILON
"""Rails run on this far past their ends, so that those which only just meet still cross."""


class Ring:
    __slots__ = ("radius", "x", "y")

    def __init__(self, x: float, y: float, radius: float) -> None:
        self.x, self.y, self.radius = x, y, radius

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Ring)
            and self.x == other.x
            and self.y == other.y
            and self.radius == other.radius
        )

    def __hash__(self) -> int:
        return hash((self.x, self.y, self.radius))


class Rail:
    __slots__ = ("length", "ux", "uy", "x", "y")

    def __init__(self, x: float, y: float, ux: float, uy: float, length: float) -> None:
        self.x, self.y, self.ux, self.uy, self.length = x, y, ux, uy, length


Border = Ring | Rail


def closest(border: Border, x: float, y: float) -> XY:
    if isinstance(border, Ring):
        ux, uy, _ = heading(border.x, border.y, x, y)
        return border.x + ux * border.radius, border.y + uy * border.radius
    along = min(max((x - border.x) * border.ux + (y - border.y) * border.uy, 0.0), border.length)
    return border.x + border.ux * along, border.y + border.uy * along


def crossings(a: Border, b: Border) -> list[XY]:
    if isinstance(a, Ring):
        return _rings(a, b) if isinstance(b, Ring) else _ring_and_rail(a, b)
    return _ring_and_rail(b, a) if isinstance(b, Ring) else _rails(a, b)


def _rings(a: Ring, b: Ring) -> list[XY]:
    ux, uy, apart = heading(a.x, a.y, b.x, b.y)
    if apart == 0 or not abs(a.radius - b.radius) - EPSILON <= apart <= a.radius + b.radius + EPSILON:
        return []
    along = (apart * apart + a.radius * a.radius - b.radius * b.radius) / (2 * apart)
    aside = sqrt(max(a.radius * a.radius - along * along, 0.0))
    x, y = a.x + ux * along, a.y + uy * along
    return [(x - uy * aside, y + ux * aside), (x + uy * aside, y - ux * aside)]


def _ring_and_rail(ring: Ring, rail: Rail) -> list[XY]:
    x, y, ux, uy, found = rail.x, rail.y, rail.ux, rail.uy, []
    for low, high in chord(ring.x - x, ring.y - y, ring.radius + 1e-9, ux, uy):
        if -OVERRUN <= low <= rail.length + OVERRUN:
            found.append((x + ux * low, y + uy * low))
        if -OVERRUN <= high <= rail.length + OVERRUN:
            found.append((x + ux * high, y + uy * high))
    return found


def _rails(a: Rail, b: Rail) -> list[XY]:
    cross = a.ux * b.uy - a.uy * b.ux
    if abs(cross) < 1e-9:
        return []
    dx, dy = b.x - a.x, b.y - a.y
    on_a, on_b = (dx * b.uy - dy * b.ux) / cross, (dx * a.uy - dy * a.ux) / cross
    if -OVERRUN <= on_a <= a.length + OVERRUN and -OVERRUN <= on_b <= b.length + OVERRUN:
        return [(a.x + a.ux * on_a, a.y + a.uy * on_a)]
    return []


def candidates(borders: Sequence[Border], x: float, y: float, within: float, most: int) -> Iterator[XY]:
    """Where the spot nearest to (x, y) may be, going by the `most` nearest borders `within` reach."""
    feet = [(closest(border, x, y), border) for border in borders]
    ranked = sorted(((hypot(px - x, py - y), i) for i, ((px, py), _) in enumerate(feet)))
    kept = [feet[i] for away, i in ranked[:most] if away <= within]
    for foot, _ in kept:
        yield foot
    for (_, a), (_, b) in combinations(kept, 2):
        for px, py in crossings(a, b):
            if hypot(px - x, py - y) <= within:
                yield px, py
