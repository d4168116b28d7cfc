"""Whole activations, each with a first guess at its worth, so that only the best few need be played out."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec.structs import replace

from escarmouche_domain import commands as c
from escarmouche_domain.advice import candidates
from escarmouche_domain.advice.options import judged
from escarmouche_domain.analysis.search.actions import Deed, Deeds
from escarmouche_domain.analysis.search.judge import Effort, Judge
from escarmouche_domain.analysis.search.places import may_get_to, places
from escarmouche_domain.engine.table import Table, between, under
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.geometry.footprints import heading
from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.combat import fire, strike
from escarmouche_domain.rules.movement.move import Forward
from escarmouche_domain.rules.orders.advance import holders
from escarmouche_domain.rules.reactions.pauses import is_ready
from escarmouche_domain.state.battle import Activation

_FIDGET: Final = 0.01
"""A move must gain this much, or fighters would shuffle about for nothing."""
_PARTING: Final = 0.4
"""A rough chance that an enemy left behind gets its blow."""
_AMBUSH: Final = 0.5
"""How much of a reaction's harm counts: the marker would have been spent on somebody in any case."""


class Going(NamedTuple):
    """A move or a charge, by one of several `ways` that are not yet known to be legal.

    It gains so much by itself, and a charge `twice` as much with the strike that may follow.
    """

    gain: float
    ways: tuple[c.Move | c.Charge, ...]
    there: Fighter
    target: Combatant | None = None
    twice: float = 0.0


class Idea(NamedTuple):
    """`lead` is the guess. The other order comes `before` the going, or `after` it."""

    lead: float
    before: c.Order | None = None
    going: Going | None = None
    after: c.Order | None = None


