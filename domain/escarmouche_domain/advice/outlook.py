"""What a legal order or reaction would bring: its odds, its route, and who could answer it."""

from msgspec.structs import replace

from escarmouche_domain.advice.odds import attack_odds, casting_odds, chance, suppression_odds, test_odds
from escarmouche_domain.advice.shapes import Odds, Peril, Route, Threat, Trial
from escarmouche_domain.commands import Improvise, Order, Reaction, Suppress
from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.geometry.tracing.tracer import position_at
from escarmouche_domain.rules.combat import fire, strike
from escarmouche_domain.rules.movement import heights
from escarmouche_domain.rules.movement.move import Forward
from escarmouche_domain.rules.orders import improvise
from escarmouche_domain.rules.orders.advance import departure
from escarmouche_domain.rules.orders.cast import Casting
from escarmouche_domain.rules.patrol import sentinels
from escarmouche_domain.rules.reactions import pauses, react


def order_odds(table: Table, fighter: Fighter, order: Order, plan: object) -> Odds | None:
    match plan:
        case fire.Shot() if isinstance(order, Suppress):
            return suppression_odds(table, plan)
        case fire.Shot():
            return attack_odds(table, plan.wounding, plan.target)
        case strike.Blow():
            return attack_odds(table, plan.pool, plan.target)
        case Forward() if plan.target:
            blow = strike.blow(table, fighter, plan.target, diving=heights.dives(table, plan.course))
            return attack_odds(table, blow.pool, plan.target)
        case Casting():
            return casting_odds(table, fighter, plan)
        case Improvise():
            return test_odds(table, improvise.pool(fighter, plan), plan.successes)
    return None


def reaction_odds(table: Table, reactor: Combatant, reaction: Reaction, against: Fighter) -> Odds:
    if isinstance(reactor, Fighter) and reaction in ("return_fire", "opportunity_fire"):
        return attack_odds(table, fire.aim(table, reactor, against).wounding, against)
    return attack_odds(table, strike.blow(table, reactor, against).pool, against)


def route(table: Table, fighter: Fighter, forward: Forward) -> Route:
    course, rank = forward.course, fighter.profile.rank
    trials = []
    for leap in course.leaps:
        for test in heights.tests(table, course, leap):
            pool, fall = heights.test_pool(table, test), heights.fall_pool(fighter, test)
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


def threats(table: Table, fighter: Fighter, plan: object) -> tuple[Threat, ...]:
    """In the order met. Any of them may come to nothing, since dice and other players have their say."""
    found: list[Threat] = []
    violent = isinstance(plan, fire.Shot | strike.Blow | Casting)
    if isinstance(plan, Forward):
        found = _on_the_way(table, fighter, plan)
        fighter, violent = replace(fighter, at=plan.course.end), plan.target is not None
    elif isinstance(plan, fire.Shot):
        target = plan.target
        if isinstance(target, Fighter) and react.may_return_fire(table, target, fighter):
            found = [_threat(table, target, "return_fire", fighter)]
    if violent and (sentinel := sentinels.watcher(table, fighter)):
        odds = attack_odds(table, sentinels.watch_pool(table, fighter), fighter)
        found.append(Threat(sentinel.id, "watch", fighter.at, odds))
    return tuple(found)


def _threat(table: Table, reactor: Combatant, reaction: Reaction, against: Fighter) -> Threat:
    return Threat(reactor.id, reaction, against.at, reaction_odds(table, reactor, reaction, against))


def _on_the_way(table: Table, mover: Fighter, forward: Forward) -> list[Threat]:
    step, course = departure(table, mover, forward), forward.course
    chances = []
    for opening in pauses.openings(table, mover, step):
        offer = opening.offer
        if (along := pauses.first_taken(table, mover, course, opening, course.length)) is not None:
            reactor, there = (
                table.scene.fighters[offer.fighter],
                replace(mover, at=position_at(course, along)),
            )
            chances.append((along, _threat(table, reactor, offer.reaction, there)))
    blows = [_threat(table, enemy, "parting_blow", mover) for enemy in table.engaged_with(mover)]
    return blows + [threat for _, threat in sorted(chances, key=lambda found: found[0])]
