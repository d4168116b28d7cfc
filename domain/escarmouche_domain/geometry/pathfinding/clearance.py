"""A grid of how much room a base has to spare, from which areas are drawn."""

from collections.abc import Callable, Iterable
from functools import partial
from math import sqrt
from operator import eq, ge
from typing import Final

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.features import Feature, clutter, near
from escarmouche_domain.geometry.footprints import Box, Disc, Footprint, hypot
from escarmouche_domain.geometry.pathfinding.walker import Walker, level_with
from escarmouche_domain.geometry.points import EPSILON, TOLERANCE
from escarmouche_domain.geometry.regions import Grid
from escarmouche_domain.geometry.relief import is_face

_CORNER: Final = 0.75
"""A sharp corner can hide between nodes, so an area keeps this many grid steps from one."""

_WORK_LIMIT: Final = 200_000
"""On a cluttered table the grid is made coarser, until its nodes have this many corners to look at."""


class Clearance(Grid):
    """Positive where a figure may stand. Values are distances to the nearest limit, up to two steps."""

    def __init__(self, walker: Walker, box: Box, step: float) -> None:
        relief, radius = walker.relief, walker.radius
        work = clutter(relief.floors + relief.patches, box, radius + 2 * step)
        step = max(step, sqrt((box[2] - box[0]) * (box[3] - box[1]) * work / _WORK_LIMIT))
        super().__init__(box, step)
        self.walker, self.far = walker, 2 * step
        self.box = self.xs[0], self.ys[0], self.xs[-1], self.ys[-1]
        spare = 5 * EPSILON * step
        left, right = max(box[0], radius + spare), min(box[2], relief.width - radius - spare)
        low, high = max(box[1], radius + spare), min(box[3], relief.depth - radius - spare)
        across = [min(x - left, right - x, self.far) for x in self.xs]
        up = [min(y - low, high - y, self.far) for y in self.ys]
        self.values = [a if a < b else b for b in up for a in across]
        self.floors = [0.0] * len(self.values)
        self.features = near(relief.floors, *self.box, radius + self.far)
        for feature in reversed(self.features):
            for index, x, y in self.nodes(feature.shape.box, 0.0):
                if feature.shape.contains(x, y):
                    self.floors[index] = feature.level

    def changes_of_floor(self) -> list[tuple[int, int]]:
        """The neighbouring nodes that are at different heights."""
        floors = self.floors
        return [
            (index, index + offset)
            for offset in (1, len(self.xs))
            for index in range(len(floors) - offset)
            if floors[index] != floors[index + offset]
        ]

    def keep_off(
        self, shape: Footprint, margin: float, applies: Callable[[float], bool] | None = None
    ) -> None:
        """Rule out what is within `margin` of a shape, on the floors for which it `applies`."""
        bend = margin + (shape.radius if isinstance(shape, Disc) else 0.0)
        # Between two nodes the outline is straight, and so cuts into a curve by this much at most.
        margin += self.step * min(self.step / (4 * max(bend, EPSILON)) + 0.05, _CORNER)
        values, floors, distance = self.values, self.floors, shape.distance
        for index, x, y in self.nodes(shape.box, margin + self.far):
            if values[index] > -self.step and (applies is None or applies(floors[index])):
                room = distance(x, y) - margin
                if room < values[index]:
                    values[index] = room

    def keep_off_figures(self, figures: Iterable[Body]) -> None:
        height = self.walker.body.height
        for other in figures:
            beside = partial(level_with, other, height=height)
            self.keep_off(Disc(other.x, other.y, other.radius), self.walker.radius, beside)

    def keep_off_terrain(self, shunned: Callable[[Feature], bool], *, walking: bool) -> None:
        """Rule out walls and `shunned` ground and, for a figure that is `walking`, ledges."""
        walker = self.walker
        relief, radius, step = walker.relief, walker.radius, walker.gait.step
        for wall in near(relief.walls(min(self.floors), step), *self.box, radius + self.far):
            self.keep_off(wall.shape, radius, partial(ge, wall.top - step + TOLERANCE))
        for patch in filter(shunned, near(relief.patches, *self.box, radius + self.far)):
            self.keep_off(patch.shape, walker.berth(patch), partial(eq, patch.level))
        for feature in self.features:
            self._keep_off_edge(feature.shape, shunned, walking)

    def _keep_off_edge(self, shape: Footprint, shunned: Callable[[Feature], bool], walking: bool) -> None:
        """The edge of a floor is a limit wherever the figure could not be just beyond it."""
        values, margin = self.values, _CORNER * self.step
        # Where floors meet, what lies beyond may change within a step, so look to either side too.
        sidelong = (0.0, margin, -margin) if len(near(self.features, *shape.box, margin)) > 1 else (0.0,)
        for index, x, y in self.nodes(shape.box, margin + self.step):
            if values[index] > 0 and (away := shape.to_edge(x, y)) < min(values[index], self.step) + margin:
                ux, uy, _ = shape.toward_edge(x, y)
                bx, by, z = x + ux * (away + EPSILON), y + uy * (away + EPSILON), self.floors[index]
                if any(self._barred(bx - uy * s, by + ux * s, z, shunned, walking) for s in sidelong):
                    values[index] = away - margin

    def _barred(
        self, x: float, y: float, origin: float, shunned: Callable[[Feature], bool], walking: bool
    ) -> bool:
        """Whether changing floor here brings a figure close to something that it had no need to mind."""
        walker = self.walker
        relief, step, height = walker.relief, walker.gait.step, walker.body.height
        z, reach = relief.floor(x, y), walker.radius + self.step
        if z == origin:
            return False
        walls = (
            w for w in near(relief.walls(z, step), x, y, x, y, reach) if w.top < origin + step - TOLERANCE
        )
        return (
            (walking and is_face(z, origin, step))
            or any(wall.shape.distance(x, y) < reach for wall in walls)
            or any(shunned(patch) for patch in relief.patches_at(x, y, z, reach))
            or any(
                hypot(other.x - x, other.y - y) < reach + other.radius
                and level_with(other, z, height)
                and not level_with(other, origin, height)
                for other in (*walker.traffic.blockers, *walker.traffic.others)
            )
        )
