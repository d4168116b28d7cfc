"""Everywhere that a safe route can end.

Every node of a grid gets the cost of a real route to it: straight from the start where rays show the way
to be open, and otherwise by an any-angle search (Theta*) that asks the walker about each leg. Climbs and
jumps then carry those costs to other floors, by the lips and feet that `route_to` uses too.
"""

from functools import partial
from heapq import heappop, heappush
from math import atan2, ceil, cos, inf, sin, tau
from typing import Final

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.features import near
from escarmouche_domain.geometry.footprints import XY, Disc, hypot
from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.pathfinding.clearance import Clearance
from escarmouche_domain.geometry.pathfinding.faces import brinks, crossings_from, price
from escarmouche_domain.geometry.pathfinding.pivots import LIP, Pivot, Scope
from escarmouche_domain.geometry.pathfinding.rays import advance
from escarmouche_domain.geometry.pathfinding.walker import Traffic, Walker
from escarmouche_domain.geometry.points import EPSILON, Via
from escarmouche_domain.geometry.regions import Region
from escarmouche_domain.geometry.relief import Relief, is_face
from escarmouche_domain.work.meter import charge

Anchor = tuple[float, float, float]
"""A place where a walk last turned, and what it cost to get there."""

_MOST_STEPS, _FEWEST_STEPS = 40, 24
"""The grid has a node every centimetre, but between these many steps from side to side."""

_SLACK: Final = 0.05
"""Two ways to a node that differ by less are not worth telling apart."""


_MOST_ROUNDS: Final = 5
"""Of climbing or jumping, and walking on."""

_FLOODING_WORK: Final = 1_200_000

_GAIN: Final = 0.3
"""What a climb or a jump must save to be worth following up."""

_SPARE: Final = 0.1
"""Kept in hand past a climb or a jump, where a route may cost a little more than the flood's."""


def footholds(relief: Relief, body: Body, allowance: float, gait: Gait, traffic: Traffic) -> list[list[XY]]:
    """A few near spots on each of the nearest floors that no walk leads to. They may be out of reach."""
    walker = Walker(relief, body, gait, traffic.within(body, allowance), ("climb", "jump"))
    own, found = walker.storey(relief.under(body.x, body.y)), dict[int, list[XY]]()
    pivots = brinks(walker, Scope(body.x, body.y, body.x, body.y, 0.0, 2 * allowance))
    for pivot in sorted(pivots, key=lambda pivot: hypot(pivot.x - body.x, pivot.y - body.y)):
        if (
            pivot.storey != own
            and _is_promising(walker, pivot, allowance)
            and len(found.setdefault(pivot.storey, [])) < 3
        ):
            back = walker.radius if pivot.kind == LIP else -EPSILON
            for x, y in ((pivot.x - pivot.nx * back, pivot.y - pivot.ny * back), (pivot.x, pivot.y)):
                if walker.stand(round(x, 2), round(y, 2), safe=True) == pivot.z:
                    found[pivot.storey].append((round(x, 2), round(y, 2)))
                    break
    return list(found.values())


def _is_promising(walker: Walker, pivot: Pivot, allowance: float) -> bool:
    """A search that fails is the costliest, so a floor above is tried only where its face can be climbed."""
    body, gait, foot = walker.body, walker.gait, pivot.mate
    left = allowance - hypot(pivot.x - body.x, pivot.y - body.y)
    if pivot.z < body.z + gait.step - EPSILON:
        return left >= 0
    floor = walker.relief.under(pivot.x, pivot.y)
    rise = pivot.z - max(body.z, foot.z if foot and pivot.kind == LIP else body.z)
    return gait.climbs and (floor is None or floor.climbable) and gait.climb_cost * rise <= left


