"""Carrying a figure along a course, and what the ground does to it on the way."""

from typing import Literal

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.events.play import FigureMoved, Manner
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.geometry.tracing.courses import Course
from escarmouche_domain.geometry.tracing.tracer import between
from escarmouche_domain.rules.wounds import wound


def carry(referee: Referee, figure: str, course: Course, start: float, end: float, manner: Manner) -> None:
    """From `start` to `end` centimetres along the course, with nothing happening in between."""
    mover = referee.table.combatant(figure)
    if mover and end > start:
        path = [Position(station.x, station.y, station.z) for station in between(course, start, end)]
        referee.record(FigureMoved(figure, (mover.at, *path), manner))


def suffer(referee: Referee, figure: str, ground: Literal["dangerous", "deadly"]) -> None:
    table = referee.table
    if victim := table.combatant(figure):
        amount = victim.health if ground == "deadly" else table.numbers.dangerous_wounds
        wound(referee, figure, amount, f"terrain.{ground}")


def walk(referee: Referee, figure: str, course: Course, manner: Manner) -> None:
    """A whole walk that nobody may react to. The figure stops where it dies."""
    along = 0.0
    for hazard in course.hazards if course.length else ():
        carry(referee, figure, course, along, hazard.along, manner)
        suffer(referee, figure, hazard.ground)
        along = hazard.along
    carry(referee, figure, course, along, course.length, manner)
