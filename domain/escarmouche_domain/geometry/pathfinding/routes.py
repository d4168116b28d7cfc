"""Cheapest safe routes: to a point, into contact with a figure, or as near to one as can be."""

from collections.abc import Sequence
from functools import partial
from math import cos, inf, sin, tau

from escarmouche_domain.geometry.bodies import Body, distance, gap, in_contact
from escarmouche_domain.geometry.borders import Border, Ring, candidates, crossings
from escarmouche_domain.geometry.features import near
from escarmouche_domain.geometry.footprints import XY, heading, hypot, rounded, snapped
from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.pathfinding.polishing import Stop, Walk
from escarmouche_domain.geometry.pathfinding.rays import advance
from escarmouche_domain.geometry.pathfinding.search import SLACK, WORK_LIMIT, Goal, Search
from escarmouche_domain.geometry.pathfinding.walker import Traffic, Walker
from escarmouche_domain.geometry.pathfinding.walks import Fitting, cheapest, shortened
from escarmouche_domain.geometry.points import EPSILON, TOLERANCE, Point, Position, Via, Waypoint
from escarmouche_domain.geometry.relief import Relief

__all__ = ["Traffic", "approach", "route_to", "route_to_contact"]

Waypoints = tuple[Waypoint, ...]


def route_to(
    relief: Relief,
    body: Body,
    point: Point | Position | Waypoint,
    gait: Gait,
    traffic: Traffic,
    limit: float,
    allow: Sequence[Via] = (),
) -> Waypoints | None:
    """The cheapest safe route that ends on `point`; None if the spot is not free or all cost over `limit`.

    It walks, and climbs or jumps if `allow` says so. Of those within the limit, it has the fewest tests.
    """
    walker = Walker(relief, body, gait, traffic.within(body, limit + SLACK), allow)
    return _route(_walk_to(walker, point.x, point.y, limit))


def route_to_contact(
    relief: Relief,
    body: Body,
    target: Body,
    gait: Gait,
    traffic: Traffic,
    limit: float,
    allow: Sequence[Via] = (),
    *,
    strain: bool = True,
) -> Waypoints | None:
    """The same, to a free spot touching `target`, or in contact if `limit` allows no more.

    To `strain` is to polish a detour that is within the limit anyway. It gains millimetres, for milliseconds.
    """
    spare = (gait.contact + EPSILON) * max(gait.difficult_cost, 1.0)
    if gap(body, target) > limit + gait.contact + 2 * TOLERANCE:
        return None
    walker = Walker(relief, body, gait, traffic.within(body, limit + spare + SLACK), allow)
    if _engages(walker, target, body.x, body.y):
        return ()
    goal = _Contact(walker, target, limit + spare)
    return _route(_walk_to_contact(goal, limit, partial(_in_contact, target, limit), strain=strain))


def approach(
    relief: Relief,
    body: Body,
    target: Body,
    gait: Gait,
    traffic: Traffic,
    allowance: float,
    haste: float = 0.0,
) -> Waypoints:
    """Into contact, or along the way there, or else as near as is safe. It ends on a free spot; () stays.

    In `haste`, the whole way may cost that share more than the cheapest.
    """
    walker = Walker(relief, body, gait, traffic)
    if allowance <= 0 or _engages(walker, target, body.x, body.y):
        return ()
    goal = _Contact(walker, target, inf)
    goal.haste = haste
    walk = _walk_to_contact(goal, allowance, partial(_within, inf))
    if walk is None:
        walk = _walk_near(Walker(relief, body, gait, traffic), target, allowance)
    elif walk.cost > allowance + EPSILON:
        walk = shortened(walk, allowance)
    return _route(walk) or ()


def _route(walk: Walk | None) -> Waypoints | None:
    return None if walk is None else tuple([Waypoint(stop.x, stop.y, stop.via) for stop in walk.stops])


def _walk_to(walker: Walker, x: float, y: float, limit: float) -> Walk | None:
    x, y = snapped(x), snapped(y)
    z = (
        walker.stand(x, y, safe=True)
        if hypot(x - walker.body.x, y - walker.body.y) <= limit + TOLERANCE
        else None
    )
    if z is None:
        return None
    return _best(walker, Goal(x, y, z), (x, y), limit, limit, partial(_within, limit))


def _best(
    walker: Walker, goal: Goal, end: XY | None, limit: float, aim: float, fitted: Fitting, strain: bool = True
) -> Walk | None:
    """One straight leg to `end` if nothing could be cheaper, and otherwise what a search finds."""
    straight, slack = None, SLACK
    if end is not None:
        least = hypot(end[0] - walker.body.x, end[1] - walker.body.y)
        if walker.cost(walker.body.x, walker.body.y, end[0], end[1]) <= least:
            return fitted(Walk(walker, [Stop(end[0], end[1])], [least]))
        for via in walker.allow:
            walk = Walk(walker, [Stop(end[0], end[1], via)])
            cost = walk.cost
            cheaper = cost <= limit + EPSILON if straight is None else cost < limit
            if not walk.tests and cheaper and (fit := fitted(walk)):
                straight, limit, slack = fit, cost, 0.0
        if straight and limit <= least + goal.ascent(walker, limit).least(walker.body.z) + EPSILON:
            return straight
    if not goal.radius and not walker.can_reach(walker.relief.under(goal.x, goal.y)):
        return None
    found = cheapest(Search(walker, goal, limit, slack), aim, fitted, strain=strain)
    return straight if straight and (not found or found.tests or found.cost >= straight.cost) else found


