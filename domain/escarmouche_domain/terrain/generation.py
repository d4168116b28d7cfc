"""Make up a table: legal, different for every seed, and the same from every seat."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import atan2, ceil, cos, sin, tau

from msgspec.structs import replace

from escarmouche_domain.geometry import shapes
from escarmouche_domain.geometry.footprints import XY, Outline, heading
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.geometry.terrain import Area, Circle, Piece, Solid
from escarmouche_domain.terrain import scenery
from escarmouche_domain.terrain.plots import Plot, Site, extent
from escarmouche_domain.terrain.scenery import Scenery, SeededRandom, Sketch
from escarmouche_domain.terrain.symmetry import Transform, symmetries
from escarmouche_domain.values import MAX_PIECES
from escarmouche_domain.work.meter import charge

_ATTEMPTS = 80
_USUAL_SIDE, _USUAL_ACROSS = 90.0, 15.0
"""The table, and the width that parts large from small, for which the scenery is drawn."""


def generate_terrain(
    seed: int,
    width: float,
    depth: float,
    zones: Sequence[Sequence[Point]],
    keep_clear: Sequence[Point],
    *,
    large: int,
    small: int,
    across: float,
) -> tuple[Piece, ...]:
    """At least `large` pieces that are `across` or wider and `small` that are narrower, outside the zones."""
    site = Site(width, depth, [shapes.outline_of(zone) for zone in zones], [(p.x, p.y) for p in keep_clear])
    table = _Table(SeededRandom(seed), site, across, {True: large, False: small})
    rng, copies = table.rng, len(table.frames)
    roominess = min(width * depth / _USUAL_SIDE**2, 3.0)

    table.scatter(rng.pick(scenery.ROOFS), large=True)
    if not table.pieces:
        table.scatter(scenery.house, large=True)
    table.shelter_zones(rng.pick(scenery.SHELTERS))
    if not table.scatter(scenery.wood, large=True):
        table.scatter(scenery.copse, large=False)
    kinds = rng.shuffled(scenery.LARGE)
    for index in range(ceil(max(large, rng.between(5, 8) * roominess) / copies) - 2):
        table.scatter(kinds[index % len(kinds)], large=True)
    while table.lacks(large=True) and (
        table.scatter(scenery.wood, large=True) or table.scatter(scenery.long_wall, large=True)
    ):
        pass
    kinds = rng.shuffled(scenery.SMALL)
    if rng.between(0, 1) < 0.1:
        kinds.insert(0, scenery.pool)
    for index in range(ceil(max(small, rng.between(8, 12) * roominess) / copies)):
        table.scatter(kinds[index % len(kinds)], large=False)
    table.make_up_numbers()
    return tuple(table.pieces)


class _Table:
    def __init__(self, rng: SeededRandom, site: Site, across: float, wanted: dict[bool, int]) -> None:
        self.rng, self.site, self.across, self.wanted = rng, site, across, wanted
        self.camps = [_middle(zone) for zone in site.zones]
        self.frames = symmetries(site.width, site.depth, self.camps)
        self.pieces: list[Piece] = []
        self.names: Counter[str] = Counter()
        room = min(max(min(site.width, site.depth) / _USUAL_SIDE, 0.5), 1.25)
        self.scales = {True: max(across / _USUAL_ACROSS, room), False: min(across / _USUAL_ACROSS, room)}

    def lacks(self, *, large: bool) -> bool:
        return self.wanted[large] > 0

    def scatter(self, kind: Scenery, *, large: bool) -> bool:
        """Lay one copy for each symmetry, anywhere that there is room."""
        rng, site = self.rng, self.site

        def somewhere() -> Iterable[Transform]:
            x, y = rng.between(-0.46, 0.46) * site.width, rng.between(-0.46, 0.46) * site.depth
            angle = tau * int(rng.between(0, 24)) / 24
            spot = Transform(x, y, cos(angle), sin(angle))
            return (frame.holding(spot) for frame in self.frames)

        return self._lay(kind, large, somewhere)

    def shelter_zones(self, kind: Scenery) -> None:
        """Give every zone the same cover a short way ahead, even where the zones are not alike."""
        rng, site = self.rng, self.site
        fronts = []
        for zone, (x, y) in zip(site.zones, self.camps, strict=True):
            ux, uy, _ = heading(x, y, site.width / 2, site.depth / 2)
            ahead = max((high for _, high in zone.spans(x, y, ux, uy, 0.0)), default=0.0)
            fronts.append(Transform(x + ux * ahead, y + uy * ahead, ux, uy))
        if fronts and len(self.frames) == len(fronts):
            back = Transform(fronts[0].x - site.width / 2, fronts[0].y - site.depth / 2, *fronts[0][2:])
            fronts = [frame.holding(back) for frame in self.frames]
        elif self.frames[-1].hand < 0:
            axis = atan2(self.frames[-1].uy, self.frames[-1].ux) / 2
            sides = [(f.y - site.depth / 2) * cos(axis) - (f.x - site.width / 2) * sin(axis) for f in fronts]
            fronts = [f._replace(hand=1 if side > -1 else -1) for f, side in zip(fronts, sides, strict=True)]

        def ahead_of_each() -> list[Transform]:
            angle, scale = tau / 4 + rng.between(-0.4, 0.4), self.scales[False]
            spot = Transform(rng.between(2, 11) * scale, rng.between(-16, 16) * scale, cos(angle), sin(angle))
            return [front.holding(spot) for front in fronts]

        self._lay(kind, False, ahead_of_each)

    def make_up_numbers(self) -> None:
        """A table too cramped for the pieces that the rules demand gets patches that are in nobody's way."""
        rng, site = self.rng, self.site
        while self.lacks(large=False) and self.scatter(scenery.pillar, large=False):
            pass
        for large, share in ((True, 1.0), (False, 0.4)):
            while self.lacks(large=large) and len(self.pieces) < MAX_PIECES:
                sketches = _scaled(scenery.meadow(rng), share * max(self.across, 0.5) / _USUAL_ACROSS)
                leeway = max(min(site.width, site.depth) / 2 - sum(extent(sketches)), 0.0)
                away, bearing, angle = (
                    rng.between(0.5, 1) * leeway,
                    rng.between(0, tau),
                    rng.between(0, tau),
                )
                spot = Transform(away * cos(bearing), away * sin(bearing), cos(angle), sin(angle))
                spare = MAX_PIECES - len(self.pieces) - (max(self.wanted[False], 0) if large else 0)
                self._add(sketches, [frame.holding(spot) for frame in self.frames][: max(spare, 1)])

    def _lay(self, kind: Scenery, large: bool, propose: Callable[[], Iterable[Transform]]) -> bool:
        sketches = _scaled(kind(self.rng), self.scales[large])
        half, radius = extent(sketches)
        passable = all(_passable(sketch.piece) for sketch in sketches)
        owed = max(self.wanted[large] - len(self.frames), 0) + max(self.wanted[not large], 0)
        if len(self.pieces) + max(len(self.frames), len(self.camps)) * len(sketches) + owed > MAX_PIECES:
            return False
        for attempt in range(_ATTEMPTS):
            charge(40)
            # Asking for more space at first spreads the pieces evenly.
            spacing = max(5 - 15 * attempt / _ATTEMPTS, 0.0)
            if plots := self.site.claim(
                (Plot(frame, half, radius, passable) for frame in propose()), spacing
            ):
                self._add(sketches, [plot.frame for plot in plots])
                return True
        return False

    def _add(self, sketches: list[Sketch], frames: list[Transform]) -> None:
        for frame in frames:
            for piece, corners, radius in sketches:
                self.names[piece.id] += 1
                name = f"{piece.id}-{self.names[piece.id]}"
                points = [Point(round(x, 2), round(y, 2)) for x, y in (frame.place(*c) for c in corners)]
                if radius:
                    circle = Circle(points[0].x, points[0].y, max(round(radius, 2), 0.1))
                    self.pieces.append(replace(piece, id=name, circle=circle))
                else:
                    self.pieces.append(replace(piece, id=name, polygon=tuple(points)))
                self.wanted[shapes.across(self.pieces[-1]) >= self.across] -= 1


def _scaled(sketches: list[Sketch], scale: float) -> list[Sketch]:
    return [
        Sketch(s.piece, [(x * scale, y * scale) for x, y in s.corners], s.radius * scale) for s in sketches
    ]


def _passable(piece: Piece) -> bool:
    if isinstance(piece, Area):
        return piece.ground in ("clear", "difficult")
    return isinstance(piece, Solid) and piece.height <= 2


def _middle(zone: Outline) -> XY:
    return sum(x for x, _ in zone.corners) / zone.size, sum(y for _, y in zone.corners) / zone.size
