"""The pivots that an obstacle adds to a search.

What bars or slows a centre depends on the floor that it is on: a wall is no wall from the step beside it.
So an obstacle is bounded by the curve that runs a base's radius outside it, and by the edges of the floors
within that curve. A cheapest walk bends round those, at the corners where they meet and, where it enters or
leaves difficult ground, anywhere along them.
"""

from itertools import pairwise
from math import atan2, cos, pi, sin, sqrt, tau
from typing import Final

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.borders import Border, Ring, closest, crossings
from escarmouche_domain.geometry.compounds import Turn, borders_of, loops_of, turns_of
from escarmouche_domain.geometry.features import Feature, near
from escarmouche_domain.geometry.footprints import XY, Disc, Footprint, hypot
from escarmouche_domain.geometry.pathfinding.pivots import FORD, Pivot, Scope, curves, gate, rounds
from escarmouche_domain.geometry.pathfinding.rims import rim
from escarmouche_domain.geometry.pathfinding.walker import Obstacle, Walker, level_with
from escarmouche_domain.geometry.points import EPSILON, NUDGE, TOLERANCE
from escarmouche_domain.geometry.relief import is_face
from escarmouche_domain.work.meter import charge

_OPEN_SPACING: Final = 3.0
_CROWDED_SPACING: Final = 1.5
"""Between fords, on open ground and where floors cut it into narrow strips."""

_MOST_FORDS: Final = 160


class _Keepout:
    """Where a centre is within `margin` of a shape."""

    __slots__ = ("margin", "shape", "slow")

    def __init__(self, shape: Footprint, margin: float, slow: bool) -> None:
        self.shape, self.margin, self.slow = shape, margin, slow

    def meets(self, borders: list[Border], beside: Footprint, reach: float) -> list[XY]:
        """Where its edge crosses `borders`, which all lie within `reach` of the shape `beside`."""
        own = _around(borders_of(self.shape, self.margin), beside, reach)
        others = _around(borders, self.shape, self.margin)
        charge(4 * len(own) * len(others))
        points = [point for ours in own for other in others for point in crossings(ours, other)]
        return [(x, y) for x, y in points if abs(self.shape.distance(x, y) - self.margin) < EPSILON / 2]


def _around(borders: list[Border], shape: Footprint, reach: float) -> list[Border]:
    """Those that may come within `reach` of a shape."""
    kept = []
    for border in borders:
        x, y = closest(border, shape.x, shape.y)
        if hypot(x - shape.x, y - shape.y) <= shape.radius + reach + EPSILON:
            kept.append(border)
    return kept


