"""The floors, grounds, woods and pit sides that a table's pieces leave exposed."""

from functools import partial
from typing import Final, Literal, NamedTuple

from escarmouche_domain.geometry.borders import Border, Ring
from escarmouche_domain.geometry.compounds import Edge, Loop, loops_of
from escarmouche_domain.geometry.features import Feature, near
from escarmouche_domain.geometry.footprints import XY, Box
from escarmouche_domain.geometry.merging.corners import Corners
from escarmouche_domain.geometry.merging.loops import area, chained, is_sliver, shape_of, simplified
from escarmouche_domain.geometry.merging.overlay import Overlay, Seam
from escarmouche_domain.geometry.points import TOLERANCE
from escarmouche_domain.geometry.shapes import footprint_of
from escarmouche_domain.geometry.terrain import Ground, Piece, Pit, Solid
from escarmouche_domain.work.meter import Budget

MERGING_WORK: Final = 600_000
"""Enough for about 1,500 crossings of edges. The pieces that are left over are each taken as if alone."""


class Stuff(NamedTuple):
    """What a region is made of. Pieces that agree in all this are alike, and merge where they touch."""

    kind: Literal["solid", "pit", "patch", "wood"]
    level: float
    top: float
    ground: Ground = "clear"
    climbable: bool = True


class _Part(NamedTuple):
    """One connected region, and every point at which another may touch it."""

    stuff: Stuff
    feature: Feature
    sides: list[Feature]
    points: set[XY]


class Layers:
    """Each list is in an order that depends only on the terrain, with the floors that lie on top first."""

    def __init__(self, terrain: tuple[Piece, ...]) -> None:
        pieces = sorted([_drawn(piece) for piece in terrain], key=_precedence)
        parts = _parts([piece for piece in pieces if _exposed([piece])])
        self.areas = [piece for piece in pieces if piece.level == 0]
        """As they were drawn, for naming a place. No rule reads them."""
        self.solids, self.pits = _features(parts, "solid"), _features(parts, "pit")
        self.patches, self.woods = _features(parts, "patch"), _features(parts, "wood")
        for patch in self.patches:  # Ground that fills a pit has the pit's very shape.
            filled = [pit for pit in self.pits if pit.level == patch.level and _edges(pit) == _edges(patch)]
            patch.shape = filled[0].shape if filled else patch.shape
        self.sides = sorted([side for part in parts for side in part.sides], key=_precedence)


def _edges(feature: Feature) -> list[tuple[XY, Ring | None]]:
    return [(edge.start, edge.ring) for loop in loops_of(feature.shape) for edge in loop]


def _drawn(piece: Piece) -> Feature:
    shape = footprint_of(piece)
    if isinstance(piece, Solid):
        return Feature(piece.id, shape, float(piece.height), float(piece.height), climbable=piece.climbable)
    if isinstance(piece, Pit):
        return Feature(piece.id, shape, -float(piece.depth), 0.0, piece.ground)
    return Feature(piece.id, shape, 0.0, float(piece.height or 0), piece.ground)


def _rank(level: float) -> tuple[bool, float]:
    """Solids from the tallest, then pits from the deepest, then the table: each hides those after it."""
    return level <= 0, -abs(level)


def _precedence(f: Feature) -> tuple[tuple[bool, float], bool, float, str, Box, float, int]:
    return _rank(f.level), f.climbable, f.top, f.ground, f.shape.box, f.shape.radius, f.shape.size


def _features(parts: list[_Part], kind: str) -> list[Feature]:
    return sorted([part.feature for part in parts if part.stuff.kind == kind], key=_precedence)


def _exposed(pile: list[Feature]) -> dict[Stuff, list[Feature]]:
    """What there is at a spot where these pieces lie, and which of them make it."""
    found: dict[Stuff, list[Feature]] = {}
    level = _level(pile)
    climbable = all(piece.climbable for piece in pile if piece.level == level)
    for piece in pile:
        stuffs = []
        if piece.level == level > 0:
            stuffs += (
                [Stuff("solid", level, level, "clear", climbable)] if piece.climbable == climbable else []
            )
        elif piece.level == level < 0:
            stuffs.append(Stuff("pit", level, 0.0))
        if piece.level == level and piece.ground != "clear":
            stuffs.append(Stuff("patch", level, 0.0, piece.ground))
        if piece.level == 0 and piece.top > 0 and level <= 0:
            stuffs.append(Stuff("wood", 0.0, piece.top, piece.ground))
        for stuff in stuffs:
            found.setdefault(stuff, []).append(piece)
    return found


def _level(pile: list[Feature]) -> float:
    return min([piece.level for piece in pile], key=_rank, default=0.0)


def _parts(pieces: list[Feature]) -> list[_Part]:
    parts: list[_Part] = []
    overlay, budget = Overlay(), Budget(MERGING_WORK)
    for piece in pieces:
        (loop,) = loops_of(piece.shape)
        crowded = len(near(pieces, piece.x0, piece.y0, piece.x1, piece.y1, TOLERANCE)) > 1
        # Welding would close up a piece as thin as the tolerance.
        merges = crowded and not is_sliver(loop, 2 * TOLERANCE)
        if not merges or budget.run(partial(overlay.add, piece), lambda: None) is None:
            parts += [_part(stuff, [loop], [piece], set()) for stuff in _exposed([piece])]
    merged = _merged(overlay.seams())
    _share_ids(merged)
    return parts + merged


