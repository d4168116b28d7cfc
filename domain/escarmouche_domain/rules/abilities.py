"""Special abilities: the dice that they add to a pool, and the orders that they forbid."""

from typing import cast

from escarmouche_domain.commands import Order
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, are_foes, at_most, between, under
from escarmouche_domain.events.play import AbilityUsed
from escarmouche_domain.figures import Combatant, Figure
from escarmouche_domain.packs.abilities import WEAPON_POOLS, Ban, Circumstance, DiceChange, PoolName
from escarmouche_domain.pools import ABILITY, Term
from escarmouche_domain.profiles import Weapon
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.values import Transient


class _Standpoint(Transient, frozen=True):
    """A roll as the bearer of an ability sees it. `other` is its target, or its attacker."""

    bearer: Combatant
    other: Figure | None
    charging: bool
    reacting: bool


def ability_terms(
    table: Table,
    pool: PoolName,
    actor: Figure | None,
    target: Combatant | None = None,
    weapon: Weapon | None = None,
    *,
    charging: bool = False,
    reacting: bool = False,
) -> tuple[Term, ...]:
    """What the actor's abilities add to its own pool, and the target's to that of its attacker."""
    terms: tuple[Term, ...] = ()
    if isinstance(actor, Combatant) and actor.profile.every_ability:
        profile = actor.profile
        ids = profile.abilities_with(weapon) if pool in WEAPON_POOLS else profile.every_ability
        terms += _terms(table, ids, pool, "own", _Standpoint(actor, target, charging, reacting))
    if target is not None and target.profile.every_ability:
        ids = target.profile.every_ability
        terms += _terms(table, ids, pool, "attacker", _Standpoint(target, actor, charging, reacting))
    return terms


def _terms(
    table: Table, ids: tuple[str, ...], pool: PoolName, whose: str, roll: _Standpoint
) -> tuple[Term, ...]:
    terms: tuple[Term, ...] = ()
    for id in ids:
        dice = 0
        for change in table.pack.abilities[id].dice:
            if change.pool == pool and change.whose == whose and _applies(table, change, roll):
                dice += change.by
        if dice:
            terms += (Term(ABILITY + id, dice),)
    return terms


def _applies(table: Table, change: DiceChange, roll: _Standpoint) -> bool:
    other = roll.other
    if change.against and not (isinstance(other, Combatant) and other.profile.kind in change.against):
        return False
    if change.near and not _has_friend_near(table, roll.bearer, change.near, change.within or 0):
        return False
    return all(_holds(table, circumstance, roll) for circumstance in change.when)


def _holds(table: Table, circumstance: Circumstance, roll: _Standpoint) -> bool:
    bearer, other = roll.bearer, roll.other
    match circumstance:
        case "charging":
            return roll.charging
        case "reacting":
            return roll.reacting
        case "wounded":
            return bearer.health < bearer.max_health
        case "engaged":
            return _is_engaged(table, bearer, other)
        case "short_range":
            return other is not None and under(between(bearer, other), table.numbers.short_range)
        case "higher":
            return other is not None and not under(bearer.at.z - other.at.z, table.numbers.higher)
        case "in_cover":
            return other is not None and other.id != bearer.id and bool(table.covers(other, bearer))


def _is_engaged(table: Table, bearer: Combatant, other: Figure | None) -> bool:
    """In a preview, the other figure may be supposed to stand elsewhere than the table has it."""
    if not isinstance(other, Combatant):
        return bool(table.engaged_with(bearer))
    if are_foes(bearer, other) and table.touches(bearer, other):
        return True
    return any(enemy.id != other.id for enemy in table.engaged_with(bearer))


def _has_friend_near(table: Table, bearer: Combatant, ability: str, within: float) -> bool:
    return any(
        ability in friend.profile.every_ability
        and friend.id != bearer.id
        and at_most(between(bearer, friend), within)
        for friend in table.allies(bearer)
    )


def conditional_dice(table: Table, pool: PoolName, actor: Combatant, target: Combatant) -> int:
    """The most by which the two figures' abilities can make a pool differ from one place to another."""
    return sum(
        abs(change.by)
        for figure, whose in ((actor, "own"), (target, "attacker"))
        for id in figure.profile.every_ability
        for change in table.pack.abilities[id].dice
        if change.pool == pool and change.whose == whose
        if change.near or not {"charging", "reacting", "wounded"}.issuperset(change.when)
    )


def check_allowed(table: Table, figure: Combatant, order: Order) -> None:
    if id := table.ability(figure, cast(Ban, order.type)):
        raise Refusal("ability.forbids", fighter=table.name(figure), ability=table.pack.abilities[id].name)


def announce(referee: Referee, figure: Combatant, *abilities: str) -> None:
    for id in abilities:
        referee.record(AbilityUsed(figure.id, id))
