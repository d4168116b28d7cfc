"""Lay pieces over one another, and split their outlines wherever they meet.

Points within the tolerance of each other become one, and an outline bends to pass through any point that
near to it. So edges that were meant to coincide do, and no crack or sliver is left between them.
"""

from bisect import bisect_left, bisect_right
from math import atan2, floor, tau
from typing import Final

from escarmouche_domain.geometry.borders import Border, Rail, Ring, closest, crossings
from escarmouche_domain.geometry.compounds import Edge, loops_of
from escarmouche_domain.geometry.features import Feature, near
from escarmouche_domain.geometry.footprints import XY, Box, Disc, Footprint, Outline, hypot
from escarmouche_domain.geometry.points import TOLERANCE
from escarmouche_domain.work.meter import charge

_CELL: Final = 0.25
"""Points are filed by squares of this side."""

_CROSSING_WORK: Final = 300
"""What one crossing adds to all the later steps."""


class Seam:
    """An edge that no other crosses, with the pieces that lie to its left and to its right.

    `drawn` has the line or circle of each piece whose edge it is, as it was before welding.
    """

    __slots__ = ("drawn", "edge", "left", "right")

    def __init__(self, edge: Edge) -> None:
        self.edge = edge
        self.drawn: dict[Feature, Border] = {}
        self.left: list[Feature] = []
        self.right: list[Feature] = []


