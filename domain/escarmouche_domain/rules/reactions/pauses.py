"""Where a move pauses for opportunity fire and interception."""

from collections.abc import Callable
from functools import partial
from typing import Final, TypeVar

from escarmouche_domain.commands import Reaction
from escarmouche_domain.decisions import Offer
from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.points import EPSILON
from escarmouche_domain.geometry.tracing.courses import Course
from escarmouche_domain.geometry.tracing.passing import stretch_within
from escarmouche_domain.rules.reactions.interception import Ambush
from escarmouche_domain.rules.reactions.opportunity import Overwatch, longest_range
from escarmouche_domain.state.steps import Advance
from escarmouche_domain.values import Transient
from escarmouche_domain.work.meter import Budget

T = TypeVar("T")

_TOGETHER: Final = 0.1
"""Reactions whose first points are this near share one pause, if there is a point that allows them all."""


class Opening(Transient, frozen=True):
    """A reaction, and the stretch of a course outside which it is not worth looking for."""

    offer: Offer
    start: float
    end: float
    charged: bool = False


class MovePause(Transient, frozen=True):
    along: float
    offers: tuple[Offer, ...]


def is_ready(table: Table, reactor: Fighter, brushing: str | None = None) -> bool:
    """It has a marker and is unengaged. A mover that is only brushing past does not engage it."""
    return reactor.reaction and all(enemy.id == brushing for enemy in table.engaged_with(reactor))


def openings(table: Table, mover: Fighter, step: Advance) -> list[Opening]:
    """The reactions not yet offered in this move that what is left of it brings within reach."""
    found: list[Opening] = []
    for reactor in table.scene.fighters.values():
        if reactor.reaction and reactor.health and reactor.seat != mover.seat:
            near = [each for each in _openings(table, reactor, mover, step) if each.offer not in step.offered]
            if near and reactor.id not in step.left_behind and is_ready(table, reactor, mover.id):
                found += near
    return sorted(found, key=lambda opening: opening.start) if len(found) > 1 else found


def _openings(table: Table, reactor: Fighter, mover: Fighter, step: Advance) -> list[Opening]:
    reaches: list[tuple[Reaction, float]] = []
    if (longest := longest_range(reactor)) and not table.ability(reactor, "fire"):
        reaches.append(("opportunity_fire", longest))
    id, course = reactor.id, step.course
    if id == step.target:
        return [
            Opening(Offer(id, reaction), step.along, course.length, charged=True) for reaction, _ in reaches
        ]
    if not table.ability(reactor, "charge"):
        reaches.append(("intercept", reactor.rating("move") + table.numbers.contact))
    found = []
    for reaction, reach in reaches:
        radius = reach + (reactor.base + mover.base) / 2 + 3 * EPSILON
        stretch = stretch_within(course, reactor.at.x, reactor.at.y, radius)
        if stretch is not None and stretch[1] >= step.along:
            found.append(Opening(Offer(id, reaction), max(stretch[0], step.along), stretch[1]))
    return found


def _possible(table: Table, mover: Fighter, course: Course, offer: Offer, along: float) -> bool:
    reactor = table.scene.fighters[offer.fighter]
    if offer.reaction == "intercept":
        return Ambush(table, reactor, mover, course).reaches(along)
    return Overwatch(table, reactor, mover, course).has_shot(along)


def first_taken(
    table: Table, mover: Fighter, course: Course, opening: Opening, before: float
) -> float | None:
    """Where this reaction is offered, if that is not past `before`."""
    if opening.start > before:
        return None
    reactor, start, end = table.scene.fighters[opening.offer.fighter], opening.start, min(opening.end, before)
    if opening.offer.reaction == "intercept":
        return Ambush(table, reactor, mover, course).first_reach(start, end)
    if not opening.charged:
        return Overwatch(table, reactor, mover, course).first_shot(start, end)
    along = Overwatch(table, reactor, mover, course).shot_at_charger(start)
    return along if along is not None and along <= before else None


def _afforded(routes: Budget, offer: Offer, search: Callable[[], T]) -> T | None:
    """One interceptor on tangled ground must not use up the work of the others."""
    if offer.reaction != "intercept":
        return search()
    return routes.run(search, lambda: None, routes.left * 2 // 3)


def next_pause(table: Table, mover: Fighter, step: Advance, routes: Budget) -> MovePause | None:
    """The move never goes past a reaction's first point without offering it."""
    firsts: dict[Offer, float] = {}
    horizon = step.course.length
    for opening in openings(table, mover, step):
        search = partial(first_taken, table, mover, step.course, opening, horizon)
        if (along := _afforded(routes, opening.offer, search)) is not None:
            firsts[opening.offer] = along
            horizon = min(horizon, along + _TOGETHER)
    for stop in sorted({along for along in firsts.values() if along <= horizon}, reverse=True):
        offers = [offer for offer, along in firsts.items() if along <= stop]
        if all(
            firsts[offer] == stop
            or _afforded(routes, offer, partial(_possible, table, mover, step.course, offer, stop))
            for offer in offers
        ):
            offers.sort(key=lambda offer: (offer.fighter, offer.reaction == "intercept"))
            return MovePause(stop, tuple(offers))
    return None
