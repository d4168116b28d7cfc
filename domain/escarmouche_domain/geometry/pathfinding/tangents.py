"""The straight legs that join one pivot to another."""

from math import atan2, sqrt
from typing import Final

from escarmouche_domain.geometry.features import near
from escarmouche_domain.geometry.footprints import XY, hypot
from escarmouche_domain.geometry.pathfinding.pivots import FORD, Pivot
from escarmouche_domain.geometry.pathfinding.walker import Walker
from escarmouche_domain.geometry.points import EPSILON, NUDGE, Via
from escarmouche_domain.work.meter import charge

_BOTH: Final = [1, -1]
_THROUGH: Final = [0]

_SHORTEST: Final = 0.05
"""A shorter leg turns no further for starting a hair inside a wall."""

_SHORE: Final = 1.5
"""From this near to difficult ground, a leg may wade across it without first calling at a ford."""

_ASIDE: Final = 3.0
"""How far the nearest fords may leave a leg from the line that it would best take."""


class Tangent:
    """Arrives with `pivot` on its `side`, and `left` to go. `best` is the cheapest arrival by it so far.

    `cost` and `tests` are guesses until it is `tried`.
    """

    __slots__ = ("best", "cost", "end", "heading", "left", "pivot", "side", "start", "tests", "tried", "via")

    def __init__(
        self, pivot: Pivot, side: int, start: XY, end: XY, heading: float, cost: float, left: float
    ) -> None:
        self.pivot, self.side, self.start, self.end = pivot, side, start, end
        self.heading, self.cost, self.left = heading, cost, left
        self.via: Via = "walk"
        self.tests = 0
        self.tried = False
        self.best = 1e9


class Tangents:
    """Draws the legs that are worth walking on the way to a circle round (x, y)."""

    def __init__(self, walker: Walker, x: float, y: float, radius: float) -> None:
        self.walker, self.goal = walker, (x, y, radius)

    def leaving(self, source: Pivot, side: int, pivots: list[Pivot], spare: float) -> list[Tangent]:
        """From one side of `source` to each side of `pivots`, if the goal may be had for `spare`."""
        found = []
        gx, gy, short = self.goal
        sx, sy, a = source.x, source.y, source.radius * side
        self.walker.work += 6 * len(pivots)
        charge(6 * len(pivots))
        for pivot in pivots:
            dx, dy = pivot.x - sx, pivot.y - sy
            apart = sqrt(dx * dx + dy * dy)
            if apart < NUDGE / 2 or apart + pivot.left > spare + source.radius + pivot.radius:
                continue
            for to_side in _BOTH if pivot.radius else _THROUGH:
                b, ahead, ux, uy = pivot.radius * to_side, 1.0, dx / apart, dy / apart
                if a != b:
                    lean = (b - a) / apart
                    if not -1 <= lean <= 1:  # A base that touches may be a hair inside the circle.
                        if abs(b - a) > apart + 3 * EPSILON:
                            continue
                        lean = 1.0 if lean > 0 else -1.0
                    ahead = sqrt(1 - lean * lean)
                    ux, uy = ahead * ux + lean * uy, ahead * uy - lean * ux
                cost = apart * ahead
                if source.spread > -1 and _misses_sector(source, side, b, ux, uy, cost):
                    continue
                if pivot.spread > -1 and _misses_sector(pivot, to_side, a, ux, uy, cost):
                    continue
                if pivot.kind == FORD or source.kind == FORD:
                    rate = self._rate(source, pivot, ux, uy, cost)
                    if not rate:
                        continue
                    cost *= rate
                x, y = pivot.x + b * uy, pivot.y - b * ux
                left = hypot(gx - x, gy - y) - short if b else pivot.left
                left = left if left > 0 else 0.0
                if cost + left <= spare:
                    start = sx + a * uy, sy - a * ux
                    heading = atan2(uy, ux) if side or to_side else 0.0  # Only a circle asks for it.
                    found.append(Tangent(pivot, to_side, start, (x, y), heading, cost, left))
        return found

    def _rate(self, source: Pivot, pivot: Pivot, ux: float, uy: float, length: float) -> float:
        """A centimetre's cost on a leg to or from a ford; 0 if a way by other fords is better."""
        slow = self.walker.gait.difficult_cost
        sets_in = source.kind == FORD and ux * source.nx + uy * source.ny < -EPSILON
        comes_out = pivot.kind == FORD and ux * pivot.nx + uy * pivot.ny > EPSILON
        if not sets_in and not comes_out:
            return 1.0
        # Nothing is gained by crossing the border more slantwise than the critical angle.
        most = length / slow + _ASIDE
        if sets_in and length * abs(ux * source.ny - uy * source.nx) > most:
            return 0.0
        if comes_out and length * abs(ux * pivot.ny - uy * pivot.nx) > most:
            return 0.0
        if sets_in and comes_out:
            return slow
        other = pivot if sets_in else source
        if other.kind == FORD:
            return 1.0 if length < _ASIDE else 0.0
        return self._wading(other)

    def _wading(self, pivot: Pivot) -> float:
        if pivot.wading < 0:
            walker, x, y = self.walker, pivot.x, pivot.y
            reach, pivot.wading = walker.radius + pivot.radius + _SHORE, 0.0
            for patch in near(walker.relief.patches, x, y, x, y, reach):
                if patch.ground == "difficult" and patch.shape.distance(x, y) <= reach:
                    pivot.wading = 1.0
            if pivot.wading and not pivot.radius and walker.is_slowed(x, y):
                pivot.wading = walker.gait.difficult_cost
        return pivot.wading


def _misses_sector(pivot: Pivot, side: int, other_radius: float, ux: float, uy: float, length: float) -> bool:
    """Whether a leg meets a corner from a direction that is of no use."""
    facing = uy * pivot.nx - ux * pivot.ny
    if not side:
        return abs(facing) + EPSILON / hypot(length, other_radius) < pivot.spread
    # A gate at its other end may be a hair inside a wall, and the leg then meets the corner a little early.
    return side * facing + (0.0 if other_radius else EPSILON / max(length, _SHORTEST)) < pivot.spread