class Reachable:
    """Ask for each area once, in order. The outlines lie slightly inside the truth."""

    def __init__(self, relief: Relief, body: Body, allowance: float, gait: Gait, traffic: Traffic) -> None:
        left, right = max(body.x - allowance, 0.0), min(body.x + allowance, relief.width)
        low, high = max(body.y - allowance, 0.0), min(body.y + allowance, relief.depth)
        box, side = (left, low, right, high), max(right - left, high - low)
        step = min(max(side / _MOST_STEPS, 1.0), side / _FEWEST_STEPS)
        traffic = traffic.within(body, allowance + 3 * step)
        walker = Walker(relief, body, gait, traffic, ("climb", "jump"))
        self.grid = grid = Clearance(walker, box, step)
        grid.keep_off_figures(traffic.blockers)
        grid.keep_off_terrain(walker.shuns, walking=True)
        patches = near(walker.relief.patches, left, low, right, high, body.radius)
        slowed = any(patch.ground == "difficult" for patch in patches)
        self.stride = grid.step * (gait.difficult_cost if slowed else 1.0)
        self.flood = _Flood(walker, grid, allowance + 1.5 * self.stride)
        grid.keep_off_figures(traffic.others)
        for enemy in traffic.blockers:
            engaging = partial(_within_height, enemy.z, gait.contact_height)
            grid.keep_off(Disc(enemy.x, enemy.y, enemy.radius), body.radius + gait.contact, engaging)
        self.room, self.drawn = grid.values, [-inf] * len(grid.values)
        # Between nodes the cost is interpolated, which flatters it where a walk leaves difficult ground.
        self.budget = allowance - 0.06 * grid.step - 0.25 * (self.stride - grid.step)
        self.heights = _Heights(self.flood, allowance)
        self.changes = grid.changes_of_floor()

    def on_foot(self) -> tuple[Region, ...]:
        self.flood.walk()
        return self._not_yet_drawn(self.budget)

    def with_heights(self, *, tested: bool) -> tuple[Region, ...]:
        """What climbs and jumps add: first those that take no test, then any."""
        return self._not_yet_drawn(self.budget - _SPARE) if self.heights.cross(tested) else ()

    def _not_yet_drawn(self, budget: float) -> tuple[Region, ...]:
        costs, width, stride, values = self.flood.costs, len(self.grid.xs), self.stride, []
        least = -4 * stride
        charge(4 * len(costs))
        for index, room in enumerate(self.room):
            cost = costs[index]
            if cost == inf and room < 0 and width <= index < len(costs) - width:
                cost = min(costs[index - 1], costs[index + 1], costs[index - width], costs[index + width])
                cost += stride
            left = budget - cost
            values.append(room if room <= left else left if left > least else least)
        self._pull_back(values)
        self.grid.values = [now if now < -was else -was for now, was in zip(values, self.drawn, strict=True)]
        self.drawn = values
        return self.grid.regions()

    def _pull_back(self, values: list[float]) -> None:
        """Room may change abruptly with the floor, so test the outline where it passes between two."""
        grid = self.grid
        for one, other in self.changes:
            inside, outside = (one, other) if values[one] > 0 else (other, one)
            if values[inside] > 0 >= values[outside]:
                x0, y0 = grid.place(inside)
                x1, y1 = grid.place(outside)
                share = min(values[inside] / (values[inside] - values[outside]) + 0.1, 1.0)
                if grid.walker.stand(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share, safe=True) is None:
                    values[outside] = min(values[outside], -20 * values[inside])


def _within_height(level: float, height: float, z: float) -> bool:
    return abs(z - level) < height


