"""Cheapest safe walks: to a point, into contact with a figure, or as near to one as can be."""

from math import cos, inf, sin, tau

from escarmouche_domain.geometry.bodies import Body, distance, gap, in_contact
from escarmouche_domain.geometry.borders import Ring, candidates, crossings
from escarmouche_domain.geometry.features import near
from escarmouche_domain.geometry.footprints import XY, heading, hypot, rounded, snapped
from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.pathfinding.rays import advance
from escarmouche_domain.geometry.pathfinding.search import WORK_LIMIT, Goal
from escarmouche_domain.geometry.pathfinding.walker import Traffic, Walker
from escarmouche_domain.geometry.pathfinding.walks import Walk, cheapest, shortened
from escarmouche_domain.geometry.points import EPSILON, TOLERANCE, Point, Position, Waypoint
from escarmouche_domain.geometry.relief import Relief

__all__ = ["Traffic", "approach", "route_to", "route_to_contact"]

Waypoints = tuple[Waypoint, ...]


def route_to(
    relief: Relief, body: Body, point: Point | Position | Waypoint, gait: Gait, traffic: Traffic, limit: float
) -> Waypoints | None:
    """The cheapest safe walk that ends on `point`; None if the spot is not free or all cost over `limit`."""
    return _route(_walk_to(Walker(relief, body, gait, traffic.within(body, limit)), point.x, point.y, limit))


def route_to_contact(
    relief: Relief,
    body: Body,
    target: Body,
    gait: Gait,
    traffic: Traffic,
    limit: float,
    *,
    strain: bool = True,
) -> Waypoints | None:
    """The cheapest safe walk to a free spot touching `target`, or in contact if `limit` allows no more.

    To `strain` is to polish a detour that just misses the limit. It gains millimetres, for milliseconds.
    """
    spare = (gait.contact + EPSILON) * max(gait.difficult_cost, 1.0)
    if gap(body, target) > limit + gait.contact + 2 * TOLERANCE:
        return None
    walker = Walker(relief, body, gait, traffic.within(body, limit + spare))
    if _engages(walker, target, body.x, body.y):
        return ()
    walk = _walk_to_contact(walker, target, limit + spare, limit if strain else inf)
    if walk is not None and walk.cost > limit + EPSILON:
        walk = shortened(walker, walk, limit)
        if not walk.points or not _engages(walker, target, *walk.points[-1]):
            return None
    return _route(walk)


def approach(
    relief: Relief, body: Body, target: Body, gait: Gait, traffic: Traffic, allowance: float
) -> Waypoints:
    """Into contact, or along the way there, or else as near as is safe. It ends on a free spot; () stays."""
    walker = Walker(relief, body, gait, traffic)
    if allowance <= 0 or _engages(walker, target, body.x, body.y):
        return ()
    walk = _walk_to_contact(walker, target, inf, allowance)
    if walk is None:
        walk = _walk_near(Walker(relief, body, gait, traffic), target, allowance)
    elif walk.cost > allowance + EPSILON:
        walk = shortened(walker, walk, allowance)
    return _route(walk) or ()


def _route(walk: Walk | None) -> Waypoints | None:
    return None if walk is None else tuple(Waypoint(x, y) for x, y in walk.points)


def _walk_to(walker: Walker, x: float, y: float, limit: float) -> Walk | None:
    relief, body = walker.relief, walker.body
    x, y = snapped(x), snapped(y)
    length = hypot(x - body.x, y - body.y)
    if length > limit + TOLERANCE or walker.stand(x, y, safe=True) is None:
        return None
    if walker.cost(body.x, body.y, x, y) <= length:
        return Walk([(x, y)], length)
    if not walker.can_reach(relief.under(x, y)):
        return None
    walk = cheapest(walker, Goal(x, y), limit, limit)
    return walk if walk is not None and walk.cost <= limit + EPSILON else None


def _engages(walker: Walker, target: Body, x: float, y: float) -> bool:
    body = walker.body
    if hypot(x - target.x, y - target.y) > body.radius + target.radius + walker.gait.contact + TOLERANCE:
        return False
    z = walker.stand(x, y, safe=True)
    return z is not None and in_contact(Body(x, y, z, body.radius, body.height), target, walker.gait)


def _walk_to_contact(walker: Walker, target: Body, limit: float, aim: float) -> Walk | None:
    relief, body, gait = walker.relief, walker.body, walker.gait
    touching = body.radius + target.radius
    ux, uy, apart = heading(body.x, body.y, target.x, target.y)
    x, y = snapped(target.x - ux * touching), snapped(target.y - uy * touching)
    length = hypot(x - body.x, y - body.y)
    if apart >= touching and _engages(walker, target, x, y) and walker.cost(body.x, body.y, x, y) <= length:
        return Walk([(x, y)], length)
    floors = [None, *near(relief.floors, target.x, target.y, target.x, target.y, touching + gait.contact)]
    levels = [0.0 if floor is None else floor.level for floor in floors if walker.can_reach(floor)]
    if all(abs(level - target.z) >= gait.contact_height - TOLERANCE for level in levels):
        return None

    def accepts(x: float, y: float) -> bool:
        return _engages(walker, target, x, y)

    def spots() -> list[XY]:
        borders = walker.borders(target.x, target.y, touching + gait.contact, safe=True)
        for radius in (touching, touching + gait.contact):
            ring = Ring(target.x, target.y, radius)
            found = [spot for border in borders for spot in crossings(ring, border)][:200]
            found += [
                (ring.x + radius * cos(tau * i / 8), ring.y + radius * sin(tau * i / 8)) for i in range(8)
            ]
            found = [rounded(x, y) for x, y in found if hypot(x - body.x, y - body.y) <= limit + EPSILON]
            if free := [spot for spot in found if accepts(*spot)]:
                return free
        return []

    return cheapest(walker, Goal(target.x, target.y, touching, accepts, spots), limit, aim)


def _walk_near(walker: Walker, target: Body, allowance: float) -> Walk | None:
    """The walk that ends nearest to a target that cannot be reached."""
    body = walker.body

    def remaining(x: float, y: float) -> float:
        there = Body(x, y, walker.relief.floor(x, y), body.radius, body.height)
        # Under a ledge the gap is nil over a whole patch: the centres then decide.
        return distance(there, target) + hypot(x - target.x, y - target.y) / 100

    ux, uy, apart = heading(body.x, body.y, target.x, target.y)
    along = advance(walker, (body.x, body.y, ux, uy), apart, allowance)
    best = shortened(walker, Walk([(body.x + ux * along, body.y + uy * along)], inf), allowance)
    least = remaining(*best.points[-1]) if best.points else remaining(body.x, body.y)
    borders = [*walker.borders(body.x, body.y, allowance, safe=True), Ring(body.x, body.y, allowance)]
    spots = [
        (remaining(x, y), x, y)
        for x, y in candidates(borders, target.x, target.y, apart, most=40)
        if hypot(x - body.x, y - body.y) <= allowance + EPSILON
    ]
    for left, x, y in sorted(spots):
        if left >= least - 10 * EPSILON or walker.work > WORK_LIMIT / 4:
            break
        if (walk := _walk_to(walker, x, y, allowance)) is not None:
            return walk
    return best if least < remaining(body.x, body.y) - EPSILON / 100 else None
