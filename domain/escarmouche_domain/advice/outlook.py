"""What a legal order or reaction would bring: its odds, its route, and who could answer it."""

from typing import NamedTuple

from msgspec.structs import replace

from escarmouche_domain.advice.odds import (
    attack_odds,
    casting_odds,
    chance,
    hit_odds,
    suppression_odds,
    test_odds,
)
from escarmouche_domain.advice.shapes import Odds, Peril, Route, Threat, Trial
from escarmouche_domain.commands import Improvise, Order, Reaction, Suppress
from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.geometry.tracing.tracer import position_at, trace
from escarmouche_domain.pools import ABILITY
from escarmouche_domain.rules.abilities import conditional_dice
from escarmouche_domain.rules.combat import fire, strike
from escarmouche_domain.rules.combat.attacks import on_wounding
from escarmouche_domain.rules.movement import heights
from escarmouche_domain.rules.movement.move import Forward
from escarmouche_domain.rules.orders import advance, improvise
from escarmouche_domain.rules.orders.cast import Casting
from escarmouche_domain.rules.patrol import sentinels
from escarmouche_domain.rules.reactions import pauses, react
from escarmouche_domain.rules.reactions.interception import interception


class Encounter(NamedTuple):
    """A reaction that is offered so far `along` a course."""

    along: float
    reactor: Fighter
    reaction: Reaction


def order_odds(table: Table, fighter: Fighter, order: Order, plan: object) -> Odds | None:
    """Those of a charge depend on its way there: see `risks`."""
    match plan:
        case fire.Shot() if isinstance(order, Suppress):
            return suppression_odds(table, fighter, plan)
        case fire.Shot() | strike.Blow():
            return hit_odds(table, fighter, plan)
        case Casting():
            return casting_odds(table, fighter, plan)
        case Improvise():
            return test_odds(table, improvise.pool(table, fighter, plan), plan.successes)
    return None


def reaction_odds(table: Table, reactor: Combatant, reaction: Reaction, against: Fighter) -> Odds:
    if (
        reaction == "intercept"
        and isinstance(reactor, Fighter)
        and conditional_dice(table, "strike", reactor, against)
    ):
        path = interception(table, reactor, against) or ()
        reactor = replace(reactor, at=trace(table.relief, reactor.body, path, table.gait(reactor), ()).end)
    return hit_odds(table, reactor, react.reaction_attack(table, reactor, reaction, against), reaction)


def abilities(
    table: Table, fighter: Fighter, order: Order, plan: object, odds: Odds | None
) -> tuple[str, ...]:
    """The abilities, whoever's, that would bear on a legal order."""
    found: list[str] = []
    hit = plan if isinstance(plan, fire.Shot | strike.Blow) else None
    if isinstance(plan, Forward):
        found += advance.abilities_used(table, fighter, plan)
        hit = advance.charge_blow(table, fighter, plan.target, plan.course) if plan.target else None
        fighter = replace(fighter, at=plan.course.end)
    elif isinstance(plan, fire.Shot):
        found += fire.abilities_used(table, fighter, plan)
    if odds:
        found += [term.ability for term in (*odds.pool, *(odds.opposed or ())) if term.ability]
    if hit and not isinstance(order, Suppress):
        following = on_wounding(table, fighter, hit.target, hit.weapon)
        found += [cause.source.removeprefix(ABILITY) for cause, _ in following]
    if hit or isinstance(plan, Casting):
        found += sentinels.abilities_used(table, fighter)
    return tuple(dict.fromkeys(found))


def route(table: Table, fighter: Fighter, forward: Forward) -> Route:
    course, rank = forward.course, fighter.profile.rank
    trials = []
    for leap in course.leaps:
        for test in heights.tests(table, fighter, course, leap):
            pool = heights.test_pool(table, replace(fighter, at=position_at(course, leap.along)), test)
            fall = heights.fall_pool(table, replace(fighter, at=test.below), test)
            succeed = chance(table, pool, lambda count: count >= rank)
            trials.append(
                Trial(test.kind, position_at(course, leap.along), pool.size, rank, succeed, fall.size)
            )
    return Route(
        path=forward.path,
        track=tuple(Position(station.x, station.y, station.z) for station in course.stations),
        cost=course.cost,
        allowance=fighter.rating("move"),
        hazards=tuple(Peril(h.ground, h.piece, position_at(course, h.along)) for h in course.hazards),
        tests=tuple(trials),
    )


def threats(
    table: Table, fighter: Fighter, plan: object, met: list[Encounter] | None = None
) -> tuple[Threat, ...]:
    """In the order met. Any of them may come to nothing, since dice and other players have their say."""
    found: list[Threat] = []
    violent = isinstance(plan, fire.Shot | strike.Blow | Casting)
    if isinstance(plan, Forward):
        found = _on_the_way(table, fighter, plan, encounters(table, fighter, plan) if met is None else met)
        fighter, violent = replace(fighter, at=plan.course.end), plan.target is not None
    elif isinstance(plan, fire.Shot):
        target = plan.target
        if isinstance(target, Fighter) and react.may_return_fire(table, target, fighter):
            found = [_threat(table, target, "return_fire", fighter)]
    if violent and (sentinel := sentinels.watcher(table, fighter)):
        odds = attack_odds(table, sentinels.watch_pool(table, sentinel, fighter), fighter)
        found.append(Threat(sentinel.id, "watch", fighter.at, odds))
    return tuple(found)


def _threat(table: Table, reactor: Combatant, reaction: Reaction, against: Fighter) -> Threat:
    return Threat(reactor.id, reaction, against.at, reaction_odds(table, reactor, reaction, against))


def encounters(table: Table, mover: Fighter, forward: Forward) -> list[Encounter]:
    course, found = forward.course, []
    for opening in pauses.openings(table, mover, advance.departure(table, mover, forward)):
        if (along := pauses.first_taken(table, mover, course, opening, course.length)) is not None:
            found.append(
                Encounter(along, table.scene.fighters[opening.offer.fighter], opening.offer.reaction)
            )
    return sorted(found, key=lambda met: met.along)


def _on_the_way(table: Table, mover: Fighter, forward: Forward, met: list[Encounter]) -> list[Threat]:
    passing = [
        _threat(table, reactor, reaction, replace(mover, at=position_at(forward.course, along)))
        for along, reactor, reaction in met
    ]
    return [_threat(table, enemy, "parting_blow", mover) for enemy in advance.holders(table, mover)] + passing
