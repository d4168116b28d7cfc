"""The places where a cheapest walk may bend."""

from collections.abc import Iterator
from math import ceil, cos, hypot, sin, sqrt, tau

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.borders import Ring, borders_of, crossings
from escarmouche_domain.geometry.features import Feature, near
from escarmouche_domain.geometry.footprints import XY, Arc, Footprint, Outline
from escarmouche_domain.geometry.points import DECIMALS, EPSILON, NUDGE
from escarmouche_domain.geometry.walker import Obstacle, Walker

_GATE_SPACING = 3.0


class Pivot:
    """A circle that a walk wraps round or, with no radius, a gate: a point that it goes through.

    Round a corner only part of the circle is of use: the normals whose dot product with (nx, ny) is
    at least `spread`.
    """

    __slots__ = ("nx", "ny", "radius", "spread", "x", "y")

    def __init__(
        self, x: float, y: float, radius: float = 0.0, nx: float = 0.0, ny: float = 0.0, spread: float = -1.0
    ) -> None:
        self.x, self.y, self.radius, self.nx, self.ny, self.spread = x, y, radius, nx, ny, spread


def gate(x: float, y: float) -> Pivot:
    return Pivot(round(x, DECIMALS), round(y, DECIMALS))


def pivots_of(walker: Walker, obstacle: Obstacle) -> list[Pivot]:
    """The ways round an obstacle, and the ways over or through it."""
    if isinstance(obstacle, Body):
        return [Pivot(obstacle.x, obstacle.y, obstacle.radius + walker.radius)]
    feature, margin = obstacle
    gates = list(_steps(walker, feature, margin))
    if feature.ground == "difficult" and margin > NUDGE:
        gates += _fords(feature.shape, margin)
    return [*corners(feature.shape, margin), *(gate(x, y) for x, y in gates)]


def corners(shape: Footprint, margin: float) -> Iterator[Pivot]:
    """What juts out of a shape or, for a negative margin, into it."""
    if isinstance(shape, Arc):
        yield from (Pivot(x, y, margin) for x, y in shape.ends)
    elif not isinstance(shape, Outline):
        if margin > 0:
            yield Pivot(shape.x, shape.y, shape.radius + margin)
    else:
        for (x, y, ax, ay, _), (_, _, bx, by, _) in zip(
            shape.edges, shape.edges[1:] + shape.edges[:1], strict=True
        ):
            turn, ahead = ax * by - ay * bx, ax * bx + ay * by
            if turn * margin > 1e-12 or ahead < -1 + 1e-9:
                size = hypot(ax - bx, ay - by)
                spread = sqrt(max((1 + ahead) / 2, 0.0)) - 1e-3
                yield Pivot(x, y, abs(margin), (ax - bx) / size, (ay - by) / size, spread)


def _fords(shape: Footprint, margin: float) -> Iterator[XY]:
    """Points round difficult ground: a cheapest walk bends where it enters and leaves, as light does."""
    if isinstance(shape, Outline):
        spacing = max(_GATE_SPACING, sum(edge[4] for edge in shape.edges) / 60)
        for x, y, ux, uy, length in shape.edges:
            count = ceil(length / spacing)
            for back in (length * (i + 0.5) / count for i in range(count)):
                yield x - ux * back + uy * margin, y - uy * back - ux * margin
        for pivot in corners(shape, margin):
            if pivot.spread < 0.9:
                yield pivot.x + pivot.nx * margin, pivot.y + pivot.ny * margin
    else:
        radius = shape.radius + margin
        count = min(ceil(tau * radius / _GATE_SPACING), 60)
        for i in range(count):
            yield shape.x + radius * cos(tau * i / count), shape.y + radius * sin(tau * i / count)


def _steps(walker: Walker, feature: Feature, margin: float) -> Iterator[XY]:
    """Points on the floors beside a feature that may be stairs up it, or a bridge across it."""
    relief, body = walker.relief, walker.body
    storeys = relief.storeys(walker.gait.step)
    storey = storeys[relief.under(body.x, body.y)]
    beside = near(relief.floors, *feature.shape.box, abs(margin) + EPSILON)
    steps = [floor for floor in beside if floor is not feature and storeys[floor] == storey]
    if not steps:
        return
    edges = borders_of(feature.shape, margin + NUDGE if margin > NUDGE else margin)
    if storeys.get(feature) == storey and margin > 0:
        edges += borders_of(feature.shape, -NUDGE)
    for step in steps[:8]:
        yield step.shape.x, step.shape.y
        inside = borders_of(step.shape, -NUDGE)
        walker.work += 4 * len(inside) * len(edges)
        for border in inside:
            if not isinstance(border, Ring) and len(inside) <= 8:
                yield border.x + border.ux * border.length / 2, border.y + border.uy * border.length / 2
            for edge in edges:
                yield from crossings(border, edge)
