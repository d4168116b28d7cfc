"""Where along another figure's course a walker can get into contact with it.

The course is cut into short parts. The places from which a base touches the mover somewhere on one part make
a capsule, and the cheapest way into it either heads for the part or ends where the capsule's edge meets a
wall, a ledge, bad ground or a figure. Where that edge is not free, it ends inside, where two of those meet.
One search serves every part: it keeps all that it has learnt.
"""

from collections.abc import Iterator
from heapq import heappop
from math import ceil, inf
from typing import Final

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.borders import Border, Rail, Ring, closest, crossings
from escarmouche_domain.geometry.compounds import borders_of
from escarmouche_domain.geometry.features import near
from escarmouche_domain.geometry.footprints import heading, hypot
from escarmouche_domain.geometry.pathfinding.pivots import FORD, Pivot, gate
from escarmouche_domain.geometry.pathfinding.search import WORK_LIMIT, Goal, Search, Visit
from escarmouche_domain.geometry.pathfinding.tangents import Tangent
from escarmouche_domain.geometry.pathfinding.walker import Walker
from escarmouche_domain.geometry.pathfinding.walks import polished
from escarmouche_domain.geometry.points import EPSILON, TOLERANCE
from escarmouche_domain.geometry.tracing.passing import Straight
from escarmouche_domain.work.meter import charge

_PART: Final = 0.4
"""A part's greatest length. It bounds how late the point found is, not whether one is found."""

_DOUBT: Final = 0.4
"""Across difficult ground, the interceptor's own search may find a route this much cheaper than ours."""

_PROBE: Final = 3 * EPSILON
"""If a base has room this far to every side of a spot, that is no nook."""

_CORNERS: Final = 0.05
"""What corners add to the arcs that they follow. A doubtful place gives way to a sure next one."""


