"""Where a move pauses for opportunity fire and interception."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from escarmouche_domain.decisions import Offer
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.courses import Course
from escarmouche_domain.geometry.points import EPSILON, Waypoint
from escarmouche_domain.geometry.routes import route_to_contact
from escarmouche_domain.geometry.tracing import position_at
from escarmouche_domain.rules.fire import can_shoot, ranged_weapons
from escarmouche_domain.rules.table import Table, at_most, between, by_id
from escarmouche_domain.steps import Advance

_STRIDE = 1.0
"""A path is searched at this spacing, in centimetres, and the first hit is then narrowed down."""


class Pause(Struct, frozen=True):
    along: float
    offers: tuple[Offer, ...]


def first_point(start: float, end: float, holds: Callable[[float], bool]) -> float | None:
    """The first point of a stretch of path, both ends included, at which something holds."""
    before, along = start, start
    while not holds(along):
        if along >= end:
            return None
        before, along = along, min(end, along + _STRIDE)
    while along - before > EPSILON:
        middle = (before + along) / 2
        before, along = (before, middle) if holds(middle) else (middle, along)
    return along


def standing_at(table: Table, mover: Fighter, course: Course, along: float) -> Fighter | None:
    """The mover at that point, if it could stop there: on a floor, and overlapping nothing."""
    if any(leap.along < along < leap.lands for leap in course.leaps):
        return None
    there = replace(mover, at=position_at(course, along))
    return there if table.relief.fits(there.body, table.gait) and not table.overlapped_by(there) else None


def is_ready(table: Table, reactor: Fighter, brushing: str | None = None) -> bool:
    """It has a marker and is unengaged. A mover that is only brushing past does not engage it."""
    return reactor.reaction and all(enemy.id == brushing for enemy in table.engaged_with(reactor))


def interception(table: Table, reactor: Fighter, mover: Fighter) -> tuple[Waypoint, ...] | None:
    """The safe walk of at most M that brings the reactor into contact."""
    allowance, body, target = reactor.rating("move"), reactor.body, mover.body
    climb = abs(body.z - target.z)
    if not at_most(between(reactor, mover) - climb, allowance + table.numbers.contact):
        return None
    return route_to_contact(table.relief, body, target, table.gait, table.traffic(reactor, mover), allowance)


def unmade_offers(table: Table, mover: Fighter, step: Advance) -> Iterator[Offer]:
    """Each fighter is offered each kind of reaction at most once per move."""
    watchers = [f for f in table.scene.fighters.values() if f.reaction and f.health and f.seat != mover.seat]
    for reactor in by_id(watchers):
        if reactor.id in step.left_behind or not is_ready(table, reactor, mover.id):
            continue
        fire, intercept = Offer(reactor.id, "opportunity_fire"), Offer(reactor.id, "intercept")
        if ranged_weapons(reactor) and fire not in step.offered:
            yield fire
        if reactor.id != step.target and intercept not in step.offered:
            yield intercept


def first_chance(table: Table, mover: Fighter, step: Advance, offer: Offer, end: float) -> float | None:
    """Where, from the mover's present point up to `end`, this reaction can first be taken."""
    reactor, course = table.scene.fighters[offer.fighter], step.course

    def possible(along: float) -> bool:
        there = replace(mover, at=position_at(course, along))
        if offer.reaction == "intercept":
            legal = interception(table, reactor, there) is not None
        else:
            legal = can_shoot(table, reactor, there)
        return legal and standing_at(table, mover, course, along) is not None

    if reactor.id != step.target:
        return first_point(step.along, end, possible)
    along = max(0.0, course.length - table.numbers.charge_warning)
    while along > 0 and standing_at(table, mover, course, along) is None:
        along = max(0.0, along - _STRIDE / 4)
    return along if step.along <= along <= end and possible(along) else None


def next_pause(table: Table, mover: Fighter, step: Advance) -> Pause | None:
    end = step.course.length
    offers: list[Offer] = []
    for offer in unmade_offers(table, mover, step):
        along = first_chance(table, mover, step, offer, end)
        if along is None:
            continue
        if along < end:
            end, offers = along, []
        offers.append(offer)
    return Pause(end, tuple(offers)) if offers else None
