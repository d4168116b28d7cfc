"""From loose edges to shapes. The same region gives the same shape, wherever its edges were split."""

from math import atan2, inf, sin, tau

from escarmouche_domain.geometry.compounds import Compound, Edge, Loop
from escarmouche_domain.geometry.footprints import XY, Disc, Footprint, Outline, heading, hypot
from escarmouche_domain.geometry.points import TOLERANCE


def chained(edges: list[Edge]) -> list[Loop]:
    """The loops that some edges make, but for slivers. Regions that meet at a point get a loop each."""
    leaving: dict[XY, list[Edge]] = {}
    for edge in sorted(edges + _repairs(edges), key=_ends):
        leaving.setdefault(edge.start, []).append(edge)
    loops = []
    for choices in leaving.values():
        while choices:
            loop = [choices[0]]
            while True:
                onward = leaving[loop[-1].end]
                edge = _leftmost(loop[-1], onward)
                onward.remove(edge)
                if edge is loop[0]:
                    break
                loop.append(edge)
            if not is_sliver(loop, TOLERANCE):
                loops.append(loop)
    return loops


def _ends(edge: Edge) -> tuple[XY, XY]:
    return edge.start, edge.end


def _repairs(edges: list[Edge]) -> list[Edge]:
    """Where several edges run within a tolerance of each other, one may be lost: join the loose ends."""
    arriving: dict[XY, int] = {}
    for edge in edges:
        arriving[edge.end] = arriving.get(edge.end, 0) + 1
        arriving[edge.start] = arriving.get(edge.start, 0) - 1
    starts = [point for point, count in arriving.items() for _ in range(-count)]
    repairs = []
    for x, y in sorted([point for point, count in arriving.items() for _ in range(count)]):
        _, nearest = min([(hypot(px - x, py - y), (px, py)) for px, py in starts])
        starts.remove(nearest)
        repairs.append(Edge((x, y), nearest))
    return repairs


def _leftmost(arriving: Edge, onward: list[Edge]) -> Edge:
    if len(onward) == 1:
        return onward[0]
    # A little way along, so that a circle parts from its tangent.
    _, _, ax, ay = arriving.at(1 - min(0.01 / arriving.length, 0.5))
    turns = []
    for edge in onward:
        _, _, bx, by = edge.at(min(0.01 / edge.length, 0.5))
        turns.append(atan2(ax * by - ay * bx, ax * bx + ay * by))
    return onward[turns.index(max(turns))]


def area(loop: Loop) -> float:
    """Negative for a hole."""
    twice = 0.0
    for edge in loop:
        twice += edge.start[0] * edge.end[1] - edge.end[0] * edge.start[1]
        if edge.ring is not None:
            twice += edge.ring.radius * edge.ring.radius * (edge.sweep - sin(edge.sweep))
    return twice / 2


def is_sliver(loop: Loop, width: float) -> bool:
    return abs(area(loop)) <= width * sum([edge.length for edge in loop], 0.0) / 2


def simplified(loop: Loop, *, by_level: bool = False) -> Loop:
    """Without the corners that turn nothing, starting from the least one.

    `by_level` keeps those at which the floor beyond changes.
    """
    edges = list(loop)
    bulges = [_bulge(edges[i - 1], edge, by_level) for i, edge in enumerate(edges)]
    while len(edges) > 1 and min(bulges) <= TOLERANCE:
        i = bulges.index(min(bulges))
        before, after = edges[i - 1], edges[i]
        if len(edges) <= 3 and all(edge.ring is None for edge in edges):
            break
        sweep = before.sweep + after.sweep
        edges[i - 1] = Edge(before.start, after.end, before.ring, sweep, before.beyond)
        del edges[i], bulges[i]
        for k in ((i - 1) % len(edges), i % len(edges)):
            bulges[k] = _bulge(edges[k - 1], edges[k], by_level)
    ring = edges[0].ring
    if len(edges) == 1 and ring is not None:
        east = ring.x + ring.radius, ring.y
        return [Edge(east, east, ring, tau if edges[0].sweep > 0 else -tau, edges[0].beyond)]
    ends = [_ends(edge) for edge in edges]
    first = ends.index(min(ends))
    return edges[first:] + edges[:first]


def _bulge(before: Edge, after: Edge, by_level: bool) -> float:
    """How far the outline would move if the corner between two edges went; too far, if it must stay."""
    if (
        before.ring != after.ring
        or before.sweep * after.sweep < 0
        or (by_level and before.beyond != after.beyond)
    ):
        return inf
    if before.ring is not None:
        return 0.0
    (x0, y0), (x, y), (x1, y1) = before.start, before.end, after.end
    ux, uy, length = heading(x0, y0, x1, y1)
    along = min(max((x - x0) * ux + (y - y0) * uy, 0.0), length)
    return hypot(x0 + ux * along - x, y0 + uy * along - y)


def shape_of(loops: list[Loop]) -> Footprint:
    """The plainest shape that has these loops, since those are the quickest to ask."""
    if len(loops) == 1:
        loop, ring = loops[0], loops[0][0].ring
        if all(edge.ring is None for edge in loop):
            return Outline([edge.start for edge in loop])
        if len(loop) == 1 and ring is not None:
            return Disc(ring.x, ring.y, ring.radius)
    return Compound(loops)
