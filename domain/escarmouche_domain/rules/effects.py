"""What the pack's effects do, whether of a spell, a mishap, an event card, an ability or an improvisation."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import assert_never

from msgspec.structs import replace

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, at_most, by_id, under
from escarmouche_domain.events.play import GaugeChanged, MarkerLost, MarkerTaken, ModifierAdded
from escarmouche_domain.figures import Combatant, Fighter, Modifier
from escarmouche_domain.geometry.bodies import distance
from escarmouche_domain.geometry.tracing.courses import Course
from escarmouche_domain.packs.effects import (
    Aimed,
    Blast,
    Effect,
    Heal,
    Modify,
    Push,
    SetMarker,
    ShiftGauge,
    Summon,
    Wound,
)
from escarmouche_domain.pools import ABILITY, Pool
from escarmouche_domain.rules.abilities import ability_terms, announce
from escarmouche_domain.rules.movement.flight import flight
from escarmouche_domain.rules.movement.ground import walk
from escarmouche_domain.rules.summoning import summon
from escarmouche_domain.rules.wounds import heal, wound
from escarmouche_domain.values import Transient
from escarmouche_domain.work import bounds
from escarmouche_domain.work.meter import charge


class Cause(Transient, frozen=True):
    """The rule that brings effects about, the pack's entry that lists them, and who is involved."""

    rule: str
    source: str
    actor: Combatant | None = None
    target: Combatant | None = None
    spared: frozenset[str] = frozenset()
    """The ids of figures that the effects pass over."""


def ability_cause(id: str, bearer: Combatant, target: Combatant) -> Cause:
    return Cause("ability", ABILITY + id, bearer, target)


def set_off(referee: Referee, effects: Sequence[Effect], cause: Cause) -> None:
    """An ability's effects, which are announced unless they would come to nothing."""
    referee.unless_spent(partial(_set_off, referee, effects, cause))


def _set_off(referee: Referee, effects: Sequence[Effect], cause: Cause) -> None:
    if cause.actor and any(_changes_something(referee.table, effect, cause) for effect in effects):
        announce(referee, cause.actor, cause.source.removeprefix(ABILITY))
        take_effect(referee, effects, cause)


def start_of_round(referee: Referee) -> None:
    """Each bearer's abilities in turn. What several bearers would do to one figure is done to it once."""
    table = referee.table
    reached: dict[tuple[str, int], set[str]] = {}
    for listed in by_id([*table.fighters(), *table.hostiles()]):
        for id in listed.profile.every_ability:
            announced = False
            for number, effect in enumerate(table.pack.abilities[id].each_round):
                bearer = referee.table.combatant(listed.id)
                if bearer is None:
                    break
                done = reached.setdefault((id, number), set())
                cause = replace(ability_cause(id, bearer, bearer), spared=frozenset(done))
                if not referee.measure(partial(_changes_something, referee.table, effect, cause)):
                    continue
                if not announced:
                    announce(referee, bearer, id)
                    announced = True
                if not isinstance(effect, Summon):
                    done.update(figure.id for figure in affected(referee.table, effect, cause))
                take_effect(referee, (effect,), cause)


def _changes_something(table: Table, effect: Effect, cause: Cause) -> bool:
    if isinstance(effect, Summon):
        return len(table.hostiles()) < table.numbers.max_hostiles
    figures = affected(table, effect, cause)
    fighters = [figure for figure in figures if isinstance(figure, Fighter)]
    match effect:
        case Heal():
            return any(figure.health < figure.max_health for figure in figures)
        case SetMarker():
            return any(fighter.reaction != effect.gain for fighter in fighters)
        case ShiftGauge():
            return any(fighter.profile.spells and (effect.by > 0 or fighter.gauge) for fighter in fighters)
    return bool(figures)


def take_effect(referee: Referee, effects: Iterable[Effect], cause: Cause) -> None:
    for effect in effects:
        if isinstance(effect, Summon):
            summon(referee, effect, cause.target)
            continue
        for figure in referee.measure(partial(affected, referee.table, effect, cause)) or ():
            referee.unless_spent(partial(_affect, referee, figure, effect, cause))


