"""From what the search found to a short list of corners that `trace` accepts."""

from collections.abc import Callable
from math import inf
from typing import Final

from escarmouche_domain.geometry.footprints import heading, hypot, rounded
from escarmouche_domain.geometry.pathfinding.bends import COARSE
from escarmouche_domain.geometry.pathfinding.pivots import PLAIN, Pivot
from escarmouche_domain.geometry.pathfinding.polishing import Stop, Walk, polish, relax
from escarmouche_domain.geometry.pathfinding.rays import advance
from escarmouche_domain.geometry.pathfinding.search import SLACK, Search, Visit
from escarmouche_domain.geometry.pathfinding.walker import Walker
from escarmouche_domain.geometry.points import EPSILON, NUDGE, TOLERANCE
from escarmouche_domain.values import MAX_WAYPOINTS

_CLOSE_ENOUGH: Final = 0.08
"""A walk with few corners may cost this much more than the arcs that it follows."""


Fitting = Callable[[Walk], Walk | None]
"""Gives a walk as it is to be taken, or None if it will not do."""


def cheapest(search: Search, aim: float, fitted: Fitting, *, strain: bool = True) -> Walk | None:
    """The first route found that can be `fitted`. It hugs its corners, if need be, to come within `aim`.

    Unless it is to `strain`, a rough route is tried before that.
    """
    walker = search.walker
    while (arrival := search.run()) is not None:
        if not strain:
            rough = _walk(walker, arrival, COARSE)
            if rough.cost <= search.limit and len(rough.stops) <= MAX_WAYPOINTS and (walk := fitted(rough)):
                return walk
        if (drawn := _drawn(walker, arrival, aim)) and (walk := fitted(drawn)):
            return walk
        if "jump" not in walker.allow:  # Or a route with a further test may be cheap enough.
            break
    return None


def polished(walker: Walker, arrival: Visit) -> Walk:
    walk = _walk(walker, arrival, COARSE)
    if walk.cost < inf:
        polish(walk)
    return walk


def _drawn(walker: Walker, arrival: Visit, aim: float) -> Walk | None:
    """It is left rough if `aim` is out of reach."""
    best = None
    for sharpest in (COARSE, COARSE / 2, COARSE / 4, COARSE / 8):
        walk = _walk(walker, arrival, sharpest)
        if len(walk.stops) > MAX_WAYPOINTS:
            break
        excess, loose = walk.cost - arrival.cost, any(stop.kind != PLAIN for stop in walk.stops)
        if inf > walk.cost >= arrival.cost > aim + SLACK:
            return walk
        if loose and walk.cost < inf:
            polish(walk)
            if aim + EPSILON < walk.cost < aim + SLACK:
                relax(walk)
        if walk.cost < (inf if best is None else best.cost):
            best = walk
        near_miss = walk.cost > aim + EPSILON >= walk.cost - excess - (0.05 if loose else 0.0)
        if excess <= _CLOSE_ENOUGH and (not near_miss or excess < EPSILON / 10):
            break
    return best


def _walk(walker: Walker, arrival: Visit, sharpest: float) -> Walk:
    visits = []
    while arrival.before is not None:
        visits.append((arrival.before, arrival))
        arrival = arrival.before
    stops = []
    for before, visit in reversed(visits):
        bend, pivot = before.bend, visit.pivot
        if bend is not None:
            corners = bend.skirt(walker, 0.0, visit.turn, sharpest)[0]
            if _is_inside(before.before, bend.pivot):
                corners.insert(0, bend.point(0.0, 1.0))
            if _is_inside(visit, bend.pivot):
                corners.append(bend.point(visit.turn, 1.0))
            stops += [Stop(x, y) for x, y in corners]
        if not visit.side:
            stops.append(Stop(pivot.x, pivot.y, visit.via, pivot.kind, pivot.nx, pivot.ny))
    priced = all(not visit.side and visit.via == "walk" for _, visit in visits)
    return Walk(walker, stops, [b.cost - a.cost for a, b in reversed(visits)] if priced else None)


def _is_inside(visit: Visit | None, circle: Pivot) -> bool:
    """A leg between a corner and a gate just inside its arc would cut across the arc."""
    if visit is None or visit.side:
        return False
    return hypot(visit.pivot.x - circle.x, visit.pivot.y - circle.y) < circle.radius - NUDGE


def shortened(walk: Walk, allowance: float) -> Walk:
    """As much of a route as `allowance` pays for, backed to a free spot; it may have no stops.

    It stops short only on a walked leg.
    """
    walker, spent = walk.walker, [0.0]
    for cost in walk.costs:
        if spent[-1] < allowance:
            spent.append(spent[-1] + cost)
    for index in reversed(range(len(spent) - 1)):
        start, stop = walk.before(index), walk.stops[index]
        x, y = start.x, start.y
        ux, uy, length = heading(x, y, stop.x, stop.y)
        furthest = advance(walker, (x, y, ux, uy), length, allowance - spent[index])
        for retreat in (0.0, EPSILON, 10 * EPSILON):
            along = walker.back_off(x, y, ux, uy, furthest - retreat)
            ex, ey = rounded(x + ux * along, y + uy * along)
            free = hypot(ex - x, ey - y) > TOLERANCE and walker.stand(ex, ey) is not None
            if free and spent[index] + (cost := walker.cost(x, y, ex, ey)) <= allowance + EPSILON:
                return walk.cut(index, Stop(ex, ey), cost)
    return Walk(walker, [])
