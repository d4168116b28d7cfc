"""Where a move pauses for opportunity fire and interception."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from escarmouche_domain.decisions import Offer
from escarmouche_domain.engine.table import Table, are_foes
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.pathfinding.routes import route_to_contact
from escarmouche_domain.geometry.points import EPSILON, Waypoint
from escarmouche_domain.geometry.tracing.courses import Course
from escarmouche_domain.geometry.tracing.passing import stretch_within
from escarmouche_domain.geometry.tracing.tracer import position_at
from escarmouche_domain.rules.combat.fire import can_shoot, ranged_weapons
from escarmouche_domain.state.steps import Advance
from escarmouche_domain.values import Transient

# A path is searched by strides, in centimetres, and the first hit is then narrowed down.
_STRIDE = 1.0
_PRECISION = 0.1


class Opening(Transient, frozen=True):
    """A reaction, and the stretch of a course outside which it is not worth looking for."""

    offer: Offer
    start: float
    end: float


class Pause(Transient, frozen=True):
    along: float
    offers: tuple[Offer, ...]


def first_point(start: float, end: float, holds: Callable[[float], bool]) -> float | None:
    """The first point of a stretch of path, both ends included, at which something holds."""
    before, along = start, start
    while not holds(along):
        if along >= end:
            return None
        before, along = along, min(end, along + _STRIDE)
    while along - before > _PRECISION:
        middle = (before + along) / 2
        before, along = (before, middle) if holds(middle) else (middle, along)
    return along


def standing_at(table: Table, mover: Fighter, course: Course, along: float) -> Fighter | None:
    """The mover at that point, if it could stop there: on a floor, and overlapping nothing."""
    if any(leap.along < along < leap.lands for leap in course.leaps):
        return None
    there = replace(mover, at=position_at(course, along))
    return (
        there if table.relief.fits(there.body, table.gait(mover)) and not table.overlapped_by(there) else None
    )


def is_ready(table: Table, reactor: Fighter, brushing: str | None = None) -> bool:
    """It has a marker and is unengaged. A mover that is only brushing past does not engage it."""
    return reactor.reaction and all(enemy.id == brushing for enemy in table.engaged_with(reactor))


def interception(table: Table, reactor: Fighter, mover: Fighter) -> tuple[Waypoint, ...] | None:
    """The safe walk of at most M that brings the reactor into contact."""
    traffic, allowance = table.traffic(reactor, mover), reactor.rating("move")
    return route_to_contact(
        table.relief, reactor.body, mover.body, table.gait(reactor), traffic, allowance, strain=False
    )


def openings(table: Table, mover: Fighter, step: Advance) -> list[Opening]:
    """The reactions not yet offered in this move that what is left of it brings within reach."""
    watchers = [f for f in table.scene.fighters.values() if f.reaction and f.health and are_foes(f, mover)]
    found = []
    for reactor in watchers:
        near = [
            opening
            for offer, reach in _reaches(table, reactor, step)
            if offer not in step.offered and (opening := _opening(table, mover, step, offer, reach))
        ]
        if near and reactor.id not in step.left_behind and is_ready(table, reactor, mover.id):
            found += near
    return sorted(found, key=lambda opening: opening.start)


def _reaches(table: Table, reactor: Fighter, step: Advance) -> Iterator[tuple[Offer, float]]:
    if (weapons := ranged_weapons(reactor)) and not table.ability(reactor, "fire"):
        yield Offer(reactor.id, "opportunity_fire"), max(weapon.range or 0 for weapon in weapons)
    if reactor.id != step.target and not table.ability(reactor, "charge"):
        yield Offer(reactor.id, "intercept"), reactor.rating("move") + table.numbers.contact


def _opening(table: Table, mover: Fighter, step: Advance, offer: Offer, reach: float) -> Opening | None:
    reactor, course = table.scene.fighters[offer.fighter], step.course
    if reactor.id == step.target:
        # The target of a charge is asked just before contact, at the last point where the charger can pause.
        start = max(0.0, course.length - table.numbers.charge_warning)
        while start > 0 and standing_at(table, mover, course, start) is None:
            start = max(0.0, start - _STRIDE / 4)
        return Opening(offer, start, start) if start >= step.along else None
    radius = reach + (reactor.base + mover.base + EPSILON) / 2
    stretch = stretch_within(course, reactor.at.x, reactor.at.y, radius)
    if stretch is None or stretch[1] < step.along:
        return None
    return Opening(offer, max(stretch[0], step.along), stretch[1])


def _possible(table: Table, mover: Fighter, course: Course, offer: Offer, along: float) -> bool:
    reactor = table.scene.fighters[offer.fighter]
    if offer.reaction == "intercept":
        there = standing_at(table, mover, course, along)
        return there is not None and interception(table, reactor, there) is not None
    seen = can_shoot(table, reactor, replace(mover, at=position_at(course, along)))
    return seen and standing_at(table, mover, course, along) is not None


def first_taken(
    table: Table, mover: Fighter, course: Course, opening: Opening, before: float
) -> float | None:
    """Where this reaction can first be taken, if that is not past `before`."""
    if opening.start > before:
        return None
    possible = partial(_possible, table, mover, course, opening.offer)
    return first_point(opening.start, min(opening.end, before), possible)


def next_pause(table: Table, mover: Fighter, step: Advance) -> Pause | None:
    """Reactions whose first points cannot be told apart are offered together."""
    firsts: dict[Offer, float] = {}
    horizon = step.course.length
    for opening in openings(table, mover, step):
        if (along := first_taken(table, mover, step.course, opening, horizon)) is not None:
            firsts[opening.offer] = along
            horizon = min(horizon, along + _PRECISION)
    firsts = {offer: along for offer, along in firsts.items() if along <= horizon}
    if not firsts:
        return None
    stop = max(firsts.values())
    offers = [
        o for o, along in firsts.items() if along == stop or _possible(table, mover, step.course, o, stop)
    ]
    return Pause(
        stop, tuple(sorted(offers, key=lambda offer: (offer.fighter, offer.reaction == "intercept")))
    )
