"""A move or charge under way: disengaging, hazards, jumps, pauses for reactions, and the free attack."""

from functools import partial

from msgspec.structs import replace

from escarmouche_domain.decisions import Offer
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, at_most, by_id
from escarmouche_domain.events.play import Manner
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.geometry.tracing.courses import Course, Hazard, Leap
from escarmouche_domain.geometry.tracing.tracer import trace
from escarmouche_domain.pools import Pool
from escarmouche_domain.rules.abilities import ability_terms, announce
from escarmouche_domain.rules.combat import strike
from escarmouche_domain.rules.movement import heights
from escarmouche_domain.rules.movement.ground import carry, suffer
from escarmouche_domain.rules.movement.move import Forward
from escarmouche_domain.rules.reactions.pauses import MovePause, next_pause
from escarmouche_domain.state.steps import Advance, OfferReactions, SentinelWatch
from escarmouche_domain.work.meter import Budget


def departure(table: Table, fighter: Fighter, forward: Forward) -> Advance:
    left_behind = tuple(enemy.id for enemy in by_id(table.engaged_with(fighter)))
    target = forward.target.id if forward.target else None
    return Advance(fighter.id, forward.course, target, left_behind=left_behind)


def holders(table: Table, fighter: Fighter) -> list[Combatant]:
    """The enemies that may get a parting blow if the fighter moves."""
    return [] if table.ability(fighter, "leave_melee") else by_id(table.engaged_with(fighter))


def abilities_used(table: Table, fighter: Fighter, forward: Forward) -> list[str]:
    """The abilities that make this move other than it would be for a fighter without them."""
    if not fighter.profile.every_ability:
        return []
    leaving = table.ability(fighter, "leave_melee")
    return [
        id
        for id in fighter.profile.every_ability
        if (id == leaving and table.engaged_with(fighter)) or _eases(table, fighter, forward, id)
    ]


def _eases(table: Table, fighter: Fighter, forward: Forward, ability: str) -> bool:
    plain, gait = table.gait(fighter, ()), table.gait(fighter, (ability,))
    if gait == plain:
        return False
    if gait.climbs != plain.climbs and any(leg.via == "climb" for leg in forward.path):
        return True
    if not gait.falls and any(not at_most(leap.drop, table.numbers.drop) for leap in forward.course.leaps):
        return True
    hard, easy = (trace(table.relief, fighter.body, forward.path, each, ()) for each in (plain, gait))
    return (hard.cost, hard.hazards) != (easy.cost, easy.hazards)


def resolve(referee: Referee, fighter: Fighter, forward: Forward) -> None:
    table = referee.table
    step = departure(table, fighter, forward)
    referee.then(step)
    announce(referee, fighter, *abilities_used(table, fighter, forward))
    if step.left_behind and (enemies := holders(table, fighter)):
        _disengage(referee, fighter, enemies)


def breaking_pool(table: Table, mover: Fighter, figure: Combatant) -> Pool:
    """What the mover rolls to break away, or an enemy to hold it."""
    special = ability_terms(table, "disengage", figure, None if figure is mover else mover)
    return Pool().plus("disengage", figure.dice("combat")).including(special)


def _disengage(referee: Referee, mover: Fighter, enemies: list[Combatant]) -> None:
    """Each enemy with more successes than the mover may strike a parting blow."""

    def successes(figure: Combatant) -> int:
        return referee.roll("disengage", breaking_pool(referee.table, mover, figure), figure.id).successes

    to_beat = successes(mover)
    offers = tuple(Offer(enemy.id, "parting_blow") for enemy in enemies if successes(enemy) > to_beat)
    referee.then(OfferReactions(mover.id, offers))


def advance(referee: Referee, step: Advance) -> None:
    mover = referee.table.fighter(step.fighter)
    if mover is None:
        return
    course, along, met = step.course, step.along, step.met
    manner: Manner = "charge" if step.target else "move"
    pause = _affordable_pause(referee, mover, step)
    stop = pause.along if pause else course.length
    marks: list[Hazard | Leap] = [*course.hazards, *course.leaps]
    for mark in sorted(marks, key=lambda mark: mark.along)[met:]:
        # Where they coincide, the ground acts before a reaction, and a reaction before a jump.
        if pause and (mark.along > stop or (mark.along == stop and isinstance(mark, Leap))):
            break
        carry(referee, mover.id, course, along, mark.along, manner)
        along, met = max(along, mark.along), met + 1
        if not _gets_past(referee, step, mark):
            return
    carry(referee, mover.id, course, along, stop, manner)
    if pause:
        rest = replace(step, along=stop, met=met, offered=step.offered + pause.offers)
        referee.then(OfferReactions(mover.id, pause.offers), rest)
    elif step.target:
        _free_attack(referee, step)


def _affordable_pause(referee: Referee, mover: Fighter, step: Advance) -> MovePause | None:
    """Interceptions take routes to find, so they must leave some work for the shots."""
    routes = Budget(referee.budget.left * 3 // 4)
    return referee.measure(partial(next_pause, referee.table, mover, step, routes))


def _gets_past(referee: Referee, step: Advance, mark: Hazard | Leap) -> bool:
    if isinstance(mark, Leap):
        return heights.jump(referee, referee.table.scene.fighters[step.fighter], step.course, mark)
    suffer(referee, step.fighter, mark.ground)
    return referee.table.fighter(step.fighter) is not None


def charge_blow(table: Table, charger: Fighter, target: Combatant, course: Course) -> strike.Blow:
    there = replace(charger, at=course.end)
    return strike.blow(table, there, target, diving=heights.dives(table, course), charging=True)


def _free_attack(referee: Referee, step: Advance) -> None:
    table = referee.table
    charger, target = table.fighter(step.fighter), table.combatant(step.target)
    if charger and target:
        strike.deal(referee, charger, charge_blow(table, charger, target, step.course), "charge")
        referee.then(SentinelWatch(charger.id))
