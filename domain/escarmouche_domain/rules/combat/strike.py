"""No quarter! (Pas de quartier !): the melee attack."""

from escarmouche_domain.commands import Strike
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, between
from escarmouche_domain.events.play import Assault
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.pools import Pool, Term
from escarmouche_domain.profiles import Weapon
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.abilities import ability_terms
from escarmouche_domain.rules.combat.attacks import attack
from escarmouche_domain.state.steps import SentinelWatch
from escarmouche_domain.text.names import named_weapon
from escarmouche_domain.values import Transient


class Blow(Transient, frozen=True):
    target: Combatant
    weapon: Weapon | None
    pool: Pool


def melee_weapons(figure: Combatant) -> list[Weapon]:
    return [weapon for weapon in figure.profile.weapons if weapon.range is None]


def blow(
    table: Table,
    attacker: Combatant,
    target: Combatant,
    weapon: Weapon | None = None,
    *,
    diving: bool = False,
    charging: bool = False,
    reacting: bool = False,
) -> Blow:
    """C + P − D, with the weapon that gives most dice unless one is named."""

    def special(weapon: Weapon | None) -> tuple[Term, ...]:
        return ability_terms(table, "strike", attacker, target, weapon, charging=charging, reacting=reacting)

    def dice(weapon: Weapon) -> int:
        return weapon.power + sum([term.dice for term in special(weapon)])

    if weapon is None and (weapons := melee_weapons(attacker)):
        weapon = weapons[0] if len(weapons) == 1 else max(weapons, key=dice)
    pool = (
        Pool()
        .plus("strike.pool.combat", attacker.dice("combat"))
        .plus("strike.pool.power", weapon.power if weapon else table.numbers.unarmed_power)
        .plus("height.dive", table.numbers.dive_dice if diving else 0)
        .minus("strike.pool.defence", target.dice("defence"))
        .including(special(weapon))
    )
    return Blow(target, weapon, pool)


def deal(referee: Referee, attacker: Combatant, blow: Blow, manner: Assault) -> None:
    attack(referee, attacker, blow.target, blow.pool, rule="strike.pool", manner=manner, weapon=blow.weapon)


def plan(table: Table, fighter: Fighter, order: Strike) -> Blow:
    target = table.target(fighter, order.target)
    if not table.touches(fighter, target):
        raise Refusal(
            "strike.pool.engaged",
            fighter=table.name(fighter),
            target=table.name(target),
            distance=between(fighter, target),
        )
    weapon = next((weapon for weapon in melee_weapons(fighter) if weapon.id == order.weapon), None)
    if order.weapon and weapon is None:
        name = named_weapon(table.pack, fighter, order.weapon)
        raise Refusal("strike.pool.weapon", fighter=table.name(fighter), weapon=name)
    return blow(table, fighter, target, weapon)


def resolve(referee: Referee, fighter: Fighter, blow: Blow) -> None:
    deal(referee, fighter, blow, "strike")
    referee.then(SentinelWatch(fighter.id))
