"""One straight leg of a path, laid over the floors: what is walked, what is a face and what is in the air."""

from escarmouche_domain.geometry.features import Feature, along_line, near
from escarmouche_domain.geometry.footprints import XY, heading, snapped
from escarmouche_domain.geometry.points import NUDGE, Waypoint
from escarmouche_domain.geometry.relief import Relief, is_face


class Part:
    """A stretch over one floor. The feet are at `z`, which is above the floor in the air."""

    __slots__ = ("end", "floor", "start", "z")

    def __init__(self, start: float, end: float, floor: float, z: float) -> None:
        self.start, self.end, self.floor, self.z = start, end, floor, z


class Leg:
    __slots__ = ("end", "length", "parts", "take_off", "ux", "uy", "via", "x", "y")

    def __init__(self, relief: Relief, x: float, y: float, z: float, to: Waypoint, step: float) -> None:
        self.x, self.y, self.take_off, self.via = x, y, z, to.via
        self.end = snapped(to.x), snapped(to.y)
        self.ux, self.uy, self.length = heading(x, y, self.end[0], self.end[1])
        self.parts = []
        for start, end, floor in relief.profile(x, y, self.ux, self.uy, self.length):
            airborne = self.via == "jump" and floor < z and is_face(floor, z, step)
            self.parts.append(Part(start, end, floor, z if airborne else floor))
        landing = relief.floor(self.end[0], self.end[1])
        if landing != self.parts[-1].z:
            self.parts.append(Part(self.length, self.length, landing, landing))

    def point(self, along: float) -> XY:
        return self.x + self.ux * along, self.y + self.uy * along

    def beside(self, features: list[Feature], part: Part, margin: float) -> list[Feature]:
        """Those that may come within `margin` of a part."""
        return along_line(features, self.x, self.y, self.ux, self.uy, part.start, part.end, margin)

    def piece_of(self, feature: Feature, along: float) -> str:
        return feature.piece_at(self.x + self.ux * along, self.y + self.uy * along)

    def bounding(self, features: list[Feature], along: float) -> list[Feature]:
        """Those that have an edge here."""
        x, y = self.point(along)
        reach = 10 * NUDGE
        return [f for f in near(features, x, y, x, y, reach) if f.shape.to_edge(x, y) <= reach]

    def faces(self, step: float) -> list[tuple[float, float, float]]:
        """Where the floor changes by too much to hop, with the lower and the higher floor."""
        found, floor = [], self.take_off
        for part in self.parts:
            if is_face(floor, part.floor, step):
                found.append((part.start, min(floor, part.floor), max(floor, part.floor)))
            floor = part.floor
        return found
