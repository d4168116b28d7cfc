"""Sight and cover, between the six-point outlines of two figures."""

from math import inf

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.features import Feature, near
from escarmouche_domain.geometry.footprints import XY, Footprint, heading
from escarmouche_domain.geometry.points import TOLERANCE
from escarmouche_domain.geometry.relief import Relief


class Sightline:
    """A segment in the air, from `start` at height `z0` to `end` at height `z1`."""

    __slots__ = ("length", "ux", "uy", "x", "y", "z0", "z1")

    def __init__(self, start: XY, end: XY, z0: float, z1: float) -> None:
        self.x, self.y = start
        self.z0, self.z1 = z0, z1
        self.ux, self.uy, self.length = heading(start[0], start[1], end[0], end[1])

    def meets(self, shape: Footprint, top: float, foot: float = -inf, margin: float = TOLERANCE) -> bool:
        """Whether it comes within `margin` of a shape that rises from `foot` to `top`."""
        length, z0, z1 = self.length, self.z0, self.z1
        for low, high in shape.spans(self.x, self.y, self.ux, self.uy, margin):
            if low <= length and high >= 0.0:
                first = z0 + (z1 - z0) * (low / length) if low > 0.0 else z0
                last = z0 + (z1 - z0) * (high / length) if high < length else z1
                if min(first, last) <= top + TOLERANCE and max(first, last) >= foot - TOLERANCE:
                    return True
        return False

    def is_cut(self, features: list[Feature]) -> bool:
        return any(self.meets(feature.shape, feature.top) for feature in features)


def sees(relief: Relief, a: Body, b: Body, lift: float) -> bool:
    """Whether some segment between the two outlines touches no solid and no pit side."""
    if b.x < a.x or (b.x == a.x and b.y < a.y):  # One order of arithmetic, so that rounding is symmetric too.
        a, b = b, a
    za, zb = highest(a, lift), highest(b, lift)
    lowest = min(za, zb)
    sunk = lowest <= TOLERANCE
    blocking = _in_the_way(relief.solids + relief.sides if sunk else relief.solids, a, b, lowest)
    if not blocking and not sunk:
        return True
    ends = outline(b, a)
    for start in outline(a, b):
        for end in ends:
            if sunk and (_buried(relief, start, za) or _buried(relief, end, zb)):
                continue
            if not Sightline(start, end, za, zb).is_cut(blocking):
                return True
    return False


def covers(
    relief: Relief, shooter: Body, target: Body, lift: float, ignored_within: float
) -> tuple[str, ...]:
    """The pieces that cut a segment from the shooter's top centre to the target's outline, in table order."""
    x, y, eye = shooter.x, shooter.y, shooter.z + shooter.height
    head, feet = target.z + target.height, target.z + lift
    lowest = min(eye, min(head, feet))
    screens = relief.screens + relief.sides if lowest <= TOLERANCE else relief.screens
    screens = _in_the_way(screens, shooter, target, lowest)
    if not screens:
        return ()
    lines = [Sightline((x, y), end, eye, z) for end in outline(target, shooter) for z in (feet, head)]
    found: list[str] = []
    for feature in screens:
        # A wood rises from the table; a solid or a pit's side goes all the way down.
        foot = feature.level if feature.level < feature.top else -inf
        if feature.id not in found and any(line.meets(feature.shape, feature.top, foot) for line in lines):
            found.append(feature.id)
    reach = shooter.radius + ignored_within + TOLERANCE
    for feature in near(relief.screens + relief.pits, x, y, x, y, reach):
        if feature.id in found and feature.shape.distance(x, y) <= reach:
            found.remove(feature.id)
    return tuple(sorted(found, key=relief.order.__getitem__) if len(found) > 1 else found)


def highest(body: Body, lift: float) -> float:
    """Solids and earth have no overhang, so if the highest segment over a line is cut, all four are."""
    return body.z + max(body.height, lift)


def outline(body: Body, facing: Body) -> list[XY]:
    """Its centre and its two flanks, seen from above."""
    ux, uy, _ = heading(facing.x, facing.y, body.x, body.y)
    dx, dy = -uy * body.radius, ux * body.radius
    return [(body.x, body.y), (body.x + dx, body.y + dy), (body.x - dx, body.y - dy)]


def _in_the_way(features: list[Feature], a: Body, b: Body, lowest: float) -> list[Feature]:
    """Those that are tall enough to matter and near the corridor between two figures."""
    width = max(a.radius, b.radius) + TOLERANCE
    ux, uy, _ = heading(a.x, a.y, b.x, b.y)
    return [
        f
        for f in near(features, a.x, a.y, b.x, b.y, width)
        if f.top + TOLERANCE >= lowest
        and abs((f.shape.y - a.y) * ux - (f.shape.x - a.x) * uy) <= f.shape.radius + width
    ]


def _buried(relief: Relief, point: XY, z: float) -> bool:
    """A base may overlap the side of a shallow pit, which puts part of its outline in the earth."""
    return z <= TOLERANCE and z <= relief.floor(point[0], point[1]) + TOLERANCE
