"""A lazy A* over the tangents between pivots.

The search knows nothing at first and heads straight for its goal. Whatever stops or slows a leg then adds
its pivots, so the work depends on what is in the way and not on what is on the table.
"""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from itertools import count
from math import atan2, hypot, inf, sqrt, tau
from typing import NamedTuple

from escarmouche_domain.geometry.bends import Bend, skirt
from escarmouche_domain.geometry.footprints import XY
from escarmouche_domain.geometry.pivots import Pivot, gate, pivots_of
from escarmouche_domain.geometry.points import EPSILON, NUDGE
from escarmouche_domain.geometry.walker import Obstacle, Walker

WORK_LIMIT = 600_000
"""A search gives up after this much work; a unit is about one corner of a polygon looked at."""

_GATE_SLACK = 0.5
"""Gates are only near the best places, so a walk through them may yet become this much cheaper."""


class Goal(NamedTuple):
    """A point or, with a radius, any spot on a circle that `accepts`. `spots` are the ones worth a detour."""

    x: float
    y: float
    radius: float = 0.0
    accepts: Callable[[float, float], bool] | None = None
    spots: Callable[[], Iterable[XY]] | None = None


class Visit:
    """An arrival at (x, y) on a pivot, which lies to the left if `side` is 1 and to the right if it is -1."""

    __slots__ = ("before", "bend", "cost", "heading", "pivot", "side", "x", "y")

    def __init__(self, pivot: Pivot, side: int, x: float, y: float, heading: float, cost: float) -> None:
        self.pivot, self.side, self.x, self.y, self.heading, self.cost = pivot, side, x, y, heading, cost
        self.before: Visit | None = None
        self.bend: Bend | None = None
        """The turn made round the previous pivot."""


class Tangent:
    """A straight leg from one pivot to another. `cost` is its length until it has been `tried`."""

    __slots__ = ("cost", "done", "heading", "left", "pivot", "side", "tried", "x0", "x1", "y0", "y1")

    def __init__(self, pivot: Pivot, side: int, start: XY, end: XY, heading: float, left: float) -> None:
        self.pivot, self.side, self.heading, self.left = pivot, side, heading, left
        (self.x0, self.y0), (self.x1, self.y1) = start, end
        self.cost = hypot(self.x1 - self.x0, self.y1 - self.y0)
        self.tried = self.done = False


