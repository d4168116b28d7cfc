"""Where along a course a waiting fighter has its shot."""

from math import copysign, sqrt

from msgspec.structs import replace

from escarmouche_domain.engine.crowd import body_of
from escarmouche_domain.engine.table import Table, under
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.points import EPSILON, TOLERANCE
from escarmouche_domain.geometry.tracing.courses import Course
from escarmouche_domain.geometry.tracing.passing import Straight, straights
from escarmouche_domain.geometry.tracing.sighting import PRECISION, Lookout
from escarmouche_domain.geometry.tracing.tracer import position_at
from escarmouche_domain.rules.combat.fire import can_shoot
from escarmouche_domain.rules.reactions.stops import crowded, standing_at


def longest_range(shooter: Fighter) -> float:
    longest = 0.0
    for weapon in shooter.profile.weapons:
        longest = max(longest, weapon.range or 0.0)
    return longest


class Overwatch:
    """A fighter with a marker and a ranged weapon, and an enemy's course."""

    def __init__(self, table: Table, shooter: Fighter, mover: Fighter, course: Course) -> None:
        self.table, self.shooter, self.mover, self.course = table, shooter, mover, course

    def has_shot(self, along: float) -> bool:
        there = standing_at(self.table, self.mover, self.course, along)
        return there is not None and can_shoot(self.table, self.shooter, there)

    def first_shot(self, start: float, end: float) -> float | None:
        for straight in straights(self.course, start, end):
            for part in self._in_range(straight, in_contact=True):
                if (along := self._shot(part, part.start, part.end)) is not None:
                    return along
        return None

    def shot_at_charger(self, start: float) -> float | None:
        """Just before contact, or at the take-off if the charger is in the air there, or else the last."""
        course = self.course
        usual = max(0.0, course.length - self.table.numbers.charge_warning)
        if usual >= start and self.has_shot(usual):
            return usual
        for leap in course.leaps:
            if start <= leap.along < usual < leap.lands:
                along = self._last_shot(max(start, leap.along - EPSILON), leap.along)
                if along is not None:
                    return along
        return self._last_shot(start, course.length)

    def _last_shot(self, start: float, end: float) -> float | None:
        for straight in reversed(straights(self.course, start, end)):
            for part in reversed(self._in_range(straight, in_contact=False)):
                if (along := self._shot(part, part.end, part.start)) is not None:
                    return along
        return None

    def _in_range(self, straight: Straight, *, in_contact: bool) -> list[Straight]:
        """The parts where the mover could stop within range, with or without those that touch the shooter."""
        numbers, at = self.table.numbers, self.shooter.at
        reach, rise = longest_range(self.shooter) + TOLERANCE, abs(straight.z - at.z)
        bases = (self.shooter.base + self.mover.base) / 2
        part = (
            straight.within(at.x, at.y, bases + sqrt(reach * reach - rise * rise)) if rise <= reach else None
        )
        if part is None:
            return []
        barred = crowded(self.table, self.mover, self.course, part)
        if not in_contact and under(rise, numbers.contact_height):
            barred += part.near(at.x, at.y, bases + numbers.contact + TOLERANCE)
        return part.without(barred)

    def _shot(self, part: Straight, start: float, end: float) -> float | None:
        table, watcher, mover = self.table, body_of(self.shooter), body_of(self.mover)
        lookout = Lookout(table.relief, watcher, mover, table.numbers.sight_lift, part, self._sees)
        along = lookout.first(start, end)
        # Along the very edge of a roof, rounding leaves some points with no floor.
        while along is not None and not self.has_shot(along):
            onward = along + copysign(PRECISION, end - along)
            along = lookout.first(onward, end) if abs(end - along) > PRECISION else None
        return along

    def _sees(self, along: float) -> bool:
        return self.table.sees(self.shooter, replace(self.mover, at=position_at(self.course, along)))
