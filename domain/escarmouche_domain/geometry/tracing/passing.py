"""A course as straight lines: where it passes near a point, and where a figure could stop on it."""

from collections.abc import Callable
from itertools import pairwise
from math import sqrt
from typing import Final

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.features import near
from escarmouche_domain.geometry.footprints import XY, Span, chord, heading, merged
from escarmouche_domain.geometry.points import TOLERANCE
from escarmouche_domain.geometry.relief import Relief
from escarmouche_domain.geometry.tracing.courses import Course
from escarmouche_domain.geometry.tracing.stations import station_at

_ROUNDING: Final = 3e-4
"""The most by which rounding, of the stations and then of a point between them, moves that point."""


def stretch_within(course: Course, x: float, y: float, radius: float) -> tuple[float, float] | None:
    """From the first to the last place at which the course, seen from above, is within `radius`."""
    first = last = None
    for start, end in pairwise(course.stations):
        length = end.along - start.along
        if length <= 0:
            continue
        dx, dy = x - start.x, y - start.y
        nearest = (dx * (end.x - start.x) + dy * (end.y - start.y)) / length
        spare = radius * radius - (dx * dx + dy * dy - nearest * nearest)
        if spare >= 0 and nearest - (half := sqrt(spare)) <= length and nearest + half >= 0:
            if first is None:
                first = start.along + max(0.0, nearest - half)
            last = end.along if nearest + half >= length else start.along + nearest + half
    return None if first is None or last is None else (first, last)


def first_point(start: float, end: float, holds: Callable[[float], bool]) -> float | None:
    """The first point of a stretch of path, both ends included, at which something lasting holds.

    It looks every centimetre, and narrows the first hit down to a millimetre.
    """
    before, along = start, start
    while not holds(along):
        if along >= end:
            return None
        before, along = along, min(end, along + 1.0)
    while along - before > 0.1:
        middle = (before + along) / 2
        before, along = (before, middle) if holds(middle) else (middle, along)
    return along


class Straight:
    """A straight and level part of a course, from `start` to `end` along it. It may be a single point."""

    __slots__ = ("end", "start", "ux", "uy", "x", "y", "z")

    def __init__(self, x: float, y: float, z: float, ux: float, uy: float, start: float, end: float) -> None:
        """(x, y) is where its line, carried back, would be at the start of the course."""
        self.x, self.y, self.z, self.ux, self.uy, self.start, self.end = x, y, z, ux, uy, start, end

    def point(self, along: float) -> XY:
        return self.x + self.ux * along, self.y + self.uy * along

    def near(self, x: float, y: float, radius: float) -> list[Span]:
        """Where its whole line is within `radius` of a point."""
        return chord(x - self.x, y - self.y, radius, self.ux, self.uy)

    def nearest(self, x: float, y: float) -> float:
        """How far along the course its nearest point is."""
        return min(max((x - self.x) * self.ux + (y - self.y) * self.uy, self.start), self.end)

    def part(self, start: float, end: float) -> "Straight":
        return Straight(self.x, self.y, self.z, self.ux, self.uy, start, end)

    def within(self, x: float, y: float, radius: float) -> "Straight | None":
        for low, high in self.near(x, y, radius):
            if low <= self.end and high >= self.start:
                return self.part(max(low, self.start), min(high, self.end))
        return None

    def without(self, spans: list[Span]) -> "list[Straight]":
        """What is left, kept just far enough from each end that a rounded position is still on it."""
        left: list[Span] = []
        start = self.start
        for low, high in merged(spans):
            if low < self.end and high > start:
                left += [(start, low)] if low >= start else []
                start = high
        left += [(start, self.end)] if start <= self.end else []
        parts = []
        for low, high in left:
            inset = min(_ROUNDING, (high - low) / 2)
            parts.append(self.part(low + inset, high - inset))
        return parts


def straights(course: Course, start: float, end: float) -> list[Straight]:
    """In order. The two ends, and each place where the height changes, are also given as points."""
    found = [_point(course, start)]
    for before, after in pairwise(course.stations):
        if after.along < start or before.along > end or end <= start:
            continue
        if after.along > before.along:
            ux, uy, _ = heading(before.x, before.y, after.x, after.y)
            x, y = before.x - ux * before.along, before.y - uy * before.along
            found.append(Straight(x, y, after.z, ux, uy, max(before.along, start), min(after.along, end)))
        elif start < after.along < end:
            found.append(_point(course, after.along))
    return [*found, _point(course, end)] if end > start else found


def _point(course: Course, along: float) -> Straight:
    station = station_at(course, along)
    return Straight(station.x - along, station.y, station.z, 1.0, 0.0, along, along)


def no_room(
    relief: Relief, course: Course, straight: Straight, body: Body, step: float, others: list[Body]
) -> list[Span]:
    """Where a figure could not stop: in the air, against a face, or passing through another."""
    spans = [(leap.along, leap.lands) for leap in course.leaps]
    least, z = body.radius - TOLERANCE, straight.z
    x0, y0 = straight.point(straight.start)
    x1, y1 = straight.point(straight.end)
    for wall in near(relief.walls(z, step), x0, y0, x1, y1, least):
        spans += wall.shape.spans(straight.x, straight.y, straight.ux, straight.uy, least)
    for other in others:
        if z < other.z + other.height - TOLERANCE and other.z < z + body.height - TOLERANCE:
            spans += straight.near(other.x, other.y, least + other.radius)
    return spans
