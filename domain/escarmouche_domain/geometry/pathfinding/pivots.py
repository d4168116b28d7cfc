"""The places where a cheapest walk may bend."""

from collections.abc import Iterable, Iterator
from functools import partial
from math import ceil, cos, dist, sin, sqrt, tau

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.borders import Ring, closest, crossings
from escarmouche_domain.geometry.compounds import borders_of
from escarmouche_domain.geometry.features import Feature, near
from escarmouche_domain.geometry.footprints import XY, Arc, Footprint, Outline, hypot, snapped
from escarmouche_domain.geometry.pathfinding.walker import Obstacle, Walker
from escarmouche_domain.geometry.points import EPSILON, NUDGE

Ford = tuple[float, float, float, float]
"""A point of an edge, and the outward normal there."""

_GATE_SPACING, _MOST_FORDS = 3.0, 80


class Pivot:
    """A circle that a walk wraps round or, with no radius, a gate: a point that it goes through.

    Round a corner only part of the circle is of use: the normals whose dot product with (nx, ny) is
    at least `spread`.
    """

    __slots__ = ("ford", "left", "nx", "ny", "radius", "skirts", "spread", "x", "y")

    def __init__(
        self, x: float, y: float, radius: float = 0.0, nx: float = 0.0, ny: float = 0.0, spread: float = -1.0
    ) -> None:
        self.x, self.y, self.radius, self.nx, self.ny, self.spread = x, y, radius, nx, ny, spread
        self.ford: Feature | None = None
        """The difficult ground on whose edge this gate stands, with (nx, ny) pointing out of it."""
        self.skirts: Feature | None = None
        """What this is a corner of."""
        self.left = 0.0
        """The least distance from here to the goal, which the search fills in."""


def gate(x: float, y: float) -> Pivot:
    return Pivot(snapped(x), snapped(y))


def pivots_of(walker: Walker, obstacle: Obstacle, goal: XY) -> list[Pivot]:
    """The ways round an obstacle, and the ways over or through it."""
    if isinstance(obstacle, Body):
        return [Pivot(obstacle.x, obstacle.y, obstacle.radius + walker.radius)]
    feature, margin = obstacle
    pivots = list(corners(feature.shape, margin))
    for pivot in pivots:
        pivot.skirts = feature
    pivots += [gate(x, y) for x, y in _steps(walker, feature, margin)]
    if feature.ground == "difficult" and margin > 0 and walker.can_reach(feature):
        ends = (walker.body.x, walker.body.y), goal
        for x, y, nx, ny in (*_fords(feature.shape, margin), *_nearest_fords(feature.shape, margin, ends)):
            ford = gate(x + nx * margin, y + ny * margin)
            ford.ford, ford.nx, ford.ny = feature, nx, ny
            pivots.append(ford)
    return pivots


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


def _fords(shape: Footprint, margin: float) -> Iterator[Ford]:
    """A cheapest walk bends on entering or leaving difficult ground, as light does in water."""
    if isinstance(shape, Outline):
        spacing = max(_GATE_SPACING, sum(edge[4] for edge in shape.edges) / _MOST_FORDS)
        for x, y, ux, uy, length in shape.edges:
            count = max(round(length / spacing), 1)
            for back in (length * (i + 0.5) / count for i in range(count)):
                yield x - ux * back, y - uy * back, uy, -ux
        yield from ((p.x, p.y, p.nx, p.ny) for p in corners(shape, margin) if p.spread < 0.85)
    else:
        count = min(ceil(tau * (shape.radius + margin) / _GATE_SPACING), _MOST_FORDS)
        for nx, ny in ((cos(tau * i / count), sin(tau * i / count)) for i in range(count)):
            yield shape.x + shape.radius * nx, shape.y + shape.radius * ny, nx, ny


def _nearest_fords(shape: Footprint, margin: float, ends: Iterable[XY]) -> Iterator[Ford]:
    """The shortest way out from each end of the walk that is in the ground, and a little to either side."""
    for x, y in ends:
        if shape.distance(x, y) < margin:
            ux, uy, away = shape.toward_edge(x, y)
            nx, ny = (ux, uy) if shape.contains(x, y) else (-ux, -uy)
            depth = margin + (away if shape.contains(x, y) else -away)
            for aside in (0.0, depth * 0.45, -depth * 0.45):
                yield x + ux * away - ny * aside, y + uy * away + nx * aside, nx, ny


def _steps(walker: Walker, feature: Feature, margin: float) -> Iterator[XY]:
    """Points on the floors beside a feature that may be stairs up it, or a bridge across it."""
    relief = walker.relief
    beside = near(relief.floors, *feature.shape.box, abs(margin) + EPSILON)
    steps = [floor for floor in beside if floor is not feature and walker.can_reach(floor)]
    if not steps:
        return
    edges = borders_of(feature.shape, margin + NUDGE if margin > NUDGE else margin)
    if feature.level and walker.can_reach(feature) and margin > 0:
        edges += borders_of(feature.shape, -NUDGE)
    for step in steps[:8]:
        yield step.shape.x, step.shape.y
        inside = borders_of(step.shape, -NUDGE)
        start = walker.body.x, walker.body.y
        yield min((closest(border, *start) for border in inside), key=partial(dist, start))
        walker.work += 4 * len(inside) * len(edges)
        for border in inside:
            if not isinstance(border, Ring) and len(inside) <= 8:
                yield border.x + border.ux * border.length / 2, border.y + border.uy * border.length / 2
            for edge in edges:
                yield from crossings(border, edge)
