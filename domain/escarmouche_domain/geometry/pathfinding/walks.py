"""From what the search found to a short list of corners that `trace` accepts."""

from math import inf
from typing import Final, NamedTuple

from escarmouche_domain.geometry.footprints import XY, heading, hypot, rounded
from escarmouche_domain.geometry.pathfinding.bends import COARSE, skirt
from escarmouche_domain.geometry.pathfinding.rays import advance
from escarmouche_domain.geometry.pathfinding.search import WORK_LIMIT, Goal, Search, Visit
from escarmouche_domain.geometry.pathfinding.walker import Walker
from escarmouche_domain.geometry.points import EPSILON, TOLERANCE
from escarmouche_domain.values import MAX_WAYPOINTS

_CLOSE_ENOUGH: Final = 0.1
"""A walk with few corners may cost this much more than the arcs that it follows."""


class Walk(NamedTuple):
    points: list[XY]
    cost: float


def cheapest(walker: Walker, goal: Goal, limit: float, aim: float) -> Walk | None:
    """A walk that costs about `limit` at most. It hugs its corners, if need be, to come within `aim`."""
    arrival = Search(walker, goal, limit).run()
    if arrival is None:
        return None
    best = None
    for sharpest in (COARSE, COARSE / 2, COARSE / 4, COARSE / 8):
        points, gates = _corners(walker, arrival, sharpest)
        if len(points) > MAX_WAYPOINTS:
            break
        cost = _cost(walker, points)
        if gates and aim + EPSILON < cost < inf and cost < aim + 1:
            cost = _relax(walker, points, gates)
        if cost < (inf if best is None else best.cost):
            best = Walk(points, cost)
        near_miss = cost > aim + EPSILON >= arrival.cost - (0.75 if gates else 0.25)
        if cost <= arrival.cost * 1.005 + _CLOSE_ENOUGH and not near_miss:
            break
    return best


def _corners(walker: Walker, arrival: Visit, sharpest: float) -> tuple[list[XY], list[int]]:
    """The walk's corners in order, and which of them are gates."""
    visits = []
    while arrival.before is not None:
        visits.append(arrival)
        arrival = arrival.before
    points: list[XY] = []
    gates = []
    for visit in reversed(visits):
        if visit.bend is not None:
            points += [rounded(*corner) for corner in skirt(walker, visit.bend, sharpest)[0]]
        if not visit.side:
            gates.append(len(points))
            points.append((visit.pivot.x, visit.pivot.y))
    return points, gates[:-1]


def _cost(walker: Walker, points: list[XY]) -> float:
    starts = [(walker.body.x, walker.body.y), *points]
    return sum(walker.cost(*start, *end) for start, end in zip(starts, points, strict=False))


def _relax(walker: Walker, points: list[XY], gates: list[int]) -> float:
    """Slide each gate to where the walk is cheaper, in ever smaller steps, and give the new cost."""
    stop = walker.work + WORK_LIMIT // 6
    for size in (1.0, 0.5, 0.5, 0.25, 0.25, 0.1, 0.1, 0.03):
        for index in gates:
            before = points[index - 1] if index else (walker.body.x, walker.body.y)
            after, (x, y) = points[index + 1], points[index]
            least = walker.cost(*before, x, y) + walker.cost(x, y, *after)
            for dx, dy in _slides(walker, x, y) if walker.work < stop else ():
                moved = rounded(x + dx * size, y + dy * size)
                cost = walker.cost(*before, *moved) + walker.cost(*moved, *after)
                if cost < least:
                    least, points[index] = cost, moved
    return _cost(walker, points)


def _slides(walker: Walker, x: float, y: float) -> list[XY]:
    """Along the edge of the nearest ground, and across it; with none near, along the axes."""
    ux, uy = 1.0, 0.0
    for patch in walker.relief.patches_at(x, y, walker.relief.floor(x, y), walker.radius + 0.5)[:1]:
        ux, uy, _ = patch.shape.toward_edge(x, y)
    return [(ux, uy), (-ux, -uy), (-uy, ux), (uy, -ux)]


def shortened(walker: Walker, walk: Walk, allowance: float) -> Walk:
    """As much of a walk as `allowance` pays for, backed to a free spot; it may have no points."""
    starts = [(walker.body.x, walker.body.y), *walk.points]
    spent = [0.0]
    for start, end in zip(starts, walk.points, strict=False):
        if spent[-1] < allowance:
            spent.append(spent[-1] + walker.cost(*start, *end))
    for index in reversed(range(len(spent) - 1)):
        x, y = starts[index]
        ux, uy, length = heading(x, y, *walk.points[index])
        furthest = advance(walker, (x, y, ux, uy), length, allowance - spent[index])
        for retreat in (0.0, EPSILON, 10 * EPSILON):
            along = walker.back_off(x, y, ux, uy, furthest - retreat)
            end = rounded(x + ux * along, y + uy * along)
            if hypot(end[0] - x, end[1] - y) > TOLERANCE and walker.stand(*end) is not None:
                cost = spent[index] + walker.cost(x, y, *end)
                if cost <= allowance + EPSILON:
                    return Walk([*walk.points[:index], end], cost)
    return Walk([], 0.0)
