"""Sight and cover, between the six-point outlines of two figures."""

from math import inf

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.features import Feature, near
from escarmouche_domain.geometry.footprints import XY, heading
from escarmouche_domain.geometry.points import TOLERANCE
from escarmouche_domain.geometry.relief import Relief

Heights = list[tuple[float, float]]
"""Segments that lie over one line of the table: the height of each at its start and at its end."""


def sees(relief: Relief, a: Body, b: Body, lift: float) -> bool:
    """Whether some segment between the two outlines touches no solid and no pit side."""
    if (b.x, b.y, b.z) < (a.x, a.y, a.z):  # One order of arithmetic, so that rounding is symmetric too.
        a, b = b, a
    # Solids and earth have no overhang, so if the highest segment over a line is cut, all four are.
    za, zb = a.z + max(a.height, lift), b.z + max(b.height, lift)
    lowest = min(za, zb)
    sunk = lowest <= TOLERANCE
    blocking = _in_the_way(relief.solids + relief.sides if sunk else relief.solids, a, b, lowest)
    if not blocking and not sunk:
        return True
    ux, uy, _ = heading(a.x, a.y, b.x, b.y)
    heights, ends = [(za, zb)], _outline(b, ux, uy)
    for start in _outline(a, ux, uy):
        for end in ends:
            if sunk and (_buried(relief, start, za) or _buried(relief, end, zb)):
                continue
            if not any(_cuts(feature, start, end, heights, -inf) for feature in blocking):
                return True
    return False


def covers(
    relief: Relief, shooter: Body, target: Body, lift: float, ignored_within: float
) -> tuple[str, ...]:
    """The pieces that cut a segment from the shooter's top centre to the target's outline, in table order."""
    eye = shooter.z + shooter.height
    heights = [(eye, target.z + target.height), (eye, target.z + lift)]
    lowest = min(eye, target.z + target.height, target.z + lift)
    screens = relief.screens + relief.sides if lowest <= TOLERANCE else relief.screens
    screens = _in_the_way(screens, shooter, target, lowest)
    if not screens:
        return ()
    start = x, y = shooter.x, shooter.y
    ends = _outline(target, *heading(x, y, target.x, target.y)[:2])
    reach = shooter.radius + ignored_within + TOLERANCE
    at_hand = near(relief.screens + relief.pits, x, y, x, y, reach)
    ignored = {feature.id for feature in at_hand if feature.shape.distance(x, y) <= reach}
    found = set()
    for feature in screens:
        # A wood rises from the table; a solid or a pit's side goes all the way down.
        foot = feature.level if feature.level < feature.top else -inf
        if feature.id not in ignored and any(_cuts(feature, start, end, heights, foot) for end in ends):
            found.add(feature.id)
    return tuple(sorted(found, key=relief.order.__getitem__))


def _outline(body: Body, ux: float, uy: float) -> tuple[XY, XY, XY]:
    dx, dy = -uy * body.radius, ux * body.radius
    return (body.x, body.y), (body.x + dx, body.y + dy), (body.x - dx, body.y - dy)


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


def _cuts(feature: Feature, start: XY, end: XY, heights: Heights, foot: float) -> bool:
    ux, uy, length = heading(*start, *end)
    for low, high in feature.shape.spans(*start, ux, uy, TOLERANCE):
        if low <= length and high >= 0:
            enters, leaves = (max(low / length, 0.0), min(high / length, 1.0)) if length else (0.0, 1.0)
            for z0, z1 in heights:
                first, last = z0 + (z1 - z0) * enters, z0 + (z1 - z0) * leaves
                if min(first, last) <= feature.top + TOLERANCE and max(first, last) >= foot - TOLERANCE:
                    return True
    return False


def _buried(relief: Relief, point: XY, z: float) -> bool:
    """A base may overlap the side of a shallow pit, which puts part of its outline in the earth."""
    return z <= TOLERANCE and z <= relief.floor(*point) + TOLERANCE
