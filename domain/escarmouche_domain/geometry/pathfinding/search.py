"""A lazy A* over the tangents between pivots.

The search knows nothing at first and heads straight for its goal. Whatever stops or slows a leg then adds
its pivots, so the work depends on what is in the way and not on what is on the table. A route with fewer
tests for jumps always comes first, whatever it costs.
"""

from heapq import heappop, heappush
from math import inf, tau
from typing import Final

from escarmouche_domain.geometry.footprints import XY, hypot
from escarmouche_domain.geometry.pathfinding.bends import Bend
from escarmouche_domain.geometry.pathfinding.faces import Ascent, brinks, crossings_from, placed, price
from escarmouche_domain.geometry.pathfinding.pivots import FORD, Pivot, Scope, gate
from escarmouche_domain.geometry.pathfinding.survey import Survey
from escarmouche_domain.geometry.pathfinding.tangents import Tangent, Tangents
from escarmouche_domain.geometry.pathfinding.walker import Obstacle, Walker
from escarmouche_domain.geometry.points import EPSILON, Via
from escarmouche_domain.work.meter import charge

WORK_LIMIT: Final = 600_000
"""A search gives up after this much work; a unit is about one corner of a polygon looked at."""

SLACK: Final = 1.0
"""Fords, lips and feet are only near the best places, so a route by them may yet become this much cheaper."""

_PER_TEST: Final = 1e5
"""More than any route costs."""


class Goal:
    """A point on the floor at `z` or, with a radius, any spot on a circle that it `accepts`."""

    def __init__(self, x: float, y: float, z: float = 0.0, radius: float = 0.0) -> None:
        self.x, self.y, self.z, self.radius = x, y, z, radius
        self.haste = 0.0
        """The way left counts this share more. The search is quicker, its route up to that much dearer."""

    def accepts(self, x: float, y: float) -> bool:
        return True

    def spots(self) -> list[XY]:
        """Those of the circle that are worth a detour."""
        return []

    def scope(self, walker: Walker, length: float) -> Scope:
        return Scope(walker.body.x, walker.body.y, self.x, self.y, self.radius, length)

    def ascent(self, walker: Walker, length: float) -> Ascent:
        within = walker.gait.contact_height if self.radius else EPSILON
        return Ascent(walker, self.scope(walker, length), self.z, within)


class Visit:
    """An arrival on a pivot, which lies to the left if `side` is 1 and to the right if it is -1."""

    __slots__ = ("before", "bend", "cost", "pivot", "rise", "side", "storey", "tests", "turn", "via")

    def __init__(self, pivot: Pivot, side: int, heading: float, cost: float, before: "Visit | None") -> None:
        self.pivot, self.side, self.cost, self.before = pivot, side, cost, before
        self.bend = Bend(pivot, side, heading) if side else None
        self.turn = 0.0
        """How far the walk turned round the previous pivot."""
        self.via: Via = "walk"
        self.tests: int = before.tests if before else 0
        self.storey: int = before.storey if before else 0
        self.rise: float = before.rise if before else 0.0
        """The least that climbing will add from here."""


class Junction:
    """The visits to one side of a pivot that have taken as many tests, and the legs that leave from there."""

    __slots__ = ("tangents", "visits")

    def __init__(self, tangents: list[Tangent]) -> None:
        self.tangents = tangents
        self.visits: list[Visit] = []


