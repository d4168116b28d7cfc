"""The pivots that an obstacle adds to a search.

What bars or slows a centre depends on the floor that it is on: a wall is no wall from the step beside it.
So an obstacle is bounded by the curve that runs a base's radius outside it, and by the edges of the floors
within that curve. A cheapest walk bends round those, at the corners where they meet and, where it enters or
leaves difficult ground, anywhere along them.
"""

from functools import partial
from itertools import combinations, pairwise
from math import atan2, cos, pi, sin, tau
from typing import Final

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.borders import Border, Ring, closest, crossings
from escarmouche_domain.geometry.compounds import Turn, borders_of, loops_of, turns_of
from escarmouche_domain.geometry.features import Feature, near
from escarmouche_domain.geometry.footprints import XY, Disc, Footprint, heading, hypot
from escarmouche_domain.geometry.pathfinding.pivots import FORD, Pivot, Scope, curves, gate, rounds
from escarmouche_domain.geometry.pathfinding.rims import rim
from escarmouche_domain.geometry.pathfinding.walker import Obstacle, Walker, level_with
from escarmouche_domain.geometry.points import EPSILON, NUDGE, TOLERANCE
from escarmouche_domain.geometry.relief import is_face
from escarmouche_domain.work.meter import Budget, charge

_OPEN_SPACING: Final = 3.0
_CROWDED_SPACING: Final = 1.5
"""Between fords, on open ground and where floors cut it into narrow strips."""

_MOST_FORDS: Final = 160

_SURVEYING_WORK: Final = 150_000
"""An obstacle that takes more has hundreds of corners, and gives only the ways round those."""


class _Keepout:
    """Where a centre is within `margin` of an obstacle's shape, on the floors where that is felt."""

    __slots__ = ("margin", "obstacle", "shape", "slow", "stays", "walker")

    def __init__(self, walker: Walker, obstacle: Obstacle) -> None:
        self.walker, self.obstacle = walker, obstacle
        self.stays = not isinstance(obstacle, Body) and walker.starts_in(obstacle[0])
        """The figure is in this hazard, and may have to keep inside so as not to enter it again."""
        if isinstance(obstacle, Body):
            self.shape: Footprint = Disc(obstacle.x, obstacle.y, obstacle.radius)
            self.margin, self.slow = walker.radius, False
        else:
            self.shape, self.margin = obstacle[0].shape, obstacle[1]
            self.slow = obstacle[0].ground == "difficult"

    def is_felt(self, z: float) -> bool:
        obstacle, walker = self.obstacle, self.walker
        if isinstance(obstacle, Body):
            return level_with(obstacle, z, walker.body.height)
        feature = obstacle[0]
        if feature.ground != "clear":
            return feature.level == z
        return feature.top > z and is_face(feature.top, z, walker.gait.step)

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
    charge(4 * len(borders))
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
        keepout, budget = _Keepout(self.walker, obstacle), Budget(_SURVEYING_WORK)
        pivots = rounds(keepout.shape, keepout.margin) if keepout.margin else []
        pivots += budget.run(partial(self._gates, keepout), list[Pivot])
        self.walker.work += _SURVEYING_WORK - budget.left
        return pivots

    def _gates(self, keepout: _Keepout) -> list[Pivot]:
        walker, obstacle = self.walker, keepout.obstacle
        floors = self._floors_within(keepout)
        pivots = [pivot for floor in floors for pivot in self._on_floor(floor, keepout)]
        if keepout.margin:
            pivots += self._meetings(keepout)
            self._known.append(keepout)
        if not isinstance(obstacle, Body) and keepout.slow:
            pivots += self._fords(obstacle[0], floors) + _notches(keepout.shape, keepout.margin, self.scope)
        elif keepout.stays:
            pivots += _notches(keepout.shape, walker.radius - 2 * TOLERANCE, self.scope)
        return pivots

    def _floors_within(self, keepout: _Keepout) -> list[Feature]:
        """The floors whose edges may bound an obstacle."""
        walker, (x0, y0, x1, y1), reach = self.walker, keepout.shape.box, keepout.margin + EPSILON
        floors = near(walker.relief.floors, x0, y0, x1, y1, reach)
        if not keepout.margin:
            return floors
        return [floor for floor in floors if walker.can_reach(floor) or (keepout.slow and floor.level < 0)]

    def _on_floor(self, floor: Feature, keepout: _Keepout) -> list[Pivot]:
        shape, margin = keepout.shape, keepout.margin
        pivots = curves(floor.shape, NUDGE, inward=True)
        for turn in turns_of(floor.shape):
            x, y = turn[0], turn[1]
            if self.scope.holds(x, y) and (away := shape.distance(x, y)) <= margin + 2 * EPSILON:
                pivots += self._at_corner(floor, turn, keepout, away > margin - 2 * EPSILON)
        if not margin and floor.shape is not shape:
            pivots += _grazings(floor.shape, shape) + _grazings(shape, floor.shape)
        if margin and floor.shape is not shape:
            for x, y in keepout.meets(borders_of(floor.shape, 0.0), floor.shape, NUDGE):
                if self.scope.holds(x, y) and floor.shape.to_edge(x, y) < EPSILON:
                    pivots += self._at_crossing(floor, x, y, keepout)
        return pivots

    def _at_crossing(self, floor: Feature, x: float, y: float, keepout: _Keepout) -> list[Pivot]:
        """A gate beside a floor's edge, where the obstacle's own edge crosses it."""
        walker, ways = self.walker, _ways_from(floor.shape, x, y)
        ox, oy, _ = keepout.shape.toward_edge(x, y)
        sides = []
        for angle in [ways[0] + pi / 2, ways[0] - pi / 2] if ways else []:
            px, py = x + cos(angle) * NUDGE - ox * 2 * NUDGE, y + sin(angle) * NUDGE - oy * 2 * NUDGE
            # Stepping clear of the obstacle must not lead back over the edge.
            back = min((px - x) * cos(angle) + (py - y) * sin(angle) - NUDGE, 0.0)
            px, py = px - cos(angle) * back, py - sin(angle) * back
            sides.append((keepout.is_felt(walker.relief.floor(px, py)), px, py))
        felt = [side[0] for side in sides]
        if keepout.stays and any(felt):
            inward = 3 * TOLERANCE
            return [gate(px + ox * step, py + oy * step) for _, px, py in sides for step in (0.0, inward)]
        if not any(felt) or (all(felt) and not any(walker.is_slowed(px, py) for _, px, py in sides)):
            return []
        free = [gate(px, py) for _, px, py in sorted(sides) if walker.has_room(px, py)]
        if free and not walker.is_slowed(free[0].x, free[0].y):
            return free[:1]
        return free or [gate(px, py) for _, px, py in sorted(sides)[:1]]

    def _at_corner(self, floor: Feature, turn: Turn, keepout: _Keepout, grazed: bool) -> list[Pivot]:
        """A gate on each floor that meets at a corner and is clear of the obstacle, if another is not.

        Where only two meet, a walk bends on the wider one, unless it is to wade.
        """
        x, y, ax, ay, bx, by = turn
        relief, angles, clear = self.walker.relief, [atan2(-ay, -ax), atan2(by, bx)], NUDGE
        for other in near(relief.floors, x, y, x, y, TOLERANCE):
            if other is not floor and (away := other.shape.to_edge(x, y)) <= TOLERANCE:
                angles += _ways_from(other.shape, x, y)
                clear = max(clear, NUDGE + away)
        angles.sort()
        sectors, plain = [], len(angles) == 2 and not keepout.slow
        for first, last in pairwise([*angles, angles[0] + tau]):
            if (half := (last - first) / 2) > 0.01:
                nx, ny, out = cos(first + half), sin(first + half), clear / max(sin(half), 0.05)
                pivot = gate(x + nx * out, y + ny * out, nx, ny)
                pivot.z, pivot.spread = relief.floor(pivot.x, pivot.y), sin(half) - 0.05 if plain else -1.0
                sectors.append((pivot, half > pi / 2 or not plain))
        levels = [pivot.z for pivot, _ in sectors]
        if not keepout.margin:
            ledge = is_face(min(levels), max(levels), self.walker.gait.step)
            return [pivot for pivot, wide in sectors if wide and ledge]
        if not any(keepout.is_felt(z) for z in levels):
            return []
        dry = [pivot for pivot, wide in sectors if wide and not keepout.is_felt(pivot.z)]
        if grazed or keepout.stays or (keepout.slow and not any(self.walker.has_room(p.x, p.y) for p in dry)):
            return [pivot for pivot, wide in sectors if wide]
        return dry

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
            ux, uy = _direction(border, x, y)
            angles += [atan2(uy, ux), atan2(-uy, -ux)]
    return angles


