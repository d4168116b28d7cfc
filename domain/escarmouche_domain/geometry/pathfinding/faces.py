"""Where a route may climb or jump, and what that costs."""

from itertools import pairwise
from math import ceil, inf, sqrt
from typing import Final

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.compounds import turns_of
from escarmouche_domain.geometry.features import Feature, near
from escarmouche_domain.geometry.pathfinding.pivots import FOOT, LIP, Pivot, Scope, gate
from escarmouche_domain.geometry.pathfinding.rims import Mark, abreast, rim
from escarmouche_domain.geometry.pathfinding.walker import Walker
from escarmouche_domain.geometry.points import EPSILON, NUDGE, TOLERANCE, Via, Waypoint
from escarmouche_domain.geometry.relief import is_face
from escarmouche_domain.geometry.tracing.tracer import Obstructed, trace
from escarmouche_domain.work.meter import charge

_SPACING: Final = 2.5
_MOST_MARKS: Final = 240
_INSIDE: Final = 1.5 * EPSILON
"""How far a lip is from its edge: clear of any crack between two floors."""


def brinks(walker: Walker, scope: Scope) -> list[Pivot]:
    """Lips and feet all along the faces that a route may pass."""
    relief, radius, gait = walker.relief, walker.radius, walker.gait
    marks = []
    for floor in relief.floors:
        if scope.holds(floor.shape.x, floor.shape.y, floor.shape.radius + radius):
            for x, y, nx, ny in _marks(walker, floor, scope):
                high = relief.floor(x - nx * _INSIDE, y - ny * _INSIDE)
                low = min([relief.floor(x + nx * out, y + ny * out) for out in (_INSIDE, radius)])
                if not floor.level < 0 < high and low < high and is_face(low, high, gait.step):
                    marks.append((x, y, nx, ny))
    inward = [-_INSIDE, -radius / 2, -radius - NUDGE, -2 * radius]
    outward = [radius + NUDGE, 1.5 * radius, 2 * radius + NUDGE]
    if "jump" in walker.allow:  # Beyond whatever lies at the foot.
        outward += [far for far in [gait.gap * i / 8 - 2 * EPSILON for i in range(1, 9)] if far > 2 * radius]
    found = []
    for x, y, nx, ny in marks[:: ceil(len(marks) / _MOST_MARKS) or 1]:
        if lip := _first_free(walker, x, y, nx, ny, inward, LIP):
            found.append(lip)
            if foot := _first_free(walker, x, y, nx, ny, outward, FOOT):
                lip.mate, foot.mate = foot, lip
                found.append(foot)
    return found


def _marks(walker: Walker, floor: Feature, scope: Scope) -> list[Mark]:
    """All round a floor, by the corners of a step that may shorten the climb, and beside each enemy."""
    side, radius = 1.0 if floor.level > 0 else -1.0, walker.radius
    marks = rim(floor.shape, side, radius, _SPACING, scope)
    for other in near(walker.relief.floors, floor.x0, floor.y0, floor.x1, floor.y1, EPSILON):
        for x, y, _, _, _, _ in [] if other is floor else turns_of(other.shape):
            if scope.holds(x, y, radius) and floor.shape.to_edge(x, y) <= TOLERANCE:
                marks += abreast(floor.shape, side, x, y, 0.0, TOLERANCE)
    for enemy in walker.traffic.blockers:
        apart = enemy.radius + radius
        if scope.holds(enemy.x, enemy.y, apart) and floor.shape.to_edge(enemy.x, enemy.y) < apart + radius:
            marks += abreast(floor.shape, side, enemy.x, enemy.y, apart, apart + radius)
    return marks


def _first_free(
    walker: Walker, x: float, y: float, nx: float, ny: float, tries: list[float], kind: int
) -> Pivot | None:
    for out in tries:
        pivot = gate(x + nx * out, y + ny * out, nx, ny, kind)
        if walker.has_room(pivot.x, pivot.y):
            pivot.checked = True
            return placed(walker, pivot)
    return None


def placed(walker: Walker, pivot: Pivot) -> Pivot:
    floor = walker.relief.under(pivot.x, pivot.y)
    pivot.z, pivot.storey = 0.0 if floor is None else floor.level, walker.storey(floor)
    return pivot


