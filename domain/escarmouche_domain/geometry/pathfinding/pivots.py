"""The places where a cheapest route may bend."""

from math import cos, inf, sqrt
from typing import Final

from escarmouche_domain.geometry.compounds import loops_of, turns_of
from escarmouche_domain.geometry.footprints import Footprint, Outline, hypot, snapped

PLAIN: Final = 0
FORD: Final = 1
"""On the border of difficult ground, with (nx, ny) pointing out of it."""
LIP: Final = 2
"""At the top of a face, with (nx, ny) pointing over it."""
FOOT: Final = 3
"""The nearest spot below a face where the base fits."""


class Pivot:
    """A circle that a walk wraps round or, with no radius, a gate: a point that it goes through.

    At a corner only some directions are of use: those whose normal has a dot product with (nx, ny) of at
    least `spread`.
    """

    __slots__ = (
        "checked", "cost", "is_end", "kind", "left", "mate", "nx", "ny", "passed", "radius", "spread",
        "storey", "wading", "x", "y", "z",
    )  # fmt: skip

    def __init__(
        self, x: float, y: float, radius: float = 0.0, nx: float = 0.0, ny: float = 0.0, spread: float = -1.0
    ) -> None:
        self.x, self.y, self.radius, self.nx, self.ny, self.spread = x, y, radius, nx, ny, spread
        self.kind = PLAIN
        self.z = 0.0
        self.storey = 0
        self.mate: Pivot | None = None
        """A lip's foot, or a foot's lip. Only these two kinds, and a route's ends, have `z` and `storey`."""
        self.wading = -1.0
        """What `Tangents` has found a centimetre from here to a ford to cost."""
        self.left = 0.0
        """The least distance from here to the goal."""
        self.is_end = self.checked = False
        self.passed, self.cost = -1, inf
        """The tests taken and the cost paid by the search's latest way through this gate."""


def gate(x: float, y: float, nx: float = 0.0, ny: float = 0.0, kind: int = PLAIN) -> Pivot:
    pivot = Pivot(snapped(x), snapped(y), 0.0, nx, ny)
    pivot.kind = kind
    return pivot


class Scope:
    """Where a route of some `length` may pass, from one point to within `short` of another."""

    __slots__ = ("length", "short", "x0", "x1", "y0", "y1")

    def __init__(self, x0: float, y0: float, x1: float, y1: float, short: float, length: float) -> None:
        self.x0, self.y0, self.x1, self.y1, self.short, self.length = x0, y0, x1, y1, short, length

    def holds(self, x: float, y: float, radius: float = 0.0) -> bool:
        """Whether it may come within `radius` of a point."""
        way = hypot(x - self.x0, y - self.y0) + max(hypot(x - self.x1, y - self.y1) - self.short, 0.0)
        return way - 2 * radius <= self.length


def rounds(shape: Footprint, margin: float) -> list[Pivot]:
    """A circle round each corner and curve that juts out of a shape."""
    pivots = curves(shape, margin, inward=False)
    for x, y, ax, ay, bx, by in turns_of(shape):
        turn, ahead = ax * by - ay * bx, ax * bx + ay * by
        if turn > 1e-9 or ahead < -1 + 1e-9:
            size = hypot(ax - bx, ay - by)
            spread = sqrt(max((1 + ahead) / 2, 0.0)) - 1e-3
            pivots.append(Pivot(x, y, margin, (ax - bx) / size, (ay - by) / size, spread))
    return pivots


def curves(shape: Footprint, margin: float, *, inward: bool) -> list[Pivot]:
    """A circle round each arc that juts out of a shape and, if `inward`, each that juts into it."""
    pivots = []
    for loop in [] if isinstance(shape, Outline) else loops_of(shape):
        for edge in loop:
            ring = edge.ring
            if ring is not None and (inward or edge.sweep > 0):
                x, y, _, _ = edge.at(0.5)
                nx, ny, spread = (x - ring.x) / ring.radius, (y - ring.y) / ring.radius, cos(edge.sweep / 2)
                pivots.append(Pivot(ring.x, ring.y, ring.radius + margin, nx, ny, spread - 0.01))
    return pivots
