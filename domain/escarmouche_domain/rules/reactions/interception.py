"""Where along a course a waiting fighter can walk into contact."""

from functools import lru_cache, partial
from typing import Final

from escarmouche_domain.engine.crowd import body_of
from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.pathfinding.catching import Chase
from escarmouche_domain.geometry.pathfinding.routes import route_to_contact
from escarmouche_domain.geometry.pathfinding.walker import Traffic, Walker
from escarmouche_domain.geometry.points import TOLERANCE, Position, Waypoint
from escarmouche_domain.geometry.relief import Relief
from escarmouche_domain.geometry.tracing.courses import Course
from escarmouche_domain.geometry.tracing.passing import Straight, straights
from escarmouche_domain.geometry.tracing.stations import position_at
from escarmouche_domain.rules.reactions.stops import crowded, standing_at
from escarmouche_domain.work.meter import charge, counted, uncounted

_DETOURS: Final = 3.0
"""How far past the allowance a search may look."""


def interception(table: Table, reactor: Fighter, mover: Fighter) -> tuple[Waypoint, ...] | None:
    """The safe walk of at most M that brings the reactor into contact."""
    body, allowance = body_of(reactor), reactor.rating("move")
    traffic = table.traffic(reactor, mover).within(body, allowance + _DETOURS)
    blockers, others = tuple(traffic.blockers), tuple(traffic.others)
    # It is charged the same whether or not it was kept. A search bounds its own work.
    walk, work = uncounted(
        lambda: _walk(table.relief, body, body_of(mover), table.gait(reactor), blockers, others, allowance)
    )
    charge(work)
    return walk


@lru_cache(maxsize=64)
def _walk(
    relief: Relief,
    body: Body,
    target: Body,
    gait: Gait,
    blockers: tuple[Body, ...],
    others: tuple[Body, ...],
    allowance: float,
) -> tuple[tuple[Waypoint, ...] | None, int]:
    """Kept, since it is wanted for the offer, for its odds, and when it is taken. A rough one will do."""
    traffic = Traffic(blockers, others)
    return counted(partial(route_to_contact, relief, body, target, gait, traffic, allowance, strain=False))


class Ambush:
    """A fighter with a marker, and an enemy's course."""

    def __init__(self, table: Table, reactor: Fighter, mover: Fighter, course: Course) -> None:
        self.table, self.reactor, self.mover, self.course = table, reactor, mover, course

    def reaches(self, along: float) -> bool:
        there = standing_at(self.table, self.mover, self.course, along)
        return there is not None and interception(self.table, self.reactor, there) is not None

    def first_reach(self, start: float, end: float) -> float | None:
        table, body, mover = self.table, body_of(self.reactor), body_of(self.mover)
        allowance = self.reactor.rating("move")
        furthest = allowance + body.radius + mover.radius + table.numbers.contact + 2 * TOLERANCE
        parts: list[Straight] = []
        for straight in straights(self.course, start, end):
            if (part := straight.within(body.x, body.y, furthest)) is not None:
                parts += part.without(crowded(table, self.mover, self.course, part))
        if not parts:
            return None
        everyone = table.traffic(self.reactor)
        traffic = Traffic([other for other in everyone.blockers if other != mover], everyone.others)
        walker = Walker(table.relief, body, table.gait(self.reactor), traffic.within(body, allowance + 1))
        tried: set[Position] = set()
        for along in Chase(walker, mover, parts, allowance).moments():
            at = position_at(self.course, along)
            if at not in tried and self.reaches(along):
                return along
            tried.add(at)
        return None
