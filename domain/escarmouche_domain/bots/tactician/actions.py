"""The best order other than Forward! that a fighter could give, from where it stands or from elsewhere."""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from escarmouche_domain import commands as c
from escarmouche_domain.advice.odds import chance, suppression_odds
from escarmouche_domain.advice.outlook import threats
from escarmouche_domain.bots.tactician.appraisal import MARKER, POINT, Appraisal
from escarmouche_domain.engine.table import at_most, between
from escarmouche_domain.figures import Combatant, Fighter, Figure, Objective
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.packs.abilities import Ban
from escarmouche_domain.packs.schema import Spell
from escarmouche_domain.pools import Pool
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.abilities import conditional_dice
from escarmouche_domain.rules.combat import fire, strike
from escarmouche_domain.rules.effects import Cause
from escarmouche_domain.rules.movement.flight import flight
from escarmouche_domain.rules.orders import cast, interact

_GAUGE = 0.15
"""What each level on the gauge takes from the next round's spell."""


class Action(NamedTuple):
    worth: float
    order: c.Order | None


NOTHING = Action(0.0, None)


class _UpperBound(NamedTuple):
    worth: float
    order: c.Order
    target: Figure
    reach: float


class Actions:
    """Each attack is first given its worth at best, so that most need no look along the line of sight."""

    def __init__(self, appraisal: Appraisal, fighter: Fighter) -> None:
        self._appraisal, self._table, self._fighter = appraisal, appraisal.table, fighter
        self._enemies = self._table.enemies(fighter)
        self._in_melee = fire.usable_in_melee(self._table, fighter)
        hopes = [
            *(self._shots() if self._may("fire") else ()),
            *(self._spells() if self._may("cast") else ()),
            *self._errands(),
        ]
        self._hopes = sorted(hopes, key=lambda hope: -hope[0])

    def _may(self, order: Ban) -> bool:
        return self._table.ability(self._fighter, order) is None

    def from_here(self) -> Action:
        table, fighter = self._table, self._fighter
        engaged = table.engaged_with(fighter)
        actions = [self.from_there(fighter, engaged=bool(engaged))]
        if self._may("strike"):
            actions += [self._blow(foe) for foe in engaged]
        if not engaged and self._may("suppress"):
            actions += self._suppressions()
        return max(actions, key=lambda action: action.worth)

    def from_there(self, there: Fighter, *, engaged: bool = False) -> Action:
        best = NOTHING if engaged or not self._may("hold") else Action(self._vigil(there), c.Hold())
        for hope, order, target, reach in self._hopes:
            if hope <= best.worth:
                break
            if at_most(between(there, target), reach):
                worth = self._worth(there, order, hope, engaged)
                best = Action(worth, order) if worth > best.worth else best
        return best

    def _worth(self, there: Fighter, order: c.Order, hope: float, engaged: bool) -> float:
        table = self._table
        try:
            if isinstance(order, c.Interact):
                interact.plan(table, there, order)
                return hope
            if isinstance(order, c.Cast):
                return hope + reprisals(self._appraisal, there, cast.plan(table, there, order))
        except Refusal:
            return 0.0
        target = table.combatant(order.target) if isinstance(order, c.Fire) else None
        if target is None:
            return 0.0
        weapons = (
            [w for w in self._in_melee if at_most(between(there, target), w.range or 0.0)]
            if engaged
            else None
        )
        if weapons == [] or not fire.can_shoot(table, there, target):
            return 0.0
        shot = fire.aim(table, there, target, weapons)
        return self._appraisal.hit(there, shot) + reprisals(self._appraisal, there, shot)

    def _blow(self, enemy: Combatant) -> Action:
        blow = strike.blow(self._table, self._fighter, enemy)
        worth = self._appraisal.hit(self._fighter, blow) + reprisals(self._appraisal, self._fighter, blow)
        return Action(worth, c.Strike(enemy.id))

    def _vigil(self, there: Fighter) -> float:
        """A marker is worth having when somebody may yet come by."""
        reach = max([there.rating("move"), *[weapon.range or 0.0 for weapon in there.profile.weapons]])
        comers = [
            enemy
            for enemy in self._enemies
            if isinstance(enemy, Fighter) and (self._appraisal.stakes.later or not enemy.activated)
        ]
        return MARKER if any(between(there, enemy) < reach + 10 for enemy in comers) else 0.05

    def _shots(self) -> Iterator[_UpperBound]:
        table, fighter = self._table, self._fighter
        reach = max([weapon.range or 0.0 for weapon in fire.ranged_weapons(fighter)], default=None)
        for enemy in self._enemies:
            if reach and between(fighter, enemy) <= reach + fighter.rating("move"):
                above = Position(enemy.at.x, enemy.at.y, enemy.at.z + min(table.numbers.higher, reach))
                ideal = fire.aim(table, replace(fighter, at=above), enemy)
                worth = self._appraisal.hit(fighter, ideal, conditional_dice(table, "fire", fighter, enemy))
                yield _UpperBound(worth, c.Fire(enemy.id), enemy, reach)

    def _spells(self) -> Iterator[_UpperBound]:
        table, fighter, appraisal = self._table, self._fighter, self._appraisal
        for id in dict.fromkeys(fighter.profile.spells):
            spell, friends = table.pack.spells[id], table.friends(fighter)
            targets: list[Combatant] = self._enemies if spell.target == "enemy" else [*friends]
            outlooks: dict[int, tuple[float, float]] = {}
            for target in [fighter] if spell.target == "self" else targets:
                if between(fighter, target) > spell.range + fighter.rating("move"):
                    continue
                pool = cast.casting_pool(table, fighter, target)
                if pool.size not in outlooks:
                    outlooks[pool.size] = self._casting(spell, pool)
                works, price = outlooks[pool.size]
                if works:
                    worth = appraisal.effects(table, spell.effects, Cause("", id, fighter, target))
                    own = target.id == fighter.id
                    order = c.Cast(id, None if own else target.id)
                    yield _UpperBound(works * worth + price, order, target, inf if own else spell.range)

    def _casting(self, spell: Spell, pool: Pool) -> tuple[float, float]:
        """The chance that a spell works, and what trying costs in backlash and gauge."""
        table, appraisal = self._table, self._appraisal
        hurts = chance(table, pool, partial(cast.backfires, pool.size))
        price = hurts * 1.3 * appraisal.wounds(self._fighter, table.numbers.backlash_wounds)
        price -= _GAUGE * spell.level * min(1, appraisal.stakes.later)
        return chance(table, pool, partial(cast.works, spell)), price

    def _errands(self) -> Iterator[_UpperBound]:
        table, fighter = self._table, self._fighter
        for objective in table.scene.objectives.values():
            if between(fighter, objective) <= fighter.rating("move") + 1:
                worth = errand_worth(self._appraisal, fighter, objective)
                yield _UpperBound(worth, c.Interact(objective.id), objective, table.numbers.contact)

    def _suppressions(self) -> Iterator[Action]:
        table, fighter, appraisal = self._table, self._fighter, self._appraisal
        for enemy in self._enemies:
            if not isinstance(enemy, Fighter) or table.ability(enemy, "suppression"):
                continue
            if not fire.can_shoot(table, fighter, enemy):
                continue
            shot = fire.aim(table, fighter, enemy, to="suppress")
            odds, run = suppression_odds(table, fighter, shot), enemy.rating("move")
            boons = [
                appraisal.modifier(enemy, m.characteristic, m.by, 1) for m in enemy.modifiers if m.by > 0
            ]
            worth = (odds.suppress or 0.0) * (2 * MARKER * enemy.reaction - sum(boons, 0.0))
            if (odds.flight or 0.0) > 0.2:
                fled = replace(enemy, at=flight(table, enemy, fighter.body, run).end)
                worth += (odds.flight or 0.0) * appraisal.displacement(enemy, fled)
            yield Action(
                worth + (1 - (odds.suppress or 0.0)) * reprisals(self._appraisal, fighter, shot),
                c.Suppress(enemy.id),
            )


def errand_worth(appraisal: Appraisal, fighter: Fighter, objective: Objective) -> float:
    """Of the scenario's action, were the fighter at the objective; nothing if it could not take it."""
    if appraisal.table.ability(fighter, "interact"):
        return 0.0
    there = replace(fighter, at=objective.at)
    try:
        interaction = interact.plan(appraisal.table, there, c.Interact(objective.id))
    except Refusal:
        return 0.0
    effects = appraisal.effects(appraisal.table, interaction.terms.effects, Cause("", "", fighter, fighter))
    return POINT * appraisal.stakes.of_taking(fighter, objective) + effects


def reprisals(appraisal: Appraisal, there: Fighter, plan: object) -> float:
    """Return fire and the sentinels. An enemy's marker would be spent on somebody in any case."""
    worth = 0.0
    for threat in threats(appraisal.table, there, plan):
        worth += appraisal.attack(there, Pool(threat.odds.pool)) * (
            0.8 if threat.reaction == "watch" else 0.35
        )
    return worth
