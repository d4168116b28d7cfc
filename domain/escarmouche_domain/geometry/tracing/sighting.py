"""Where along a course a figure comes into sight, however briefly.

The shadow of a convex shape is convex. So if one such shape cuts a sight line at both ends of a stretch, and
cuts the two lines that cross from one end to the other, it cuts the line all along. A stretch is halved until
that is shown of all nine lines, or until one of its points is in sight.
"""

from collections.abc import Callable
from functools import lru_cache
from math import atan2, cos, inf, pi, sin, tau
from typing import Final

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.compounds import loops_of
from escarmouche_domain.geometry.features import Feature, near
from escarmouche_domain.geometry.footprints import XY, Arc, Disc, Footprint, Outline, heading, hypot
from escarmouche_domain.geometry.points import TOLERANCE
from escarmouche_domain.geometry.relief import Relief
from escarmouche_domain.geometry.sight import Sightline, highest, outline
from escarmouche_domain.geometry.tracing.passing import Straight
from escarmouche_domain.work.meter import charge

PRECISION: Final = 0.05
"""How far past the first point in sight the one that is found may be."""

_GRAIN: Final = 1e-4
"""Positions are stored to this length, so a shorter stretch has no point but its ends."""

_LINES: Final = [(ours, theirs) for ours in range(3) for theirs in range(3)]


class Lookout:
    """One figure watching another go along a straight. This says which points `sees` must judge."""

    def __init__(
        self,
        relief: Relief,
        watcher: Body,
        mover: Body,
        lift: float,
        straight: Straight,
        sees: Callable[[float], bool],
    ) -> None:
        self.relief, self.watcher, self.mover, self.straight, self.sees = (
            relief,
            watcher,
            mover,
            straight,
            sees,
        )
        self.eye, self.head = highest(watcher, lift), straight.z + highest(mover, lift) - mover.z
        self.blocking: list[Feature] = []

    def first(self, start: float, end: float) -> float | None:
        """The first point in sight on the way from `start` to `end`, which may be backwards."""
        if self.sees(start):
            return start
        if start == end:
            return None
        relief, watcher, lowest = self.relief, self.watcher, min(self.eye, self.head)
        (x0, y0), (x1, y1) = self.straight.point(start), self.straight.point(end)
        xs, ys = [watcher.x, x0, x1], [watcher.y, y0, y1]
        features = relief.solids + relief.sides if lowest <= TOLERANCE else relief.solids
        width = max(watcher.radius, self.mover.radius) + TOLERANCE
        features = near(features, min(xs), min(ys), max(xs), max(ys), width)
        self.blocking = [feature for feature in features if feature.top + TOLERANCE >= lowest]
        return self._search(start, end, _LINES)

    def _search(self, start: float, end: float, lines: list[tuple[int, int]]) -> float | None:
        """`start` is known to be out of sight, and only `lines` may be clear anywhere."""
        charge(40)
        sway = self._sway(start, end)
        if sway < TOLERANCE:
            first, last = self._mover_at(start), self._mover_at(end)
            ours = outline(self.watcher, first), outline(self.watcher, last)
            theirs = outline(first, self.watcher), outline(last, self.watcher)
            lines = [
                (i, j)
                for i, j in lines
                if not self._always_cut([ours[0][i], ours[1][i]], [theirs[0][j], theirs[1][j]], sway)
            ]
            if not lines:
                return None
        length = abs(end - start)
        if length <= PRECISION and self.sees(end):
            return end
        if length <= _GRAIN:
            return None
        middle = (start + end) / 2
        found = self._search(start, middle, lines)
        return self._search(middle, end, lines) if found is None else found

    def _mover_at(self, along: float) -> Body:
        x, y = self.straight.point(along)
        return Body(x, y, self.straight.z, self.mover.radius, self.mover.height)

    def _sway(self, start: float, end: float) -> float:
        """The outlines turn to face each other, which takes a flank at most this far off a straight track."""
        straight, watcher = self.straight, self.watcher
        dx, dy = watcher.x - straight.x, watcher.y - straight.y
        abreast, aside = dx * straight.ux + dy * straight.uy, abs(dy * straight.ux - dx * straight.uy)
        nearest = hypot(aside, max(max(min(start, end) - abreast, abreast - max(start, end)), 0.0))
        if nearest < _GRAIN:
            return inf
        turning = 2 * aside / (nearest * nearest * nearest)
        return max(watcher.radius, self.mover.radius) * turning * (end - start) * (end - start) / 8

    def _always_cut(self, starts: list[XY], ends: list[XY], sway: float) -> bool:
        """Whether every line from between the two `starts` to between the two `ends` is cut."""
        lines = [Sightline(start, end, self.eye, self.head) for start in starts for end in ends]
        margin = TOLERANCE - sway
        for feature in self.blocking:
            shape, top = feature.shape, feature.top
            if not _all_meet(lines, shape, top, margin):
                continue
            if isinstance(shape, Disc) or (isinstance(shape, Outline) and shape.convex):
                return True
            for edge in _edges(shape):
                if _all_meet(lines, edge, top, margin) and (
                    not isinstance(edge, Arc) or _all_cross(lines, edge, top, margin)
                ):
                    return True
        return sway < _GRAIN and (self._buried(starts, self.eye) or self._buried(ends, self.head))

    def _buried(self, track: list[XY], z: float) -> bool:
        """A short figure's flank may be inside a low step, or the side of a shallow pit."""
        (x0, y0), (x1, y1) = track[0], track[1]
        ux, uy, length = heading(x0, y0, x1, y1)
        return all(z <= floor + TOLERANCE for _, _, floor in self.relief.profile(x0, y0, ux, uy, length))


def _all_meet(lines: list[Sightline], shape: Footprint, top: float, margin: float) -> bool:
    return all(line.meets(shape, top, -inf, margin) for line in lines)


@lru_cache(maxsize=256)
def _edges(shape: Footprint) -> list[Footprint]:
    return [shape] if isinstance(shape, Arc) else [edge.curve() for loop in loops_of(shape) for edge in loop]


def _all_cross(lines: list[Sightline], arc: Arc, top: float, margin: float) -> bool:
    """An arc is not convex, but a line that meets a chord and the tangent beyond it meets the arc too."""
    for crossing in (0, -1):
        angles = []
        for line in lines:
            spans = arc.spans(line.x, line.y, line.ux, line.uy, margin)
            along = (
                sum([span for span in spans if span[0] <= line.length and span[1] >= 0][crossing], 0.0) / 2
            )
            angles.append(atan2(line.y + line.uy * along - arc.y, line.x + line.ux * along - arc.x))
        turns = [(angle - angles[0] + pi) % tau - pi for angle in angles]
        first = (angles[0] - arc.start - arc.sweep / 2 + pi) % tau - pi + arc.sweep / 2
        low, high = first + min(turns), first + max(turns)
        if arc.ends:
            low, high = min(max(low, 0.0), arc.sweep), min(max(high, 0.0), arc.sweep)
        if high - low < pi / 2:
            low, high = arc.start + low, arc.start + high
            chord = Outline([(arc.x + arc.radius * cos(a), arc.y + arc.radius * sin(a)) for a in (low, high)])
            nx, ny = arc.radius * cos((low + high) / 2), arc.radius * sin((low + high) / 2)
            tangent = Outline([(arc.x + nx - ny, arc.y + ny + nx), (arc.x + nx + ny, arc.y + ny - nx)])
            if _all_meet(lines, chord, top, margin) and _all_meet(lines, tangent, top, margin):
                return True
    return False
