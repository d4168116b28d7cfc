"""The straight legs that join one pivot to another."""

from math import atan2, sqrt
from typing import Final

from escarmouche_domain.geometry.features import Feature
from escarmouche_domain.geometry.footprints import XY, hypot
from escarmouche_domain.geometry.pathfinding.pivots import Pivot
from escarmouche_domain.geometry.pathfinding.walker import Walker
from escarmouche_domain.geometry.points import EPSILON, NUDGE

_SHORE: Final = 1.5
"""From this near to difficult ground, a leg may wade across it without first calling at a ford."""


class Tangent:
    """Arrives with `pivot` on its `side`, and `left` to go. `cost` is a guess until it is `tried`."""

    __slots__ = ("cost", "done", "end", "heading", "left", "pivot", "side", "start", "tried")

    def __init__(
        self, pivot: Pivot, side: int, start: XY, end: XY, heading: float, cost: float, left: float
    ) -> None:
        self.pivot, self.side, self.start, self.end = pivot, side, start, end
        self.heading, self.cost, self.left = heading, cost, left
        self.tried = self.done = False


class Tangents:
    """Draws the legs that are worth walking on the way to a circle round (x, y)."""

    def __init__(self, walker: Walker, x: float, y: float, radius: float) -> None:
        self.walker, self.goal = walker, (x, y, radius)
        self._rates: dict[tuple[Pivot, Feature], float] = {}

    def leaving(self, source: Pivot, side: int, pivots: list[Pivot], spare: float) -> list[Tangent]:
        """From one side of `source` to each side of `pivots`, if the goal may be had for `spare`."""
        found = []
        gx, gy, short = self.goal
        sx, sy, a = source.x, source.y, source.radius * side
        self.walker.work += 6 * len(pivots)
        for pivot in pivots:
            dx, dy = pivot.x - sx, pivot.y - sy
            apart = hypot(dx, dy)
            if apart < NUDGE / 2 or apart + pivot.left > spare + source.radius + pivot.radius:
                continue
            for to_side in (1, -1) if pivot.radius else (0,):
                b = pivot.radius * to_side
                lean = (b - a) / apart
                if not -1 <= lean <= 1:  # A base that touches may be a hair inside the circle.
                    if abs(b - a) > apart + 2 * EPSILON:
                        continue
                    lean = 1.0 if lean > 0 else -1.0
                ahead = sqrt(1 - lean * lean)
                ux, uy = (ahead * dx + lean * dy) / apart, (ahead * dy - lean * dx) / apart
                if (
                    to_side * (uy * pivot.nx - ux * pivot.ny) < pivot.spread
                    or side * (uy * source.nx - ux * source.ny) < source.spread
                ):
                    continue
                rate = 1.0
                if pivot.ford and ux * pivot.nx + uy * pivot.ny > EPSILON:
                    rate = self._wading(source, pivot.ford)
                if rate and source.ford and ux * source.nx + uy * source.ny < -EPSILON:
                    rate = self._wading(pivot, source.ford)
                x, y = pivot.x + b * uy, pivot.y - b * ux
                cost, left = apart * ahead * rate, max(hypot(gx - x, gy - y) - short, 0.0)
                if rate and cost + left <= spare:
                    start = sx + a * uy, sy - a * ux
                    found.append(Tangent(pivot, to_side, start, (x, y), atan2(uy, ux), cost, left))
        return found

    def _wading(self, pivot: Pivot, patch: Feature) -> float:
        """A centimetre's cost through a patch from a pivot to a ford; 0 if another ford comes first."""
        walker = self.walker
        if pivot.ford is patch:
            return walker.gait.difficult_cost
        rate = self._rates.get((pivot, patch))
        if rate is None:
            outside = patch.shape.distance(pivot.x, pivot.y) - walker.berth(patch)
            on_its_corner = pivot.skirts is patch
            rate = 0.0 if outside > pivot.radius + _SHORE or on_its_corner else 1.0
            if outside < -pivot.radius - EPSILON:
                rate = walker.gait.difficult_cost
            self._rates[pivot, patch] = rate
        return rate