class Crossing:
    """A climb or a jump that is worth tracing, with the least that it can cost and the fewest tests."""

    __slots__ = ("cost", "tests", "to", "via")

    def __init__(self, to: Pivot, via: Via, cost: float, tests: int) -> None:
        self.to, self.via, self.cost, self.tests = to, via, cost, tests


def crossings_from(walker: Walker, source: Pivot, pivots: list[Pivot]) -> list[Crossing]:
    """From a lip or a foot to others, or to a route's ends."""
    gait, close = walker.gait, 2 * walker.radius + 1
    climbs, jumps = "climb" in walker.allow, "jump" in walker.allow and source.kind == LIP
    furthest = max(gait.gap + close if jumps else 0.0, 2 * close)
    charge(2 * len(pivots))
    x, y, found = source.x, source.y, []
    for pivot in pivots:
        dx, dy = pivot.x - x, pivot.y - y
        apart = sqrt(dx * dx + dy * dy)
        if not EPSILON < apart <= furthest or (apart > close and not jumps and pivot is not source.mate):
            continue
        face, ahead = is_face(source.z, pivot.z, gait.step), (dx * source.nx + dy * source.ny) / apart
        across = (
            source.kind == pivot.kind == LIP and ahead > 0.3 and dx * pivot.nx + dy * pivot.ny < -0.3 * apart
        )
        if climbs and (pivot is source.mate or apart <= close) and (face or across):
            # Part of the height may be a hop, so only the least face is certain.
            found.append(Crossing(pivot, "climb", apart + gait.climb_cost * (gait.step - TOLERANCE), 0))
        down = face and pivot.z < source.z
        beyond = pivot.kind != LIP and ahead > (0.3 if apart <= close else 0.9)
        if (
            jumps
            and (down or not face)
            and (across or beyond)
            and apart < gait.gap + (0.0 if down else close)
        ):
            found.append(Crossing(pivot, "jump", apart, gait.drop_tests(source.z - pivot.z) if down else 1))
    return found


def price(walker: Walker, x0: float, y0: float, x1: float, y1: float, via: Via) -> tuple[float, int]:
    """What one leg costs, and the tests that it takes. The cost is infinite unless it is legal and safe."""
    if via == "walk":
        return walker.cost(x0, y0, x1, y1), 0
    relief, gait = walker.relief, walker.gait
    body = Body(x0, y0, relief.floor(x0, y0), walker.radius, walker.body.height)
    walker.work += 400
    try:
        course = trace(relief, body, [Waypoint(x1, y1, via)], gait, walker.traffic.blockers)
    except Obstructed:
        return inf, 0
    if course.hazards:
        within = {p.id for p in relief.patches_at(x0, y0, body.z, body.radius) if p.ground == "dangerous"}
        if len(course.hazards) > len(within) or any(hazard.along for hazard in course.hazards):
            return inf, 0
    if any(leap.airborne >= gait.gap - TOLERANCE for leap in course.leaps):
        return inf, 0
    return course.cost, sum([(leap.gap is not None) + gait.drop_tests(leap.drop) for leap in course.leaps])


class Ascent:
    """The least that climbing adds to a route, going by the heights of the floors that it may pass."""

    def __init__(self, walker: Walker, scope: Scope, goal: float, within: float) -> None:
        """The route ends on a floor that is less than `within` from the height `goal`."""
        floors = [f for f in walker.relief.floors if scope.holds(f.shape.x, f.shape.y, f.shape.radius)]
        levels = sorted({0.0, *[floor.level for floor in floors]})
        self._faces = [(low, high) for low, high in pairwise(levels) if is_face(low, high, walker.gait.step)]
        self._goals = [level for level in levels if abs(level - goal) < within]
        self._up = walker.gait.climb_cost if "climb" in walker.allow else inf
        self._down = 0.0 if "jump" in walker.allow else self._up

    def least(self, z: float) -> float:
        least = inf
        for goal in self._goals:
            cost = 0.0
            for low, high in self._faces:
                if min(z, goal) <= low and high <= max(z, goal):
                    cost += (high - low) * (self._up if goal > z else self._down)
            least = min(least, cost)
        return least