class _Stroke:
    """One edge of one piece."""

    __slots__ = ("border", "box", "drawn", "edge")

    def __init__(self, edge: Edge, piece: Feature, drawn: Edge) -> None:
        self.edge, self.border, self.drawn = edge, edge.border(0.0), drawn.border(0.0)
        (x0, y0), (x1, y1) = edge.start, edge.end
        self.box = piece.shape.box if edge.ring else (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


class Overlay:
    """Where two points are welded, the first is kept: add the pieces that lie on top first."""

    def __init__(self) -> None:
        self._pieces: list[Feature] = []
        self._strokes: dict[Feature, list[_Stroke]] = {}
        self._points: dict[tuple[int, int], list[XY]] = {}
        self._crossings: list[XY] = []

    def add(self, piece: Feature) -> Feature:
        """Gives the piece as it lies here. If the work is stopped on the way, the piece is left out."""
        laid = Feature(
            piece.id, self._welded(piece.shape), piece.level, piece.top, piece.ground, piece.climbable
        )
        drawn = self._straight_edges(piece.shape)
        strokes = [_Stroke(e, laid, drawn.get((e.start, e.end), e)) for e in loops_of(laid.shape)[0]]
        met: list[XY] = []
        for other in near(self._pieces, laid.x0, laid.y0, laid.x1, laid.y1, TOLERANCE):
            theirs = [stroke for stroke in self._strokes[other] if _boxes_meet(stroke.box, laid.shape.box)]
            charge(len(strokes) * (len(theirs) + other.shape.size))
            for ours in strokes:
                for stroke in theirs:
                    if _boxes_meet(ours.box, stroke.box):
                        points = _meetings(stroke.border, ours.border)
                        charge(10 + _CROSSING_WORK * len(points))
                        met += points
        self._pieces.append(laid)
        self._strokes[laid] = strokes
        self._crossings += met
        return laid

    def seams(self) -> list[Seam]:
        for x, y in sorted(self._crossings):
            self._weld(round(x, 9), round(y, 9))
        for piece in self._pieces:
            if isinstance(piece.shape, Disc):  # So that no arc is as much as half a circle.
                x, y, radius = piece.shape.x, piece.shape.y, piece.shape.radius
                for dx, dy in ((radius, 0.0), (0.0, radius), (-radius, 0.0), (0.0, -radius)):
                    self._weld(x + dx, y + dy)
        points = sorted([point for cell in self._points.values() for point in cell])
        seams: dict[tuple[XY, XY, Ring | None], Seam] = {}
        for piece in self._pieces:
            for stroke in self._strokes[piece]:
                for edge in _split(stroke, points):
                    backwards = edge.ring is None and edge.end < edge.start
                    laid = Edge(edge.end, edge.start) if backwards else edge
                    seam = seams.setdefault((laid.start, laid.end, laid.ring), Seam(laid))
                    seam.drawn[piece] = stroke.drawn
                    (seam.right if backwards else seam.left).append(piece)
        for seam in seams.values():
            self._add_those_under(seam)
        return list(seams.values())

    def _add_those_under(self, seam: Seam) -> None:
        x, y, ux, uy = seam.edge.at(0.5)
        for piece in near(self._pieces, x, y, x, y, TOLERANCE):
            left, right, shape = piece in seam.left, piece in seam.right, piece.shape
            if left and right:  # The tip of a spike or of a notch has closed up.
                dx, dy = -uy * 2 * TOLERANCE, ux * 2 * TOLERANCE
                if not (shape.contains(x + dx, y + dy) and shape.contains(x - dx, y - dy)):
                    seam.left.remove(piece)
                    seam.right.remove(piece)
            elif not left and not right and shape.contains(x, y):
                seam.left.append(piece)
                seam.right.append(piece)

    def _welded(self, shape: Footprint) -> Footprint:
        if isinstance(shape, Outline):
            return Outline([self._weld(x, y) for x, y in shape.corners])
        for piece in self._pieces:
            other = piece.shape
            apart = hypot(other.x - shape.x, other.y - shape.y) + abs(other.radius - shape.radius)
            if isinstance(other, Disc) and apart <= TOLERANCE:
                return other
        return shape

    def _straight_edges(self, shape: Footprint) -> dict[tuple[XY, XY], Edge]:
        """As they were drawn, by their ends once welded."""
        edges = [edge for edge in loops_of(shape)[0] if edge.ring is None]
        return {(self._weld(*edge.start), self._weld(*edge.end)): edge for edge in edges}

    def _weld(self, x: float, y: float) -> XY:
        for i in range(floor((x - TOLERANCE) / _CELL), floor((x + TOLERANCE) / _CELL) + 1):
            for j in range(floor((y - TOLERANCE) / _CELL), floor((y + TOLERANCE) / _CELL) + 1):
                for point in self._points.get((i, j), []):
                    if hypot(point[0] - x, point[1] - y) <= TOLERANCE:
                        return point
        self._points.setdefault((floor(x / _CELL), floor(y / _CELL)), []).append((x, y))
        return x, y


def _boxes_meet(a: Box, b: Box) -> bool:
    return (
        a[0] <= b[2] + TOLERANCE
        and b[0] <= a[2] + TOLERANCE
        and a[1] <= b[3] + TOLERANCE
        and b[1] <= a[3] + TOLERANCE
    )


def _lies_on(border: Border, x: float, y: float) -> bool:
    px, py = closest(border, x, y)
    return hypot(px - x, py - y) <= TOLERANCE


def _meetings(a: Border, b: Border) -> list[XY]:
    """Where two edges cross, or a circle grazes a straight one."""
    points = crossings(a, b)
    if isinstance(a, Rail) and isinstance(b, Ring):
        points.append(closest(a, b.x, b.y))
    elif isinstance(a, Ring) and isinstance(b, Rail):
        points.append(closest(b, a.x, a.y))
    return [(x, y) for x, y in points if _lies_on(a, x, y) and _lies_on(b, x, y)]


def _split(stroke: _Stroke, points: list[XY]) -> list[Edge]:
    """The stroke as edges between those of the sorted `points` that lie on it."""
    x0, y0, x1, y1 = stroke.box
    border, start, end = stroke.border, stroke.edge.start, stroke.edge.end
    strip = points[bisect_left(points, (x0 - TOLERANCE, y0)) : bisect_right(points, (x1 + TOLERANCE, y1))]
    on = [(x, y) for x, y in strip if y0 - TOLERANCE <= y <= y1 + TOLERANCE and _lies_on(border, x, y)]
    if isinstance(border, Ring):
        turned = sorted([(atan2(y - border.y, x - border.x), (x, y)) for x, y in on])
        return [
            Edge(turned[i - 1][1], point, border, (angle - turned[i - 1][0]) % tau)
            for i, (angle, point) in enumerate(turned)
        ]
    ahead = sorted([(x * border.ux + y * border.uy, (x, y)) for x, y in on if start != (x, y) != end])
    stops = [start, *[point for _, point in ahead], end]
    return [Edge(stops[i - 1], stops[i]) for i in range(1, len(stops))]
