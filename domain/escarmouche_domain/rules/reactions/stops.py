"""Where a move can pause: only where the mover could stand."""

from msgspec.structs import replace

from escarmouche_domain.engine.crowd import body_of
from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.footprints import Span
from escarmouche_domain.geometry.tracing.courses import Course
from escarmouche_domain.geometry.tracing.passing import Straight, no_room
from escarmouche_domain.geometry.tracing.tracer import position_at


def standing_at(table: Table, mover: Fighter, course: Course, along: float) -> Fighter | None:
    """The mover at that point, if it could stop there: on a floor, and overlapping nothing."""
    if any(leap.along < along < leap.lands for leap in course.leaps):
        return None
    there = replace(mover, at=position_at(course, along))
    fits = table.relief.fits(body_of(there), table.gait(None))
    return there if fits and not table.overlapped_by(there) else None


def crowded(table: Table, mover: Fighter, course: Course, straight: Straight) -> list[Span]:
    """The same verdict for a whole straight: where the mover could not stop."""
    return no_room(table.relief, course, straight, body_of(mover), table.numbers.step, table.others(mover))
