"""Suppressive fire (Tir de suppression), and the flight that it can cause."""

from functools import partial
from typing import Literal

from escarmouche_domain.commands import Flee, Suppress
from escarmouche_domain.decisions import FleeDecision
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, under
from escarmouche_domain.events.play import AttackMade, MarkerLost, ModifiersRemoved, SuppressionResolved
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.geometry.tracing.passing import first_point
from escarmouche_domain.geometry.tracing.tracer import cut, position_at
from escarmouche_domain.pools import Pool
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.abilities import ability_terms, announce
from escarmouche_domain.rules.combat.fire import Shot, abilities_used, allowed_shot
from escarmouche_domain.rules.movement.flight import flight
from escarmouche_domain.rules.movement.ground import walk
from escarmouche_domain.rules.reactions.stops import standing_at
from escarmouche_domain.state.steps import OfferReturnFire, SentinelWatch, TakeFlight


def plan(table: Table, fighter: Fighter, order: Suppress) -> Shot:
    target = table.target(fighter, order.target)
    if not isinstance(target, Fighter):
        raise Refusal("suppress.flight.hostile", target=table.name(target))
    if id := table.ability(target, "suppression"):
        raise Refusal("ability.immune", target=table.name(target), ability=table.pack.abilities[id].name)
    return allowed_shot(table, fighter, target, order.weapon, "suppress")


def will_pool(table: Table, target: Combatant, shooter: Fighter) -> Pool:
    special = ability_terms(table, "will", target, shooter)
    return Pool().plus("suppress.pool.will", target.dice("will")).including(special)


def outcome(table: Table, hits: int, nerve: int) -> Literal["steady", "shaken", "routed"]:
    """More successes strip the markers; with also twice as many, the target flees."""
    if hits <= nerve:
        return "steady"
    return "routed" if hits >= table.numbers.flight_ratio * nerve else "shaken"


def resolve(referee: Referee, shooter: Fighter, shot: Shot) -> None:
    target = referee.table.scene.fighters[shot.target.id]
    referee.then(OfferReturnFire(shooter.id, target.id), SentinelWatch(shooter.id))
    announce(referee, shooter, *abilities_used(referee.table, shooter, shot))
    referee.record(AttackMade(shooter.id, target.id, "suppress", shot.weapon.id))
    hits = referee.roll("suppress.pool", shot.pool, shooter.id).successes
    nerve = referee.roll("suppress.pool.will", will_pool(referee.table, target, shooter), target.id).successes
    result = outcome(referee.table, hits, nerve)
    referee.record(SuppressionResolved(target.id, result))
    if result != "steady":
        _strip_markers(referee, target)
    if result == "routed":
        _put_to_flight(referee, target, shooter)


def _strip_markers(referee: Referee, target: Fighter) -> None:
    if target.reaction:
        referee.record(MarkerLost(target.id, "suppressed"))
    if helpful := tuple(modifier for modifier in target.modifiers if modifier.by > 0):
        referee.record(ModifiersRemoved(target.id, helpful, "suppressed"))


def _put_to_flight(referee: Referee, target: Fighter, shooter: Fighter) -> None:
    table = referee.table
    fleer = table.scene.fighters[target.id]
    course = referee.measure(partial(flight, table, fleer, shooter.body, fleer.rating("move")))
    if course is None:
        return None

    def out_of_sight(along: float) -> bool:
        there = standing_at(table, fleer, course, along)
        return there is not None and not table.sees(shooter, there)

    hidden = referee.measure(partial(first_point, 0.0, course.length, out_of_sight))
    if hidden is None or not under(hidden, course.length):
        return walk(referee, fleer.id, course, "flight")
    referee.then(TakeFlight(fleer.id, course, hidden))
    return referee.ask(
        FleeDecision(
            seat=fleer.seat,
            fighter=fleer.id,
            hidden=position_at(course, hidden),
            full=course.end,
            default=Flee("hidden"),
        )
    )


def flee(referee: Referee, decision: FleeDecision, command: Flee) -> None:
    step = referee.take(TakeFlight)
    take_flight(referee, step, hide=command.stop == "hidden")


def take_flight(referee: Referee, step: TakeFlight, *, hide: bool = False) -> None:
    walk(referee, step.fighter, cut(step.course, step.hidden) if hide else step.course, "flight")
