"""The shape left when pieces are merged and cut: straight edges and arcs, perhaps round holes."""

from functools import lru_cache
from math import atan2, ceil, cos, floor, inf, pi, sin, sqrt, tau

from escarmouche_domain.geometry.borders import OVERRUN, Border, Rail, Ring
from escarmouche_domain.geometry.footprints import XY, Arc, Footprint, Outline, Span, heading, hypot, merged
from escarmouche_domain.geometry.points import HAIR
from escarmouche_domain.work.meter import charge


class Edge:
    """From `start` to `end` with the inside on its left: straight, or round `ring` by `sweep` radians.

    A positive sweep is anticlockwise. `beyond` is the level of the floor on its right.
    """

    __slots__ = ("beyond", "end", "ring", "start", "sweep")

    def __init__(
        self, start: XY, end: XY, ring: Ring | None = None, sweep: float = 0.0, beyond: float = 0.0
    ) -> None:
        self.start, self.end, self.ring, self.sweep, self.beyond = start, end, ring, sweep, beyond

    @property
    def length(self) -> float:
        if self.ring is None:
            return hypot(self.end[0] - self.start[0], self.end[1] - self.start[1])
        return self.ring.radius * abs(self.sweep)

    def at(self, share: float) -> tuple[float, float, float, float]:
        """The point this far along, from 0 to 1, and the edge's direction there."""
        x0, y0 = self.start
        x1, y1 = self.end
        ring = self.ring
        if ring is None:
            ux, uy, _ = heading(x0, y0, x1, y1)
            return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share, ux, uy
        angle = atan2(y0 - ring.y, x0 - ring.x) + self.sweep * share
        nx, ny, turn = cos(angle), sin(angle), 1.0 if self.sweep > 0 else -1.0
        return ring.x + ring.radius * nx, ring.y + ring.radius * ny, -ny * turn, nx * turn

    def curve(self) -> Footprint:
        ring = self.ring
        if ring is None:
            return Outline([self.start, self.end])
        x, y = self.start if self.sweep > 0 else self.end
        return Arc(ring.x, ring.y, ring.radius, atan2(y - ring.y, x - ring.x), abs(self.sweep))

    def border(self, margin: float) -> Border:
        """The line or circle that runs `margin` to its right."""
        ring = self.ring
        if ring is not None:
            return Ring(ring.x, ring.y, max(ring.radius + (margin if self.sweep > 0 else -margin), 0.0))
        x, y = self.start
        ux, uy, length = heading(x, y, self.end[0], self.end[1])
        return Rail(x + uy * margin, y - ux * margin, ux, uy, length)


Loop = list[Edge]
Turn = tuple[float, float, float, float, float, float]
"""A corner, and the directions in which the edge arrives at it and leaves it."""


class Compound(Footprint):
    """The inside of some loops of edges, by the even-odd rule."""

    __slots__ = ("_climbs", "loops", "parts")

    def __init__(self, loops: list[Loop]) -> None:
        parts: list[Footprint] = []
        climbs: list[Edge] = []
        for loop in loops:
            for edge in loop:
                steps = _monotone(edge)
                climbs += steps
                parts.append(edge.curve())
                if edge.ring is not None:  # A corner may be a tolerance off its circle.
                    parts += [step.curve() for step in steps if step.ring is None and step.length > HAIR]
        xs, ys = [edge.start[0] for edge in climbs], [edge.start[1] for edge in climbs]
        width, depth = max(xs) - min(xs), max(ys) - min(ys)
        super().__init__(min(xs) + width / 2, min(ys) + depth / 2, hypot(width, depth) / 2)
        self.box = (min(xs), min(ys), max(xs), max(ys))
        self.size = len(parts)
        self.loops, self.parts, self._climbs = loops, parts, climbs

    def contains(self, x: float, y: float) -> bool:
        charge(len(self._climbs))
        inside = False
        for edge in self._climbs:
            x0, y0 = edge.start
            x1, y1 = edge.end
            ring = edge.ring
            if (y0 > y) != (y1 > y):
                if ring is None:
                    across = x0 + (y - y0) * (x1 - x0) / (y1 - y0)
                else:
                    half = sqrt(max(ring.radius * ring.radius - (y - ring.y) * (y - ring.y), 0.0))
                    across = ring.x + half if (y1 > y0) == (edge.sweep > 0) else ring.x - half
                if x < across:
                    inside = not inside
        return inside

    def to_edge(self, x: float, y: float) -> float:
        charge(len(self.parts))
        least = inf
        for part in self.parts:
            x0, y0, x1, y1 = part.box
            if x0 - least < x < x1 + least and y0 - least < y < y1 + least:
                least = min(least, part.to_edge(x, y))
        return least

    def spans(self, x: float, y: float, ux: float, uy: float, margin: float) -> list[Span]:
        margin = max(margin, HAIR)
        if abs((self.y - y) * ux - (self.x - x) * uy) > self.radius + margin:
            return []
        charge(len(self.parts))
        beside: list[Span] = []
        for part in self.parts:
            if abs((part.y - y) * ux - (part.x - x) * uy) <= part.radius + margin:
                beside += part.spans(x, y, ux, uy, margin)
        found: list[Span] = []
        for low, high in merged(beside, 1e-9):
            middle = (found[-1][1] + low) / 2 if found else low
            inside = bool(found) and self.contains(x + ux * middle, y + uy * middle)
            found.append((found.pop()[0] if inside else low, high))
        return found