def _within(limit: float, walk: Walk) -> Walk | None:
    return walk if walk.cost <= limit + EPSILON else None


def _in_contact(target: Body, limit: float, walk: Walk) -> Walk | None:
    """A route that costs a little too much is stopped short."""
    if walk.cost <= limit + EPSILON:
        return walk
    walker, last = walk.walker, walk.stops[-1]
    if last.via == "walk":
        walk = shortened(walk, limit)
    else:
        ux, uy, _ = heading(target.x, target.y, last.x, last.y)
        back = Stop(last.x + ux * walker.gait.contact, last.y + uy * walker.gait.contact, last.via)
        walk.improve(len(walk.stops) - 1, len(walk.stops) - 1, [back])
    there = walk.stops and _engages(walker, target, walk.stops[-1].x, walk.stops[-1].y)
    return walk if there and walk.cost <= limit + EPSILON else None


def _engages(walker: Walker, target: Body, x: float, y: float) -> bool:
    body = walker.body
    if hypot(x - target.x, y - target.y) > body.radius + target.radius + walker.gait.contact + TOLERANCE:
        return False
    z = walker.stand(x, y, safe=True)
    return z is not None and in_contact(Body(x, y, z, body.radius, body.height), target, walker.gait)


class _Contact(Goal):
    """The free spots that touch a figure."""

    def __init__(self, walker: Walker, target: Body, limit: float) -> None:
        super().__init__(target.x, target.y, target.z, walker.radius + target.radius)
        self.walker, self.target, self.limit = walker, target, limit

    def accepts(self, x: float, y: float) -> bool:
        return _engages(self.walker, self.target, x, y)

    def spots(self) -> list[XY]:
        walker, x, y, touching = self.walker, self.x, self.y, self.radius
        furthest = touching + walker.gait.contact
        borders = walker.borders(x, y, furthest, safe=True)
        found = self._spots_on(Ring(x, y, touching), borders, 8)
        if not found or near(walker.relief.floors, x, y, x, y, touching + walker.radius):
            found += self._spots_on(Ring(x, y, furthest), borders, 0 if found else 8)
        return found

    def _spots_on(self, ring: Ring, borders: list[Border], evenly: int) -> list[XY]:
        """Where it meets a border, and at so many places `evenly` spaced."""
        tried: list[XY] = []
        for border in borders:
            tried += crossings(ring, border)
        del tried[200:]
        for i in range(evenly):
            angle = tau * i / evenly
            tried.append((ring.x + ring.radius * cos(angle), ring.y + ring.radius * sin(angle)))
        body, share, found = self.walker.body, self.radius / ring.radius, []
        for x, y in dict.fromkeys([rounded(x, y) for x, y in tried]):
            if hypot(x - body.x, y - body.y) <= self.limit + EPSILON and self.accepts(x, y):
                # Short of touching is for where a wall or a ledge allows no more.
                px, py = ring.x + (x - ring.x) * share, ring.y + (y - ring.y) * share
                if share == 1 or not self.accepts(px, py) or self.walker.cost(x, y, px, py) == inf:
                    found.append((x, y))
        return found


def _walk_to_contact(goal: _Contact, aim: float, fitted: Fitting, *, strain: bool = True) -> Walk | None:
    walker, target, touching = goal.walker, goal.target, goal.radius
    relief, body, gait = walker.relief, walker.body, walker.gait
    ux, uy, apart = heading(body.x, body.y, target.x, target.y)
    x, y = rounded(target.x - ux * touching, target.y - uy * touching)
    end = (x, y) if apart >= touching and _engages(walker, target, x, y) else None
    floors = [None, *near(relief.floors, target.x, target.y, target.x, target.y, touching + gait.contact)]
    levels = [0.0 if floor is None else floor.level for floor in floors if walker.can_reach(floor)]
    if all(abs(level - target.z) >= gait.contact_height - TOLERANCE for level in levels):
        return None
    return _best(walker, goal, end, goal.limit, aim, fitted, strain)


def _walk_near(walker: Walker, target: Body, allowance: float) -> Walk | None:
    """The walk that ends nearest to a target that cannot be reached."""
    body = walker.body

    def remaining(x: float, y: float) -> float:
        there = Body(x, y, walker.relief.floor(x, y), body.radius, body.height)
        # Under a ledge the gap is nil over a whole patch: the centres then decide.
        return distance(there, target) + hypot(x - target.x, y - target.y) / 100

    ux, uy, apart = heading(body.x, body.y, target.x, target.y)
    along = advance(walker, (body.x, body.y, ux, uy), apart, allowance)
    best = shortened(Walk(walker, [Stop(body.x + ux * along, body.y + uy * along)]), allowance)
    least = remaining(best.stops[-1].x, best.stops[-1].y) if best.stops else remaining(body.x, body.y)
    borders = [*walker.borders(body.x, body.y, allowance, safe=True), Ring(body.x, body.y, allowance)]
    within = min(apart, least + body.radius + target.radius)
    spots = [
        (remaining(x, y), x, y)
        for x, y in candidates(borders, target.x, target.y, within, most=40)
        if hypot(x - body.x, y - body.y) <= allowance + EPSILON
    ]
    for left, x, y in sorted(spots):
        if left >= least - 10 * EPSILON or walker.work > WORK_LIMIT / 6:
            break
        if (walk := _walk_to(walker, x, y, allowance)) is not None:
            return walk
    return best if least < remaining(body.x, body.y) - EPSILON / 100 else None