class Search:
    def __init__(self, walker: Walker, goal: Goal, limit: float, slack: float = SLACK) -> None:
        self.walker, self.goal, self.limit, self.slack = walker, goal, limit, slack
        self.bound = limit + (slack if walker.allow else 0.0) + EPSILON
        self.scope = goal.scope(walker, limit + slack + EPSILON)
        self.survey, self.draw = Survey(walker, self.scope), Tangents(walker, goal.x, goal.y, goal.radius)
        self.ascent = goal.ascent(walker, self.bound) if walker.allow else None
        self.pivots: list[Pivot] = []
        self.landings: list[Pivot] = []
        """Where a climb or a jump may end."""
        self.known: set[Obstacle] = set()
        self.places: set[tuple[float, float, float, float, float, float]] = set()
        self.junctions: dict[tuple[Pivot, int, int], Junction] = {}
        self.queue: list[tuple[float, int, Visit, Tangent | None]] = []
        self.tickets = 0
        self.most_work = WORK_LIMIT * 3 if walker.allow else WORK_LIMIT
        self.knows_spots = False
        self.found: Visit | None = None
        self.given = inf
        """The cost of the last route given."""

    def run(self) -> Visit | None:
        """The arrival at the goal, from which the route is read backwards. Out of work, the best so far.

        Run again, it goes on to a route that is cheaper, and so takes a further test.
        """
        if not self.junctions:
            self._set_out()
        while self.queue and self.walker.work < self.most_work:
            rank, _, visit, tangent = heappop(self.queue)
            charge(10)
            if tangent is not None:
                self._try(visit, tangent, rank)
                self._learn()
            elif visit.pivot.is_end:
                if self._gives(visit):
                    return visit
            elif not _is_beaten(visit.pivot, visit.cost, visit.tests):
                self._settle(visit)
                self._learn()
        return self.found if self.found is not None and self._gives(self.found) else None

    def _set_out(self) -> None:
        walker, goal = self.walker, self.goal
        start = Visit(Pivot(walker.body.x, walker.body.y), 0, 0.0, 0.0, None)
        if not goal.radius:
            self._add([Pivot(goal.x, goal.y)], ends=True)
        if self.ascent is not None:
            start.storey, start.rise = placed(walker, start.pivot).storey, self.ascent.least(walker.body.z)
            self.scope.length -= start.rise
            self._add(brinks(walker, self.scope), ends=False)
        self._settle(start)

    def _gives(self, arrival: Visit) -> bool:
        if arrival.cost > self.given - EPSILON:
            return False
        self.given = arrival.cost
        return True

    def _rank(self, estimate: float, left: float, tests: int) -> float:
        return estimate + tests * _PER_TEST + left * self.goal.haste

    def _push(self, rank: float, visit: Visit, tangent: Tangent | None) -> None:
        self.tickets += 1
        heappush(self.queue, (rank, self.tickets, visit, tangent))

    def _try(self, visit: Visit, tangent: Tangent, rank: float) -> None:
        turn, pivot = _turn(visit, tangent.heading), tangent.pivot
        spent = visit.cost + turn * visit.pivot.radius
        # Until a jump is traced, it may prove to take a test.
        tests = visit.tests + (tangent.via == "jump")
        if spent + tangent.cost >= tangent.best or _is_beaten(pivot, spent + tangent.cost, tests):
            return
        if not tangent.tried:
            x, y = tangent.start
            walker = self.walker
            if visit.bend is not None and not walker.can_reach(walker.relief.under(x, y)):
                visit.bend.cost(walker, turn)  # What is in the way is on the arc, and not on the leg.
                return
            self._price(tangent)
        left, tests = _left(visit, tangent), visit.tests + tangent.tests
        least = spent + tangent.cost + left
        if least == inf or least > self.bound:
            return
        if visit.side and self._rank(least, left, tests) > rank + 1e-9:
            self._push(self._rank(least, left, tests), visit, tangent)
            return
        arrival = Visit(pivot, tangent.side, tangent.heading, visit.cost + tangent.cost, visit)
        if visit.bend is not None:
            arrival.turn = turn
            arrival.cost += visit.bend.cost(self.walker, turn)
        if tangent.via != "walk" and self.ascent is not None:
            arrival.via, arrival.tests = tangent.via, tests
            arrival.storey, arrival.rise = pivot.storey, self.ascent.least(pivot.z)
        total = arrival.cost + left
        if total <= self.bound and arrival.cost < tangent.best:
            tangent.best = arrival.cost - 1e-9
            self._push(self._rank(total, left, tests), arrival, None)
            if pivot.is_end and not tangent.tests:
                self.found, self.bound = arrival, total
                self.scope.length = min(self.scope.length, total)

    def _price(self, tangent: Tangent) -> None:
        walker, pivot, goal, guess = self.walker, tangent.pivot, self.goal, tangent.cost
        x0, y0 = tangent.start
        x1, y1 = tangent.end
        tangent.tried = True
        if pivot.is_end and goal.radius and not pivot.checked:
            pivot.checked, pivot.cost = True, inf if goal.accepts(x1, y1) else -inf
        if pivot.cost == -inf:
            tangent.cost = inf
        else:
            tangent.cost, tests = price(walker, x0, y0, x1, y1, tangent.via)
            # A jump that only looked like a test was not among the routes that have been given.
            tangent.tests = max(tests, tangent.tests) if self.given < inf else tests
        dearer = tangent.cost > guess + EPSILON
        if dearer and not pivot.checked and not pivot.radius and not pivot.is_end:
            pivot.checked = True  # A gate that is itself barred is closed, and the walker notes by what.
            barred = tangent.cost == inf and walker.cost(x1, y1, x1, y1) == inf
            if barred or (pivot.kind == FORD and walker.is_slowed(x1, y1)):
                pivot.cost = -inf
        if (dearer or walker.allow) and not self.knows_spots:
            self.knows_spots = True
            self._add([gate(x, y) for x, y in goal.spots()], ends=True)

    def _settle(self, visit: Visit) -> None:
        pivot = visit.pivot
        key = pivot, visit.side, visit.tests
        junction = self.junctions.get(key)
        if not visit.side:
            pivot.passed, pivot.cost = visit.tests, visit.cost
        elif junction is not None and self._is_overtaken(visit, junction.visits):
            return
        if junction is None:
            junction = self.junctions[key] = Junction(self._legs(visit, self.pivots, self.landings))
            if self.goal.radius and _walks_on(visit):
                junction.tangents += self._radial(pivot, visit.side)
        junction.visits.append(visit)
        self._offer(visit, junction.tangents)

    def _extend(self, junction: Junction, tangents: list[Tangent]) -> None:
        if tangents:
            junction.tangents += tangents
            for visit in junction.visits:
                self._offer(visit, tangents)

    def _is_overtaken(self, visit: Visit, earlier: list[Visit]) -> bool:
        """Whether an earlier visit gets to the same spot of the circle for less."""
        for other in earlier:
            if visit.bend is not None and other.bend is not None:
                turn, spare = _turn(other, visit.bend.heading), visit.cost - other.cost + 1e-6
                if turn * visit.pivot.radius <= spare and other.bend.cost(self.walker, turn) <= spare:
                    return True
        return False

    def _legs(self, visit: Visit, pivots: list[Pivot], landings: list[Pivot]) -> list[Tangent]:
        source, legs = visit.pivot, list[Tangent]()
        if _walks_on(visit):
            open = [pivot for pivot in pivots if pivot.passed != visit.tests and pivot.cost > visit.cost]
            legs = self.draw.leaving(source, visit.side, open, self.bound - visit.cost)
        if source.kind > FORD and self.ascent is not None:
            for crossing in crossings_from(self.walker, source, landings):
                to = crossing.to
                left = max(to.left, 0.0) + self.ascent.least(to.z)
                leg = Tangent(to, 0, (source.x, source.y), (to.x, to.y), 0.0, crossing.cost, left)
                leg.via, leg.tests = crossing.via, crossing.tests
                legs.append(leg)
        return legs

    def _offer(self, visit: Visit, tangents: list[Tangent]) -> None:
        self.walker.work += 4 * len(tangents)
        charge(4 * len(tangents))
        for tangent in tangents:
            pivot = tangent.pivot
            if pivot.kind > FORD and tangent.via == "walk" and pivot.storey != visit.storey:
                continue
            cost = visit.cost + _turn(visit, tangent.heading) * visit.pivot.radius + tangent.cost
            left = _left(visit, tangent)
            if cost < tangent.best and cost + left <= self.bound:
                self._push(self._rank(cost + left, left, visit.tests + tangent.tests), visit, tangent)

    def _learn(self) -> None:
        walker = self.walker
        while walker.met and walker.work < self.most_work:
            obstacle = walker.met.pop()
            if obstacle not in self.known:
                self.known.add(obstacle)
                self._add(self.survey.pivots_of(obstacle), ends=False)

    def _add(self, pivots: list[Pivot], *, ends: bool) -> None:
        goal, fresh = self.goal, []
        for pivot in pivots:
            if pivot.kind == FORD and self.found is None:
                self.bound = self.limit + self.slack + EPSILON
            if (ends or self.scope.holds(pivot.x, pivot.y, pivot.radius)) and (self._is_new(pivot) or ends):
                pivot.is_end = ends
                pivot.left = hypot(pivot.x - goal.x, pivot.y - goal.y) - goal.radius - pivot.radius
                fresh.append(pivot)
        if not fresh:
            return
        landings = [pivot for pivot in fresh if pivot.kind > FORD]
        if ends:
            landings = [placed(self.walker, end) for end in fresh if self.walker.allow]
        self.pivots += fresh
        self.landings += landings
        for junction in self.junctions.values():
            if self.walker.work > self.most_work:
                break
            self._extend(junction, self._legs(junction.visits[0], fresh, landings))

    def _is_new(self, pivot: Pivot) -> bool:
        """From then on, it is not."""
        known = len(self.places)
        self.places.add((pivot.x, pivot.y, pivot.radius, pivot.nx, pivot.ny, pivot.spread))
        return len(self.places) > known

    def _radial(self, source: Pivot, side: int) -> list[Tangent]:
        """The leg that heads for the middle of a round goal and stops on its edge."""
        x, y, radius = self.goal.x, self.goal.y, self.goal.radius
        plain = Pivot(source.x, source.y, source.radius, source.nx, source.ny, source.spread)
        for toward in self.draw.leaving(plain, side, [Pivot(x, y)], inf):
            if toward.cost >= radius - EPSILON:
                sx, sy = toward.start
                share = radius / toward.cost
                end = gate(x + (sx - x) * share, y + (sy - y) * share)
                end.is_end = True
                length = hypot(end.x - sx, end.y - sy)
                return [Tangent(end, 0, toward.start, (end.x, end.y), toward.heading, length, 0.0)]
        return []


def _walks_on(visit: Visit) -> bool:
    """A walk goes to a lip or a foot only in order to climb or jump from it."""
    return visit.pivot.kind <= FORD or visit.via != "walk"


def _is_beaten(pivot: Pivot, cost: float, tests: int) -> bool:
    """Whether a gate is barred, or has been passed already and a further test would not make it cheaper."""
    return pivot.passed == tests or pivot.cost <= cost


def _left(visit: Visit, tangent: Tangent) -> float:
    return tangent.left + visit.rise if tangent.via == "walk" else tangent.left


def _turn(visit: Visit, heading: float) -> float:
    """How far round its pivot a visit goes to leave on a heading; infinite if it is known to be barred."""
    bend = visit.bend
    if bend is None:
        return 0.0
    turn = (heading - bend.heading) * visit.side % tau
    return 0.0 if turn > tau - 1e-3 else inf if turn >= bend.barred else turn
