"""The ground that a piece of scenery claims, and whether the table has room for it."""

from collections.abc import Iterable, Sequence
from math import hypot
from typing import NamedTuple

from escarmouche_domain.geometry.footprints import XY, Outline
from escarmouche_domain.terrain.scenery import Sketch
from escarmouche_domain.terrain.symmetry import Transform

LANE = 4.0
"""The least space round what bars the way: room for a base, so that no part of the table is cut off."""


class Plot(NamedTuple):
    """A capsule: everything within `radius` of a spine that runs `half` each way along its frame."""

    frame: Transform
    half: float
    radius: float
    passable: bool

    def to_point(self, x: float, y: float) -> float:
        fx, fy, ux, uy, _ = self.frame
        along = abs((x - fx) * ux + (y - fy) * uy) - self.half
        return hypot(along if along > 0 else 0.0, (y - fy) * ux - (x - fx) * uy) - self.radius

    def ends(self) -> tuple[XY, XY]:
        return self.frame.place(-self.half, 0.0), self.frame.place(self.half, 0.0)

    def crowds(self, other: "Plot", spacing: float) -> bool:
        gap = spacing + (1.0 if self.passable or other.passable else LANE)
        apart = hypot(self.frame.x - other.frame.x, self.frame.y - other.frame.y)
        if apart >= self.half + self.radius + other.half + other.radius + gap:
            return False
        return apart < self.radius + other.radius + gap or other.meets(
            Outline(self.ends()), self.radius + gap
        )

    def meets(self, outline: Outline, margin: float) -> bool:
        spans = outline.spans(*self.frame[:4], self.radius + margin)
        return any(low < self.half and high > -self.half for low, high in spans)


def extent(sketches: Sequence[Sketch]) -> tuple[float, float]:
    """The `half` and `radius` of a snug capsule round some scenery."""
    points = [(abs(x), abs(y), sketch.radius) for sketch in sketches for x, y in sketch.corners]
    length, width = max(x + r for x, _, r in points), max(y + r for _, y, r in points)
    half = max(length - 0.8 * width, 0.0)
    return half, max(hypot(max(x - half, 0.0), y) + r for x, y, r in points)


class Site:
    """A table that is being filled."""

    def __init__(
        self, width: float, depth: float, zones: Sequence[Outline], keep_clear: Sequence[XY]
    ) -> None:
        self.width, self.depth, self.zones, self.keep_clear = width, depth, zones, keep_clear
        self.plots: list[Plot] = []

    def claim(self, plots: Iterable[Plot], spacing: float) -> list[Plot]:
        """Take all of the plots, or none. What is passable may crowd its neighbours and lap over a zone."""
        taken: list[Plot] = []
        for plot in plots:
            edge, zone, clear = (0.0, -3.0, 1.0) if plot.passable else (LANE, 1.0, LANE)
            least = plot.radius + edge
            if (
                not all(
                    least <= x <= self.width - least and least <= y <= self.depth - least
                    for x, y in plot.ends()
                )
                or any(plot.to_point(x, y) < clear for x, y in self.keep_clear)
                or any(plot.crowds(other, spacing) for other in (*taken, *self.plots))
                or any(plot.meets(outline, max(zone, -plot.radius)) for outline in self.zones)
            ):
                return []
            taken.append(plot)
        self.plots += taken
        return taken
