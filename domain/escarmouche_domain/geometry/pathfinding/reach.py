"""Everywhere that a safe walk can end.

Every node of a grid gets the cost of a real walk to it: straight from the start where rays show the way
to be open, and otherwise by an any-angle search (Theta*) that asks the walker about each leg.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from math import atan2, ceil, cos, inf, sin, tau
from typing import Final

from escarmouche_domain.geometry.bodies import Body, gap
from escarmouche_domain.geometry.features import near
from escarmouche_domain.geometry.footprints import hypot
from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.pathfinding.clearance import Clearance
from escarmouche_domain.geometry.pathfinding.rays import advance
from escarmouche_domain.geometry.pathfinding.search import WORK_LIMIT
from escarmouche_domain.geometry.pathfinding.walker import Traffic, Walker
from escarmouche_domain.geometry.regions import Region
from escarmouche_domain.geometry.relief import Relief

Anchor = tuple[float, float, float]
"""A place where a walk last turned, and what it cost to get there."""

_MOST_STEPS, _FEWEST_STEPS = 48, 24
"""The grid has a node every centimetre, but between these many steps from side to side."""

_SLACK: Final = 0.05
"""Two ways to a node that differ by less are not worth telling apart."""


def reachable(
    relief: Relief, body: Body, allowance: float, gait: Gait, traffic: Traffic
) -> tuple[Region, ...]:
    """The outlines lie slightly inside the truth, so that a point picked within them can be walked to."""
    if allowance <= 0:
        return ()
    left, right = max(body.x - allowance, 0.0), min(body.x + allowance, relief.width)
    low, high = max(body.y - allowance, 0.0), min(body.y + allowance, relief.depth)
    box, side = (left, low, right, high), max(right - left, high - low)
    step = min(max(side / _MOST_STEPS, 1.0), side / _FEWEST_STEPS)

    def in_range(figures: Sequence[Body]) -> list[Body]:
        return [other for other in figures if gap(body, other) < allowance + 3 * step]

    walker = Walker(relief, body, gait, Traffic(in_range(traffic.blockers), in_range(traffic.others)))
    grid = Clearance(walker, box, step)
    step = grid.step
    grid.keep_off_figures(walker.traffic.blockers)
    grid.keep_off_terrain(walker.shuns, walking=True)
    slowed = any(patch.ground == "difficult" for patch in near(relief.patches, *box, body.radius))
    stride = step * (gait.difficult_cost if slowed else 1.0)
    flood = _Flood(walker, grid, allowance + 1.5 * stride)
    flood.cast_rays()
    flood.fill_shadows()
    grid.keep_off_figures(walker.traffic.others)
    # Between nodes the cost is interpolated, which flatters it where a walk leaves difficult ground.
    budget = allowance - 0.06 * step - 0.25 * (stride - step)
    costs, width = flood.costs, len(grid.xs)
    for index, (room, cost) in enumerate(zip(grid.values, costs, strict=True)):
        if cost == inf and room < 0 and width <= index < len(costs) - width:
            beside = costs[index - 1], costs[index + 1], costs[index - width], costs[index + width]
            cost = min(beside) + stride
        if budget - cost < room:
            grid.values[index] = max(budget - cost, -4 * stride)
    return grid.regions()


class _Flood:
    def __init__(self, walker: Walker, grid: Clearance, most: float) -> None:
        self.walker, self.grid, self.most = walker, grid, most
        self.costs = [inf] * len(grid.values)
        self.queue: list[tuple[float, int, Anchor, Anchor | tuple[()]]] = []
        width = len(grid.xs)
        self.around = (1, -1, width, -width, width + 1, width - 1, 1 - width, -1 - width)
        # The best estimate yet for each node; none is good enough for one that is barred or on the rim.
        levels = {0.0 if f is None else f.level for f in (None, *grid.features) if walker.can_walk_to(f)}
        self.offered = [
            most if room > -0.7 * grid.step and floor in levels else -inf
            for room, floor in zip(grid.values, grid.floors, strict=True)
        ]
        for index in (*range(width), *range(0, len(self.costs), width)):
            self.offered[index] = self.offered[-1 - index] = -inf

    def cast_rays(self) -> None:
        """Cost each node that lies between two rays that nothing has stopped or slowed."""
        x, y, most = self.walker.body.x, self.walker.body.y, self.most
        count = ceil(tau * min(most / self.grid.step, _MOST_STEPS) / 1.5)
        lines = [(x, y, cos(tau * i / count), sin(tau * i / count)) for i in range(count)]
        rays = [advance(self.walker, line, most, None) for line in lines]
        wedges = [min(pair) for pair in zip(rays, rays[1:] + rays[:1], strict=True)]
        for index, px, py in self.grid.nodes((x, y, x, y), most):
            away = hypot(px - x, py - y)
            if away < wedges[int(atan2(py - y, px - x) % tau / tau * count) % count]:
                self.costs[index] = away

    def fill_shadows(self) -> None:
        """Cost the other nodes, cheapest first."""
        walker, costs, offered, width = self.walker, self.costs, self.offered, len(self.grid.xs)
        start = x, y, _ = walker.body.x, walker.body.y, 0.0
        for index in [i for i, cost in enumerate(costs) if cost < inf and offered[i] > 0]:
            if costs[index + 1] + costs[index - 1] + costs[index + width] + costs[index - width] == inf:
                self._spread(index, start)
        for index, px, py in self.grid.nodes((x, y, x, y), 2 * self.grid.step):
            if offered[index] > 0:
                heappush(self.queue, (hypot(px - x, py - y), index, start, start))
        while self.queue and walker.work < 2 * WORK_LIMIT:
            estimate, index, anchor, via = heappop(self.queue)
            if costs[index] < inf:
                continue
            cost, anchor = self._price(index, anchor, via) if via else (estimate, anchor)
            if cost <= estimate + self.grid.step / 2:
                costs[index] = cost
                self._spread(index, anchor)
            else:  # Much dearer than it looked: let the other neighbours bid again.
                offered[index] = min(cost, self.most)
                if cost < inf:
                    heappush(self.queue, (cost, index, anchor, ()))

    def _price(self, index: int, anchor: Anchor, via: Anchor) -> tuple[float, Anchor]:
        """Straight from the neighbour's anchor or, if that is barred or dearer, turning at the neighbour."""
        walker, (x, y) = self.walker, self.grid.place(index)
        best = anchor[2] + walker.cost(anchor[0], anchor[1], x, y), anchor
        if best[0] > via[2] + hypot(x - via[0], y - via[1]) + _SLACK and via != anchor:
            best = min(best, (via[2] + walker.cost(via[0], via[1], x, y), via))
        walker.met.clear()
        return best

    def _spread(self, index: int, anchor: Anchor) -> None:
        costs, offered, (ax, ay, _) = self.costs, self.offered, anchor
        here = x, y, cost = *self.grid.place(index), costs[index]
        gone = hypot(x - ax, y - ay)
        for offset in self.around:
            neighbour = index + offset
            if offered[neighbour] > cost and costs[neighbour] == inf:
                x, y = self.grid.place(neighbour)
                estimate = cost + max(hypot(x - ax, y - ay) - gone, 0.0)
                if estimate < offered[neighbour] - _SLACK:
                    offered[neighbour] = estimate
                    heappush(self.queue, (estimate, neighbour, anchor, here))
