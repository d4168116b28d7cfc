"""A stretch of terrain that is all alike, or one side of a pit, made ready for queries."""

from escarmouche_domain.geometry.footprints import Box, Footprint
from escarmouche_domain.geometry.terrain import Ground
from escarmouche_domain.work.meter import charge


class Feature:
    """`level` is the height of its floor, and `top` the height up to which it blocks or covers.

    Features that count as one thing have one `id`, which is the least among the `pieces` drawn to make them.
    """

    __slots__ = ("climbable", "ground", "id", "level", "pieces", "shape", "top", "x0", "x1", "y0", "y1")

    def __init__(
        self,
        id: str,
        shape: Footprint,
        level: float,
        top: float,
        ground: Ground = "clear",
        climbable: bool = True,
    ) -> None:
        self.id, self.shape, self.level, self.top = id, shape, level, top
        self.ground, self.climbable = ground, climbable
        self.x0, self.y0, self.x1, self.y1 = shape.box
        self.pieces: list[Feature] = []

    def piece_at(self, x: float, y: float) -> str:
        """The id of the drawn piece that is nearest to a point, for naming it to a player."""
        if len(self.pieces) == 1:
            return self.pieces[0].id
        return min([(piece.shape.distance(x, y), piece.id) for piece in self.pieces])[1]


def clutter(features: list[Feature], box: Box, margin: float) -> float:
    """The work of asking about one point of a box, on average: how many corners lie within `margin`."""
    x0, y0, x1, y1 = box
    shared = sum(
        [
            f.shape.size
            * (min(f.x1 + margin, x1) - max(f.x0 - margin, x0))
            * (min(f.y1 + margin, y1) - max(f.y0 - margin, y0))
            for f in near(features, *box, margin)
        ],
        0.0,
    )
    return shared / max((x1 - x0) * (y1 - y0), 1e-6)


def along_line(
    features: list[Feature], x: float, y: float, ux: float, uy: float, start: float, end: float, margin: float
) -> list[Feature]:
    """Those whose box and whose circle both come within `margin` of a part of a line."""
    x0, x1 = (x + ux * start, x + ux * end) if ux > 0 else (x + ux * end, x + ux * start)
    y0, y1 = (y + uy * start, y + uy * end) if uy > 0 else (y + uy * end, y + uy * start)
    x0, y0, x1, y1 = x0 - margin, y0 - margin, x1 + margin, y1 + margin
    found = []
    for f in features:
        if f.x0 <= x1 and f.x1 >= x0 and f.y0 <= y1 and f.y1 >= y0:
            shape = f.shape
            if abs((shape.y - y) * ux - (shape.x - x) * uy) <= shape.radius + margin:
                found.append(f)
    charge(4 + len(features) // 3 + 2 * len(found))
    return found


def near(features: list[Feature], x0: float, y0: float, x1: float, y1: float, margin: float) -> list[Feature]:
    """Those whose box comes within `margin` of the box that has these two opposite corners."""
    if x0 > x1:
        x0, x1 = x1, x0
    if y0 > y1:
        y0, y1 = y1, y0
    x0, y0, x1, y1 = x0 - margin, y0 - margin, x1 + margin, y1 + margin
    found = []
    for f in features:  # The hottest loop of all, and on Python 3.11 a comprehension is a call of its own.
        if f.x0 <= x1 and f.x1 >= x0 and f.y0 <= y1 and f.y1 >= y0:
            found.append(f)
    charge(4 + len(features) // 3 + 2 * len(found))
    return found