class Chase:
    """The mover is not among the walker's traffic, so it may still bar a route that this finds."""

    def __init__(self, walker: Walker, mover: Body, straights: list[Straight], limit: float) -> None:
        self.walker, self.straights, self.limit = walker, straights, limit
        self.touching = walker.radius + mover.radius
        self.reach = self.touching + walker.gait.contact
        """Between the centres."""
        self._doubtful: list[float] = []

    def moments(self) -> Iterator[float]:
        """Places along the course that are worth a route of their own, the earliest first."""
        body = self.walker.body
        search: _SharedSearch | None = None
        unsearched: list[Straight] = []
        for straight in self.straights:
            if not self._has_a_floor_beside(straight):
                continue
            nearest = straight.within(body.x, body.y, self.limit + self.reach)
            if nearest is not None and self._goes_straight(straight, nearest.start):
                yield nearest.start
            for part in _parts(straight):
                along = part.nearest(body.x, body.y)
                if self._goes_straight(part, along):
                    yield self._earliest(part, along)
                elif self.walker.work >= WORK_LIMIT:
                    unsearched.append(part)
                else:
                    search = search or _SharedSearch(self)
                    yield from self._sure_first(search.cheapest(part))
        yield from self._doubtful
        yield from self._last_tries(unsearched) if unsearched else []

    def _sure_first(self, found: tuple[float, float]) -> list[float]:
        """The places to try now that a part has been searched. A doubtful one waits for the next part."""
        cost, along = found
        places = [along, *self._doubtful] if cost <= self.limit - _CORNERS else self._doubtful
        self._doubtful = [along] if self.limit - _CORNERS < cost < inf else []
        return places

    def _last_tries(self, parts: list[Straight]) -> list[float]:
        """Of the parts left when the search has run out of work: halfway to the nearest, and the nearest."""
        body, places = self.walker.body, []
        for index, part in enumerate(parts):
            along = part.nearest(body.x, body.y)
            x, y = part.point(along)
            places.append((hypot(x - body.x, y - body.y), index, along))
        nearest = min(places)[1]
        return [places[nearest // 2][2], places[nearest][2]]

    def may_stand(self, x: float, y: float, z: float) -> bool:
        """Whether the walker could stop here, level enough with a mover at height `z`."""
        floor = self.walker.stand(x, y, safe=True)
        return floor is not None and abs(floor - z) < self.walker.gait.contact_height - TOLERANCE

    def _has_a_floor_beside(self, straight: Straight) -> bool:
        walker, within = self.walker, self.walker.gait.contact_height - TOLERANCE
        if abs(straight.z) < within and walker.can_reach(None):
            return True
        x0, y0 = straight.point(straight.start)
        x1, y1 = straight.point(straight.end)
        floors = near(walker.relief.floors, x0, y0, x1, y1, self.reach + TOLERANCE)
        return any(abs(floor.level - straight.z) < within and walker.can_reach(floor) for floor in floors)

    def _goes_straight(self, part: Straight, along: float) -> bool:
        x, y = part.point(along)
        body = self.walker.body
        ux, uy, apart = heading(body.x, body.y, x, y)
        length = max(apart - self.reach, 0.0)
        if length <= self.limit + EPSILON:
            x, y = body.x + ux * length, body.y + uy * length
            return self.walker.cost(body.x, body.y, x, y) <= self.limit + EPSILON and self.may_stand(
                x, y, part.z
            )
        return apart - self.reach <= self.limit + EPSILON + TOLERANCE

    def _earliest(self, part: Straight, along: float) -> float:
        before = part.start
        while along - before > 2 * EPSILON:
            middle = (before + along) / 2
            before, along = (before, middle) if self._goes_straight(part, middle) else (middle, along)
        return along


def _parts(straight: Straight) -> list[Straight]:
    start, length = straight.start, straight.end - straight.start
    count = max(ceil(length / _PART), 1)
    return [straight.part(start + length * i / count, start + length * (i + 1) / count) for i in range(count)]


def _wades(visit: Visit) -> bool:
    """Whether the way here may cross difficult ground, without which no route could be polished."""
    while (before := visit.before) is not None:
        start, end = before.pivot, visit.pivot
        longest = hypot(end.x - start.x, end.y - start.y) + visit.turn * start.radius
        if end.kind == FORD or visit.cost - before.cost > longest + EPSILON:
            return True
        visit = before
    return False


class _SharedSearch(Search):
    """Its goal, a circle round the whole course, only steers it. It is aimed at one part at a time."""

    def __init__(self, chase: Chase) -> None:
        walker = chase.walker
        ends = [
            straight.point(along) for straight in chase.straights for along in (straight.start, straight.end)
        ]
        xs, ys = [x for x, _ in ends], [y for _, y in ends]
        x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        radius = max([hypot(px - x, py - y) for px, py in ends]) + chase.reach + TOLERANCE
        super().__init__(walker, Goal(x, y, 0.0, radius), chase.limit + EPSILON)
        self.chase, self.part = chase, chase.straights[0]
        self.borders = walker.borders(x, y, radius, safe=True)
        """Of where the walker may stand."""
        self.shores: list[Border] = []
        for patch in near(walker.relief.patches, x, y, x, y, radius + walker.radius):
            if patch.ground == "difficult":
                self.shores += borders_of(patch.shape, walker.berth(patch))
        self.spots: list[Pivot] = []
        self.moments: dict[Pivot, float] = {}
        """For each spot that touches the mover on the present part, where the mover then is."""

    def cheapest(self, part: Straight) -> tuple[float, float]:
        """What it costs to touch the mover on this part, and where the mover then is."""
        self._aim_at(part)
        while self.queue and self.walker.work < WORK_LIMIT:
            estimate, _, visit, tangent = heappop(self.queue)
            charge(10)
            if tangent is not None:
                self._try(visit, tangent, estimate)
            elif visit.pivot in self.moments:
                return visit.cost if self._may_do(visit) else inf, self.moments[visit.pivot]
            elif visit.cost < visit.pivot.cost and visit.pivot.passed < 0:
                self._settle(visit)
            self._learn()
        return inf, 0.0

    def _may_do(self, arrival: Visit) -> bool:
        excess = arrival.cost - self.limit
        if excess <= 2 * TOLERANCE:
            return True
        return _wades(arrival) and (
            excess <= _DOUBT or polished(self.walker, arrival).cost <= self.limit + _DOUBT
        )

    def _aim_at(self, part: Straight) -> None:
        for spot in self.moments:
            spot.cost = -inf  # Closed, so that no leg to it is priced.
        self.part, self.moments = part, {}
        borders = self._beside_part(self.borders)
        self.spots = self._edge_spots(borders + self._beside_part(self.shores)) + self._nooks(borders)
        for junction in self.junctions.values():
            first = junction.visits[0]
            self._extend(junction, self._last_legs(first.pivot, first.side, self.bound - first.cost))
        if not self.junctions:
            body = self.walker.body
            self._settle(Visit(Pivot(body.x, body.y), 0, 0.0, 0.0, None))

    def _beside_part(self, borders: list[Border]) -> list[Border]:
        part, found = self.part, []
        x0, y0 = part.point(part.start)
        charge(2 * len(borders))
        for border in borders:
            x, y = closest(border, x0, y0)
            if hypot(x - x0, y - y0) <= self.chase.reach + part.end - part.start + EPSILON:
                found.append(border)
        return found

    def _edge_spots(self, borders: list[Border]) -> list[Pivot]:
        part, reach = self.part, self.chase.reach
        x0, y0 = part.point(part.start)
        x1, y1 = part.point(part.end)
        length = part.end - part.start
        dx, dy = -part.uy * reach, part.ux * reach
        capsule: list[Border] = [
            Ring(x0, y0, reach),
            Ring(x1, y1, reach),
            Rail(x0 + dx, y0 + dy, part.ux, part.uy, length),
            Rail(x0 - dx, y0 - dy, part.ux, part.uy, length),
        ]
        spots = []
        for border in borders:
            for edge in capsule:
                for x, y in crossings(edge, border):
                    along = part.nearest(x, y)
                    mx, my = part.point(along)
                    on_edge = abs(hypot(x - mx, y - my) - reach) < EPSILON / 2
                    if on_edge and self._is_in_range(x, y):
                        spots += self._spot(x, y, along)
        return spots

    def _nooks(self, borders: list[Border]) -> list[Pivot]:
        """Where two borders meet, at a spot that the mover comes into contact with on this part."""
        part, chase, spots = self.part, self.chase, []
        charge(2 * len(borders) * len(borders))
        for index, border in enumerate(borders):
            for other in range(index):
                for x, y in crossings(border, borders[other]):
                    passing = part.within(x, y, chase.reach) if self._is_in_range(x, y) else None
                    if passing is not None:
                        for contact in passing.without(part.near(x, y, chase.touching))[:1]:
                            spots += self._spot(x, y, contact.nearest(x, y)) if self._is_nook(x, y) else []
        return spots

    def _is_nook(self, x: float, y: float) -> bool:
        may_stand, z = self.chase.may_stand, self.part.z
        around = [(x - _PROBE, y), (x + _PROBE, y), (x, y - _PROBE), (x, y + _PROBE)]
        return may_stand(x, y, z) and not all(may_stand(px, py, z) for px, py in around)

    def _is_in_range(self, x: float, y: float) -> bool:
        return hypot(x - self.walker.body.x, y - self.walker.body.y) <= self.limit + self.slack

    def _spot(self, x: float, y: float, along: float) -> list[Pivot]:
        spot = gate(x, y)
        if not self.chase.may_stand(spot.x, spot.y, self.part.z):
            return []
        self.moments[spot] = along
        return [spot]

    def _radial(self, source: Pivot, side: int) -> list[Tangent]:
        return self._last_legs(source, side, self.bound)

    def _last_legs(self, source: Pivot, side: int, spare: float) -> list[Tangent]:
        """The leg that heads for the part and stops in contact, and one to each of its other spots."""
        along, reach = self.part.nearest(source.x, source.y), self.chase.reach
        x, y = self.part.point(along)
        if hypot(x - source.x, y - source.y) - source.radius - reach - _PART > spare + self.slack:
            return []
        plain = Pivot(source.x, source.y, source.radius, source.nx, source.ny, source.spread)
        legs = self.draw.leaving(plain, side, self.spots, inf) if self.spots else []
        for toward in self.draw.leaving(plain, side, [Pivot(x, y)], inf):
            if toward.cost > reach:
                sx, sy = toward.start
                share = reach / toward.cost
                for spot in self._spot(x + (sx - x) * share, y + (sy - y) * share, along):
                    end = spot.x, spot.y
                    legs.append(Tangent(spot, 0, toward.start, end, toward.heading, toward.cost - reach, 0.0))
        return legs