class _Flood:
    def __init__(self, walker: Walker, grid: Clearance, most: float) -> None:
        self.walker, self.grid, self.most = walker, grid, most
        self.costs = [inf] * len(grid.values)
        self.queue: list[tuple[float, int, Anchor, Anchor | tuple[()]]] = []
        width = len(grid.xs)
        self.xs, self.ys = grid.xs * len(grid.ys), [y for y in grid.ys for _ in range(width)]
        self.room = list(grid.values)
        self.patches = near(walker.relief.patches, *grid.box, walker.radius + grid.step)
        self.open_from: list[Anchor | None] = [None] * len(self.costs)
        """For a node with room round it, an anchor from which nothing stops or slows a leg."""
        self.around = (1, -1, width, -width, width + 1, width - 1, 1 - width, -1 - width)
        self.open = [room > -0.7 * grid.step for room in grid.values]
        for index in (*range(width), *range(0, len(self.costs), width)):
            self.open[index] = self.open[-1 - index] = False
        self.offered: list[float] = []
        """The best estimate yet for each node. None is good enough for one that is barred or settled."""

    def walk(self) -> None:
        walker, grid, costs, width = self.walker, self.grid, self.costs, len(self.grid.xs)
        start = walker.body.x, walker.body.y, 0.0
        self._cast_rays(start)
        levels = {0.0 if f is None else f.level for f in (None, *grid.features) if walker.can_walk_to(f)}
        self.offered = [
            self.most if open and cost == inf and floor in levels else -inf
            for open, cost, floor in zip(self.open, costs, grid.floors, strict=True)
        ]
        for index in [i for i, cost in enumerate(costs) if cost < inf and self.open[i]]:
            if costs[index + 1] + costs[index - 1] + costs[index + width] + costs[index - width] == inf:
                self._spread(index, start)
        self._fill([start])

    def walk_on(self, landings: list[Anchor]) -> None:
        """Lower the costs that a walk from one of these places betters."""
        self.offered = [
            min(self.most, cost - _GAIN) if open else -inf
            for open, cost in zip(self.open, self.costs, strict=True)
        ]
        self._fill(landings)

    def nearest_way(self, pivot: Pivot) -> Anchor:
        """The node from which a gate looks cheapest to walk to, and that node's cost."""
        best, least, step = (pivot.x, pivot.y, inf), inf, self.walker.gait.step
        for index, x, y in self.grid.nodes((pivot.x, pivot.y, pivot.x, pivot.y), 1.5 * self.grid.step):
            cost = self.costs[index] + hypot(x - pivot.x, y - pivot.y)
            if cost < least and not is_face(self.grid.floors[index], pivot.z, step):
                best, least = (x, y, self.costs[index]), cost
        return best

    def _cast_rays(self, start: Anchor) -> None:
        """Cost each node that lies between two rays that nothing has stopped or slowed."""
        x, y, _ = start
        most = self.most
        count = ceil(tau * min(most / self.grid.step, _MOST_STEPS) / 1.5)
        lines = [(x, y, cos(tau * i / count), sin(tau * i / count)) for i in range(count)]
        rays = [advance(self.walker, line, most, None) for line in lines]
        wedges = [min(pair) for pair in zip(rays, rays[1:] + rays[:1], strict=True)]
        for index, px, py in self.grid.nodes((x, y, x, y), most):
            away = hypot(px - x, py - y)
            if away < wedges[int(atan2(py - y, px - x) % tau / tau * count) % count]:
                self.costs[index] = away
                self.open_from[index] = start if self.room[index] > 0 else None

    def _fill(self, starts: list[Anchor]) -> None:
        """Cost the nodes that are on offer, cheapest first."""
        walker, costs, offered = self.walker, self.costs, self.offered
        for start in starts:
            x, y, paid = start
            for index, px, py in self.grid.nodes((x, y, x, y), 2 * self.grid.step):
                estimate = paid + hypot(px - x, py - y)
                if estimate < offered[index]:
                    heappush(self.queue, (estimate, index, start, start))
        while self.queue and walker.work < _FLOODING_WORK:
            estimate, index, anchor, via = heappop(self.queue)
            if offered[index] == -inf:
                continue
            if self.room[index] <= 0 and not walker.has_room(self.xs[index], self.ys[index]):
                offered[index], self.open[index] = -inf, False
                continue
            cost, anchor = self._price(index, anchor, via) if via else (estimate, anchor)
            if cost <= estimate + self.grid.step / 2:
                offered[index] = -inf
                if cost < costs[index]:
                    costs[index] = cost
                    self._spread(index, anchor)
            else:  # Much dearer than it looked: let the other neighbours bid again.
                offered[index] = min(cost, self.most, costs[index] - _GAIN)
                if cost < inf:
                    heappush(self.queue, (cost, index, anchor, ()))

    def _price(self, index: int, anchor: Anchor, via: Anchor) -> tuple[float, Anchor]:
        """Straight from the neighbour's anchor or, if that is barred or dearer, turning at the neighbour."""
        ax, ay, paid = anchor
        walker, x, y = self.walker, self.xs[index], self.ys[index]
        length = hypot(x - ax, y - ay)
        cost = length if self._is_in_the_open(index, anchor) else walker.cost(ax, ay, x, y)
        if cost <= length and self.room[index] > 0:
            self.open_from[index] = anchor
        best = paid + cost, anchor
        if cost > length and best[0] > via[2] + hypot(x - via[0], y - via[1]) + _SLACK and via != anchor:
            best = min(best, (via[2] + walker.cost(via[0], via[1], x, y), via))
        walker.met.clear()
        return best

    def _is_in_the_open(self, index: int, anchor: Anchor) -> bool:
        """Whether the leg to a node runs between two that nothing stops or slows, and ends clear of all."""
        x, y, floors, width = self.xs[index], self.ys[index], self.grid.floors, len(self.grid.xs)
        dx, dy = anchor[0] - x, anchor[1] - y
        across, up = 1 if dx > 0 else -1, width if dy > 0 else -width
        beside, diagonal = index + (across if abs(dx) > abs(dy) else up), index + across + up
        if not (
            self.room[index] > 0
            and self.open_from[beside] == anchor == self.open_from[diagonal]
            and floors[beside] == floors[index] == floors[diagonal]
        ):
            return False
        reach = self.walker.radius + self.grid.step / 2
        patches = near(self.patches, x, y, x, y, reach)
        return not patches or not any(patch.shape.is_within(x, y, reach) for patch in patches)

    def _spread(self, index: int, anchor: Anchor) -> None:
        ax, ay, _ = anchor
        offered, xs, ys = self.offered, self.xs, self.ys
        here = x, y, cost = xs[index], ys[index], self.costs[index]
        gone, floors, z = hypot(x - ax, y - ay), self.grid.floors, self.grid.floors[index]
        charge(12)
        for offset in self.around:
            neighbour = index + offset
            if offered[neighbour] > cost + _SLACK and (
                floors[neighbour] == z or not is_face(floors[neighbour], z, self.walker.gait.step)
            ):
                further = hypot(xs[neighbour] - ax, ys[neighbour] - ay) - gone
                estimate = cost + further if further > 0 else cost
                if estimate < offered[neighbour] - _SLACK:
                    offered[neighbour] = estimate
                    heappush(self.queue, (estimate, neighbour, anchor, here))


