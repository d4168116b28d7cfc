"""Small random tables on which the pieces touch and overlap, and other ways to draw the same terrain."""

import os
from itertools import pairwise
from math import cos, dist, sin, tau

from msgspec.structs import replace
from shapely import LineString, Polygon, get_parts
from shapely.ops import split

from escarmouche_domain.geometry.shapes import polygon_flaw
from escarmouche_domain.geometry.terrain import Area, Circle, Pit, Solid
from tests.support.oracle import shape_of
from tests.support.terrain import corners, random_footprint, rectangle

SIZE = 28


def seeds(count):
    """The first few tables, or those of a range such as `RANDOM_TABLES=500:2000`."""
    first, last = os.environ.get("RANDOM_TABLES", f"0:{count}").split(":")
    return range(int(first), int(last))


def any_piece(rng, id, footprint):
    common = {"id": id, **footprint}
    ground = rng.choice(("difficult", "difficult", "difficult", "dangerous", "deadly"))
    return rng.choice(
        (
            Solid(height=rng.choice((3, 4, 4, 6, 12)), climbable=rng.random() < 0.85, **common),
            Solid(height=rng.choice((1, 2, 2)), **common),
            Solid(height=rng.choice((1, 2, 4)), **common),
            Area(ground=ground, height=rng.choice((None, 2, 6)), **common),
            Area(ground="difficult", **common),
            Pit(depth=rng.choice((1, 1, 2, 4, 8)), ground=rng.choice(("clear", ground)), **common),
        )
    )


def crowded_pieces(rng):
    """Boxes set against or across earlier ones, among other shapes. Some tables are turned as a whole."""
    x, y = rng.randint(6, 14), rng.randint(6, 14)
    boxes = [(x, x + rng.randint(4, 12), y, y + rng.randint(4, 12))]
    for _ in range(rng.randint(3, 6)):
        x0, x1, y0, y1 = rng.choice(boxes)
        width, depth = rng.choice((1, 2, 3, 4, 6, 9, 14)), rng.choice((1, 2, 3, 4, 6, 9, 14))
        x = rng.choice((x0 - width, x1, x0, rng.randint(x0 - width, x1), rng.uniform(x0 - width, x1)))
        y = rng.choice((y0 - depth, y1, y0, rng.randint(y0 - depth, y1), rng.randint(y0 - depth, y1)))
        boxes.append((round(x), round(x) + width, y, y + depth))
    turn = rng.choice((0, rng.uniform(0, tau)))
    footprints = [{"polygon": _turned(rectangle(*box), turn)} for box in boxes]
    footprints += [random_footprint(rng, SIZE) for _ in range(rng.randint(0, 3))]
    if rng.random() < 0.3:
        footprints.append({"circle": Circle(rng.randint(8, 20), rng.randint(8, 20), rng.randint(2, 6))})
    return [any_piece(rng, f"p{index}", footprint) for index, footprint in enumerate(footprints)]


def _turned(polygon, turn):
    c, s, middle = cos(turn), sin(turn), SIZE / 2
    offsets = [(point.x - middle, point.y - middle) for point in polygon]
    return corners(*((middle + x * c - y * s, middle + x * s + y * c) for x, y in offsets))


def _polygons(geometry):
    """Those of its parts that a host could send; None if one is too thin to be a piece of its own."""
    parts = [part for part in get_parts(geometry) if isinstance(part, Polygon) and part.area > 1e-9]
    polygons = [corners(*part.exterior.coords[:-1]) for part in parts]
    thin = any(part.area < 0.05 * part.length for part in parts)
    # A cut that passes within the tolerance of a corner is welded to it, and may move it by that much.
    thin |= any(dist(*ends) < 0.02 for part in parts for ends in pairwise(part.exterior.coords))
    return None if thin or any(polygon_flaw(polygon) for polygon in polygons) else polygons


def cut(rng, pieces):
    """With one polygon cut along a line, square to the table or not."""
    while True:
        piece = rng.choice([piece for piece in pieces if piece.polygon])
        shape = shape_of(piece)
        x, y = rng.uniform(*shape.bounds[::2]), rng.uniform(*shape.bounds[1::2])
        slant = rng.uniform(0, tau)
        x, y, dx, dy = rng.choice(((round(x), 0, 0, 1), (0, round(y), 1, 0), (x, y, cos(slant), sin(slant))))
        parts = _polygons(split(shape, LineString([(x - 99 * dx, y - 99 * dy), (x + 99 * dx, y + 99 * dy)])))
        if parts and len(parts) > 1:
            halves = [replace(piece, id=f"{piece.id}-{n}", polygon=part) for n, part in enumerate(parts)]
            return [other for other in pieces if other is not piece] + halves


def hidden(rng, pieces):
    """With one more piece, wholly under a solid and often flush with its edges."""
    solids = [piece for piece in pieces if isinstance(piece, Solid)]
    if not solids:
        return pieces
    roof = rng.choice(solids)
    footprint = {"polygon": roof.polygon}
    if roof.circle:
        footprint = {"circle": replace(roof.circle, radius=roof.circle.radius * rng.choice((1, 0.7)))}
    elif rng.random() < 0.7:
        x, y = rng.uniform(0, SIZE), rng.uniform(0, SIZE)
        parts = _polygons(shape_of(roof) & Polygon([(x, y), (x + 50, y - 9), (x - 20, y + 50)]))
        footprint = {"polygon": parts[0]} if parts else footprint
    piece = any_piece(rng, f"hidden{len(pieces)}", footprint)
    if isinstance(piece, Solid):
        piece = replace(piece, height=roof.height / 2, climbable=rng.random() < 0.5)
    return [piece, *pieces]


def redrawn(rng, pieces):
    """The same terrain, cut twice, with two pieces hidden, and in another order under other ids."""
    pieces = hidden(rng, cut(rng, hidden(rng, cut(rng, pieces))))
    return [replace(piece, id=f"q{n}") for n, piece in enumerate(rng.sample(pieces, len(pieces)))]