class Ideas:
    """For the active fighter of `table`. Each part is worked out only if it is asked for."""

    def __init__(self, judge: Judge, table: Table, fighter: Fighter, effort: Effort) -> None:
        self._judge, self._table, self._fighter, self._effort = judge, table, fighter, effort
        self._left = table.scene.activation or Activation(fighter.id)
        self._spent = Table(table.pack, replace(table.scene, activation=None, pending=()))
        self._base = judge.lead(self._spent)
        self._deeds: Deeds | None = None
        self._goings: list[Going] | None = None

    def ranked(self) -> list[Idea]:
        table, fighter, base, left = self._table, self._fighter, self._base, self._left
        deeds = self.deeds(table, fighter, self._effort.targets) if left.may_act else []
        if left.may_act and self._deeds and self._effort.plans:
            deeds = sorted([*deeds, *self._deeds.suppressions(table)], key=lambda deed: -deed.gain)
        ideas = [Idea(base), *[Idea(base + deed.gain, deed.order) for deed in deeds], *self._first_aid()]
        first = next((deed for deed in deeds if deed.order != c.Hold()), None)
        leaving = base + self._leaving(table, fighter)
        for going in self.goings() if left.may_advance else ():
            ideas.append(self._with_best_order(going, first, leaving))
        return sorted(ideas, key=lambda idea: -round(idea.lead, 9))

    def deeds(self, table: Table, there: Fighter, count: int = 1) -> list[Deed]:
        self._deeds = self._deeds or Deeds(self._judge, self._spent, self._fighter, self._effort)
        return self._deeds.best(table, there, count)

    def goings(self) -> list[Going]:
        if self._goings is None:
            self._goings = sorted([*self._moves(), *self._charges()], key=lambda going: -round(going.gain, 9))
        return self._goings

    def next_orders(self, table: Table, count: int = 1) -> list[c.Order]:
        """The likeliest uses of the order that is left, on a table that the first has changed."""
        fighter, left = table.scene.fighters[self._fighter.id], table.scene.activation
        if left and left.may_act:
            return [deed.order for deed in self.deeds(table, fighter, count)]
        found: list[c.Order] = []
        leaving = self._leaving(table, fighter)
        worthwhile = [going for going in self.goings() if going.gain + leaving > 0]
        for going in worthwhile[: count + 3]:
            if len(found) < count and (legal := legal_way(table, fighter, going)):
                found.append(legal[1])
        return found

    def _with_best_order(self, going: Going, first: Deed | None, leaving: float) -> Idea:
        ideas = [Idea(leaving + going.gain, going=going)]
        if not self._left.may_act:
            return ideas[0]
        if going.target:
            ideas.append(Idea(leaving + going.twice, going=going, after=c.Strike(going.target.id)))
        elif after := self.deeds(self._table.supposing(going.there), going.there):
            ideas.append(Idea(leaving + going.gain + after[0].gain, going=going, after=after[0].order))
        if first:
            gain = going.gain + first.gain
            if going.target and getattr(first.order, "target", None) == going.target.id:
                gain = min(gain, max(going.twice, going.gain + first.gain / 2))
            ideas.append(Idea(leaving + gain, first.order, going))
        return max(reversed(ideas), key=lambda idea: round(idea.lead, 9))

    def _first_aid(self) -> Iterator[Idea]:
        fighter = self._fighter
        if fighter.health < fighter.max_health and not isinstance(
            judged(self._table, fighter, c.FirstAid()), Refusal
        ):
            health = min(fighter.max_health, fighter.health + self._table.numbers.first_aid)
            yield Idea(self._judge.lead(self._spent.supposing(replace(fighter, health=health))), c.FirstAid())

    def _leaving(self, table: Table, fighter: Fighter) -> float:
        blows = [strike.blow(table, enemy, fighter).pool.size for enemy in holders(table, fighter)]
        return _PARTING * sum([self._judge.attack(fighter, dice) for dice in blows]) - _FIDGET

    def _ambushes(self, there: Fighter, target: Combatant | None) -> float:
        """Guessed from the end of the move, with no look along the line of sight."""
        table, dice, stopped = self._table, 0, False
        for enemy in table.enemies(there):
            if isinstance(enemy, Fighter) and enemy.reaction and is_ready(table, enemy):
                apart = between(enemy, there)
                if enemy is not target and not stopped and apart < 0.8 * enemy.rating("move"):
                    dice, stopped = dice + strike.blow(table, enemy, there).pool.size, True
                elif powers := [w.power for w in fire.ranged_weapons(enemy) if apart <= (w.range or 0)]:
                    dice += max(0, enemy.dice("combat") + max(powers) - there.dice("endurance") - 1)
        return _AMBUSH * self._judge.attack(self._fighter, dice)

    def _moves(self) -> Iterator[Going]:
        table, fighter = self._table, self._fighter
        for there in places(table, fighter, self._effort.places):
            to, gain = (
                Point(there.at.x, there.at.y),
                self._judge.lead(self._spent.supposing(there)) - self._base,
            )
            ways = tuple(
                c.Move(to=to, allow=allow) for allow in candidates.allowances(table, fighter, there.at)
            )
            yield Going(gain + self._ambushes(there, None), ways, there)

    def _charges(self) -> Iterator[Going]:
        table, fighter, judge = self._table, self._fighter, self._judge
        targets = [table.target(fighter, charge.target) for charge in candidates.charges(table, fighter)]
        blows = [
            strike.blow(table, fighter, target, charging=True, diving=self._dives_on(target))
            for target in targets
            if not table.touches(fighter, target) and may_get_to(table, fighter, target.at)
        ]
        blows.sort(key=lambda blow: -round(judge.attack(blow.target, 2 * blow.pool.size), 9))
        for blow in blows[: self._effort.targets]:
            target = blow.target
            ux, uy, _ = heading(target.at.x, target.at.y, fighter.at.x, fighter.at.y)
            apart = (fighter.base + target.base + table.numbers.contact) / 2
            spot = Position(
                round(target.at.x + ux * apart, 3), round(target.at.y + uy * apart, 3), target.at.z
            )
            there = replace(fighter, at=spot)
            beside = self._spent.supposing(there)
            alive = judge.lead(beside) - self._base
            slain = judge.lead(judge.without(beside, target)) - self._base - alive
            alive += self._ambushes(there, target)
            dice = blow.pool.size, blow.pool.size + strike.blow(table, there, target).pool.size
            once, twice = [alive + slain * judge.toll(target, each) for each in dice]
            charges = tuple(c.Charge(target.id, allow=a) for a in candidates.allowances(table, fighter, spot))
            yield Going(once, charges, there, target, twice)

    def _dives_on(self, target: Combatant) -> bool:
        return not under(self._fighter.at.z - target.at.z, self._table.numbers.step)


def legal_way(table: Table, fighter: Fighter, going: Going) -> tuple[c.Order, c.Order] | None:
    """The order as a player would give it, and with its route written out, which spares finding it again."""
    for way in going.ways:
        if isinstance(plan := judged(table, fighter, way), Forward):
            return way, written_out(plan)
    return None


def written_out(plan: Forward) -> c.Order:
    return c.Charge(plan.target.id, plan.path) if plan.target else c.Move(plan.path)
