"""Evenly spaced points along the edge of a shape."""

from math import atan2, cos, sin, tau

from escarmouche_domain.geometry.compounds import Edge, loops_of, turns_of
from escarmouche_domain.geometry.footprints import Footprint, heading, hypot
from escarmouche_domain.geometry.pathfinding.pivots import Scope
from escarmouche_domain.geometry.points import EPSILON
from escarmouche_domain.work.meter import charge

Mark = tuple[float, float, float, float]
"""A point of an edge, and the normal there."""


def rim(shape: Footprint, side: float, margin: float, spacing: float, scope: Scope) -> list[Mark]:
    """Those that a route may pass, with normals out of the shape if `side` is 1 and into it if it is -1.

    They are `spacing` apart once each is moved `margin` along its normal, and closer by the route's ends.
    """
    marks: list[Mark] = []
    for loop in loops_of(shape):
        for edge in loop:
            x, y = edge.start
            length = edge.length
            if not scope.holds(x, y, length + margin):
                continue
            count = max(round((length + margin * max(side * edge.sweep, 0.0)) / spacing), 1)
            shares, reach = [(i + 0.5) / count for i in range(count)], length + margin + 2 * spacing
            if hypot(x - scope.x0, y - scope.y0) <= reach:
                shares += _facing(edge, scope.x0, scope.y0, side * margin, spacing)
            if hypot(x - scope.x1, y - scope.y1) <= reach + 2 * scope.short:
                shares += _facing(edge, scope.x1, scope.y1, side * margin, spacing + scope.short)
            charge(8 * len(shares))
            for share in shares:
                x, y, ux, uy = edge.at(share)
                if scope.holds(x, y, margin):
                    marks.append((x, y, side * uy, -side * ux))
    ends = [(scope.x0, scope.y0), (scope.x1, scope.y1)]
    for x, y, ax, ay, bx, by in turns_of(shape):
        if not scope.holds(x, y, margin):
            continue
        turn = atan2(ax * by - ay * bx, ax * bx + ay * by)
        if turn * side > 0.9:
            count, first = max(round(abs(turn) * margin / spacing), 1), atan2(-side * ax, side * ay)
            for angle in [first + turn * (i + 0.5) / count for i in range(count)]:
                marks.append((x, y, cos(angle), sin(angle)))
        # An end that is just inside the curve round a corner faces no edge, and its way out is straight back.
        for px, py in ends if margin and turn * side > 0 else []:
            nx, ny, away = heading(x, y, px, py)
            if 0 < away < margin and nx * ax + ny * ay >= 0 >= nx * bx + ny * by:
                marks.append((x, y, nx, ny))
    charge(4 * shape.size)
    return marks


def abreast(shape: Footprint, side: float, x: float, y: float, radius: float, within: float) -> list[Mark]:
    """Just to either side of a circle whose centre is `within` this distance of the edge."""
    marks: list[Mark] = []
    for edge in [edge for loop in loops_of(shape) for edge in loop]:
        along, away = _place(edge, x, y, 0.0)
        for place in (along - radius - 5 * EPSILON, along + radius + 5 * EPSILON):
            if away <= within and 0 < place < edge.length:
                px, py, ux, uy = edge.at(place / edge.length)
                marks.append((px, py, side * uy, -side * ux))
    charge(6 * shape.size)
    return marks


def _facing(edge: Edge, x: float, y: float, margin: float, within: float) -> list[float]:
    """How far along an edge a nearby point is faced squarely, and at about 30° to either side."""
    along, away = _place(edge, x, y, margin)
    if away > within:
        return []
    places = [along - 0.55 * away, along, along + 0.55 * away] if away > 0.3 else [along]
    return [place / edge.length for place in places if 0 < place < edge.length]


def _place(edge: Edge, x: float, y: float, margin: float) -> tuple[float, float]:
    """How far along an edge a point is, and how far from the curve that runs `margin` to its right."""
    x0, y0 = edge.start
    ring = edge.ring
    if ring is None:
        ux, uy, _ = heading(x0, y0, edge.end[0], edge.end[1])
        return (x - x0) * ux + (y - y0) * uy, abs((x - x0) * uy - (y - y0) * ux - margin)
    turn = 1.0 if edge.sweep > 0 else -1.0
    angle = (atan2(y - ring.y, x - ring.x) - atan2(y0 - ring.y, x0 - ring.x)) * turn % tau
    return angle * ring.radius, abs(hypot(x - ring.x, y - ring.y) - ring.radius - turn * margin)