def _monotone(edge: Edge) -> list[Edge]:
    """The same edge in steps that each keep to one quarter of the compass."""
    ring = edge.ring
    if ring is None:
        return [edge]
    first = atan2(edge.start[1] - ring.y, edge.start[0] - ring.x)
    last, quarter = first + edge.sweep, pi / 2
    between = [
        quarter * i for i in range(floor(min(first, last) / quarter) + 1, ceil(max(first, last) / quarter))
    ]
    angles = [first, *(between if last > first else between[::-1]), last]
    points = [(ring.x + ring.radius * cos(angle), ring.y + ring.radius * sin(angle)) for angle in angles]
    steps = [Edge(points[i - 1], points[i], ring, angles[i] - angles[i - 1]) for i in range(1, len(points))]
    return [Edge(edge.start, points[0]), *steps, Edge(points[-1], edge.end)]


def loops_of(shape: Footprint) -> list[Loop]:
    """The edges of any shape. A curve with no inside is gone along and back."""
    if isinstance(shape, Compound):
        return shape.loops
    if isinstance(shape, Outline):
        return [[Edge(shape.corners[i - 1], corner) for i, corner in enumerate(shape.corners)]]
    ring = Ring(shape.x, shape.y, shape.radius)
    if isinstance(shape, Arc) and shape.ends:
        first, last = shape.ends
        return [[Edge(first, last, ring, shape.sweep), Edge(last, first, ring, -shape.sweep)]]
    east = shape.x + shape.radius, shape.y
    return [[Edge(east, east, ring, tau)]]


def turns_of(shape: Footprint) -> list[Turn]:
    turns: list[Turn] = []
    if isinstance(shape, Outline):
        before = shape.edges[-1]
        for after in shape.edges:
            turns.append((before.x, before.y, before.ux, before.uy, after.ux, after.uy))
            before = after
        return turns
    for loop in loops_of(shape):
        for i in range(len(loop) if len(loop) > 1 else 0):
            _, _, ax, ay = loop[i - 1].at(1.0)
            x, y, bx, by = loop[i].at(0.0)
            turns.append((x, y, ax, ay, bx, by))
    return turns


@lru_cache(maxsize=1024)
def borders_of(shape: Footprint, margin: float) -> list[Border]:
    """Curves that include every point `margin` outside a shape, or inside it if `margin` is negative.

    The list is shared: do not change it.
    """
    if isinstance(shape, Arc):
        inner = [Ring(shape.x, shape.y, shape.radius - margin)] if shape.radius >= margin else []
        return [*inner, *(Ring(x, y, abs(margin)) for x, y in shape.ends)]
    if isinstance(shape, Compound):
        edges = [edge for loop in shape.loops for edge in loop]
        rings = [Ring(*edge.end, abs(margin)) for edge in edges if abs(margin) > OVERRUN]
        return [*[edge.border(margin) for edge in edges], *rings]
    if not isinstance(shape, Outline):
        return [Ring(shape.x, shape.y, max(shape.radius + margin, 0.0))]
    borders: list[Border] = [
        Rail(
            e.x - e.ux * e.length + e.uy * margin, e.y - e.uy * e.length - e.ux * margin, e.ux, e.uy, e.length
        )
        for e in shape.edges
    ]
    if margin > OVERRUN or (margin < -OVERRUN and not shape.convex):
        borders += [Ring(x, y, abs(margin)) for x, y in shape.corners]
    return borders
