"""Questions about the polygons and pieces that a host supplies."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import dist
from typing import Literal

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.footprints import XY, Disc, Footprint, Outline, heading, signed_area
from escarmouche_domain.geometry.points import EPSILON, HAIR, TOLERANCE, Point
from escarmouche_domain.geometry.terrain import Piece


def outline_of(points: Sequence[Point]) -> Outline:
    return _compiled(tuple(points))


@lru_cache(maxsize=256)
def _compiled(points: tuple[Point, ...]) -> Outline:
    return Outline((point.x, point.y) for point in points)


def footprint_of(piece: Piece) -> Footprint:
    if piece.circle is not None:
        return Disc(piece.circle.x, piece.circle.y, piece.circle.radius)
    if piece.polygon is None:
        raise ValueError(f"{piece.id} has neither a polygon nor a circle")
    return Outline((point.x, point.y) for point in piece.polygon)


def flaw(piece: Piece) -> Literal["footprint", "crossing", "flat"] | None:
    """Why a piece cannot be used: not exactly one of polygon and circle, or a flaw of its polygon."""
    if (piece.polygon is None) == (piece.circle is None):
        return "footprint"
    return None if piece.polygon is None else polygon_flaw(piece.polygon)


def polygon_flaw(points: Sequence[Point]) -> Literal["crossing", "flat"] | None:
    """A polygon may repeat a corner at once, or close on its first; it may not otherwise touch itself."""
    corners = Outline((point.x, point.y) for point in points).corners if points else []
    if len(corners) < 3 or _in_line(corners):
        return "flat"
    edges = [(corners[i - 1], corner) for i, corner in enumerate(corners)]
    for (i, first), (j, second) in combinations(enumerate(edges), 2):
        if 1 < j - i < len(edges) - 1 and _meet(*first, *second):
            return "crossing"
    return "flat" if abs(signed_area(corners)) < EPSILON * EPSILON else None


def _in_line(corners: list[XY]) -> bool:
    x0, y0 = corners[0]
    ux, uy, _ = heading(x0, y0, *max(corners, key=lambda corner: dist(corner, corners[0])))
    return all(abs((y - y0) * ux - (x - x0) * uy) < EPSILON / 2 for x, y in corners)


def _meet(a: XY, b: XY, c: XY, d: XY) -> bool:
    for axis in (0, 1):
        if min(a[axis], b[axis]) > max(c[axis], d[axis]) or min(c[axis], d[axis]) > max(a[axis], b[axis]):
            return False
    return _side(a, b, c) * _side(a, b, d) <= 0 and _side(c, d, a) * _side(c, d, b) <= 0


def _side(a: XY, b: XY, point: XY) -> int:
    cross = (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
    return (cross > 1e-9) - (cross < -1e-9)


def across(piece: Piece) -> float:
    """The footprint's greatest width."""
    if piece.circle is not None:
        return 2 * piece.circle.radius
    corners = [(point.x, point.y) for point in piece.polygon or ()]
    return max((dist(a, b) for a, b in combinations(corners, 2)), default=0.0)


def contains(polygon: Sequence[Point], x: float, y: float) -> bool:
    """The edge is inside."""
    return outline_of(polygon).distance(x, y) <= HAIR


def holds(polygon: Sequence[Point], body: Body) -> bool:
    """Whether the whole base is inside; it may touch the edge."""
    outline = outline_of(polygon)
    return outline.contains(body.x, body.y) and outline.to_edge(body.x, body.y) >= body.radius - TOLERANCE


def distance_to(polygon: Sequence[Point], x: float, y: float) -> float:
    return outline_of(polygon).distance(x, y)
