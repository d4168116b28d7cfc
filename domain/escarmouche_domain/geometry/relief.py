"""The table as a height field: its exposed floors, walls and grounds, compiled once per battlefield."""

from functools import lru_cache
from math import cos, sin, tau
from typing import Final

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.compounds import Compound
from escarmouche_domain.geometry.features import Feature, near
from escarmouche_domain.geometry.footprints import Footprint, Outline
from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.merging.layers import Layers
from escarmouche_domain.geometry.points import EPSILON, HAIR, TOLERANCE
from escarmouche_domain.geometry.terrain import Battlefield, Ground
from escarmouche_domain.work.meter import charge, uncounted

Stretch = tuple[float, float, float]
"""From and to along a line, and the one floor that lies under that part of it."""

_CLEARLY: Final = 2 * HAIR
"""A point this far from an edge is not on it, however the floats round."""

# Turned a little, so that no probe runs along an edge that is parallel to an axis.
_AROUND = [(1e-5 * cos(0.1 + tau * i / 8), 1e-5 * sin(0.1 + tau * i / 8)) for i in range(8)]


class Relief:
    def __init__(
        self, battlefield: Battlefield, layers: Layers | None = None, ignores: tuple[Ground, ...] = ()
    ) -> None:
        layers = layers or uncounted(lambda: Layers(battlefield.terrain))
        self.width, self.depth = battlefield.width, battlefield.depth
        self.solids, self.pits, self.sides = layers.solids, layers.pits, layers.sides
        self.areas = layers.areas
        self.floors = self.solids + self.pits
        self.patches = [patch for patch in layers.patches if patch.ground not in ignores]
        self.has_hazards = any(patch.ground != "difficult" for patch in self.patches)
        self.screens = self.solids + layers.woods
        self.order = {piece.id: index for index, piece in enumerate(battlefield.terrain)}
        self._terrain, self._layers = battlefield.terrain, layers
        self._cleared: dict[tuple[Ground, ...], Relief] = {}
        self._walls: dict[float, list[Feature]] = {}
        self._storeys: dict[float, dict[Feature | None, int]] = {}

    def met_by(self, gait: Gait) -> "Relief":
        """The table as a figure with this gait finds it: the ground that it ignores is clear."""
        if not gait.ignores or all(patch.ground not in gait.ignores for patch in self.patches):
            return self
        if gait.ignores not in self._cleared:
            battlefield = Battlefield(self.width, self.depth, self._terrain)
            self._cleared[gait.ignores] = Relief(battlefield, self._layers, gait.ignores)
        return self._cleared[gait.ignores]

    def floor(self, x: float, y: float, among: list[Feature] | None = None) -> float:
        feature = self.under(x, y, among)
        return 0.0 if feature is None else feature.level

    def under(self, x: float, y: float, among: list[Feature] | None = None) -> Feature | None:
        """The piece whose floor this is; None for the table. An edge belongs to its higher side."""
        floors = self.floors if among is None else among
        charge(2 + len(floors) // 2)
        left, right, low, high = x - HAIR, x + HAIR, y - HAIR, y + HAIR
        for f in floors:
            if f.x0 <= right and f.x1 >= left and f.y0 <= high and f.y1 >= low:
                away = f.shape.least_away(x, y)
                if away < -_CLEARLY:
                    return f
                if away > _CLEARLY:
                    continue
                if f.level < 0 and f.shape.to_edge(x, y) <= HAIR:
                    around = [self.pit_at(x + dx, y + dy) for dx, dy in _AROUND]
                    return max(around, key=lambda pit: 0.0 if pit is None else pit.level)
                if f.shape.contains(x, y) or (f.level > 0 and f.shape.to_edge(x, y) <= HAIR):
                    return f
        return None

    def pit_at(self, x: float, y: float) -> Feature | None:
        """The deepest pit here: it has dug away the bottom of any other."""
        return next((pit for pit in near(self.pits, x, y, x, y, 0) if pit.shape.contains(x, y)), None)

    def walls(self, z: float, step: float) -> list[Feature]:
        """The solids and pit sides that a base at height `z` may not overlap."""
        least = z + max(step - TOLERANCE, HAIR)
        walls = self._walls.get(least)
        if walls is None:
            standing = self.solids + self.sides if least <= 0 else self.solids
            walls = [wall for wall in standing if wall.top >= least]
            if len(self._walls) < 256:
                self._walls[least] = walls
        return walls

    def wall_at(self, x: float, y: float, z: float, radius: float, step: float) -> Feature | None:
        for wall in near(self.walls(z, step), x, y, x, y, radius):
            if wall.shape.is_within(x, y, radius - TOLERANCE):
                return wall
        return None

    def on_table(self, body: Body) -> bool:
        least = body.radius - TOLERANCE
        return least <= body.x <= self.width - least and least <= body.y <= self.depth - least

    def fits(self, body: Body, gait: Gait) -> bool:
        """On the table, with its feet on the floor, and overlapping no wall or pit side."""
        return (
            self.on_table(body)
            and abs(self.floor(body.x, body.y) - body.z) <= TOLERANCE
            and self.wall_at(body.x, body.y, body.z, body.radius, gait.step) is None
        )

    def patches_at(self, x: float, y: float, z: float, radius: float) -> list[Feature]:
        """Deadly ground needs only a touch; any other must be overlapped."""
        found = []
        for patch in near(self.patches, x, y, x, y, radius + TOLERANCE):
            reach = radius + (TOLERANCE if patch.ground == "deadly" else -TOLERANCE)
            if abs(patch.level - z) <= TOLERANCE and patch.shape.is_within(x, y, reach):
                found.append(patch)
        return found

    def grounds(self, body: Body) -> frozenset[Ground]:
        """The difficult, dangerous and deadly ground under a base; empty on clear ground."""
        return frozenset(patch.ground for patch in self.patches_at(body.x, body.y, body.z, body.radius))

    def profile(
        self, x: float, y: float, ux: float, uy: float, length: float, among: list[Feature] | None = None
    ) -> list[Stretch]:
        """The floors under a line, in order."""
        crossed, cuts = [], [length]
        for feature in near(
            self.floors if among is None else among, x, y, x + ux * length, y + uy * length, HAIR
        ):
            for low, high in feature.shape.spans(x, y, ux, uy, HAIR):
                if low <= length and high >= 0:
                    crossed.append((low, high, feature))
                    cuts += (low, high)
            if feature.level < 0:  # A line may run along a pit's edge, and then on into it.
                cuts += _corners_on(feature.shape, x, y, ux, uy)
        if not crossed:
            return [(0.0, length, 0.0)]
        stretches: list[Stretch] = []
        start = 0.0
        for end in sorted(cuts):
            if end > length or (end - start < 1e-5 and (end < length or stretches)):
                continue
            middle = (start + end) / 2
            top = _first_over(crossed, middle)
            if top is not None and top.level < 0:  # Along a pit's very edge, the floor is the rim.
                top = self.under(x + ux * middle, y + uy * middle, [top])
            _extend(stretches, start, end, 0.0 if top is None else top.level)
            start = end
        stretches[-1] = (stretches[-1][0], length, stretches[-1][2])
        return stretches

    def storeys(self, step: float) -> dict[Feature | None, int]:
        """Numbers the floors, the table (None) included: no walk leads from one number to another."""
        if step not in self._storeys:
            self._storeys[step] = uncounted(lambda: self._number_storeys(step))
        return self._storeys[step]

    def _number_storeys(self, step: float) -> dict[Feature | None, int]:
        storeys: dict[Feature | None, int] = {}
        for number, first in enumerate([None, *self.floors]):
            queue = [] if first in storeys else [first]
            storeys.setdefault(first, number)
            for floor in queue:
                beside = self.floors if floor is None else near(self.floors, *floor.shape.box, EPSILON)
                level = 0.0 if floor is None else floor.level
                found = [f for f in beside if f not in storeys and not is_face(level, f.level, step)]
                storeys.update(dict.fromkeys(found, number))
                queue += found
        return storeys


def is_face(one: float, other: float, step: float) -> bool:
    """Whether two floors are too far apart in height to hop between."""
    return one != other and abs(one - other) >= step - TOLERANCE


def _first_over(crossed: list[tuple[float, float, Feature]], along: float) -> Feature | None:
    for low, high, feature in crossed:
        if low <= along <= high:
            return feature
    return None


def _corners_on(shape: Footprint, x: float, y: float, ux: float, uy: float) -> list[float]:
    if isinstance(shape, Compound):
        corners = [edge.start for loop in shape.loops for edge in loop]
    elif isinstance(shape, Outline) and not shape.convex:
        corners = shape.corners
    else:
        return []
    return [(px - x) * ux + (py - y) * uy for px, py in corners if abs((py - y) * ux - (px - x) * uy) <= HAIR]


def _extend(stretches: list[Stretch], start: float, end: float, level: float) -> None:
    """Add a stretch. A crack or ridge between two pieces that are meant to adjoin is no floor."""
    if len(stretches) > 1:
        low, high, sliver = stretches[-1]
        before = stretches[-2][2]
        if high - low <= TOLERANCE and (sliver < min(before, level) or max(before, level) < sliver <= 0):
            start = stretches.pop()[0]
    if stretches and stretches[-1][2] == level:
        start = stretches.pop()[0]
    stretches.append((start, end, level))


def relief_of(battlefield: Battlefield) -> Relief:
    """Kept on the battlefield itself, and shared between equal ones that were decoded separately."""
    relief: Relief | None = battlefield.memo.get("relief")
    if relief is None:
        relief = battlefield.memo["relief"] = _compiled(battlefield)
    return relief


_compiled = lru_cache(maxsize=32)(Relief)
