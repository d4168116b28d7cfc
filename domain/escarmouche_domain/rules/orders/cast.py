"""Hocus Pocus: spells, the gauge, backlash and mishaps."""

from escarmouche_domain.commands import Cast
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, are_foes, at_most, between
from escarmouche_domain.events.play import MishapSuffered, SpellCast
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.packs.schema import Spell
from escarmouche_domain.pools import Pool
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.abilities import ability_terms
from escarmouche_domain.rules.effects import Cause, shift_gauge, take_effect
from escarmouche_domain.rules.wounds import wound
from escarmouche_domain.state.steps import SentinelWatch
from escarmouche_domain.values import Transient


class Casting(Transient, frozen=True):
    id: str
    spell: Spell
    target: Combatant
    pool: Pool


def casting_pool(table: Table, caster: Fighter, target: Combatant | None) -> Pool:
    """Only a spell cast at an enemy is an attack."""
    enemy = target if target and are_foes(caster, target) else None
    pool = Pool().plus("cast.pool.will", caster.dice("will")).minus("cast.gauge", caster.gauge)
    return pool.including(ability_terms(table, "cast", caster, enemy))


def works(spell: Spell, successes: int) -> bool:
    return successes > spell.level


def backfires(dice: int, successes: int) -> bool:
    return dice - successes > successes


def goes_awry(table: Table, dice: int, successes: int) -> bool:
    return backfires(dice, successes) and dice - successes >= table.numbers.mishap_ratio * successes


def plan(table: Table, caster: Fighter, order: Cast) -> Casting:
    """V − gauge dice, which must be more than the spell's level."""
    if order.spell not in caster.profile.spells:
        other = table.pack.spells.get(order.spell)
        raise Refusal("cast.spell", fighter=table.name(caster), spell=other.name if other else order.spell)
    spell = table.pack.spells[order.spell]
    pool = casting_pool(table, caster, table.combatant(order.target))
    if pool.size <= spell.level:
        raise Refusal(
            "cast.pool", fighter=table.name(caster), spell=spell.name, dice=pool.size, level=spell.level
        )
    return Casting(order.spell, spell, _target(table, caster, spell, order.target or caster.id), pool)


def _target(table: Table, caster: Fighter, spell: Spell, id: str) -> Combatant:
    target = table.combatant(id)
    hostile = table.enemy(caster, id) is not None
    fits = {"self": id == caster.id, "friend": not hostile, "enemy": hostile}[spell.target]
    if target is None or not fits:
        raise Refusal(f"cast.spell.{spell.target}", spell=spell.name)
    if id == caster.id:
        return target
    names = {"fighter": table.name(caster), "target": table.name(target), "spell": spell.name}
    if not at_most(distance := between(caster, target), spell.range):
        raise Refusal("cast.spell.range", distance=distance, range=float(spell.range), **names)
    if spell.sight and not table.sees(caster, target):
        raise Refusal("cast.spell.sight", **names)
    return target


def resolve(referee: Referee, caster: Fighter, casting: Casting) -> None:
    """The spell's effect comes first, then the backlash, then the mishap."""
    table, spell, dice = referee.table, casting.spell, casting.pool.size
    successes = referee.roll("cast.pool", casting.pool, caster.id).successes
    referee.record(SpellCast(caster.id, casting.id, casting.target.id, works(spell, successes)))
    shift_gauge(referee, caster, spell.level)
    if works(spell, successes):
        take_effect(referee, spell.effects, Cause("cast.success", casting.id, caster, casting.target))
    if backfires(dice, successes):
        wound(referee, caster.id, table.numbers.backlash_wounds, "cast.backlash")
    if goes_awry(table, dice, successes):
        (face,) = referee.roll(
            "cast.backlash.mishap", Pool().plus("cast.backlash.mishap", 1), caster.id
        ).faces
        referee.record(MishapSuffered(caster.id, face))
        cause = Cause("cast.backlash", f"mishap:{face}", caster, caster)
        take_effect(referee, table.pack.mishaps[face - 1].effects, cause)
    referee.then(SentinelWatch(caster.id))
