"""Where something may be put during set-up, and good places to put it."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, floor, hypot, sqrt
from typing import Literal

from escarmouche_domain.geometry.bodies import Body, distance, overlap
from escarmouche_domain.geometry.borders import Border, Ring, candidates, closest
from escarmouche_domain.geometry.compounds import borders_of
from escarmouche_domain.geometry.features import clutter
from escarmouche_domain.geometry.footprints import XY, Disc, Outline, heading, rounded
from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.pathfinding.clearance import Clearance
from escarmouche_domain.geometry.pathfinding.walker import Traffic, Walker
from escarmouche_domain.geometry.points import EPSILON, TOLERANCE, Point, Position
from escarmouche_domain.geometry.regions import Region
from escarmouche_domain.geometry.relief import Relief
from escarmouche_domain.geometry.shapes import distance_to, holds, outline_of
from escarmouche_domain.values import Transient

Objection = Literal["edge", "zone", "wall", "ground", "figure", "near", "forbidden"]

_SPACINGS = (2.5, 1.0, 0.0)
"""The gaps between the bases of a band that is lined up, tried in turn."""

_WORK_LIMIT = 500_000
"""For each round of a search for a spot; a unit is about one corner or one figure looked at."""


class Room(Transient, frozen=True):
    within: Sequence[Point] | None = None
    """The polygon that must hold the whole base; None for the whole table."""
    apart: tuple[tuple[Body, float], ...] = ()
    """Figures, each with the distance from it that must be exceeded."""
    outside: Sequence[Sequence[Point]] = ()
    """Polygons from which the base keeps at least `margin`."""
    margin: float = 0.0


def objection(relief: Relief, body: Body, gait: Gait, room: Room, others: Sequence[Body]) -> Objection | None:
    """Why `body` may not be put where it is. Its feet must be on the floor, and "ground" is deadly ground."""
    if not relief.on_table(body):
        return "edge"
    if room.within is not None and not holds(room.within, body):
        return "zone"
    if not relief.fits(body, gait):
        return "wall"
    if "deadly" in relief.grounds(body):
        return "ground"
    if any(overlap(body, other) for other in others):
        return "figure"
    if any(distance(body, other) <= least + TOLERANCE for other, least in room.apart):
        return "near"
    least = body.radius + room.margin - TOLERANCE
    if any(distance_to(polygon, body.x, body.y) < least for polygon in room.outside):
        return "forbidden"
    return None


def suggest(
    relief: Relief, body: Body, gait: Gait, room: Room, others: Sequence[Body], toward: Point | Position
) -> Position | None:
    """A legal spot near `toward`, at table level and on safe ground if there is one."""
    second_best = None
    for there in _legal(relief, body, gait, room, others, (toward.x, toward.y), _WORK_LIMIT):
        if _pleasant(relief, there):
            return Position(there.x, there.y, there.z)
        second_best = second_best or Position(there.x, there.y, there.z)
    return second_best


def _legal(
    relief: Relief, body: Body, gait: Gait, room: Room, others: Sequence[Body], toward: XY, work: float
) -> Iterator[Body]:
    """Legal spots, nearest first within each round. A round that would take over `work` is thinned out."""
    terrain = clutter(relief.floors + relief.patches, _zone(relief, room).box, body.radius)
    most = work / (30 + 3 * terrain + len(others) + 2 * len(room.apart))
    for spots in _ever_finer(relief, body, gait, room, others, toward):
        ranked = sorted((hypot(x - toward[0], y - toward[1]), x, y) for x, y in spots)
        for _, x, y in ranked[:: ceil(len(ranked) / most) or 1]:
            there = _standing(relief, body, x, y)
            if not objection(relief, there, gait, room, others):
                yield there


def _ever_finer(
    relief: Relief, body: Body, gait: Gait, room: Room, others: Sequence[Body], toward: XY
) -> Iterator[Iterable[XY]]:
    yield [toward]
    limits: list[Border] = [
        Ring(other.x, other.y, other.radius + body.radius + least + 2 * EPSILON)
        for other, least in room.apart
    ]
    for polygon in room.outside:
        limits += borders_of(outline_of(polygon), body.radius + room.margin)
    if room.within is not None:
        limits += borders_of(outline_of(room.within), -body.radius)
    walker = Walker(relief, body, gait, Traffic(others=others))
    everywhere = hypot(relief.width, relief.depth) + hypot(*toward)
    nearby = limits + walker.borders(*toward, 4 * body.radius, safe=True)
    yield [closest(border, toward[0], toward[1]) for border in nearby]
    yield candidates(nearby, *toward, everywhere, most=40)
    yield candidates(limits + walker.borders(*toward, everywhere, safe=True), *toward, everywhere, most=100)
    x0, y0, x1, y1 = _zone(relief, room).box
    yield (
        (x0 + (x1 - x0) * (i + 0.5) / 64, y0 + (y1 - y0) * (j + 0.5) / 64)
        for i in range(64)
        for j in range(64)
    )


def region(relief: Relief, body: Body, gait: Gait, room: Room, others: Sequence[Body]) -> tuple[Region, ...]:
    """Where the centre of the base may go, erring inward."""
    zone = _zone(relief, room)
    x0, y0, x1, y1 = zone.box
    step = max(sqrt((x1 - x0) * (y1 - y0)) / 64, 0.5)
    grid = Clearance(Walker(relief, body, gait, Traffic(others=others)), zone.box, step)
    step = grid.step
    if room.within is not None:
        margin = body.radius + step * (0.05 if zone.convex else 0.25)
        for index, x, y in grid.nodes(zone.box, 2 * step):
            inside = zone.to_edge(x, y) if zone.contains(x, y) else 0.0
            grid.values[index] = min(grid.values[index], inside - margin)
    for other, least in room.apart:
        grid.keep_off(Disc(other.x, other.y, other.radius), body.radius + least + EPSILON)
    for polygon in room.outside:
        grid.keep_off(outline_of(polygon), body.radius + room.margin)
    grid.keep_off_figures(others)
    grid.keep_off_terrain(lambda patch: patch.ground == "deadly", walking=False)
    return grid.regions()


def line_up(
    relief: Relief, bodies: Sequence[Body], gait: Gait, room: Room, others: Sequence[Body], facing: Point
) -> tuple[Position, ...] | None:
    """A spot for each of `bodies`, in ranks from the front of the zone; None if they cannot be fitted in."""
    if not bodies:
        return ()
    zone, radius = _zone(relief, room), max(body.radius for body in bodies)
    for spacing in _SPACINGS:
        spots, placed = iter(_ranks(zone, radius, spacing, facing, len(bodies))), list[Body]()
        for body in bodies:
            for x, y in spots:
                there = _standing(relief, body, x, y)
                if (not spacing or _pleasant(relief, there)) and not objection(
                    relief, there, gait, room, others
                ):
                    placed.append(there)
                    break
        if len(placed) == len(bodies):
            return tuple(Position(body.x, body.y, body.z) for body in placed)
    return _packed(relief, bodies, gait, room, others)


def _ranks(zone: Outline, radius: float, spacing: float, facing: Point, count: int) -> list[XY]:
    """Staggered rows along the edge of the zone that most faces the enemy, the best spots first."""
    fx, fy, _ = heading(zone.x, zone.y, facing.x, facing.y)
    front = max(zone.edges, key=lambda edge: (round(edge.uy * fx - edge.ux * fy, 6), edge.length))
    ox, oy, ux, uy, length = front.x, front.y, front.ux, front.uy, front.length
    pitch = 2 * radius + spacing
    inset, rise = radius + spacing / 5, pitch * sqrt(3) / 2
    if spacing:
        ox, oy = ox - ux * length / 2, oy - uy * length / 2
    depths = [(y - oy) * ux - (x - ox) * uy - inset for x, y in zone.corners]
    spots = []
    for row in range(ceil(min(depths) / rise), min(floor(max(depths) / rise) + 1, 2 * count + 20)):
        x, y = ox - uy * (inset + row * rise), oy + ux * (inset + row * rise)
        shift = row % 2 * pitch / 2 - (0.0 if spacing else radius)
        for low, high in zone.spans(x, y, ux, uy, 0.0):
            columns = range(ceil((low - shift) / pitch), floor((high - shift) / pitch) + 1)
            spots += [(x + ux * (shift + i * pitch), y + uy * (shift + i * pitch)) for i in columns]

    def backwardness(spot: XY) -> float:
        dx, dy = spot[0] - zone.x, spot[1] - zone.y
        return round(abs(dy * fx - dx * fy) / 4 - (dx * fx + dy * fy), 6)

    return sorted(spots, key=backwardness)


def _packed(
    relief: Relief, bodies: Sequence[Body], gait: Gait, room: Room, others: Sequence[Body]
) -> tuple[Position, ...] | None:
    """The last resort: push each base, the widest first, as far into one corner as it goes."""
    corner, taken, spots = min(_zone(relief, room).corners), list(others), {}
    for index in sorted(range(len(bodies)), key=lambda i: -bodies[i].radius):
        spot = next(_legal(relief, bodies[index], gait, room, taken, corner, _WORK_LIMIT / 4), None)
        if spot is None:
            return None
        spots[index] = Position(spot.x, spot.y, spot.z)
        taken.append(spot)
    return tuple(spots[index] for index in range(len(bodies)))


def _zone(relief: Relief, room: Room) -> Outline:
    if room.within is not None:
        return outline_of(room.within)
    return Outline([(0.0, 0.0), (relief.width, 0.0), (relief.width, relief.depth), (0.0, relief.depth)])


def _standing(relief: Relief, body: Body, x: float, y: float) -> Body:
    x, y = rounded(x, y)
    return Body(x, y, relief.floor(x, y), body.radius, body.height)


def _pleasant(relief: Relief, body: Body) -> bool:
    return body.z == 0 and relief.grounds(body) <= {"difficult"}
