"""A route as a list of stops. The search tries only some places for them, which are then bettered."""

from typing import Final

from escarmouche_domain.geometry.footprints import hypot, snapped
from escarmouche_domain.geometry.pathfinding.faces import price
from escarmouche_domain.geometry.pathfinding.pivots import FORD, PLAIN
from escarmouche_domain.geometry.pathfinding.walker import Walker
from escarmouche_domain.geometry.points import EPSILON, Via

_RELAXING_WORK: Final = 70_000
_SLIDE: Final = 3.0
"""The furthest that a stop is moved along its edge at one go."""


class Stop:
    """The end of a leg. `kind` and the normal are those of the pivot that it stands for."""

    __slots__ = ("kind", "nx", "ny", "via", "x", "y")

    def __init__(
        self, x: float, y: float, via: Via = "walk", kind: int = PLAIN, nx: float = 0.0, ny: float = 0.0
    ) -> None:
        self.x, self.y, self.via, self.kind, self.nx, self.ny = snapped(x), snapped(y), via, kind, nx, ny

    def moved(self, aside: float, out: float = 0.0) -> "Stop":
        x, y = self.x - self.ny * aside + self.nx * out, self.y + self.nx * aside + self.ny * out
        return Stop(x, y, self.via, self.kind, self.nx, self.ny)


class Walk:
    """A route from where the walker stands, with the cost and the tests of each leg."""

    __slots__ = ("costs", "risks", "stops", "walker")

    def __init__(self, walker: Walker, stops: list[Stop], costs: list[float] | None = None) -> None:
        """Give the `costs` if they are known, and every leg is walked."""
        self.walker, self.stops = walker, stops
        self.costs, self.risks = (costs, [0] * len(costs)) if costs else self._priced(self.before(0), stops)

    @property
    def cost(self) -> float:
        return sum(self.costs, 0.0)

    @property
    def tests(self) -> int:
        return sum(self.risks)

    def before(self, index: int) -> Stop:
        if index:
            return self.stops[index - 1]
        start = Stop(0.0, 0.0)
        start.x, start.y = self.walker.body.x, self.walker.body.y
        return start

    def _priced(self, start: Stop, stops: list[Stop]) -> tuple[list[float], list[int]]:
        costs, risks = [], []
        for stop in stops:
            cost, tests = price(self.walker, start.x, start.y, stop.x, stop.y, stop.via)
            costs.append(cost)
            risks.append(tests)
            start = stop
        return costs, risks

    def cut(self, index: int, end: Stop, cost: float) -> "Walk":
        """Its first `index` legs, and then one that is walked to `end`."""
        walk = Walk(self.walker, [*self.stops[:index], end], [*self.costs[:index], cost])
        walk.risks = [*self.risks[:index], 0]
        return walk

    def improve(self, first: int, last: int, stops: list[Stop], gain: float = 1e-4) -> bool:
        """Put these stops in the place of some, if that gains so much and takes no more tests."""
        costs, risks = self._priced(self.before(first), stops)
        span = slice(first, last + 1)
        if sum(costs, 0.0) > sum(self.costs[span], 0.0) - gain or sum(risks, 0.0) > sum(
            self.risks[span], 0.0
        ):
            return False
        self.stops[span], self.costs[span], self.risks[span] = stops, costs, risks
        return True


def polish(walk: Walk) -> None:
    """Slide each loose stop along its edge, and drop those that gain nothing."""
    for _ in range(4):
        before = walk.cost
        _straighten(walk)
        for index in range(len(walk.stops) - 1):
            if walk.stops[index].kind != PLAIN:
                _slide(walk, index)
        if walk.cost > before - 2 * EPSILON:
            break


def _straighten(walk: Walk) -> None:
    """A leg that climbs or jumps may begin and end with walking, so two legs can often become one."""
    index = 0
    while index < len(walk.stops) - 1:
        stop, after = walk.stops[index], walk.stops[index + 1]
        joined = Stop(
            after.x, after.y, stop.via if after.via == "walk" else after.via, after.kind, after.nx, after.ny
        )
        loose = stop.kind != PLAIN or joined.via != "walk"
        if not loose or not walk.improve(index, index + 1, [joined], -1e-4):
            index += 1


def _slide(walk: Walk, index: int) -> None:
    """To where it would be cheapest if its edge were straight, and its two legs kept their rates."""
    before, stop, after = walk.before(index), walk.stops[index], walk.stops[index + 1]
    first = second = 1.0
    if stop.kind == FORD:
        first = walk.costs[index] / max(hypot(stop.x - before.x, stop.y - before.y), 1e-6)
        second = walk.costs[index + 1] / max(hypot(after.x - stop.x, after.y - stop.y), 1e-6)
        slow = walk.walker.gait.difficult_cost
        first, second = min(first, slow), min(second, slow)
    low, high = -_SLIDE, _SLIDE
    for _ in range(11):
        aside = (low + high) / 2
        x, y, slope = stop.x - stop.ny * aside, stop.y + stop.nx * aside, 0.0
        for end, rate in ((before, first), (after, second)):
            dx, dy = x - end.x, y - end.y
            slope += rate * (dy * stop.nx - dx * stop.ny) / max(hypot(dx, dy), 1e-6)
        low, high = (low, aside) if slope > 0 else (aside, high)
    for aside in (low, low / 2):
        if abs(aside) < 5 * EPSILON or walk.improve(index, index + 1, [stop.moved(aside), after]):
            return


def relax(walk: Walk) -> None:
    """For the last millimetres: try each loose stop a little way off, in ever smaller steps."""
    walker = walk.walker
    enough = walker.work + _RELAXING_WORK
    for size in (1.0, 0.5, 0.25, 0.25, 0.1, 0.1, 0.03):
        for index in range(len(walk.stops) - 1):
            for aside, out in ((size, 0.0), (-size, 0.0), (0.0, size), (0.0, -size)):
                stop = walk.stops[index]
                if stop.kind != PLAIN and walker.work < enough:
                    walk.improve(index, index + 1, [stop.moved(aside, out), walk.stops[index + 1]])
