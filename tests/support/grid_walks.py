"""A slow search for safe walks that shares nothing with the pathfinder: a fine grid over shapely's terrain.

The grid only proposes a walk. `trace` then judges it, and says what it costs.
"""

from math import gcd, hypot

import numpy
import shapely

from tests.support.oracle import Oracle
from tests.support.terrain import GAIT, safe_cost, walk

STEP = 0.25
_MOVES = [(i, j) for i in range(-3, 4) for j in range(-3, 4) if gcd(i, j) == 1]


class GridWalks:
    """For one size of base among some blockers. Nodes are a little off the round numbers where edges lie."""

    def __init__(self, pieces, size, radius, height, blockers=()):
        self.axis = numpy.arange(radius + 0.004, size - radius, STEP)
        xs, ys = numpy.meshgrid(self.axis, self.axis, indexing="ij")
        oracle = Oracle(pieces)

        def within(shape, reach):
            return shapely.contains_xy(shape.buffer(reach, quad_segs=16), xs, ys)

        self.z = numpy.max(
            [numpy.where(shapely.intersects_xy(s, xs, ys), top, -99) for s, top in oracle.slabs], 0
        )
        barred, slow = numpy.zeros((2, *xs.shape), bool)
        for shape, top in oracle.slabs:
            barred |= (self.z <= top - GAIT.step) & within(shape, radius)
        for z in numpy.unique(self.z):
            barred |= (self.z == z) & within(oracle.ground(z, "dangerous"), radius)
            barred |= (self.z == z) & within(oracle.ground(z, "deadly"), radius + 0.03)
            slow |= (self.z == z) & within(oracle.ground(z, "difficult"), radius)
        for other in blockers:
            level = (self.z < other.z + other.height) & (other.z < self.z + height)
            barred |= level & (numpy.hypot(xs - other.x, ys - other.y) < radius + other.radius)
        self.rate = numpy.where(barred, numpy.inf, numpy.where(slow, GAIT.difficult_cost, 1.0))
        self.blockers, self.moves = blockers, self._moves()

    def _moves(self):
        """What each move costs from each node, going by the nodes on either side of its line."""
        count = len(self.axis)
        rate, z = numpy.pad(self.rate, 3, constant_values=numpy.inf), numpy.pad(self.z, 3)
        costs = []
        for i, j in _MOVES:
            steps = max(abs(i), abs(j))
            total, worst, fine = 0, 0, True
            for k in range(steps + 1):
                beside = [
                    numpy.s_[3 + a : 3 + a + count, 3 + b : 3 + b + count]
                    for a in {i * k // steps, -(-i * k // steps)}
                    for b in {j * k // steps, -(-j * k // steps)}
                ]
                worst = numpy.max([rate[at] for at in beside], 0)
                total = total + worst * (0.5 if k in (0, steps) else 1)
                for at in beside:
                    fine = fine & (abs(z[at] - self.z) < GAIT.step)
            costs.append(numpy.where(fine, total * hypot(i, j) * STEP / steps, numpy.inf).ravel())
        return numpy.array(costs).T

    def place(self, node):
        i, j = divmod(node, len(self.axis))
        return round(float(self.axis[i]), 4), round(float(self.axis[j]), 4)

    def node(self, x, y):
        return round((x - self.axis[0]) / STEP) * len(self.axis) + round((y - self.axis[0]) / STEP)

    def spread(self, x, y):
        """Dijkstra's search from a node, settling a band one step wide at a time."""
        offsets = numpy.array([i * len(self.axis) + j for i, j in _MOVES])
        self.costs, waiting = numpy.full((2, self.rate.size), numpy.inf)
        self.costs[self.node(x, y)] = waiting[self.node(x, y)] = 0
        while (least := waiting.min()) < numpy.inf:
            band = numpy.flatnonzero(waiting < least + STEP)
            waiting[band] = numpy.inf
            offered, reached = (
                self.costs[band, None] + self.moves[band],
                (band[:, None] + offsets) % len(waiting),
            )
            better = offered < self.costs[reached]
            numpy.minimum.at(self.costs, reached[better], offered[better])
            waiting[reached[better]] = self.costs[reached[better]]
        self._offsets = offsets

    def walk_to(self, relief, body, x, y):
        """The grid's walk from where it was spread, pulled taut; None if it has none that `trace` accepts."""
        node, points = self.node(x, y), [(x, y)]
        if self.costs[node] == numpy.inf:
            return None
        while self.costs[node]:
            before = (node - self._offsets) % len(self.costs)
            node = before[numpy.argmin(self.costs[before] + self.moves[before, range(len(before))])]
            points.insert(0, self.place(node))

        def cost(stops):
            start = body.at(type(body)(*stops[0], relief.floor(*stops[0]), 0, 0))
            paid = safe_cost(relief, start, [walk(*stop) for stop in stops[1:]], self.blockers)
            return numpy.inf if paid is None or "dangerous" in relief.grounds(start) else paid

        legs = [cost(points[i : i + 2]) for i in range(len(points) - 1)]
        for _ in range(4):
            i = 0
            while i < len(legs) - 1:
                if (direct := cost([points[i], points[i + 2]])) <= legs[i] + legs[i + 1] + 1e-3:
                    del points[i + 1]
                    legs[i : i + 2] = [direct]
                i += 1
        return points if cost(points) < numpy.inf else None
