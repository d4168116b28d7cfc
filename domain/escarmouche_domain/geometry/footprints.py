"""Flat shapes, and the one question that everything else asks of them: where is a line near this shape?

A line is a point (x, y) and a unit direction (ux, uy). A span is an interval of distances along it.
"""

import itertools
from abc import abstractmethod
from collections.abc import Iterable
from math import atan2, cos, floor, inf, sin, sqrt, tau
from typing import Final

from escarmouche_domain.geometry.points import DECIMALS, HAIR, TOLERANCE
from escarmouche_domain.work.meter import charge

Span = tuple[float, float]
XY = tuple[float, float]
Box = tuple[float, float, float, float]


_SCALE: Final = 10.0**DECIMALS


def hypot(dx: float, dy: float) -> float:
    """Compiled, this is a few instructions, where `math.hypot` would stay a call into Python."""
    return sqrt(dx * dx + dy * dy)


def snapped(length: float) -> float:
    """Rounded to `DECIMALS` places. `round` goes by way of text, and is many times slower."""
    return floor(length * _SCALE + 0.5) / _SCALE


def heading(x0: float, y0: float, x1: float, y1: float) -> tuple[float, float, float]:
    """The unit direction and the length from one point to another; along x if they are the same."""
    dx, dy = x1 - x0, y1 - y0
    length = sqrt(dx * dx + dy * dy)
    return (dx / length, dy / length, length) if length > 1e-12 else (1.0, 0.0, 0.0)


def rounded(x: float, y: float) -> XY:
    return snapped(x), snapped(y)


def merged(spans: list[Span], slack: float = 0.0) -> list[Span]:
    """The union, in order; spans at most `slack` apart are joined."""
    if len(spans) < 2:
        return spans
    spans.sort()
    union = []
    start, end = spans[0]
    for low, high in spans:
        if low > end + slack:
            union.append((start, end))
            start, end = low, high
        elif high > end:
            end = high
    union.append((start, end))
    return union


def length_of(spans: list[Span]) -> float:
    """Of their union."""
    total = 0.0
    for low, high in merged(spans):
        total += high - low
    return total


def chord(dx: float, dy: float, radius: float, ux: float, uy: float) -> list[Span]:
    """Where a line from the origin is within `radius` of (dx, dy)."""
    aside = dy * ux - dx * uy
    if not -radius <= aside <= radius:
        return []
    along, half = dx * ux + dy * uy, sqrt(radius * radius - aside * aside)
    return [(along - half, along + half)]


class Footprint:
    """What every shape has: a bounding circle, a bounding box, and a `size` that measures a query's work."""

    __slots__ = ("box", "radius", "size", "x", "y")

    def __init__(self, x: float, y: float, radius: float) -> None:
        self.x, self.y, self.radius = x, y, radius
        self.box = (x - radius, y - radius, x + radius, y + radius)
        self.size = 1

    @abstractmethod
    def contains(self, x: float, y: float) -> bool:
        """On the edge itself the answer may go either way: ask `distance`."""

    @abstractmethod
    def to_edge(self, x: float, y: float) -> float: ...

    @abstractmethod
    def spans(self, x: float, y: float, ux: float, uy: float, margin: float) -> list[Span]:
        """Where the whole line is within `margin` of the shape, in order."""

    def distance(self, x: float, y: float) -> float:
        return 0.0 if self.contains(x, y) else self.to_edge(x, y)

    def least_away(self, x: float, y: float) -> float:
        """A quick bound: a point is at least this far outside, or if negative inside. 0 says nothing."""
        dx, dy = x - self.x, y - self.y
        away = sqrt(dx * dx + dy * dy) - self.radius
        return away if away > 0 else 0.0

    def is_within(self, x: float, y: float, reach: float) -> bool:
        """Whether `distance` is under `reach`, which is positive."""
        away = self.least_away(x, y)
        return away < -HAIR or (away < reach + HAIR and self.distance(x, y) < reach)

    def toward_edge(self, x: float, y: float) -> tuple[float, float, float]:
        """The direction of the nearest point of the edge, and its distance."""
        away = self.to_edge(x, y)
        ux, uy, _ = heading(self.to_edge(x + 1e-5, y), self.to_edge(x, y + 1e-5), away, away)
        return ux, uy, away

    def overlaps(self, x: float, y: float, ux: float, uy: float, radius: float, part: Span) -> list[Span]:
        """Where, on a `part` of the line, a base overlaps the shape. Merely touching it gives nothing."""
        start, end = part
        found = []
        for low, high in self.spans(x, y, ux, uy, radius):
            if low < end and high > start:
                low, high = start if start > low else low, end if end < high else high
                middle = (low + high) / 2
                if (
                    self.contains(x + ux * middle, y + uy * middle)
                    or self.to_edge(x + ux * middle, y + uy * middle) < radius - TOLERANCE
                    or any(a < high and b > low for a, b in self.spans(x, y, ux, uy, radius - TOLERANCE))
                ):
                    found.append((low, high))
        return found


