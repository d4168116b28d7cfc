"""A lazy A* over the tangents between pivots.

The search knows nothing at first and heads straight for its goal. Whatever stops or slows a leg then adds
its pivots, so the work depends on what is in the way and not on what is on the table.
"""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from itertools import count
from math import dist, inf, tau
from typing import Final, NamedTuple

from escarmouche_domain.geometry.footprints import XY, hypot
from escarmouche_domain.geometry.pathfinding.bends import Bend, skirt
from escarmouche_domain.geometry.pathfinding.pivots import Pivot, gate, pivots_of
from escarmouche_domain.geometry.pathfinding.tangents import Tangent, Tangents
from escarmouche_domain.geometry.pathfinding.walker import Obstacle, Walker
from escarmouche_domain.geometry.points import EPSILON

WORK_LIMIT: Final = 400_000
"""A search gives up after this much work; a unit is about one corner of a polygon looked at."""

_GATE_SLACK: Final = 0.75
"""Gates are only near the best places, so a walk through them may yet become this much cheaper."""


class Goal(NamedTuple):
    """A point or, with a radius, any spot on a circle that `accepts`. `spots` are the ones worth a detour."""

    x: float
    y: float
    radius: float = 0.0
    accepts: Callable[[float, float], bool] | None = None
    spots: Callable[[], Iterable[XY]] | None = None


class Visit:
    """An arrival on a pivot, which lies to the left if `side` is 1 and to the right if it is -1."""

    __slots__ = ("before", "bend", "cost", "heading", "pivot", "side")

    def __init__(self, pivot: Pivot, side: int, heading: float, cost: float, before: "Visit | None") -> None:
        self.pivot, self.side, self.heading, self.cost, self.before = pivot, side, heading, cost, before
        self.bend: Bend | None = None
        """The turn made round the previous pivot."""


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
        self.draw = Tangents(walker, *goal[:3])
        self.found: Visit | None = None

    def run(self) -> Visit | None:
        """The arrival at the goal, from which the walk is read backwards. Out of work, the best so far."""
        walker = self.walker
        if not self.goal.radius:
            self._add([Pivot(self.goal.x, self.goal.y)], ends=True)
        self._settle(Visit(Pivot(walker.body.x, walker.body.y), 0, 0.0, 0.0, None))
        while self.queue and walker.work < WORK_LIMIT:
            estimate, _, visit, tangent = heappop(self.queue)
            if tangent is not None:
                self._try(visit, tangent, estimate)
                self._learn()
            elif visit.pivot in self.ends:
                return visit
            elif visit.pivot not in self.passed:
                self._settle(visit)
        return self.found

    def _try(self, visit: Visit, tangent: Tangent, estimate: float) -> None:
        if tangent.done or tangent.pivot in self.passed:
            return
        if not tangent.tried:
            self._price(tangent)
        turn = _turn(visit, tangent)
        least = visit.cost + turn * visit.pivot.radius + tangent.cost + tangent.left
        if least == inf or least > self.bound:
            return
        if least > estimate + 1e-9 and (visit.side or tangent.pivot not in self.ends):
            heappush(self.queue, (least, next(self.tickets), visit, tangent))
            return
        arrival = Visit(tangent.pivot, tangent.side, tangent.heading, visit.cost + tangent.cost, visit)
        if visit.side:
            arrival.bend = Bend(visit.pivot, visit.side, visit.heading, turn)
            arrival.cost += skirt(self.walker, arrival.bend)[1]
        total = arrival.cost + tangent.left
        if total <= self.bound and total < inf:
            tangent.done = True
            heappush(self.queue, (total, next(self.tickets), arrival, None))
            if tangent.pivot in self.ends:
                self.found, self.bound = arrival, total

    def _price(self, tangent: Tangent) -> None:
        accepts, guess = self.goal.accepts, tangent.cost
        refused = accepts is not None and tangent.pivot in self.ends and not accepts(*tangent.end)
        tangent.cost, tangent.tried = inf if refused else self.walker.cost(*tangent.start, *tangent.end), True
        if tangent.cost > guess + 1e-9 and self.spots:
            spots, self.spots = self.spots(), None
            self._add([gate(x, y) for x, y in spots], ends=True)

    def _settle(self, visit: Visit) -> None:
        key = visit.pivot, visit.side
        if not visit.side:
            self.passed.add(visit.pivot)
            self.pivots = [pivot for pivot in self.pivots if pivot is not visit.pivot]
        if key not in self.visits:
            self.visits[key] = []
            self.tangents[key] = self.draw.leaving(*key, self.pivots, self.bound - visit.cost) + self._radial(
                *key
            )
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
                self._add(pivots_of(walker, obstacle, self.goal[:2]), ends=False)

    def _add(self, pivots: list[Pivot], *, ends: bool) -> None:
        body, goal, fresh = self.walker.body, self.goal, []
        for pivot in pivots:
            if not (ends or pivot.radius or self.found):
                self.bound = self.limit + _GATE_SLACK
            pivot.left = hypot(pivot.x - goal.x, pivot.y - goal.y) - goal.radius - pivot.radius
            if hypot(pivot.x - body.x, pivot.y - body.y) - pivot.radius + pivot.left <= self.bound:
                fresh.append(pivot)
        if ends:
            self.ends.update(fresh)
        self.pivots += fresh
        for key, visits in self.visits.items():
            tangents = self.draw.leaving(*key, fresh, self.bound - visits[0].cost)
            self.tangents[key] += tangents
            for visit in visits:
                self._offer(visit, tangents)
            if self.walker.work > WORK_LIMIT:
                break

    def _radial(self, source: Pivot, side: int) -> list[Tangent]:
        """The leg that heads for the middle of a round goal and stops on its edge."""
        x, y, radius = self.goal[:3]
        plain = Pivot(source.x, source.y, source.radius, source.nx, source.ny, source.spread)
        for toward in self.draw.leaving(plain, side, [Pivot(x, y)], inf) if radius else ():
            if toward.cost >= radius - EPSILON:
                share, start = radius / toward.cost, toward.start
                end = gate(x + (start[0] - x) * share, y + (start[1] - y) * share)
                self.ends.add(end)
                return [
                    Tangent(end, 0, start, (end.x, end.y), toward.heading, dist(start, (end.x, end.y)), 0.0)
                ]
        return []


def _turn(visit: Visit, tangent: Tangent) -> float:
    turn = (tangent.heading - visit.heading) * visit.side % tau
    return 0.0 if turn > tau - 1e-3 else turn
