"""Where a course passes near a point."""

from itertools import pairwise
from math import sqrt

from escarmouche_domain.geometry.tracing.courses import Course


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
