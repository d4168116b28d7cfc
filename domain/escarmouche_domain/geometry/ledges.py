"""Straight stretches of a face, which no walk crosses from either side, whatever else is about."""

from typing import Final

from escarmouche_domain.geometry.borders import Rail
from escarmouche_domain.geometry.compounds import borders_of
from escarmouche_domain.geometry.footprints import Footprint
from escarmouche_domain.geometry.points import EPSILON
from escarmouche_domain.geometry.relief import Relief, Stretch, is_face

_ASIDE: Final = 1.5 * EPSILON
"""How far from an edge its two floors are looked for: clear of any crack between them."""

_SHORT: Final = 3 * EPSILON
"""A ledge stops this far short of each end of its stretch, where other floors meet it."""

_CLEARLY: Final = 1e-4
"""A leg that ends nearer than this to an edge may be on either side of it."""


def ledges_of(relief: Relief, shape: Footprint, step: float) -> list[Rail]:
    """Along the straight edges of a floor."""
    found = []
    for edge in borders_of(shape, 0.0):
        if isinstance(edge, Rail):
            ux, uy, outside = edge.ux, edge.uy, _beside(relief, edge, -_ASIDE)
            for first, last, level in _beside(relief, edge, _ASIDE):
                for low, high, beyond in outside:
                    start, end = max(first, low) + _SHORT, min(last, high) - _SHORT
                    if start < end and is_face(level, beyond, step):
                        found.append(Rail(edge.x + ux * start, edge.y + uy * start, ux, uy, end - start))
    return found


def _beside(relief: Relief, edge: Rail, aside: float) -> list[Stretch]:
    return relief.profile(edge.x - edge.uy * aside, edge.y + edge.ux * aside, edge.ux, edge.uy, edge.length)


def crosses(ledges: list[Rail], x0: float, y0: float, x1: float, y1: float) -> bool:
    for ledge in ledges:
        ux, uy, dx, dy = ledge.ux, ledge.uy, x0 - ledge.x, y0 - ledge.y
        before, after = dy * ux - dx * uy, (y1 - ledge.y) * ux - (x1 - ledge.x) * uy
        if before * after < 0 and abs(before) > _CLEARLY and abs(after) > _CLEARLY:
            share = before / (before - after)
            if 0 <= (dx + (x1 - x0) * share) * ux + (dy + (y1 - y0) * share) * uy <= ledge.length:
                return True
    return False