class Search:
    def __init__(self, walker: Walker, goal: Goal, limit: float) -> None:
        self.walker, self.goal, self.limit = walker, goal, limit
        self.bound = limit + EPSILON
        self.pivots: list[Pivot] = []
        self.known: set[Obstacle] = set()
        self.ends: set[Pivot] = set()
        self.passed: set[Pivot] = set()
        self.visits: dict[tuple[Pivot, int], list[Visit]] = {}
        self.tangents: dict[tuple[Pivot, int], list[Tangent]] = {}
        self.queue: list[tuple[float, int, Visit, Tangent | None]] = []
        self.tickets = count()
        self.spots = goal.spots

    def run(self) -> Visit | None:
        """The arrival at the goal, from which the whole walk can be read backwards."""
        walker = self.walker
        if not self.goal.radius:
            self._add([Pivot(self.goal.x, self.goal.y)], ends=True)
        self._settle(Visit(Pivot(walker.body.x, walker.body.y), 0, walker.body.x, walker.body.y, 0.0, 0.0))
        while self.queue and walker.work < WORK_LIMIT:
            estimate, _, visit, tangent = heappop(self.queue)
            if tangent is not None:
                self._try(visit, tangent, estimate)
                self._learn()
            elif visit.pivot in self.ends:
                return visit
            elif visit.pivot not in self.passed:
                self._settle(visit)
        return None

    def _try(self, visit: Visit, tangent: Tangent, estimate: float) -> None:
        if tangent.done or tangent.pivot in self.passed:
            return
        walker, goal = self.walker, self.goal
        if not tangent.tried:
            tangent.tried, length = True, tangent.cost
            refused = tangent.pivot in self.ends and goal.accepts and not goal.accepts(tangent.x1, tangent.y1)
            tangent.cost = inf if refused else walker.cost(tangent.x0, tangent.y0, tangent.x1, tangent.y1)
            if tangent.cost > length and self.spots:
                spots, self.spots = self.spots(), None
                self._add([gate(x, y) for x, y in spots], ends=True)
        turn = _turn(visit, tangent)
        least = visit.cost + turn * visit.pivot.radius + tangent.cost + tangent.left
        if least > estimate + 1e-9:
            if least <= self.bound and least < inf:
                heappush(self.queue, (least, next(self.tickets), visit, tangent))
            return
        arrival = Visit(
            tangent.pivot, tangent.side, tangent.x1, tangent.y1, tangent.heading, visit.cost + tangent.cost
        )
        arrival.before = visit
        if visit.side:
            arrival.bend = Bend(visit.pivot, visit.side, visit.heading, turn)
            arrival.cost += skirt(walker, arrival.bend)[1]
        total = arrival.cost + tangent.left
        if total <= self.bound and total < inf:
            tangent.done = True
            heappush(self.queue, (total, next(self.tickets), arrival, None))
            if tangent.pivot in self.ends:
                self.bound = total

    def _settle(self, visit: Visit) -> None:
        key = visit.pivot, visit.side
        if not visit.side:
            self.passed.add(visit.pivot)
        if key not in self.visits:
            self.visits[key] = []
            self.tangents[key] = self._tangents(*key, self.pivots, visit.cost) + self._radial(*key)
        self.visits[key].append(visit)
        self._offer(visit, self.tangents[key])

    def _offer(self, visit: Visit, tangents: list[Tangent]) -> None:
        self.walker.work += 4 * len(tangents)
        for tangent in tangents:
            if not tangent.done and tangent.cost < inf:
                estimate = (
                    visit.cost + _turn(visit, tangent) * visit.pivot.radius + tangent.cost + tangent.left
                )
                if estimate <= self.bound:
                    heappush(self.queue, (estimate, next(self.tickets), visit, tangent))

    def _learn(self) -> None:
        walker = self.walker
        while walker.met and walker.work < WORK_LIMIT:
            obstacle = walker.met.pop()
            if obstacle not in self.known:
                self.known.add(obstacle)
                self._add(pivots_of(walker, obstacle), ends=False)

    def _add(self, pivots: list[Pivot], *, ends: bool) -> None:
        body, goal, fresh = self.walker.body, self.goal, []
        for pivot in pivots:
            if not ends and not pivot.radius and self.bound == self.limit + EPSILON:
                self.bound += _GATE_SLACK
            detour = hypot(pivot.x - body.x, pivot.y - body.y) + hypot(pivot.x - goal.x, pivot.y - goal.y)
            if detour - 2 * pivot.radius - goal.radius <= self.bound:
                fresh.append(pivot)
        if ends:
            self.ends.update(fresh)
        self.pivots += fresh
        for key, visits in self.visits.items():
            tangents = self._tangents(*key, fresh, visits[0].cost)
            self.tangents[key] += tangents
            for visit in visits:
                self._offer(visit, tangents)
            if self.walker.work > WORK_LIMIT:
                break

    def _tangents(self, source: Pivot, side: int, pivots: list[Pivot], spent: float) -> list[Tangent]:
        """The legs that leave one side of a pivot for each side of the others, and may be worth walking."""
        found = []
        gx, gy, short = self.goal[:3]
        sx, sy, a, spare = source.x, source.y, source.radius * side, self.bound - spent
        self.walker.work += 8 * len(pivots)
        for pivot in pivots:
            dx, dy = pivot.x - sx, pivot.y - sy
            apart = hypot(dx, dy)
            if apart < NUDGE / 2 or pivot in self.passed:
                continue
            for to_side in (1, -1) if pivot.radius else (0,):
                b = pivot.radius * to_side
                if abs(b - a) > apart + 2 * EPSILON:
                    continue
                lean = min(max((b - a) / apart, -1.0), 1.0)
                ahead = sqrt(1 - lean * lean)
                ux, uy = (ahead * dx + lean * dy) / apart, (ahead * dy - lean * dx) / apart
                if (
                    side * (uy * source.nx - ux * source.ny) < source.spread
                    or to_side * (uy * pivot.nx - ux * pivot.ny) < pivot.spread
                ):
                    continue
                x, y = pivot.x + b * uy, pivot.y - b * ux
                left = max(hypot(gx - x, gy - y) - short, 0.0)
                if apart * ahead + left <= spare:
                    found.append(
                        Tangent(pivot, to_side, (sx + a * uy, sy - a * ux), (x, y), atan2(uy, ux), left)
                    )
        return found

    def _radial(self, source: Pivot, side: int) -> list[Tangent]:
        """The leg that heads for the middle of a round goal and stops on its edge."""
        x, y, radius = self.goal[:3]
        for toward in self._tangents(source, side, [Pivot(x, y)], -inf) if radius else ():
            if toward.cost >= radius - EPSILON:
                share = radius / toward.cost
                end = gate(x + (toward.x0 - x) * share, y + (toward.y0 - y) * share)
                self.ends.add(end)
                return [Tangent(end, 0, (toward.x0, toward.y0), (end.x, end.y), toward.heading, 0.0)]
        return []


def _turn(visit: Visit, tangent: Tangent) -> float:
    turn = (tangent.heading - visit.heading) * visit.side % tau
    return 0.0 if turn > tau - 1e-3 else turn
