"""One figure walking among the others: the quick questions that routes are made of."""

from collections.abc import Sequence
from math import inf
from typing import Final

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.borders import Border, Rail, Ring
from escarmouche_domain.geometry.compounds import borders_of
from escarmouche_domain.geometry.features import Feature, along_line, near
from escarmouche_domain.geometry.footprints import Span, chord, heading, hypot, length_of, merged
from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.ledges import crosses, ledges_of
from escarmouche_domain.geometry.points import EPSILON, HAIR, NUDGE, TOLERANCE, Via
from escarmouche_domain.geometry.relief import Relief, is_face
from escarmouche_domain.values import MAX_VERTICES
from escarmouche_domain.work.meter import charge

CLEAR_OF_DEATH: Final = 2.5 * EPSILON
"""Touching deadly ground kills, so routes pass this far from it."""

_TANGLED: Final = 20_000
"""After this much work, most legs are stopped by the same few ledges, so those are kept and tried first."""

_MEANS: Final[tuple[Via, ...]] = ("jump", "climb")

Obstacle = tuple[Feature, float] | Body
"""A figure, or a feature with the distance that a centre keeps outside it, which is 0 for a ledge."""


class Traffic:
    """The other figures. A move may cross `others` but not `blockers`, and may end on neither."""

    __slots__ = ("blockers", "others")

    def __init__(self, blockers: Sequence[Body] = (), others: Sequence[Body] = ()) -> None:
        self.blockers: Final = list(blockers)
        self.others: Final = list(others)

    def within(self, walker: Body, cost: float) -> "Traffic":
        """Those that a walk of this cost could meet, with room for the detours that a search tries."""
        x, y, reach = walker.x, walker.y, cost + walker.radius + 1
        blockers = [body for body in self.blockers if hypot(body.x - x, body.y - y) < reach + body.radius]
        return Traffic(
            blockers, [body for body in self.others if hypot(body.x - x, body.y - y) < reach + body.radius]
        )