class Disc(Footprint):
    __slots__ = ()

    def contains(self, x: float, y: float) -> bool:
        return hypot(x - self.x, y - self.y) <= self.radius

    def to_edge(self, x: float, y: float) -> float:
        return abs(hypot(x - self.x, y - self.y) - self.radius)

    def least_away(self, x: float, y: float) -> float:
        return hypot(x - self.x, y - self.y) - self.radius

    def spans(self, x: float, y: float, ux: float, uy: float, margin: float) -> list[Span]:
        return chord(self.x - x, self.y - y, self.radius + margin, ux, uy)


class Arc(Footprint):
    """A curve with no inside: part of a circle, anticlockwise from `start` through `sweep` radians."""

    __slots__ = ("ends", "start", "sweep")

    def __init__(self, x: float, y: float, radius: float, start: float, sweep: float) -> None:
        super().__init__(x, y, radius)
        self.start, self.sweep, self.size = start, sweep, 6
        angles = (start, start + sweep) if sweep < tau else ()
        self.ends = [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]

    def contains(self, x: float, y: float) -> bool:
        return False

    def to_edge(self, x: float, y: float) -> float:
        if self.ends and (atan2(y - self.y, x - self.x) - self.start) % tau > self.sweep:
            return min(hypot(x - ex, y - ey) for ex, ey in self.ends)
        return abs(hypot(x - self.x, y - self.y) - self.radius)

    def spans(self, x: float, y: float, ux: float, uy: float, margin: float) -> list[Span]:
        charge(50)
        circles = [(self.x, self.y, self.radius + margin), (self.x, self.y, self.radius - margin)]
        circles += [(ex, ey, margin) for ex, ey in self.ends]
        cuts = sorted(s for cx, cy, r in circles for span in chord(cx - x, cy - y, r, ux, uy) for s in span)
        near = []
        for low, high in itertools.pairwise(cuts):
            middle = (low + high) / 2
            if self.to_edge(x + ux * middle, y + uy * middle) <= margin:
                near.append((low, high))
        return merged(near)


class Flank:
    """The edge of a polygon that arrives at the corner (x, y), in the direction (ux, uy)."""

    __slots__ = ("length", "ux", "uy", "x", "y")

    def __init__(self, start: XY, end: XY) -> None:
        self.x, self.y = end
        self.ux, self.uy, self.length = heading(start[0], start[1], end[0], end[1])


