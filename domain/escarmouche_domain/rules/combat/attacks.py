"""What shots and blows have in common: the roll, the wounds, and the abilities that wounding sets off."""

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table
from escarmouche_domain.events.play import Assault, AttackMade
from escarmouche_domain.figures import Combatant, Figure
from escarmouche_domain.packs.effects import Effect, Push, Summon
from escarmouche_domain.pools import Pool
from escarmouche_domain.profiles import Weapon
from escarmouche_domain.rules.effects import Cause, ability_cause, set_off
from escarmouche_domain.rules.wounds import wound


def attack(
    referee: Referee,
    attacker: Figure,
    target: Combatant,
    pool: Pool,
    *,
    rule: str,
    manner: Assault,
    weapon: Weapon | None = None,
) -> None:
    referee.record(AttackMade(attacker.id, target.id, manner, weapon.id if weapon else None))
    successes = referee.roll(rule, pool, attacker.id).successes
    wound(referee, target.id, successes, rule, by=attacker)
    if successes and isinstance(attacker, Combatant):
        for cause, effects in on_wounding(referee.table, attacker, target, weapon, manner):
            set_off(referee, effects, cause)


def on_wounding(
    table: Table, attacker: Combatant, target: Combatant, weapon: Weapon | None, manner: Assault | None = None
) -> list[tuple[Cause, tuple[Effect, ...]]]:
    """What follows if the attack takes health. A paused move must find its way as it left it."""
    if not attacker.profile.every_ability:
        return []
    found = []
    for id in attacker.profile.abilities_with(weapon):
        effects = table.pack.abilities[id].on_wounding
        if manner in ("opportunity_fire", "parting_blow"):
            effects = tuple(effect for effect in effects if not isinstance(effect, Push | Summon))
        if effects:
            found.append((ability_cause(id, attacker, target), effects))
    return found
