"""Where along a course a waiting fighter can walk into contact."""

from escarmouche_domain.engine.crowd import body_of
from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.pathfinding.catching import Chase
from escarmouche_domain.geometry.pathfinding.routes import route_to_contact
from escarmouche_domain.geometry.pathfinding.walker import Traffic, Walker
from escarmouche_domain.geometry.points import TOLERANCE, Waypoint
from escarmouche_domain.geometry.tracing.courses import Course
from escarmouche_domain.geometry.tracing.passing import Straight, straights
from escarmouche_domain.rules.reactions.stops import crowded, standing_at


def interception(table: Table, reactor: Fighter, mover: Fighter) -> tuple[Waypoint, ...] | None:
    """The safe walk of at most M that brings the reactor into contact. A rough one will do, if it fits."""
    relief, body, target, gait = table.relief, body_of(reactor), body_of(mover), table.gait(reactor)
    traffic, allowance = table.traffic(reactor, mover), reactor.rating("move")
    rough = route_to_contact(relief, body, target, gait, traffic, allowance, strain=False)
    return route_to_contact(relief, body, target, gait, traffic, allowance) if rough is None else rough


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
        return next(
            (along for along in Chase(walker, mover, parts, allowance).moments() if self.reaches(along)), None
        )
