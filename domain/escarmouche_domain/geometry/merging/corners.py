"""Putting welded corners back where the exposed edges meet.

Welding keeps whichever point came first. That may be the end of a cut, or the corner of a hidden piece, and
neither must shape a region.
"""

from itertools import combinations
from math import atan2, pi, tau
from typing import Final

from escarmouche_domain.geometry.borders import Border, Rail, Ring, closest, crossings
from escarmouche_domain.geometry.compounds import Edge, Loop
from escarmouche_domain.geometry.footprints import XY, hypot
from escarmouche_domain.geometry.merging.overlay import Seam
from escarmouche_domain.geometry.points import HAIR, TOLERANCE

_IN_LINE: Final = 1e-3
"""Straight edges that turn by less than this make no corner."""


class Corners:
    def __init__(self, exposed: list[Seam]) -> None:
        meeting: dict[XY, list[Border]] = {}
        for seam in exposed:
            meeting.setdefault(seam.edge.start, []).append(seam.drawn)
            meeting.setdefault(seam.edge.end, []).append(seam.drawn)
        self._places = {point: _true_place(point, borders) for point, borders in meeting.items()}

    def restored(self, loop: Loop) -> Loop:
        edges = [self._restored(edge) for edge in loop]
        return [edge for edge in edges if edge.start != edge.end]

    def _restored(self, edge: Edge) -> Edge:
        start, end, ring = self._places[edge.start], self._places[edge.end], edge.ring
        if start == edge.start and end == edge.end:
            return edge
        wider = 0.0 if ring is None else _turn(ring, edge.end, end) - _turn(ring, edge.start, start)
        return Edge(start, end, ring, edge.sweep + wider, edge.beyond)


def _true_place(point: XY, borders: list[Border]) -> XY:
    """The nearest crossing of two of the borders that a point was welded onto."""
    if all(_apart(closest(border, point[0], point[1]), point) <= HAIR for border in borders):
        return point
    pairs = [(one, other) for one, other in combinations(borders, 2) if not _in_line(one, other)]
    places = [(_apart(place, point), place) for one, other in pairs for place in crossings(one, other)]
    away, place = min(places, default=(0.0, point))
    return place if HAIR < away <= TOLERANCE else point


def _in_line(one: Border, other: Border) -> bool:
    if isinstance(one, Rail) and isinstance(other, Rail):
        return abs(one.ux * other.uy - one.uy * other.ux) < _IN_LINE
    return False


def _apart(one: XY, other: XY) -> float:
    return hypot(one[0] - other[0], one[1] - other[1])


def _turn(ring: Ring, start: XY, end: XY) -> float:
    turn = atan2(end[1] - ring.y, end[0] - ring.x) - atan2(start[1] - ring.y, start[0] - ring.x)
    return (turn + pi) % tau - pi
