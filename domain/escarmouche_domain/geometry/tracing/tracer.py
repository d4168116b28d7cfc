"""Lay a path over the terrain: is it possible, what does it cost, and what does it meet?"""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.features import Feature, near
from escarmouche_domain.geometry.footprints import Span, hypot, length_of, snapped
from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.points import HAIR, TOLERANCE, Position, Via, Waypoint
from escarmouche_domain.geometry.relief import Relief, is_face
from escarmouche_domain.geometry.tracing.courses import Course, Hazard, Leap, Station
from escarmouche_domain.geometry.tracing.legs import Leg, Part
from escarmouche_domain.geometry.tracing.stations import between, cut, position_at

__all__ = ["Obstructed", "Reason", "between", "cut", "position_at", "trace"]

Reason = Literal["edge", "wall", "ledge", "enemy", "unclimbable", "too_high", "no_room"]


class Obstructed(Exception):
    """A path that cannot be followed; `piece` is the terrain at fault, if any is."""

    def __init__(self, reason: Reason, piece: str | None = None) -> None:
        super().__init__(reason, piece)
        self.reason: Reason = reason
        self.piece = piece


def trace(
    relief: Relief, body: Body, path: Sequence[Waypoint], gait: Gait, blockers: Sequence[Body]
) -> Course:
    """The course that `body` takes along `path`. Raises Obstructed at the first thing in its way."""
    relief = relief.met_by(gait)
    legs, step = [], gait.step
    x, y, z = body.x, body.y, body.z
    for waypoint in path:
        leg = Leg(relief, x, y, z, waypoint, step)
        if leg.length > 0:
            legs.append(leg)
            x, y = leg.end
            z = leg.parts[-1].z
    tracer = _Tracer(relief, body, gait, blockers)
    scaled: set[str] = set()
    for index, leg in enumerate(legs):
        if leg.via == "walk":
            scaled.clear()
        elif index == 0 or legs[index - 1].via == "walk":
            scaled = tracer.scaled_by(legs[index:])
        tracer.follow(leg, scaled)
    if legs and legs[-1].via != "walk" and (wall := relief.wall_at(x, y, z, body.radius, step)):
        raise Obstructed("no_room", wall.piece_at(x, y))
    return tracer.course()