def _merged(seams: list[Seam]) -> list[_Part]:
    borders: dict[Stuff, dict[Edge, list[Feature]]] = {}
    exposed = []
    for seam in seams:
        left, right, edge = _exposed(seam.left), _exposed(seam.right), seam.edge
        if left.keys() != right.keys():
            exposed.append((edge, _drawn_border(seam, left, right)))
        for stuff, pieces in left.items():
            if stuff not in right:
                ahead = Edge(edge.start, edge.end, edge.ring, edge.sweep, _level(seam.right))
                borders.setdefault(stuff, {})[ahead] = pieces
        for stuff, pieces in right.items():
            if stuff not in left:
                back = Edge(edge.end, edge.start, edge.ring, -edge.sweep, _level(seam.left))
                borders.setdefault(stuff, {})[back] = pieces
    parts, corners = [], Corners(exposed)
    for stuff, makers in borders.items():
        for loops in _with_holes(chained(list(makers))):
            edges = [edge for loop in loops for edge in loop]
            pieces = list(dict.fromkeys([piece for edge in edges for piece in makers.get(edge, [])]))
            if stuff.kind == "solid":
                loops = [loops[0], *[hole for hole in loops[1:] if not _built_over(hole, stuff.level, seams)]]
            loops = [corners.restored(loop) for loop in loops]
            parts.append(_part(stuff, loops, pieces, {edge.start for edge in edges}))
    return parts


def _drawn_border(seam: Seam, left: dict[Stuff, list[Feature]], right: dict[Stuff, list[Feature]]) -> Border:
    """That of the topmost piece which makes the two sides differ: a cut may run along it too."""
    makers = [piece for stuff in left.keys() ^ right.keys() for piece in left.get(stuff) or right[stuff]]
    return next((border for piece, border in seam.drawn.items() if piece in makers), seam.edge.border(0.0))


def _with_holes(loops: list[Loop]) -> list[list[Loop]]:
    """Each outer loop, followed by its holes."""
    regions = [[loop] for loop in sorted(loops, key=area) if area(loop) > 0]
    holes = [loop for loop in loops if area(loop) < 0]
    shapes = [shape_of(region) for region in regions] if holes else []
    for hole in holes:
        x, y, _, _ = max(hole, key=lambda edge: edge.length).at(0.5)
        around = [region for region, shape in zip(regions, shapes, strict=True) if shape.contains(x, y)]
        if around:
            around[0].append(hole)
    return regions


def _built_over(hole: Loop, level: float, seams: list[Seam]) -> bool:
    """Whether all in a hole is higher. The solid may then run on beneath, and keep a plain shape."""
    if any(edge.beyond <= level for edge in hole):
        return False
    shape = shape_of([hole])
    for seam in seams:
        x, y, _, _ = seam.edge.at(0.5)
        boxed = shape.box[0] < x < shape.box[2] and shape.box[1] < y < shape.box[3]
        low = boxed and min(_level(seam.left), _level(seam.right)) <= level
        if low and shape.contains(x, y) and shape.to_edge(x, y) > TOLERANCE:
            return False
    return True


def _part(stuff: Stuff, loops: list[Loop], pieces: list[Feature], points: set[XY]) -> _Part:
    outer, *holes = [simplified(loop) for loop in loops]
    shape = shape_of([outer, *sorted(holes, key=lambda hole: hole[0].start)])
    id = min([piece.id for piece in pieces])
    feature = Feature(id, shape, stuff.level, stuff.top, stuff.ground, stuff.climbable)
    feature.pieces = pieces
    sides = []
    if stuff.kind == "pit":
        for edge in [edge for loop in loops for edge in simplified(loop, by_level=True)]:
            if stuff.level < edge.beyond <= 0:
                sides.append(Feature(id, edge.curve(), edge.beyond, edge.beyond))
                sides[-1].pieces = pieces
    return _Part(stuff, feature, sides, points)


def _share_ids(parts: list[_Part]) -> None:
    """Alike parts are one thing if they touch, or if only what lies over them keeps them apart."""
    meeting: dict[XY, list[int]] = {}
    for index, part in enumerate(parts):
        for point in part.points:
            meeting.setdefault(point, []).append(index)
    beside = [{other for point in part.points for other in meeting[point]} for part in parts]
    named: set[int] = set()
    for first, part in enumerate(parts):
        if first in named:
            continue
        reached, queue = {first}, [first]
        while queue:
            for index in beside[queue.pop()] - reached:
                if _alike(part.stuff, parts[index].stuff) or _hides(parts[index].stuff, part.stuff):
                    reached.add(index)
                    queue.append(index)
        alike = [index for index in reached if _alike(part.stuff, parts[index].stuff)]
        named.update(alike)
        id = min([parts[index].feature.id for index in alike])
        for index in alike:
            for feature in (parts[index].feature, *parts[index].sides):
                feature.id = id


def _alike(one: Stuff, other: Stuff) -> bool:
    """A patch of ground goes on down a step."""
    return one == other or (one.kind == other.kind == "patch" and one.ground == other.ground)


def _hides(over: Stuff, under: Stuff) -> bool:
    if over.kind == "pit":
        return under.kind == "patch" or (under.kind == "pit" and over.level < under.level)
    return over.kind == "solid" and (-over.level, over.climbable) < (-under.level, under.climbable)
