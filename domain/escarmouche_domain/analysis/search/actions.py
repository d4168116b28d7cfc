"""A first guess at the best orders other than Forward!, from wherever a fighter may come to stand."""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from escarmouche_domain import commands as c
from escarmouche_domain.advice.odds import chance, suppression_odds
from escarmouche_domain.advice.options import judged
from escarmouche_domain.analysis.search.judge import Effort, Judge
from escarmouche_domain.engine.table import Table, at_most, between, nearest_first
from escarmouche_domain.figures import Combatant, Fighter, Figure, Modifier
from escarmouche_domain.packs import effects as e
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules import effects
from escarmouche_domain.rules.combat import fire, strike
from escarmouche_domain.rules.movement.flight import flight
from escarmouche_domain.rules.orders import cast


class Deed(NamedTuple):
    """An order, and the lead that it is guessed to gain."""

    gain: float
    order: c.Order


class _Hope(NamedTuple):
    gain: float
    order: c.Order
    target: Figure
    reach: float


class Deeds:
    """`spent` is the table if the fighter did nothing at all."""

    def __init__(self, judge: Judge, spent: Table, fighter: Fighter, effort: Effort) -> None:
        self._judge, self._spent, self._fighter, self._effort = judge, spent, fighter, effort
        self._stride, self._base = fighter.rating("move"), judge.lead(spent)
        marker = self._gain(spent.supposing(replace(fighter, reaction=True)))
        hold = _Hope(max(marker, 1e-3), c.Hold(), fighter, inf)
        self._hopes = sorted([hold, *self._shots(), *self._spells(), *self._errands()], key=lambda h: -h.gain)

    def best(self, table: Table, there: Fighter, count: int = 1) -> list[Deed]:
        """The legal ones, best first. Each hope is its gain at best, so most need not be put to the rules."""
        found = []
        for enemy in table.engaged_with(there):
            if isinstance(blow := judged(table, there, c.Strike(enemy.id)), strike.Blow):
                found.append(Deed(self._judge.attack(enemy, blow.pool.size), c.Strike(enemy.id)))
        for gain, order, target, reach in self._hopes:
            if sum([deed.gain >= gain for deed in found]) >= count:
                break
            if gain > 0 and at_most(between(there, target), reach):
                plan = judged(table, there, order)
                if isinstance(plan, fire.Shot):
                    found.append(Deed(self._judge.attack(plan.target, plan.wounding.size), order))
                elif not isinstance(plan, Refusal):
                    found.append(Deed(gain, order))
        return sorted(found, key=lambda deed: -deed.gain)[:count]

    def suppressions(self, table: Table) -> Iterator[Deed]:
        """From where it stands: at those with a marker, and in the last round at anyone who may be routed."""
        fighter, last = self._fighter, table.scene.round >= table.scene.rounds
        enemies = [f for f in table.enemies(fighter) if isinstance(f, Fighter) and (last or f.reaction)]
        for enemy in nearest_first(fighter, enemies if fire.ranged_weapons(fighter) else [])[
            : self._effort.targets
        ]:
            if isinstance(shot := judged(table, fighter, c.Suppress(enemy.id)), fire.Shot):
                odds = suppression_odds(table, fighter, shot)
                if (odds.flight or 0) > 0.2:
                    fled = flight(table, enemy, fighter.body, enemy.rating("move")).end
                    gain = self._gain(self._spent.supposing(replace(enemy, at=fled, reaction=False)))
                    yield Deed((odds.flight or 0) * gain, c.Suppress(enemy.id))

    def _gain(self, table: Table) -> float:
        return self._judge.lead(table) - self._base

    def _within(self, figure: Figure, reach: float) -> bool:
        return between(self._fighter, figure) <= reach + self._stride

    def _shots(self) -> Iterator[_Hope]:
        fighter, judge, weapons = self._fighter, self._judge, fire.ranged_weapons(self._fighter)
        reach = max([weapon.range or 0 for weapon in weapons], default=0)
        dice = (
            fighter.dice("combat") + max([weapon.power + weapon.burst for weapon in weapons], default=0) + 1
        )
        enemies = [enemy for enemy in self._spent.enemies(fighter) if weapons and self._within(enemy, reach)]
        enemies.sort(key=lambda enemy: -judge.toll(enemy, dice - enemy.dice("endurance")) * _prize(enemy))
        for enemy in enemies[: 2 * self._effort.targets]:
            yield _Hope(judge.attack(enemy, dice - enemy.dice("endurance")), c.Fire(enemy.id), enemy, reach)

    def _spells(self) -> Iterator[_Hope]:
        table, fighter = self._spent, self._fighter
        for id in dict.fromkeys(fighter.profile.spells):
            spell = table.pack.spells[id]
            for target in self._spell_targets(id)[: self._effort.targets]:
                pool = cast.casting_pool(table, fighter, target)
                if works := chance(table, pool, partial(cast.works, spell)):
                    after = _under(
                        table, spell.effects, effects.Cause("", id, fighter, target), self._judge.seat
                    )
                    backlash = chance(table, pool, partial(cast.backfires, pool.size))
                    gain = works * self._gain(after) + backlash * self._judge.attack(fighter, 2)
                    own = target.id == fighter.id
                    yield _Hope(
                        gain, c.Cast(id, None if own else target.id), target, inf if own else spell.range
                    )

    def _spell_targets(self, id: str) -> list[Combatant]:
        """Enemies near death first; friends who are hurt for a cure, and otherwise those near the enemy."""
        table, fighter = self._spent, self._fighter
        spell, enemies = table.pack.spells[id], table.enemies(fighter)
        if spell.target == "enemy":
            near = [enemy for enemy in enemies if self._within(enemy, spell.range)]
            return sorted(
                near, key=lambda enemy: (enemy.health + between(fighter, enemy) / 10) / _prize(enemy)
            )
        friends: list[Combatant] = [f for f in table.friends(fighter) if self._within(f, spell.range)]
        if spell.target == "self":
            return [fighter]
        if all(isinstance(effect, e.Heal) and effect.on == "target" for effect in spell.effects):
            return sorted([f for f in friends if f.health < f.max_health], key=lambda f: f.health / _prize(f))
        return sorted(friends, key=lambda f: min([between(f, enemy) for enemy in enemies], default=0))

    def _errands(self) -> Iterator[_Hope]:
        table, fighter = self._spent, self._fighter
        terms = table.scenario.objectives if table.scenario else None
        for id, objective in table.scene.objectives.items():
            if terms and self._within(objective, 1) and may_take(table, fighter, id):
                relic = terms.action == "pick_up"
                taken = (
                    replace(objective, carrier=fighter.id)
                    if relic
                    else replace(objective, holder=fighter.seat)
                )
                after = Table(
                    table.pack, replace(table.scene, objectives={**table.scene.objectives, id: taken})
                )
                yield _Hope(self._gain(after), c.Interact(id), objective, table.numbers.contact)


