"""Jumps: the tests for gaps and drops, falls, and the diving charge."""

from typing import Literal

from msgspec.structs import replace

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, under
from escarmouche_domain.events.play import FighterFell, FigureMoved, JumpTested
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.pathfinding.straight import nearest_free
from escarmouche_domain.geometry.points import EPSILON, Position
from escarmouche_domain.geometry.terrain import Ground
from escarmouche_domain.geometry.tracing.courses import Course, Leap
from escarmouche_domain.geometry.tracing.tracer import position_at
from escarmouche_domain.pools import Pool
from escarmouche_domain.rules.abilities import ability_terms, announce
from escarmouche_domain.rules.movement.ground import suffer
from escarmouche_domain.rules.wounds import wound
from escarmouche_domain.values import Transient


class JumpTest(Transient, frozen=True):
    """A test to pass, and the point and height of the fall if it is failed."""

    kind: Literal["gap", "drop"]
    below: Position
    height: int


def tests(table: Table, fighter: Fighter, course: Course, leap: Leap) -> list[JumpTest]:
    """One for a gap, then for a drop of more than 10 cm one per full 10 cm."""
    landing = position_at(course, leap.lands)
    found = []
    if leap.gap:
        found.append(JumpTest("gap", leap.gap, int(landing.z + leap.drop - leap.gap.z + EPSILON)))
    drops = table.gait(fighter).drop_tests(leap.drop)
    return found + [JumpTest("drop", landing, int(leap.drop + EPSILON))] * drops


def test_pool(table: Table, fighter: Fighter, test: JumpTest) -> Pool:
    pool = Pool().plus(f"height.{test.kind}", table.numbers.jump_dice)
    return pool.including(ability_terms(table, "jump", fighter))


def fall_pool(table: Table, fighter: Fighter, test: JumpTest) -> Pool:
    """A melee attack with the height as its power, and no Combat."""
    if not table.gait(fighter).falls:
        return Pool()
    pool = Pool().plus("height.fall", test.height).minus("strike.pool.defence", fighter.dice("defence"))
    return pool.including(ability_terms(table, "fall", fighter))


def dives(table: Table, course: Course) -> bool:
    return any(not under(leap.drop, table.numbers.step) for leap in course.leaps)


def jump(referee: Referee, fighter: Fighter, course: Course, leap: Leap) -> bool:
    """Whether the fighter makes it. At the first failure it falls."""
    for test in tests(referee.table, fighter, course, leap):
        roll = referee.roll(f"height.{test.kind}", test_pool(referee.table, fighter, test), fighter.id)
        passed = roll.successes >= fighter.profile.rank
        referee.record(JumpTested(fighter.id, test.kind, passed))
        if not passed:
            _fall(referee, fighter, test)
            return False
    return True


def landing(table: Table, fighter: Fighter, test: JumpTest) -> tuple[Position, frozenset[Ground]]:
    """Where a fighter that fails this test comes down, and on what."""
    at = nearest_free(table.relief, fighter.body.at(test.below), table.gait(fighter), table.others(fighter))
    at = at or test.below
    return at, table.relief.met_by(table.gait(fighter)).grounds(fighter.body.at(at))


def _fall(referee: Referee, fighter: Fighter, test: JumpTest) -> None:
    table = referee.table
    at, grounds = landing(table, fighter, test)
    referee.record(FigureMoved(fighter.id, (fighter.at, at), "fall"))
    referee.record(FighterFell(fighter.id, test.height))
    if "deadly" in grounds:
        return suffer(referee, fighter.id, "deadly")
    if ability := table.ability(fighter, "falls"):
        announce(referee, fighter, ability)
    else:
        roll = referee.roll("height.fall", fall_pool(table, replace(fighter, at=at), test), fighter.id)
        wound(referee, fighter.id, roll.successes, "height.fall")
    if "dangerous" in grounds:
        suffer(referee, fighter.id, "dangerous")
    return None