class Survey:
    def __init__(self, walker: Walker, scope: Scope) -> None:
        self.walker, self.scope = walker, scope
        self._known: list[_Keepout] = []

    def pivots_of(self, obstacle: Obstacle) -> list[Pivot]:
        """The ways round an obstacle, and the ways over or through it."""
        walker = self.walker
        if isinstance(obstacle, Body):
            keepout = _Keepout(Disc(obstacle.x, obstacle.y, obstacle.radius), walker.radius, False)
        else:
            keepout = _Keepout(obstacle[0].shape, obstacle[1], obstacle[0].ground == "difficult")
        floors = self._floors_within(keepout, obstacle)
        pivots = [pivot for floor in floors for pivot in self._on_floor(floor, keepout)]
        if keepout.margin:
            pivots += rounds(keepout.shape, keepout.margin) + self._meetings(keepout)
            self._known.append(keepout)
        if not isinstance(obstacle, Body) and keepout.slow:
            pivots += self._fords(obstacle[0], floors) + _notches(keepout.shape, keepout.margin)
        elif not isinstance(obstacle, Body) and walker.starts_in(obstacle[0]):
            pivots += _notches(keepout.shape, walker.radius - 2 * TOLERANCE)
        return pivots

    def _floors_within(self, keepout: _Keepout, obstacle: Obstacle) -> list[Feature]:
        """The floors whose edges may bound an obstacle."""
        walker, (x0, y0, x1, y1), reach = self.walker, keepout.shape.box, keepout.margin + EPSILON
        floors = near(walker.relief.floors, x0, y0, x1, y1, reach)
        if not keepout.margin:
            return floors
        floors = [floor for floor in floors if walker.can_reach(floor) or (keepout.slow and floor.level < 0)]
        if (
            floors
            and not near(walker.relief.patches, x0, y0, x1, y1, reach + walker.radius)
            and all(self._is_felt(obstacle, level) for level in [0.0, *[floor.level for floor in floors]])
        ):
            return []
        return floors

    def _is_felt(self, obstacle: Obstacle, z: float) -> bool:
        """Whether a figure or a wall is in the way at this height."""
        if isinstance(obstacle, Body):
            return level_with(obstacle, z, self.walker.body.height)
        return obstacle[0].top > z and is_face(obstacle[0].top, z, self.walker.gait.step)

    def _on_floor(self, floor: Feature, keepout: _Keepout) -> list[Pivot]:
        shape, margin = keepout.shape, keepout.margin
        pivots = curves(floor.shape, NUDGE, inward=True)
        for turn in turns_of(floor.shape):
            x, y = turn[0], turn[1]
            if self.scope.holds(x, y) and shape.distance(x, y) <= margin + 2 * EPSILON:
                pivots += self._at_corner(floor, turn, keepout.slow)
        if margin and floor.shape is not shape:
            sides = borders_of(floor.shape, NUDGE) + borders_of(floor.shape, -NUDGE)
            for x, y in keepout.meets(sides, floor.shape, NUDGE):
                if floor.shape.to_edge(x, y) < EPSILON:
                    pivots.append(gate(x, y))
        return pivots

    def _at_corner(self, floor: Feature, turn: Turn, slow: bool) -> list[Pivot]:
        """A gate on each floor that meets at a corner. Where only two do, a walk bends on the wider one."""
        x, y, ax, ay, bx, by = turn
        angles, clear = [atan2(-ay, -ax), atan2(by, bx)], NUDGE
        for other in near(self.walker.relief.floors, x, y, x, y, TOLERANCE):
            if other is not floor and (away := other.shape.to_edge(x, y)) <= TOLERANCE:
                angles += _ways_from(other.shape, x, y)
                clear = max(clear, NUDGE + away)
        angles.sort()
        gates = []
        for first, last in pairwise([*angles, angles[0] + tau]):
            half, plain = (last - first) / 2, len(angles) == 2 and not slow
            if half > (pi / 2 if plain else 0.01):
                nx, ny, out = cos(first + half), sin(first + half), clear / max(sin(half), 0.05)
                gates.append(gate(x + nx * out, y + ny * out, nx, ny))
                gates[-1].spread = sin(half) - 0.05 if plain else -1.0
        return gates

    def _meetings(self, keepout: _Keepout) -> list[Pivot]:
        """Where difficult ground meets another obstacle, or the table's edge."""
        x0, y0, x1, y1 = keepout.shape.box
        points: list[XY] = []
        relief = self.walker.relief
        if keepout.slow and min(x0, y0, relief.width - x1, relief.depth - y1) < 2 * keepout.margin:
            points += keepout.meets(self.walker.edges(), keepout.shape, keepout.margin)
        for other in self._known:
            a0, b0, a1, b1 = other.shape.box
            reach = keepout.margin + other.margin
            if (keepout.slow or other.slow) and max(a0 - x1, x0 - a1, b0 - y1, y0 - b1) <= reach:
                met = keepout.meets(borders_of(other.shape, other.margin), other.shape, other.margin)
                points += [(x, y) for x, y in met if other.shape.distance(x, y) > other.margin - EPSILON / 2]
        return [gate(x, y) for x, y in points]

    def _fords(self, patch: Feature, floors: list[Feature]) -> list[Pivot]:
        """A cheapest walk bends on entering or leaving difficult ground, as light does in water."""
        relief, radius = self.walker.relief, self.walker.radius
        edges = [floor for floor in floors if floor.level == patch.level or self.walker.can_reach(floor)]
        spacing = _CROWDED_SPACING if any(f.shape is not patch.shape for f in edges) else _OPEN_SPACING
        fords = []
        for x, y, nx, ny in rim(patch.shape, 1.0, radius, spacing, self.scope):
            x, y = x + nx * radius, y + ny * radius
            if (patch.level == 0 and not floors) or relief.floor(x, y) == patch.level:
                fords.append(gate(x, y, nx, ny, FORD))
        for floor in edges:
            for x, y, nx, ny in rim(floor.shape, 1.0, 0.0, spacing, self.scope):
                if patch.shape.distance(x, y) < radius:
                    outside = relief.floor(x + nx * 2 * EPSILON, y + ny * 2 * EPSILON)
                    if (outside == patch.level) != (floor.level == patch.level):
                        dry = 1.0 if floor.level == patch.level else -1.0
                        nx, ny = nx * dry, ny * dry
                        fords.append(gate(x + nx * NUDGE, y + ny * NUDGE, nx, ny, FORD))
        return fords[:: len(fords) // _MOST_FORDS + 1]


def _ways_from(shape: Footprint, x: float, y: float) -> list[float]:
    """The directions in which the edge of a shape leaves a point of it."""
    angles = []
    for px, py, ax, ay, bx, by in turns_of(shape):
        if hypot(px - x, py - y) <= TOLERANCE:
            angles += [atan2(-ay, -ax), atan2(by, bx)]
    for edge in [] if angles else [edge for loop in loops_of(shape) for edge in loop]:
        border = edge.border(0.0)
        px, py = closest(border, x, y)
        if hypot(px - x, py - y) <= TOLERANCE:
            ux, uy = (border.y - y, x - border.x) if isinstance(border, Ring) else (border.ux, border.uy)
            angles += [atan2(uy, ux), atan2(-uy, -ux)]
    return angles


def _notches(shape: Footprint, margin: float) -> list[Pivot]:
    """The points `margin` outside a shape at which two of its edges are equally near."""
    gates = []
    for x, y, ax, ay, bx, by in turns_of(shape):
        if ax * by - ay * bx < -0.3:
            size, out = hypot(bx - ax, by - ay), margin / sqrt((1 + ax * bx + ay * by) / 2)
            gates.append(gate(x + (bx - ax) / size * out, y + (by - ay) / size * out))
    return gates