class _Tracer:
    def __init__(self, relief: Relief, body: Body, gait: Gait, blockers: Sequence[Body]) -> None:
        self.relief, self.body, self.gait, self.blockers = relief, body, gait, list(blockers)
        self.step = gait.step
        self.stations = [Station(body.x, body.y, body.z, 0.0, "walk")]
        self.along = self.cost = 0.0
        self.perils: list[tuple[float, float, Feature, str]] = []
        self.leaps: list[Leap] = []

    def scaled_by(self, legs: list[Leg]) -> set[str]:
        """What is climbed, left or landed on before the next walked leg, and what continues its faces."""
        relief, radius, step = self.relief, self.body.radius, self.step
        pieces = set()
        for leg in legs:
            if leg.via == "walk":
                break
            for along, low, high in leg.faces(step):
                x, y = leg.point(along)
                for wall in near(relief.walls(low, step), x, y, x, y, radius):
                    if (wall.top <= high or not is_face(wall.top, high, step)) and wall.shape.is_within(
                        x, y, radius
                    ):
                        pieces.add(wall.id)
        return pieces

    def follow(self, leg: Leg, scaled: set[str]) -> None:
        z = leg.take_off
        for part in leg.parts:
            if part.z != z:
                self._change_height(leg, part, z)
                z = part.z
            self._clear_walls(leg, part, scaled)
            self._clear_figures(leg, part.start, part.end, z, z)
            if part.z == part.floor:
                self._tread(leg, part)
        if not self.relief.on_table(Body(leg.end[0], leg.end[1], z, self.body.radius, self.body.height)):
            raise Obstructed("edge")
        self._mark(leg, leg.length, z, leg.via)
        if leg.via == "jump":
            self._leap(leg)
        self.along += leg.length
        self.cost += leg.length

    def _change_height(self, leg: Leg, part: Part, z: float) -> None:
        low, high, step = min(z, part.z), max(z, part.z), self.step
        if leg.via == "jump":
            if part.z > leg.take_off and is_face(part.z, leg.take_off, step):
                raise Obstructed("too_high", self._piece_at(leg, part.start, high))
        elif is_face(low, high, step):
            if leg.via == "walk":
                raise Obstructed("wall" if part.z > z else "ledge", self._piece_at(leg, part.start, high))
            for wall in leg.bounding(self.relief.walls(low, step), part.start):
                if not wall.climbable and wall.top <= high:
                    raise Obstructed("unclimbable", leg.piece_of(wall, part.start))
            self.cost += (high - low) * self.gait.climb_cost
        self._clear_figures(leg, part.start, part.start, low, high)
        self._mark(leg, part.start, z, leg.via)
        self._mark(leg, part.start, part.z, leg.via)

    def _piece_at(self, leg: Leg, along: float, high: float) -> str | None:
        """The solid whose top is the higher floor, or else the pit whose side this is."""
        edges = leg.bounding(self.relief.floors, along)
        at_fault = [f for f in edges if (f.level == high if high > 0 else f.level < high)]
        return leg.piece_of(at_fault[0], along) if at_fault else None

    def _clear_walls(self, leg: Leg, part: Part, scaled: set[str]) -> None:
        radius = self.body.radius
        level = max(part.z, leg.take_off) if leg.via == "jump" else part.z
        walls = self.relief.walls(level, self.step)
        met = [
            (low, leg.piece_of(wall, max(low, part.start)))
            for wall in leg.beside(walls, part, radius)
            if wall.id not in scaled
            for low, high in wall.shape.spans(leg.x, leg.y, leg.ux, leg.uy, radius - TOLERANCE)
            if low < part.end and high > part.start
        ]
        if met:
            first, piece = min(met)
            # A leg that stops short of the face that it would have climbed has merely ended badly.
            x, y = leg.end
            ends_there = self.relief.wall_at(x, y, level, radius, self.step) is not None
            stops_short = leg.via != "walk" and part.end == leg.length and first > 0 and ends_there
            raise Obstructed("no_room" if stops_short else "wall", piece)

    def _clear_figures(self, leg: Leg, start: float, end: float, low: float, high: float) -> None:
        x, y, ux, uy, body = leg.x, leg.y, leg.ux, leg.uy, self.body
        for other in self.blockers:
            dx, dy, reach = other.x - x, other.y - y, other.radius + body.radius - TOLERANCE
            if -reach < dy * ux - dx * uy < reach:
                along = min(max(dx * ux + dy * uy, start), end)
                if (
                    hypot(dx - ux * along, dy - uy * along) < reach
                    and low < other.z + other.height - TOLERANCE
                    and other.z < high + body.height - TOLERANCE
                ):
                    raise Obstructed("enemy")

    def _tread(self, leg: Leg, part: Part) -> None:
        radius = self.body.radius
        slow: list[Span] = []
        for patch in leg.beside(self.relief.patches, part, radius + 2 * TOLERANCE):
            if abs(patch.level - part.z) > TOLERANCE:
                continue
            if patch.ground == "deadly":
                spans = _touches(patch, leg, part, radius)
            else:
                spans = patch.shape.overlaps(leg.x, leg.y, leg.ux, leg.uy, radius, (part.start, part.end))
            if patch.ground == "difficult":
                slow += spans
                continue
            for low, high in spans:
                self.perils.append((self.along + low, self.along + high, patch, leg.piece_of(patch, low)))
        if slow:
            self.cost += length_of(slow) * (self.gait.difficult_cost - 1)

    def _leap(self, leg: Leg) -> None:
        aloft = [part for part in leg.parts if part.z != part.floor]
        if not aloft:
            return
        landing, step = leg.parts[-1].z, self.step
        lower_end = min(leg.take_off, landing)
        runs = groupby(
            leg.parts, key=lambda part: part.floor < lower_end and is_face(part.floor, lower_end, step)
        )
        chasm = next((list(run) for deep, run in runs if deep), None)
        gap = None
        if chasm:
            x, y = (snapped(value) for value in leg.point((chasm[0].start + chasm[-1].end) / 2))
            gap = Position(x, y, self.relief.floor(x, y))
        self.leaps.append(
            Leap(
                along=snapped(self.along + aloft[0].start),
                lands=snapped(self.along + aloft[-1].end),
                airborne=snapped(sum([part.end - part.start for part in aloft], 0.0)),
                drop=snapped(max(leg.take_off - landing, 0.0)),
                gap=gap,
            )
        )

    def _mark(self, leg: Leg, along: float, z: float, via: Via) -> None:
        x, y = leg.point(along)
        station = Station(snapped(x), snapped(y), z, snapped(self.along + along), via)
        last = self.stations[-1]
        if station.along != last.along or z != last.z:
            self.stations.append(station)

    def course(self) -> Course:
        hazards = self._hazards() if self.perils else ()
        return Course(tuple(self.stations), snapped(self.cost), hazards, tuple(self.leaps))

    def _hazards(self) -> tuple[Hazard, ...]:
        hazards = []
        inside: dict[tuple[str, str], float] = {}
        # A patch is entered once, so long as the base never leaves it.
        for start, end, patch, piece in sorted(self.perils, key=lambda peril: (peril[0], peril[2].ground)):
            ground: Literal["dangerous", "deadly"] = "deadly" if patch.ground == "deadly" else "dangerous"
            until = inside.get((patch.id, ground), -1.0)
            if start > until + 1e-6:
                hazards.append(Hazard(snapped(start), ground, piece))
            inside[patch.id, ground] = max(until, end)
        return tuple(hazards)


def _touches(patch: Feature, leg: Leg, part: Part, radius: float) -> list[Span]:
    """Where a base touches a patch: exactly or, failing that, to within the tolerance."""
    for reach in (radius + HAIR, radius + TOLERANCE):
        spans = patch.shape.spans(leg.x, leg.y, leg.ux, leg.uy, reach)
        if found := [
            (max(a, part.start), min(b, part.end)) for a, b in spans if a <= part.end and b >= part.start
        ]:
            break
    return found