class Outline(Footprint):
    """A simple polygon, kept anticlockwise. With two corners it is a segment."""

    __slots__ = ("convex", "corners", "edges")

    def __init__(self, points: Iterable[XY]) -> None:
        given = list(points)
        corners = [p for p, q in zip(given, given[1:] + given[:1], strict=True) if p != q] or given[:1]
        if signed_area(corners) < 0:
            corners.reverse()
        xs, ys = [x for x, _ in corners], [y for _, y in corners]
        cx, cy = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        super().__init__(cx, cy, max(hypot(x - cx, y - cy) for x, y in corners))
        self.box = (min(xs), min(ys), max(xs), max(ys))
        self.size = len(corners)
        self.corners = corners
        self.edges = [Flank(corners[i - 1], corner) for i, corner in enumerate(corners)]
        turns = zip(self.edges, self.edges[1:] + self.edges[:1], strict=True)
        self.convex = all(a.ux * b.uy - a.uy * b.ux >= -1e-12 for a, b in turns)

    def contains(self, x: float, y: float) -> bool:
        charge(2 + self.size // 4)
        inside = False
        start = self.edges[-1]
        for end in self.edges:
            y0, y1 = start.y, end.y
            if (y0 > y) != (y1 > y) and x < start.x + (y - y0) * (end.x - start.x) / (y1 - y0):
                inside = not inside
            start = end
        return inside

    def to_edge(self, x: float, y: float) -> float:
        charge(2 + self.size)
        least = inf
        for edge in self.edges:
            dx, dy, ex, ey, length = edge.x - x, edge.y - y, edge.ux, edge.uy, edge.length
            back = dx * ex + dy * ey
            if back <= 0:
                squared = dx * dx + dy * dy
            elif back <= length:
                aside = dx * ey - dy * ex
                squared = aside * aside
            else:
                dx, dy = dx - length * ex, dy - length * ey
                squared = dx * dx + dy * dy
            if squared < least:
                least = squared
        return sqrt(least)

    def least_away(self, x: float, y: float) -> float:
        if not self.convex or self.size < 3:
            return super().least_away(x, y)
        charge(2 + self.size // 2)
        most = -inf
        for edge in self.edges:
            beyond = (x - edge.x) * edge.uy - (y - edge.y) * edge.ux
            if beyond > most:
                most = beyond
        return most

    def spans(self, x: float, y: float, ux: float, uy: float, margin: float) -> list[Span]:
        if abs((self.y - y) * ux - (self.x - x) * uy) > self.radius + margin + HAIR:
            return []
        charge(6 + 2 * self.size)
        if not self.convex:
            return self._concave_spans(x, y, ux, uy, margin) if margin else self._inside(x, y, ux, uy)
        # The grown shape is convex too: its border is the corners' circles and the edges moved outward.
        first, last = inf, -inf
        edge = self.edges[-1]
        before = (edge.y - y) * ux - (edge.x - x) * uy
        for edge in self.edges:
            dx, dy = edge.x - x, edge.y - y
            aside = dy * ux - dx * uy
            if -margin <= aside <= margin:
                along, half = dx * ux + dy * uy, sqrt(margin * margin - aside * aside)
                first = along - half if along - half < first else first
                last = along + half if along + half > last else last
            forward = edge.ux * ux + edge.uy * uy
            shift = margin * forward
            if (before > shift) != (aside > shift):
                back = edge.length * (aside - shift) / (aside - before)
                cut = dx * ux + dy * uy - back * forward + margin * (edge.uy * ux - edge.ux * uy)
                first, last = cut if cut < first else first, cut if cut > last else last
            before = aside
        return [(first, last)] if first <= last else []

    def _inside(self, x: float, y: float, ux: float, uy: float) -> list[Span]:
        across, cuts = y * ux - x * uy, []
        x0, y0 = self.corners[-1]
        before = y0 * ux - x0 * uy - across
        for x1, y1 in self.corners:
            after = y1 * ux - x1 * uy - across
            if (before > 0) != (after > 0):
                share = before / (before - after)
                cuts.append((x0 + (x1 - x0) * share - x) * ux + (y0 + (y1 - y0) * share - y) * uy)
            x0, y0, before = x1, y1, after
        cuts.sort()
        return list(zip(cuts[::2], cuts[1::2], strict=True))

    def _concave_spans(self, x: float, y: float, ux: float, uy: float, margin: float) -> list[Span]:
        """The union of the inside, a disc round each corner and a strip along each edge."""
        found: list[Span] = []
        crossings: list[float] = []
        across, ahead, low = y * ux - x * uy, x * ux + y * uy, -margin
        edge = self.edges[-1]
        after = edge.y * ux - edge.x * uy - across
        for edge in self.edges:
            before, after = after, edge.y * ux - edge.x * uy - across
            if (before > margin and after > margin) or (before < low and after < low):
                continue
            along, forward, length = (
                edge.x * ux + edge.y * uy - ahead,
                edge.ux * ux + edge.uy * uy,
                edge.length,
            )
            if low <= after <= margin:
                half = sqrt(margin * margin - after * after)
                _widen(found, along - half, along + half)
            if before != after:
                # The strip along the edge: between its two long sides, and between its two ends.
                rate = (after - before) / length
                centre, half = along - after * forward / rate, margin / abs(rate)
                if (before > 0) != (after > 0):
                    crossings.append(centre)
                first, last = centre - half, centre + half
            else:
                rate, first, last = 0.0, -inf, inf
            if forward:
                end = along + after * rate / forward
                start = end - length / forward
                if forward < 0:
                    start, end = end, start
                first, last = start if start > first else first, end if end < last else last
            elif (before > 0) == (after > 0):
                continue
            if first <= last:
                _widen(found, first, last)
        crossings.sort()
        for index in range(1, len(crossings), 2):
            _widen(found, crossings[index - 1], crossings[index])
        return merged(found, 1e-9)


def _widen(spans: list[Span], low: float, high: float) -> None:
    """Add a span. Along an outline it mostly overlaps the one before, which leaves little to sort."""
    if spans:
        start, end = spans[-1]
        if low <= end and high >= start:
            spans[-1] = start if start < low else low, end if end > high else high
            return
    spans.append((low, high))


def signed_area(corners: list[XY]) -> float:
    """Positive when the corners run anticlockwise."""
    return sum([corners[i - 1][0] * y - x * corners[i - 1][1] for i, (x, y) in enumerate(corners)], 0.0) / 2
