"""Whether a territory's zones can be deployed in."""

from collections.abc import Iterator
from itertools import combinations, product
from math import atan2, tau

from escarmouche_domain.documents.mistakes import Finding, KeyPath
from escarmouche_domain.documents.wording import worded
from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.footprints import Outline, heading
from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.geometry.relief import Relief
from escarmouche_domain.geometry.shapes import outline_of, polygon_flaw
from escarmouche_domain.geometry.terrain import Battlefield
from escarmouche_domain.packs.schema import Pack, Territory
from escarmouche_domain.rules.setup.recruitment import recruit_profile
from escarmouche_domain.terrain.placement import Room, line_up
from escarmouche_domain.values import MAX_SEATS

_FLAWS = {"crossing": "crosses itself; list its corners in order round it", "flat": "encloses nothing"}
_SLIVER = 0.01


def misdrawn_zones(territory: Territory, path: KeyPath) -> Iterator[Finding]:
    outlines = {}
    for seat, zone in enumerate(territory.zones):
        if not all(0 <= point.x <= 100 and 0 <= point.y <= 100 for point in zone):
            yield (*path, seat), "goes off the table; x and y are percentages of it, from 0 to 100"
        elif flaw := polygon_flaw(zone):
            yield (*path, seat), _FLAWS[flaw]
        else:
            outlines[seat] = outline_of(zone)
    overlapping = [(a, b) for a, b in combinations(outlines, 2) if _overlap(outlines[a], outlines[b])]
    for first, second in overlapping:
        yield (*path, second), worded("overlaps zones[{}]", first)
    if not overlapping and len(outlines) == len(territory.zones) and not _clockwise(territory):
        yield path, "are not in clockwise order, with x to the right and y upward"


def _overlap(a: Outline, b: Outline) -> bool:
    """Zones may share an edge. Any common area lies along some edge, so look just beside each."""
    for outline in (a, b):
        for n, (x, y) in enumerate(outline.corners):
            ux, uy, _ = heading(x, y, *outline.corners[n - 1])
            for side in (_SLIVER, -_SLIVER):
                line = (x - side * uy, y + side * ux, ux, uy, 0.0)
                others = b.spans(*line)
                if any(min(j, m) - max(i, k) > _SLIVER for i, j in a.spans(*line) for k, m in others):
                    return True
    return False


def _clockwise(territory: Territory) -> bool:
    middles = [_middle(zone) for zone in territory.zones]
    hub = _middle(tuple(middles))
    bearings = [atan2(middle.y - hub.y, middle.x - hub.x) for middle in middles]
    return sum((bearings[n - 1] - bearing) % tau for n, bearing in enumerate(bearings)) < 1.5 * tau


def _middle(points: tuple[Point, ...]) -> Point:
    return Point(sum(p.x for p in points) / len(points), sum(p.y for p in points) / len(points))


def cramped_zones(territories: dict[str, Territory], pack: Pack) -> Iterator[Finding]:
    """Tries the bulkiest ready band and the one with the widest base, on a bare table."""
    bands = {id: _bodies(pack, id) for id in pack.bands}
    if not bands:
        return
    bulkiest = max(bands, key=lambda id: sum(body.radius**2 for body in bands[id]))
    widest = max([bulkiest, *bands], key=lambda id: max(body.radius for body in bands[id]))
    width, depth = pack.numbers.table_width, pack.numbers.table_depth
    relief, centre = Relief(Battlefield(width, depth, ())), Point(width / 2, depth / 2)
    table = worded("a table of {:g} × {:g} cm", width, depth)
    for id, territory in territories.items():
        for (seat, zone), band in product(enumerate(territory.zones), dict.fromkeys((bulkiest, widest))):
            room = Room(within=tuple(Point(p.x * width / 100, p.y * depth / 100) for p in zone))
            if line_up(relief, bands[band], Gait(), room, (), centre) is None:
                yield (
                    ("territories", id, "zones", seat),
                    worded('cannot hold the band "{}" on {}', band, table),
                )
                break


def _bodies(pack: Pack, band: str) -> list[Body]:
    numbers = pack.numbers
    profiles = (recruit_profile(pack, recruit) for recruit in pack.bands[band].band.fighters)
    bases = [profile.base or numbers.base for profile in profiles if profile]
    # Each player may put a sentinel in the zone first.
    return [Body(0, 0, 0, base / 2, numbers.height) for base in (*bases, *[numbers.base] * MAX_SEATS)]