def affected(table: Table, effect: Aimed, cause: Cause) -> list[Combatant]:
    focus, group = cause.target.body if cause.target else table.centre, [*_group(table, effect, cause)]
    charge(50 + 15 * len(group))
    return by_id(
        figure
        for figure in group
        if (effect.within is None or at_most(distance(focus, figure.body), effect.within))
        and _qualifies(table, figure, effect)
        and figure.id not in cause.spared
        and not _would_stack(figure, effect, cause)
    )


def _would_stack(figure: Combatant, effect: Aimed, cause: Cause) -> bool:
    """An ability's change to a characteristic is not made again while it lasts."""
    if cause.rule != "ability" or not isinstance(effect, Modify):
        return False
    change = (cause.source, effect.characteristic, effect.by)
    return any((made.source, made.characteristic, made.by) == change for made in figure.modifiers)


def blast_pool(table: Table, effect: Blast, figure: Combatant, cause: Cause) -> Pool:
    pool = Pool().plus("effect.blast", effect.dice).minus("fire.pool.endurance", figure.dice("endurance"))
    return pool.including(ability_terms(table, "blast", cause.actor, figure))


def modifier(table: Table, effect: Modify, cause: Cause) -> Modifier:
    return Modifier(cause.source, effect.characteristic, effect.by, table.scene.round + effect.rounds - 1)


def pushed(table: Table, figure: Combatant, effect: Push, cause: Cause) -> Course:
    """Away from the actor, who is never pushed, or with no actor from the centre."""
    origin = cause.actor.body if cause.actor else table.centre
    is_actor = cause.actor is not None and cause.actor.id == figure.id
    return flight(table, figure, origin, 0 if is_actor else effect.distance)


def shift_gauge(referee: Referee, sorcerer: Fighter, by: int) -> None:
    gauge = max(0, sorcerer.gauge + by)
    if gauge != sorcerer.gauge:
        referee.record(GaugeChanged(sorcerer.id, gauge - sorcerer.gauge, gauge))


def _group(table: Table, effect: Aimed, cause: Cause) -> Iterable[Combatant]:
    actor = cause.actor
    match effect.on:
        case "target" | "self":
            named = cause.target if effect.on == "target" else actor
            figure = table.combatant(named.id) if named else None
            return [figure] if figure else []
        case "friends":
            return table.allies(actor) if actor else []
        case "enemies":
            return table.enemies(actor) if actor else []
        case "fighters":
            return table.fighters()
        case "hostiles":
            return table.hostiles()


def _qualifies(table: Table, figure: Combatant, effect: Aimed) -> bool:
    match effect.only:
        case None:
            return True
        case "leaders":
            return isinstance(figure, Fighter) and figure.leader
        case "sorcerers":
            return bool(figure.profile.spells)
        case "hurt":
            return figure.health < figure.max_health
        case "engaged" | "unengaged":
            return bool(table.engaged_with(figure)) == (effect.only == "engaged")
        case "high" | "low":
            return under(figure.at.z, table.numbers.higher) == (effect.only == "low")


def _affect(
    referee: Referee,
    figure: Combatant,
    effect: Wound | Heal | Blast | Modify | ShiftGauge | SetMarker | Push,
    cause: Cause,
) -> None:
    table = referee.table
    match effect:
        case Wound():
            wound(referee, figure.id, effect.amount, cause.rule, by=cause.actor)
        case Blast():
            roll = referee.roll("effect.blast", blast_pool(table, effect, figure, cause), figure.id)
            wound(referee, figure.id, roll.successes, cause.rule, by=cause.actor)
        case Heal():
            heal(referee, figure, effect.amount)
        case Modify():
            if len(figure.modifiers) < bounds.MODIFIERS:
                referee.record(ModifierAdded(figure.id, modifier(table, effect, cause)))
        case ShiftGauge():
            if isinstance(figure, Fighter) and figure.profile.spells:
                shift_gauge(referee, figure, effect.by)
        case SetMarker():
            if isinstance(figure, Fighter) and figure.reaction != effect.gain:
                referee.record(MarkerTaken(figure.id) if effect.gain else MarkerLost(figure.id, "effect"))
        case Push():
            if course := referee.measure(partial(pushed, table, figure, effect, cause)):
                walk(referee, figure.id, course, "push")
        case _:
            assert_never(effect)
