"""Where along a course a waiting fighter can walk into contact."""

from escarmouche_domain.engine.table import Table, body_of
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.pathfinding.routes import route_to_contact
from escarmouche_domain.geometry.points import Waypoint
from escarmouche_domain.geometry.tracing.courses import Course
from escarmouche_domain.geometry.tracing.passing import first_point
from escarmouche_domain.rules.reactions.stops import standing_at


def interception(table: Table, reactor: Fighter, mover: Fighter) -> tuple[Waypoint, ...] | None:
    """The safe walk of at most M that brings the reactor into contact."""
    traffic, allowance = table.traffic(reactor, mover), reactor.rating("move")
    return route_to_contact(
        table.relief, body_of(reactor), body_of(mover), table.gait(reactor), traffic, allowance, strain=False
    )


class Ambush:
    """A fighter with a marker, and an enemy's course."""

    def __init__(self, table: Table, reactor: Fighter, mover: Fighter, course: Course) -> None:
        self.table, self.reactor, self.mover, self.course = table, reactor, mover, course

    def reaches(self, along: float) -> bool:
        there = standing_at(self.table, self.mover, self.course, along)
        return there is not None and interception(self.table, self.reactor, there) is not None

    def first_reach(self, start: float, end: float) -> float | None:
        return first_point(start, end, self.reaches)
