"""Fire! (Feu !): the ranged attack."""

from typing import Literal

from escarmouche_domain.commands import Fire
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, at_most, between, under
from escarmouche_domain.events.play import Assault
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.pools import Pool, Term
from escarmouche_domain.profiles import Weapon
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.abilities import ability_terms, announce
from escarmouche_domain.rules.combat.attacks import attack
from escarmouche_domain.state.steps import OfferReturnFire, SentinelWatch
from escarmouche_domain.text.names import named_weapon, weapon_name
from escarmouche_domain.values import Transient

Purpose = Literal["fire", "suppress"]


class Shot(Transient, frozen=True):
    """A weapon aimed. Its `pool` does not yet count the target's Endurance."""

    target: Combatant
    weapon: Weapon
    pool: Pool

    @property
    def wounding(self) -> Pool:
        return self.pool.minus("fire.pool.endurance", self.target.dice("endurance"))


def ranged_weapons(fighter: Combatant) -> list[Weapon]:
    return [weapon for weapon in fighter.profile.weapons if weapon.range is not None]


def _reaching(weapons: list[Weapon], distance: float) -> list[Weapon]:
    return [weapon for weapon in weapons if at_most(distance, weapon.range or 0.0)]


def can_shoot(table: Table, shooter: Fighter, target: Combatant) -> bool:
    """In range and in sight. Whether the shooter is engaged is for the caller to judge."""
    return bool(_reaching(ranged_weapons(shooter), between(shooter, target))) and table.sees(shooter, target)


def usable_in_melee(table: Table, shooter: Fighter) -> list[Weapon]:
    """The ranged weapons that an ability lets it fire while engaged."""
    return [weapon for weapon in ranged_weapons(shooter) if _lets_fire_engaged(table, shooter, weapon)]


def _lets_fire_engaged(table: Table, shooter: Fighter, weapon: Weapon) -> str | None:
    ids = shooter.profile.abilities_with(weapon) if shooter.profile.every_ability else ()
    return next((id for id in ids if "fire_engaged" in table.pack.abilities[id].may), None)


def abilities_used(table: Table, shooter: Fighter, shot: Shot) -> list[str]:
    """The ability without which this shot could not be ordered."""
    id = _lets_fire_engaged(table, shooter, shot.weapon)
    return [id] if id and table.engaged_with(shooter) else []


def aim(
    table: Table,
    shooter: Fighter,
    target: Combatant,
    weapons: list[Weapon] | None = None,
    *,
    to: Purpose = "fire",
    reacting: bool = False,
) -> Shot:
    """C + P, helped by height and short range, hindered by cover, with the weapon that gives most dice."""
    numbers, distance = table.numbers, between(shooter, target)
    close = under(distance, numbers.short_range)
    higher = not under(shooter.at.z - target.at.z, numbers.higher)

    def special(weapon: Weapon) -> tuple[Term, ...]:
        return ability_terms(table, to, shooter, target, weapon, reacting=reacting)

    def dice(weapon: Weapon) -> int:
        return weapon.power + (weapon.burst if close else 0) + sum([term.dice for term in special(weapon)])

    reaching = _reaching(weapons or ranged_weapons(shooter), distance)
    weapon = reaching[0] if len(reaching) == 1 else max(reaching, key=dice)
    pool = (
        Pool()
        .plus("fire.pool.combat", shooter.dice("combat"))
        .plus("fire.pool.power", weapon.power)
        .plus("fire.pool.higher", numbers.higher_dice if higher else 0)
        .plus("fire.pool.burst", weapon.burst if close else 0)
        .minus("cover", numbers.cover_dice * len(table.covers(shooter, target)))
        .including(special(weapon))
    )
    return Shot(target, weapon, pool)


def allowed_shot(
    table: Table, shooter: Fighter, target: Combatant, named: str | None, to: Purpose = "fire"
) -> Shot:
    """The shooter is not engaged, and the target is in range and in sight."""
    engaged = bool(table.engaged_with(shooter))
    usable = usable_in_melee(table, shooter) if engaged else ranged_weapons(shooter)
    weapons = [weapon for weapon in usable if named in (None, weapon.id)]
    if engaged and not weapons:
        raise Refusal("fire.allowed.engaged", fighter=table.name(shooter))
    if not weapons:
        rule = "fire.allowed.weapon" if named else "fire.allowed.unarmed"
        raise Refusal(
            rule, fighter=table.name(shooter), weapon=named_weapon(table.pack, shooter, named or "")
        )
    distance = between(shooter, target)
    if not _reaching(weapons, distance):
        longest = max(weapons, key=lambda weapon: weapon.range or 0.0)
        raise Refusal(
            "fire.allowed.range",
            fighter=table.name(shooter),
            target=table.name(target),
            distance=distance,
            weapon=weapon_name(table.pack, shooter, longest),
            range=float(longest.range or 0),
        )
    if not table.sees(shooter, target):
        raise Refusal("fire.allowed.sight", fighter=table.name(shooter), target=table.name(target))
    return aim(table, shooter, target, weapons, to=to)


def shoot(referee: Referee, shooter: Combatant, shot: Shot, manner: Assault) -> None:
    attack(referee, shooter, shot.target, shot.wounding, rule="fire.pool", manner=manner, weapon=shot.weapon)


def plan(table: Table, fighter: Fighter, order: Fire) -> Shot:
    return allowed_shot(table, fighter, table.target(fighter, order.target), order.weapon)


def resolve(referee: Referee, fighter: Fighter, shot: Shot) -> None:
    announce(referee, fighter, *abilities_used(referee.table, fighter, shot))
    shoot(referee, fighter, shot, "fire")
    referee.then(OfferReturnFire(fighter.id, shot.target.id), SentinelWatch(fighter.id))
