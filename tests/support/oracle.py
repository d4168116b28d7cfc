"""The same geometry worked out another way, with shapely, to check ours against."""

from heapq import heappop, heappush
from math import dist, hypot, inf

import shapely
from shapely import LineString, Point, Polygon, unary_union

from escarmouche_domain.geometry.terrain import Pit, Solid


def shape_of(piece):
    if piece.circle:
        return Point(piece.circle.x, piece.circle.y).buffer(piece.circle.radius, quad_segs=64)
    return Polygon([(point.x, point.y) for point in piece.polygon])


class Oracle:
    """The terrain as slabs: each is a shape, and the height below which it is all stone or earth."""

    def __init__(self, pieces):
        self._pieces, self._grounds = pieces, {}
        pits = [(shape_of(piece), -piece.depth) for piece in pieces if isinstance(piece, Pit)]
        self.slabs = [(shape_of(piece), piece.height) for piece in pieces if isinstance(piece, Solid)]
        for level in {0, *(bottom for _, bottom in pits)}:
            dug = unary_union([shape for shape, bottom in pits if bottom < level])
            self.slabs.append((shapely.box(-100, -100, 200, 200).difference(dug), level))

    def ground(self, z, kind):
        """Where ground of one kind lies open at one level."""
        if (z, kind) not in self._grounds:
            level = {piece.id: -piece.depth if isinstance(piece, Pit) else 0 for piece in self._pieces}
            laid = [p for p in self._pieces if getattr(p, "ground", None) == kind and level[p.id] == z]
            over = [p for p in self._pieces if isinstance(p, Solid) or level[p.id] < z]
            bare = unary_union(list(map(shape_of, laid))) - unary_union(list(map(shape_of, over)))
            # Where edges coincide, floating point leaves slivers.
            self._grounds[z, kind] = bare.buffer(-1e-4, join_style="mitre").buffer(1e-4, join_style="mitre")
        return self._grounds[z, kind]

    def to_ground(self, x, y, z, kind, slack):
        """With the ground drawn `slack` narrower all round."""
        ground = self.ground(z, kind).buffer(-slack)
        return inf if ground.is_empty else ground.distance(Point(x, y))

    def floor(self, x, y):
        return max(top for shape, top in self.slabs if shapely.intersects_xy(shape, x, y))

    def room(self, x, y, z):
        """The distance to the nearest thing that rises 3 cm or more above `z`."""
        return min((shape.distance(Point(x, y)) for shape, top in self.slabs if top >= z + 3), default=inf)

    def sees(self, a, b, slack):
        """With every slab `slack` wider and taller."""
        apart = hypot(b.x - a.x, b.y - a.y)
        nx, ny = (a.y - b.y) / apart, (b.x - a.x) / apart

        def outline(body):
            spots = [(body.x + nx * body.radius * k, body.y + ny * body.radius * k) for k in (0, 1, -1)]
            return [(*spot, z) for z in (body.z + body.height, body.z + 0.5) for spot in spots]

        slabs = [(shape, top + slack) for shape, top in self.slabs if top + slack >= min(a.z, b.z) + 0.5]
        return any(
            not any(_cut(shape, top, p, q, slack) for shape, top in slabs)
            for p in outline(a)
            for q in outline(b)
        )


def _cut(shape, top, p, q, slack):
    low, high = sorted((p, q), key=lambda point: point[2])
    if low[2] > top:
        return False
    share = 1 if high[2] <= top else (top - low[2]) / (high[2] - low[2])
    end = [low[axis] + (high[axis] - low[axis]) * share for axis in (0, 1)]
    return shape.distance(LineString([low[:2], end]) if share else Point(end)) <= slack


def shortest_walk(obstacles, radius, size, start, goal):
    """Dijkstra over every pair of corners of the grown obstacles. The corners cut the arcs very slightly."""
    grown = unary_union([shape.buffer(radius, quad_segs=6) for shape in obstacles])
    barred = grown.buffer(-1e-6)
    shapely.prepare(barred)
    corners = {
        tuple(xy) for xy in shapely.get_coordinates(grown) if radius <= min(xy) <= max(xy) <= size - radius
    }
    left, queue = {goal, *corners}, [(0.0, 0.0, start)]
    while queue:
        _, cost, here = heappop(queue)
        if here == goal:
            return cost
        if here in left or here == start:
            left.discard(here)
            ends = list(left)
            crossed = shapely.intersects(barred, shapely.linestrings([[here, end] for end in ends]))
            for end in (end for end, hit in zip(ends, crossed, strict=True) if not hit):
                heappush(queue, (cost + dist(here, end) + dist(end, goal), cost + dist(here, end), end))
    return inf