class Walker:
    """Agrees with `trace` on every walked leg, and also refuses to enter dangerous or deadly ground."""

    def __init__(
        self, relief: Relief, body: Body, gait: Gait, traffic: Traffic, allow: Sequence[Via] = ()
    ) -> None:
        relief = relief.met_by(gait)
        self.relief, self.body, self.gait, self.traffic = relief, body, gait, traffic
        self.radius, self._step = body.radius, gait.step
        self._hop = max(gait.step - TOLERANCE, HAIR)
        """Whatever rises this much is a wall."""
        self.allow = (
            [via for via in _MEANS if via in allow and (gait.climbs or via != "climb")] if allow else []
        )
        """What its routes may do besides walk."""
        self.met: list[Obstacle] = []
        """What has stopped or slowed a leg since this list was last emptied."""
        self.work = 0
        patches = relief.patches_at(body.x, body.y, body.z, body.radius) if relief.has_hazards else []
        self._starts_in = [(patch.id, patch.ground) for patch in patches if patch.ground != "difficult"]
        self._storey = -1
        self._ledges: dict[Feature, list[Rail]] = {}
        self._from_x = self._from_y = self._from_z = inf

    def stand(self, x: float, y: float, *, safe: bool = False) -> float | None:
        """The floor here, if the figure could end a move on it."""
        z = self._floor_with_room(x, y, safe)
        return None if z is None or self._overlaps(self.traffic.others, x, y, z) else z

    def has_room(self, x: float, y: float) -> bool:
        """Whether a safe route may pass here."""
        return self._floor_with_room(x, y, True) is not None

    def _floor_with_room(self, x: float, y: float, safe: bool) -> float | None:
        relief, radius = self.relief, self.radius
        least = radius - TOLERANCE
        if not (least <= x <= relief.width - least and least <= y <= relief.depth - least):
            return None
        z = relief.floor(x, y)
        if self._overlaps(self.traffic.blockers, x, y, z) or relief.wall_at(x, y, z, radius, self._step):
            return None
        if safe and relief.has_hazards and any(self.shuns(p) for p in relief.patches_at(x, y, z, radius)):
            return None
        return z

    def _overlaps(self, figures: list[Body], x: float, y: float, z: float) -> bool:
        least, height = self.radius - TOLERANCE, self.body.height
        for other in figures:
            dx, reach = other.x - x, least + other.radius
            if -reach < dx < reach and hypot(dx, other.y - y) < reach and level_with(other, z, height):
                return True
        return False

    def is_slowed(self, x: float, y: float) -> bool:
        patches = self.relief.patches_at(x, y, self.relief.floor(x, y), self.radius)
        return any(patch.ground == "difficult" for patch in patches)

    def storey(self, floor: Feature | None) -> int:
        return self.relief.storeys(self._step)[floor]

    def can_walk_to(self, floor: Feature | None) -> bool:
        """False if no run of hops leads to this floor; None is the table."""
        if self._storey < 0:
            self._storey = self.storey(self.relief.under(self.body.x, self.body.y))
        return self.storey(floor) == self._storey

    def can_reach(self, floor: Feature | None) -> bool:
        return bool(self.allow) or self.can_walk_to(floor)

    def starts_in(self, patch: Feature) -> bool:
        """Of dangerous and deadly ground."""
        return (patch.id, patch.ground) in self._starts_in

    def shuns(self, patch: Feature) -> bool:
        return patch.ground != "difficult" and not self.starts_in(patch)

    def cost(self, x0: float, y0: float, x1: float, y1: float) -> float:
        """What a straight safe walk costs; infinite if there is none."""
        relief, radius, step = self.relief, self.radius, self._step
        least = radius - TOLERANCE
        if not (least <= x1 <= relief.width - least and least <= y1 <= relief.depth - least):
            return inf
        ux, uy, length = heading(x0, y0, x1, y1)
        floors, walls_only = along_line(relief.floors, x0, y0, ux, uy, 0.0, length, radius), True
        self.work += 20 + len(self.traffic.blockers) // 2
        if not floors:
            return length + self._toll(x0, y0, ux, uy, 0.0, length, 0.0)
        if self._ledges and self._crosses_a_ledge(floors, x0, y0, x1, y1):
            return inf
        for floor in floors:
            walls_only = walls_only and floor.level >= step
            self.work += 4 + 3 * floor.shape.size
        z, total = self._first_floor(x0, y0, floors), length
        if walls_only and not z:
            if self._walled(floors, x0, y0, ux, uy, 0.0, length, 0.0):
                return inf
            return length + self._toll(x0, y0, ux, uy, 0.0, length, 0.0)
        stretches = relief.profile(x0, y0, ux, uy, length, floors)
        last = relief.floor(x1, y1, floors)
        if last != stretches[-1][2]:
            stretches.append((length, length, last))
        for start, end, level in stretches:
            if is_face(z, level, step):
                self._meet_ledge(x0 + ux * start, y0 + uy * start, floors)
                return inf
            z = level
            if self._walled(floors if z >= 0 else relief.walls(z, step), x0, y0, ux, uy, start, end, z):
                return inf
            total += self._toll(x0, y0, ux, uy, start, end, z)
            if total == inf:
                break
        return total

    def _first_floor(self, x: float, y: float, floors: list[Feature]) -> float:
        """Many legs in a row start from one place."""
        if x != self._from_x or y != self._from_y:
            self._from_x, self._from_y, self._from_z = x, y, self.relief.floor(x, y, floors)
        return self._from_z

    def _meet_ledge(self, x: float, y: float, floors: list[Feature]) -> None:
        for feature in near(floors, x, y, x, y, EPSILON):
            if feature.shape.to_edge(x, y) <= EPSILON:
                self.met.append((feature, 0.0))
                if (
                    self.work > _TANGLED
                    and feature not in self._ledges
                    and feature.shape.size <= MAX_VERTICES
                ):
                    self._ledges[feature] = ledges_of(self.relief, feature.shape, self._step)

    def _crosses_a_ledge(self, floors: list[Feature], x0: float, y0: float, x1: float, y1: float) -> bool:
        for floor in floors:
            if ledges := self._ledges.get(floor):
                self.work += len(ledges)
                charge(len(ledges))
                if crosses(ledges, x0, y0, x1, y1):
                    self.met.append((floor, 0.0))
                    return True
        return False

    def _walled(
        self,
        among: list[Feature],
        x: float,
        y: float,
        ux: float,
        uy: float,
        start: float,
        end: float,
        z: float,
    ) -> bool:
        radius, least = self.radius, z + self._hop
        if z < 0:
            self.work += len(among) // 4
            among = along_line(among, x, y, ux, uy, start, end, radius)
        for wall in among:
            if wall.level >= least:
                for low, high in wall.shape.spans(x, y, ux, uy, radius - TOLERANCE):
                    if low < end and high > start:
                        self.met.append((wall, radius))
                        return True
        return False

    def _toll(self, x: float, y: float, ux: float, uy: float, start: float, end: float, z: float) -> float:
        """What the ground adds to one stretch; infinite if a figure or a hazard is in the way."""
        radius = self.radius
        for other in self.traffic.blockers:
            dx, dy, reach = other.x - x, other.y - y, other.radius + radius - TOLERANCE
            if -reach < dy * ux - dx * uy < reach:
                along = min(max(dx * ux + dy * uy, start), end)
                if hypot(dx - ux * along, dy - uy * along) < reach and level_with(other, z, self.body.height):
                    self.met.append(other)
                    return inf
        slow: list[Span] = []
        for patch in along_line(self.relief.patches, x, y, ux, uy, start, end, radius + 2 * TOLERANCE):
            if abs(patch.level - z) > TOLERANCE:
                continue
            self.work += 4 + 3 * patch.shape.size
            if patch.ground == "difficult":
                spans = patch.shape.overlaps(x, y, ux, uy, radius, (start, end))
                if spans:
                    slow += spans
                    self.met.append((patch, self.berth(patch)))
            elif self.entry(patch, x, y, ux, uy, (start, end)) < inf:
                self.met.append((patch, self.berth(patch)))
                return inf
        return length_of(slow) * (self.gait.difficult_cost - 1) if slow else 0.0

    def berth(self, patch: Feature) -> float:
        """How far a centre keeps from a patch to stay off its ground."""
        return self.radius + CLEAR_OF_DEATH if patch.ground == "deadly" else self.radius

    def entry(self, patch: Feature, x: float, y: float, ux: float, uy: float, part: Span) -> float:
        """Where a line enters a hazard, which is not where it goes on through the one it started in."""
        reach = self.radius + (1.01 * TOLERANCE if patch.ground == "deadly" else -TOLERANCE)
        for low, high in patch.shape.spans(x, y, ux, uy, reach):
            if low < part[1] and high > part[0]:
                along = max(low, part[0])
                if not self.starts_in(patch) or not self._stays_in(patch, x, y, ux, uy, along, reach):
                    return along
        return inf

    def _stays_in(
        self, patch: Feature, x: float, y: float, ux: float, uy: float, along: float, reach: float
    ) -> bool:
        """Whether the base is in a patch, on whichever floor, all the way from (x, y) to `along`."""
        parts = [part for part in self.relief.patches if (part.id, part.ground) == (patch.id, patch.ground)]
        inside = [
            (max(low, start), min(high, end))
            for start, end, z in self.relief.profile(x, y, ux, uy, along + EPSILON)
            for part in parts
            if part.level == z
            for low, high in part.shape.spans(x, y, ux, uy, reach)
            if low < end and high > start
        ]
        if not any(low <= 0 and high >= along for low, high in merged(inside, 1e-6)):
            return False
        # A line that starts on the very edge of a step is not yet on the floor that it runs over.
        floor = self.relief.floor(x, y)
        return any(part.level == floor and part.shape.distance(x, y) < reach for part in parts)

    def edges(self) -> list[Border]:
        """Where the base touches the table's edge."""
        radius = self.radius
        right, top = self.relief.width - radius, self.relief.depth - radius
        return [
            Rail(radius, radius, 1.0, 0.0, right - radius),
            Rail(radius, top, 1.0, 0.0, right - radius),
            Rail(radius, radius, 0.0, 1.0, top - radius),
            Rail(right, radius, 0.0, 1.0, top - radius),
        ]

    def borders(self, x: float, y: float, within: float, *, safe: bool) -> list[Border]:
        """Every curve near a point on which standing may begin or cease to be possible."""
        relief, radius = self.relief, self.radius
        borders = self.edges()
        for other in self.traffic.blockers + self.traffic.others:
            if hypot(other.x - x, other.y - y) <= within + radius + other.radius:
                borders.append(Ring(other.x, other.y, radius + other.radius))
        for floor in near(relief.floors, x, y, x, y, within + radius):
            sign = 1 if floor.level > 0 else -1
            for margin in (sign * radius, NUDGE, -NUDGE):
                borders += borders_of(floor.shape, margin)
        for patch in near(relief.patches, x, y, x, y, within + radius) if safe else ():
            if patch.ground != "difficult":
                borders += borders_of(patch.shape, self.berth(patch))
        return borders

    def back_off(self, x: float, y: float, ux: float, uy: float, along: float) -> float:
        """The furthest free spot on a line, up to `along`; 0 if there is none past its start."""
        if along <= 0 or self.stand(x + ux * along, y + uy * along) is not None:
            return max(along, 0.0)
        radius, stops = self.radius, []
        for other in (*self.traffic.blockers, *self.traffic.others):
            stops += [low for low, _ in chord(other.x - x, other.y - y, radius + other.radius, ux, uy)]
        x1, y1 = x + ux * along, y + uy * along
        floors = near(self.relief.floors, x, y, x1, y1, radius)
        sides = near(self.relief.sides, x, y, x1, y1, radius) if any(f.level < 0 for f in floors) else []
        for feature in floors + sides:
            stops += [low for low, _ in feature.shape.spans(x, y, ux, uy, radius)]
        stops += [start - 2 * NUDGE for start, _, _ in self.relief.profile(x, y, ux, uy, along)]
        stops.append(self.to_table_edge(x, y, ux, uy))
        free = (s for s in sorted(stops, reverse=True) if 0 < s < along)
        return next((s for s in free if self.stand(x + ux * s, y + uy * s) is not None), 0.0)

    def to_table_edge(self, x: float, y: float, ux: float, uy: float) -> float:
        room = inf
        for at, rate, size in ((x, ux, self.relief.width), (y, uy, self.relief.depth)):
            if abs(rate) > 1e-9:
                room = min(room, ((size - self.radius if rate > 0 else self.radius) - at) / rate)
        return max(room, 0.0)


def level_with(other: Body, z: float, height: float) -> bool:
    return z < other.z + other.height - TOLERANCE and other.z < z + height - TOLERANCE