def may_take(table: Table, fighter: Fighter, objective: str) -> bool:
    """Whether it could take the scenario's action there, if it were there."""
    there = replace(fighter, at=table.scene.objectives[objective].at)
    idle = (
        table if table.scene.activation is None else Table(table.pack, replace(table.scene, activation=None))
    )
    return not isinstance(judged(idle, there, c.Interact(objective)), Refusal)


def _prize(figure: Combatant) -> float:
    return 1 + figure.profile.rank + (isinstance(figure, Fighter) and figure.leader)


def _under(table: Table, spell: e.Effects, cause: effects.Cause, seat: int) -> Table:
    """Roughly the table after a spell: with average dice, and nobody pushed or summoned."""
    for effect in spell:
        for figure in [] if isinstance(effect, e.Summon) else effects.affected(table, effect, cause):
            if isinstance(effect, e.Wound | e.Blast):
                lost = (
                    effect.amount
                    if isinstance(effect, e.Wound)
                    else (effect.dice - figure.dice("endurance")) // 2
                )
                health = max(0, figure.health - max(0, lost))
                credited = not health and not (isinstance(figure, Fighter) and figure.seat == seat)
                figure = replace(figure, health=health, slain_by=seat if credited else None)
            elif isinstance(effect, e.Heal):
                figure = replace(figure, health=min(figure.max_health, figure.health + effect.amount))
            elif isinstance(effect, e.Modify):
                modifier: Modifier = effects.modifier(table, effect, cause)
                figure = replace(figure, modifiers=(*figure.modifiers, modifier))
            elif isinstance(effect, e.SetMarker) and isinstance(figure, Fighter):
                figure = replace(figure, reaction=effect.gain)
            table = table.supposing(figure)
    return table
