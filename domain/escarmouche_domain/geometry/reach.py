"""Everywhere that a safe walk can end.

Every node of a grid gets the cost of a real walk to it: straight from the start where rays show the way
to be open, and otherwise by an any-angle search (Theta*) that asks the walker about each leg.
"""

from heapq import heappop, heappush
from math import atan2, ceil, cos, hypot, inf, sin, tau

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.clearance import Clearance
from escarmouche_domain.geometry.features import near
from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.rays import advance
from escarmouche_domain.geometry.regions import Region
from escarmouche_domain.geometry.relief import Relief
from escarmouche_domain.geometry.search import WORK_LIMIT
from escarmouche_domain.geometry.walker import Traffic, Walker

Anchor = tuple[float, float, float]
"""A place where a walk last turned, and what it cost to get there."""

_STEPS = 24
"""Grid steps from the start to the furthest point, unless that would make them finer than `_FINEST`."""
_FINEST = 0.25


def reachable(
    relief: Relief, body: Body, allowance: float, gait: Gait, traffic: Traffic
) -> tuple[Region, ...]:
    """The outlines lie slightly inside the truth, so that a point picked within them can be walked to."""
    if allowance <= 0:
        return ()
    x, y = body.x, body.y
    box = (
        max(x - allowance, 0),
        max(y - allowance, 0),
        min(x + allowance, relief.width),
        min(y + allowance, relief.depth),
    )
    step = max(
        max(box[2] - box[0], box[3] - box[1]) / (2 * _STEPS),
        min(_FINEST, allowance / 4),
        min(allowance / 12, 1.0),
    )
    blockers, others = (
        [
            other
            for other in figures
            if hypot(other.x - x, other.y - y) - other.radius < allowance + body.radius + 3 * step
        ]
        for figures in (traffic.blockers, traffic.others)
    )
    walker = Walker(relief, body, gait, Traffic(blockers, others))
    grid = Clearance(walker, box, step)
    slowed = any(patch.ground == "difficult" for patch in near(relief.patches, *box, body.radius))
    grid.keep_free(walker.shuns, walking=True)
    most = allowance + 1.5 * step * (max(gait.difficult_cost, 1.0) if slowed else 1.0)
    costs = _open_ground(walker, grid, most)
    _flood(walker, grid, costs, most)
    budget = allowance - step * (0.3 if slowed else 0.06)
    grid.values = [
        min(room, budget - cost) if cost < inf else room if room < 0 else -4 * step
        for room, cost in zip(grid.values, costs, strict=True)
    ]
    return grid.regions()


def _open_ground(walker: Walker, grid: Clearance, most: float) -> list[float]:
    """The cost of each node that lies between two rays that nothing has stopped or slowed."""
    body, costs = walker.body, [inf] * len(grid.values)
    count = ceil(tau * min(most / grid.step, 2 * _STEPS) / 1.5)
    lines = [(body.x, body.y, cos(tau * i / count), sin(tau * i / count)) for i in range(count)]
    rays = [advance(walker, line, most, None) for line in lines]
    wedges = [min(pair) for pair in zip(rays, rays[1:] + rays[:1], strict=True)]
    for index, x, y in grid.nodes((body.x, body.y, body.x, body.y), most):
        away = hypot(x - body.x, y - body.y)
        if away < wedges[int(atan2(y - body.y, x - body.x) % tau / tau * count) % count]:
            costs[index] = away
    return costs


def _flood(walker: Walker, grid: Clearance, costs: list[float], most: float) -> None:
    """Fill in the other nodes, cheapest first. Each tries its neighbour's anchor, then the neighbour itself."""
    width, body = len(grid.xs), walker.body
    around = (1, -1, width, -width, width + 1, width - 1, 1 - width, -1 - width)
    start: Anchor = body.x, body.y, 0.0
    queue: list[tuple[float, int, Anchor, Anchor | tuple[()]]] = []
    offered = [most] * len(costs)
    # The rim of the grid is off the table or out of reach, and has no neighbours beyond it.
    for index in (*range(width), *range(0, len(costs), width)):
        offered[index] = offered[-1 - index] = -inf

    def spread(index: int, anchor: Anchor) -> None:
        here = (*grid.place(index), costs[index])
        for neighbour in (index + offset for offset in around):
            if costs[neighbour] == inf:
                x, y = grid.place(neighbour)
                further = hypot(x - anchor[0], y - anchor[1]) - hypot(
                    here[0] - anchor[0], here[1] - anchor[1]
                )
                estimate = here[2] + max(further, 0.0)
                if estimate < offered[neighbour] - 0.05:
                    offered[neighbour] = estimate
                    heappush(queue, (estimate, neighbour, anchor, here))

    known = [cost < inf for cost in costs]
    for index in [i for i, inside in enumerate(known) if inside and offered[i] > 0]:
        if not (known[index + 1] and known[index - 1] and known[index + width] and known[index - width]):
            spread(index, start)
    for index, _, _ in grid.nodes((body.x, body.y, body.x, body.y), 2 * grid.step):
        if offered[index] > 0:
            heappush(queue, (0.0, index, start, start))
    while queue and walker.work < 2 * WORK_LIMIT:
        estimate, index, anchor, via = heappop(queue)
        if costs[index] < inf:
            continue
        if via:
            x, y = grid.place(index)
            cost = anchor[2] + walker.cost(anchor[0], anchor[1], x, y)
            if cost > via[2] + hypot(x - via[0], y - via[1]):
                turning = via[2] + walker.cost(via[0], via[1], x, y)
                cost, anchor = min((cost, anchor), (turning, via))
            walker.met.clear()
            if cost > estimate + 0.05:
                offered[index] = min(cost, most)
                if cost < inf:
                    heappush(queue, (cost, index, anchor, ()))
                continue
            estimate = cost
        costs[index] = estimate
        if estimate < most:
            spread(index, anchor)