class _Heights:
    """Carries a flood's costs up and down faces and across gaps."""

    def __init__(self, flood: _Flood, allowance: float) -> None:
        self.flood, self.allowance = flood, allowance
        self.pivots: list[Pivot] | None = None
        self.prices: dict[tuple[Pivot, Pivot, Via], tuple[float, int]] = {}

    def cross(self, tested: bool) -> bool:
        """Whether any climb or jump leads anywhere new."""
        walker = self.flood.walker
        if self.pivots is None:
            x, y = walker.body.x, walker.body.y
            self.pivots = brinks(walker, Scope(x, y, x, y, 0.0, 2 * self.allowance))
        followed: dict[Pivot, float] = {}
        for number in range(_MOST_ROUNDS):
            landings = self._landings(self.pivots, followed, tested)
            if not landings:
                return number > 0
            self.flood.walk_on(landings)
        return True

    def _landings(self, pivots: list[Pivot], followed: dict[Pivot, float], tested: bool) -> list[Anchor]:
        """Cross from each lip and foot that has become cheaper since it was `followed`."""
        walker, landed = self.flood.walker, dict[Pivot, Anchor]()
        ways = {pivot: self.flood.nearest_way(pivot) for pivot in pivots}
        guesses = {p: min(p.cost, paid + hypot(x - p.x, y - p.y)) for p, (x, y, paid) in ways.items()}
        for source in sorted(pivots, key=guesses.__getitem__):
            guess = guesses[source]
            if (
                guess >= min(self.allowance, followed.get(source, inf) - _GAIN)
                or walker.work > _FLOODING_WORK
            ):
                continue
            x, y, paid = ways[source]
            followed[source] = guess
            if guess < source.cost:
                source.cost = min(source.cost, paid + walker.cost(x, y, source.x, source.y))
            for crossing in crossings_from(walker, source, pivots):
                to, enough = crossing.to, min(self.allowance, guesses[crossing.to] - _GAIN)
                if source.cost + crossing.cost < enough and (tested or not crossing.tests):
                    key = source, to, crossing.via
                    if key not in self.prices:
                        self.prices[key] = price(walker, source.x, source.y, to.x, to.y, crossing.via)
                    cost, tests = self.prices[key]
                    if source.cost + cost < enough and (tested or not tests):
                        guesses[to] = to.cost = source.cost + cost
                        landed[to] = to.x, to.y, to.cost
        return list(landed.values())
