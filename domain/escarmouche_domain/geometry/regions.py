"""Parts of the table as polygons to draw, traced round the positive values of a grid."""

from collections.abc import Iterator
from math import ceil, floor

from msgspec import Struct

from escarmouche_domain.geometry.footprints import XY, Box, Outline, heading, signed_area
from escarmouche_domain.geometry.points import Point

_SIMPLIFIED = 0.04
"""How far an outline may stray from the traced one, in grid steps."""


class Region(Struct, frozen=True):
    """What lies inside `outline` and outside every hole."""

    outline: tuple[Point, ...]
    holes: tuple[tuple[Point, ...], ...] = ()


class Grid:
    """Values at evenly spaced nodes, row by row, covering a box with a node to spare all round."""

    def __init__(self, box: Box, step: float) -> None:
        self.step = step
        # Off the round numbers, where the edges of hand-made terrain tend to lie.
        self.xs = [box[0] + step * (i - 1.37) for i in range(ceil((box[2] - box[0]) / step) + 4)]
        self.ys = [box[1] + step * (j - 1.41) for j in range(ceil((box[3] - box[1]) / step) + 4)]
        self.values = [0.0] * (len(self.xs) * len(self.ys))

    def nodes(self, box: Box, margin: float) -> Iterator[tuple[int, float, float]]:
        """The index and place of every node within `margin` of a box."""
        xs, ys, step = self.xs, self.ys, self.step
        left, right = ceil((box[0] - margin - xs[0]) / step), floor((box[2] + margin - xs[0]) / step)
        low, high = ceil((box[1] - margin - ys[0]) / step), floor((box[3] + margin - ys[0]) / step)
        columns = range(max(left, 0), min(right + 1, len(xs)))
        for j in range(max(low, 0), min(high + 1, len(ys))):
            row, y = j * len(xs), ys[j]
            for i in columns:
                yield row + i, xs[i], y

    def place(self, index: int) -> XY:
        j, i = divmod(index, len(self.xs))
        return self.xs[i], self.ys[j]

    def regions(self) -> tuple[Region, ...]:
        """Where the values are positive, largest first. Those on the grid's rim must not be."""
        loops = [_simplified(loop, _SIMPLIFIED * self.step) for loop in self._loops()]
        sized = sorted(((signed_area(loop), loop) for loop in loops if len(loop) > 2), reverse=True)
        outers = [(Outline(loop), loop, list[list[XY]]()) for area, loop in sized if area > self.step**2 / 4]
        for hole in (loop for area, loop in sized if area < 0):
            for outline, _, holes in reversed(outers):
                if outline.contains(*hole[0]):
                    holes.append(hole)
                    break
        return tuple(Region(_points(loop), tuple(map(_points, holes))) for _, loop, holes in outers)

    def _loops(self) -> Iterator[list[XY]]:
        """Marching squares. A link joins a node inside to one outside; a loop has the inside on its left."""
        width, inside = len(self.xs), [value > 0 for value in self.values]
        following: dict[tuple[int, int], tuple[int, int]] = {}
        squares = zip(inside, inside[1:], inside[width + 1 :], inside[width:], strict=False)
        for index in [i for i, (a, b, c, d) in enumerate(squares) if not a == b == c == d]:
            ring = (index, index + 1, index + width + 1, index + width)
            for k, node in enumerate(ring):
                if inside[node] and not inside[ring[k - 3]]:
                    first = k
                    while inside[ring[first - 1]]:
                        first -= 1
                    following[node, ring[k - 3]] = ring[first], ring[first - 1]
        while following:
            link, loop = next(iter(following)), []
            while link in following:
                (x0, y0), (x1, y1) = self.place(link[0]), self.place(link[1])
                share = self.values[link[0]] / (self.values[link[0]] - self.values[link[1]])
                loop.append((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share))
                link = following.pop(link)
            yield loop


def _simplified(loop: list[XY], tolerance: float) -> list[XY]:
    """Douglas and Peucker's method, on a loop opened at its leftmost point."""
    first = loop.index(min(loop))
    line = loop[first:] + loop[: first + 1]
    furthest = line.index(max(line))
    kept, spans = {0, furthest}, [(0, furthest), (furthest, len(line) - 1)]
    while spans:
        start, end = spans.pop()
        if end - start > 1:
            x0, y0 = line[start]
            ux, uy, _ = heading(x0, y0, *line[end])
            strays = [abs((y - y0) * ux - (x - x0) * uy) for x, y in line[start + 1 : end]]
            if (worst := max(strays)) > tolerance:
                middle = start + 1 + strays.index(worst)
                kept.add(middle)
                spans += [(start, middle), (middle, end)]
    return [line[index] for index in sorted(kept)]


def _points(loop: list[XY]) -> tuple[Point, ...]:
    return tuple(Point(round(x, 2), round(y, 2)) for x, y in loop)
