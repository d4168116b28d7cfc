"""Putting welded corners back where the exposed edges meet.

Welding keeps whichever point came first. That may be the end of a cut, or the corner of a hidden piece, and
neither must shape a region.
"""

from itertools import combinations
from math import atan2, pi, tau
from typing import Final

from escarmouche_domain.geometry.borders import Border, Rail, Ring, closest, crossings
from escarmouche_domain.geometry.compounds import Edge, Loop
from escarmouche_domain.geometry.footprints import XY, hypot, rounded
from escarmouche_domain.geometry.points import HAIR, TOLERANCE

_IN_LINE: Final = 1e-3
"""Straight edges that turn by less than this make no corner."""


class Corners:
    def __init__(self, exposed: list[tuple[Edge, Border]]) -> None:
        """Each edge comes with the line or circle that it was drawn along."""
        meeting: dict[XY, list[Border]] = {}
        for edge, drawn in exposed:
            meeting.setdefault(edge.start, []).append(drawn)
            meeting.setdefault(edge.end, []).append(drawn)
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
    """Where two of the borders that a point was welded onto end together, or failing that where two cross."""
    if all(_apart(closest(border, point[0], point[1]), point) <= HAIR for border in borders):
        return point
    places = [
        (not (_ends_at(one, place) and _ends_at(other, place)), rounded(place[0], place[1]), place)
        for one, other in combinations(borders, 2)
        if not _in_line(one, other)
        for place in crossings(one, other)
        if _apart(place, point) <= TOLERANCE
    ]
    place = min(places)[-1] if places else point
    return place if _apart(place, point) > HAIR else point


def _ends_at(border: Border, place: XY) -> bool:
    if isinstance(border, Ring):
        return False
    along = _apart((border.x, border.y), place)
    return along <= HAIR or abs(along - border.length) <= HAIR


def _in_line(one: Border, other: Border) -> bool:
    if isinstance(one, Rail) and isinstance(other, Rail):
        return abs(one.ux * other.uy - one.uy * other.ux) < _IN_LINE
    return False


def _apart(one: XY, other: XY) -> float:
    return hypot(one[0] - other[0], one[1] - other[1])


def _turn(ring: Ring, start: XY, end: XY) -> float:
    turn = atan2(end[1] - ring.y, end[0] - ring.x) - atan2(start[1] - ring.y, start[0] - ring.x)
    return (turn + pi) % tau - pi
