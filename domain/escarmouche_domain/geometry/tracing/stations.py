"""Places along a course, and parts of one."""

from bisect import bisect_left

from escarmouche_domain.geometry.footprints import snapped
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.geometry.tracing.courses import Course, Station


def station_at(course: Course, along: float) -> Station:
    """Where the course changes height on the spot, this is the place after the change; at 0, the start."""
    stations = course.stations
    if along >= stations[-1].along and (along > 0 or len(stations) == 1):
        return stations[-1]
    if along <= 0:
        return stations[0]
    index = bisect_left(stations, along + 1e-9, hi=len(stations) - 1, key=lambda station: station.along)
    before, after = stations[index - 1], stations[index]
    if along - before.along < 1e-9:
        return before
    share = (along - before.along) / (after.along - before.along)
    x, y = before.x + (after.x - before.x) * share, before.y + (after.y - before.y) * share
    return Station(snapped(x), snapped(y), after.z, along, after.via)


def position_at(course: Course, along: float) -> Position:
    station = station_at(course, along)
    return Position(station.x, station.y, station.z)


def between(course: Course, start: float, end: float) -> tuple[Station, ...]:
    """The stations after `start`; the last is exactly at `end`."""
    last = station_at(course, end)
    if end <= start:
        return (last,)
    passed = [s for s in course.stations[1:] if (start < s.along or start <= 0) and s.along <= last.along]
    return tuple(passed) if passed and passed[-1] == last else (*passed, last)


def cut(course: Course, along: float) -> Course:
    """The course as far as `along`. Its cost is that share of the whole."""
    if along >= course.length:
        return course
    along = max(along, 0.0)
    return Course(
        course.stations[:1] + (between(course, 0.0, along) if along else ()),
        course.cost * along / course.length if along else 0.0,
        tuple(hazard for hazard in course.hazards if along and hazard.along <= along),
        tuple(leap for leap in course.leaps if leap.lands <= along),
    )
