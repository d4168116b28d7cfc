"""The sides of pits. Where pits adjoin or overlap, a side is lower, or is not there at all."""

import itertools
from collections.abc import Iterator
from math import atan2, cos, sin, tau

from escarmouche_domain.geometry.borders import Ring, borders_of, crossings
from escarmouche_domain.geometry.features import Feature, near
from escarmouche_domain.geometry.footprints import Arc, Outline, Span
from escarmouche_domain.geometry.points import EPSILON, HAIR

SideStretch = tuple[float, float, float]
"""From, to, and the level of the floor just outside."""


def sides_of(pit: Feature, pits: list[Feature]) -> list[Feature]:
    """`pits` are the table's, deepest first."""
    others = [other for other in near(pits, *pit.shape.box, EPSILON) if other is not pit]
    shape = pit.shape
    sides = _straight(pit, shape, others) if isinstance(shape, Outline) else _curved(pit, others)
    return list(sides)


def _straight(pit: Feature, outline: Outline, others: list[Feature]) -> Iterator[Feature]:
    for x1, y1, ux, uy, length in outline.edges:
        x0, y0 = x1 - ux * length, y1 - uy * length
        bare, parts = [(0.0, length)], list[SideStretch]()
        for other in near(others, x0, y0, x1, y1, EPSILON):
            for low, high in other.shape.spans(x0 + uy * EPSILON, y0 - ux * EPSILON, ux, uy, 0.0):
                if low < length and high > 0:
                    bare = _dig(bare, (low, high, other.level), parts)
            if not bare:
                break
        for start, end, level in _standing(pit, parts + [(a, b, 0.0) for a, b in bare]):
            ends = [(x0 + ux * start, y0 + uy * start), (x0 + ux * end, y0 + uy * end)]
            if end - start > EPSILON or end - start >= length:
                yield Feature(pit.id, Outline(ends), level, level)


def _dig(bare: list[Span], dug: SideStretch, parts: list[SideStretch]) -> list[Span]:
    """Move what another pit lies along from `bare` to `parts`, and give what is left."""
    low, high, level = dug
    left = []
    for start, end in bare:
        if start >= high or end <= low:
            left.append((start, end))
            continue
        parts.append((max(start, low), min(end, high), level))
        left += [(a, b) for a, b in ((start, low), (high, end)) if b - a > HAIR]
    return left


def _curved(pit: Feature, others: list[Feature]) -> Iterator[Feature]:
    x, y, radius = pit.shape.x, pit.shape.y, pit.shape.radius
    outside = Ring(x, y, radius + EPSILON)
    cuts = {
        atan2(py - y, px - x) % tau
        for other in others
        for border in borders_of(other.shape, 0.0)
        for px, py in crossings(outside, border)
    }
    angles, parts = sorted(cuts | {0.0, tau}), []
    for start, end in itertools.pairwise(angles):
        middle = (start + end) / 2
        px, py = x + outside.radius * cos(middle), y + outside.radius * sin(middle)
        beyond = (other.level for other in near(others, px, py, px, py, 0) if other.shape.contains(px, py))
        parts.append((start, end, next(beyond, 0.0)))
    for start, end, level in _standing(pit, parts):
        yield Feature(pit.id, Arc(x, y, radius, start, end - start), level, level)


def _standing(pit: Feature, parts: list[SideStretch]) -> list[SideStretch]:
    """The parts that rise above the pit's bottom, with neighbours of one height joined."""
    joined: list[SideStretch] = []
    for start, end, level in sorted(parts):
        if joined and joined[-1][2] == level:
            joined[-1] = (joined[-1][0], end, level)
        else:
            joined.append((start, end, level))
    return [part for part in joined if part[2] > pit.level]