def _grazings(shape: Footprint, other: Footprint) -> list[Pivot]:
    """To either side of where a curve of one floor just touches another floor."""
    gates = []
    for circle in curves(shape, 0.0, inward=False):
        ux, uy, away = other.toward_edge(circle.x, circle.y)
        if abs(away - circle.radius) <= TOLERANCE:
            gates += [gate(circle.x + ux * out, circle.y + uy * out) for out in (away - 0.02, away + 0.02)]
    return gates


def _notches(shape: Footprint, margin: float, scope: Scope) -> list[Pivot]:
    """By the hollow corners of a shape, the points that are `margin` from two of its edges."""
    hollows = [
        Disc(x, y, 0.0)
        for x, y, ax, ay, bx, by in turns_of(shape)
        if ax * by - ay * bx < -0.3 and scope.holds(x, y, 2 * margin)
    ]
    borders, gates = borders_of(shape, margin) if hollows else [], []
    for hollow in hollows:
        beside = _around(borders, hollow, 3 * margin)
        charge(2 * len(beside) * len(beside))
        for one, other in combinations(beside, 2):
            for x, y in crossings(one, other):
                (ax, ay), (bx, by) = _direction(one, x, y), _direction(other, x, y)
                if abs(ax * by - ay * bx) > 0.2 and abs(shape.distance(x, y) - margin) < EPSILON / 2:
                    gates.append(gate(x, y))
    return gates


def _direction(border: Border, x: float, y: float) -> XY:
    if isinstance(border, Ring):
        ux, uy, _ = heading(border.x, border.y, x, y)
        return -uy, ux
    return border.ux, border.uy
