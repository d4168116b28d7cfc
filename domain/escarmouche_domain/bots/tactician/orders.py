"""An activation planned whole, as a move and an action in either order. The first of them is given."""

from collections.abc import Iterator
from math import atan2, cos, hypot, inf, sin, tau
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from escarmouche_domain import commands as c
from escarmouche_domain.advice import candidates
from escarmouche_domain.advice.options import judged
from escarmouche_domain.advice.outlook import route
from escarmouche_domain.bots.spots import point
from escarmouche_domain.bots.tactician.actions import NOTHING, Action, Actions, reprisals
from escarmouche_domain.bots.tactician.appraisal import Appraisal
from escarmouche_domain.bots.tactician.landmarks import (
    beside_objectives,
    on_the_way,
    roofs,
    shelters,
    stations,
)
from escarmouche_domain.bots.tactician.prospects import Prospects
from escarmouche_domain.engine.table import Table, between, under
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.geometry.footprints import heading
from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.pools import Pool
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.combat import fire, strike
from escarmouche_domain.rules.movement.move import Forward
from escarmouche_domain.rules.orders.advance import holders
from escarmouche_domain.rules.reactions import pauses
from escarmouche_domain.rules.setup.placing import on_floor
from escarmouche_domain.state.battle import Activation

_DIRECTIONS = 6
_ATTRACTIONS = 3
_ATTEMPTS = 10
"""Finding a route is the costly part, so only this many ideas are put to the rules."""
_FIDGET = 0.2
"""A move must gain this much, or fighters would shuffle about for nothing."""
_TUMBLE = 3.0
"""What is lost, beyond the wounds, by a fall that ends the move."""
_AMBUSH = 0.3
"""How much a reaction deters. Not much, since the marker would be spent on somebody in any case."""
_PARTING = 0.45
"""A rough chance that an enemy left behind gets its blow."""


class Candidate(NamedTuple):
    """Somewhere to go, or whom to charge there. `first` is an action to do before going."""

    worth: float
    to: Position
    first: c.Order | None
    target: Combatant | None = None


def best_order(table: Table, fighter: Fighter, rng: Random) -> c.Answer:
    left = table.scene.activation or Activation(fighter.id)
    order = _Planner(table, fighter, left, rng).first_order()
    return c.EndActivation() if order is None or isinstance(judged(table, fighter, order), Refusal) else order


class _Planner:
    def __init__(self, table: Table, fighter: Fighter, left: Activation, rng: Random) -> None:
        self.table, self.fighter, self.left, self.rng = table, fighter, left, rng
        self.appraisal = Appraisal(table, fighter.seat)
        self.actions = Actions(self.appraisal, fighter) if left.may_act else None
        self.here = self.actions.from_here() if self.actions else NOTHING
        self.engaged = table.engaged_with(fighter)

    def first_order(self) -> c.Order | None:
        if not self.left.may_advance:
            return self.here.order
        prospects = Prospects(self.appraisal, self.fighter)
        struck = self.here.order.target if isinstance(self.here.order, c.Strike) else None
        best, order = max(self.here, self._first_aid(), key=lambda action: action.worth)
        best += prospects.worth(self.fighter, struck)
        leaving = self._leaving() - _FIDGET
        ideas = [] if self.table.ability(self.fighter, "move") else [*self._moves(prospects)]
        ideas += () if self.table.ability(self.fighter, "charge") else self._charges(prospects)
        ideas.sort(key=lambda idea: -idea.worth)
        for idea in ideas[:_ATTEMPTS]:
            if idea.worth + leaving <= best:
                break
            for way in self._ways(idea):
                if isinstance(plan := judged(self.table, self.fighter, way), Forward):
                    if (worth := idea.worth + leaving + self._perils(plan)) > best:
                        best, order = worth, idea.first or way
                    break
        return order

    def _first_aid(self) -> Action:
        table, fighter = self.table, self.fighter
        if fighter.health == fighter.max_health or isinstance(judged(table, fighter, c.FirstAid()), Refusal):
            return NOTHING
        return Action(self.appraisal.healing(fighter, table.numbers.first_aid), c.FirstAid())

    def _leaving(self) -> float:
        enemies = holders(self.table, self.fighter) if self.engaged else []
        blows = [strike.blow(self.table, enemy, self.fighter, reacting=True).pool for enemy in enemies]
        return _PARTING * sum([self.appraisal.attack(self.fighter, pool) for pool in blows], 0.0)

    def _perils(self, plan: Forward) -> float:
        """Bad ground, failed jumps, and the enemies who wait with a marker."""
        table, fighter, appraisal = self.table, self.fighter, self.appraisal
        way = route(table, fighter, plan)
        if any(hazard.ground == "deadly" for hazard in way.hazards):
            return -inf
        harm = appraisal.wounds(fighter, len(way.hazards) * table.numbers.dangerous_wounds)
        for test in way.tests:
            fall = appraisal.attack(fighter, Pool().plus("", test.fall_dice)) - _TUMBLE
            harm += (1 - test.succeed) * fall
        return harm + _AMBUSH * sum(self._ambushes(replace(fighter, at=plan.course.end), plan.target), 0.0)

    def _ambushes(self, there: Fighter, target: Combatant | None) -> Iterator[float]:
        """Judged at the end of the move only: searching the whole path costs as much as playing it."""
        table, appraisal = self.table, self.appraisal
        for enemy in table.enemies(there):
            if not isinstance(enemy, Fighter) or not pauses.is_ready(table, enemy):
                continue
            harm = 0.0
            if not table.ability(enemy, "fire") and fire.can_shoot(table, enemy, there):
                harm = appraisal.attack(self.fighter, fire.aim(table, enemy, there, reacting=True).wounding)
            if enemy != target and between(enemy, there) <= enemy.rating("move"):
                blow = strike.blow(table, enemy, there, charging=True, reacting=True)
                harm = min(harm, appraisal.attack(self.fighter, blow.pool))
            yield harm

    def _ways(self, idea: Candidate) -> list[c.Move | c.Charge]:
        """The orders to try in turn. A charger above its target would rather dive."""
        allowances = candidates.allowances(self.table, self.fighter, idea.to)
        if idea.target is None:
            return [c.Move(to=Point(idea.to.x, idea.to.y), allow=allow) for allow in allowances]
        diving = not under(self.fighter.at.z - idea.to.z, self.table.numbers.step)
        return [
            c.Charge(idea.target.id, allow=allow) for allow in (allowances[::-1] if diving else allowances)
        ]

    def _moves(self, prospects: Prospects) -> Iterator[Candidate]:
        for there in self._places(prospects):
            after = self.actions.from_there(there) if self.actions else NOTHING
            first = self.here if self.here.worth > after.worth and self.here.order != c.Hold() else None
            yield Candidate(prospects.worth(there) + (first or after).worth, there.at, first and first.order)

    def _places(self, prospects: Prospects) -> Iterator[Fighter]:
        """The fighter at each point that it has room on, and might get to."""
        table, fighter = self.table, self.fighter
        gait = table.gait(fighter)
        for spot in dict.fromkeys(self._points(prospects)):
            there = on_floor(table, fighter, spot)
            rise = there.at.z - fighter.at.z
            cost = hypot(spot.x - fighter.at.x, spot.y - fighter.at.y)
            cost += 0.0 if under(rise, table.numbers.step) else rise
            if (
                1 < cost <= fighter.rating("move")
                and table.relief.fits(there.body, gait)
                and table.relief.met_by(gait).grounds(there.body) <= {"difficult"}
                and not table.overlapped_by(there)
                and not table.engaged_with(there)
            ):
                yield there

    def _points(self, prospects: Prospects) -> Iterator[Point]:
        table, fighter, stakes, rng = self.table, self.fighter, self.appraisal.stakes, self.rng
        at, stride = fighter.at, fighter.rating("move") - 0.1

        def going(angle: float, far: float) -> Point:
            return point(at.x + far * cos(angle), at.y + far * sin(angle))

        yield from beside_objectives(table, fighter, stride)
        if prospects.attractions and not self.engaged:
            yield from on_the_way(table, fighter, prospects.attractions[0].at, stride)
        goals: list[Point | Position] = [attraction.at for attraction in prospects.attractions[:_ATTRACTIONS]]
        goals += stations(table, fighter, stakes.counted) if stakes.imminence else ()
        for goal in goals:
            angle, far = atan2(goal.y - at.y, goal.x - at.x), hypot(goal.x - at.x, goal.y - at.y)
            if far <= 2 * stride or goal in goals[:_ATTRACTIONS]:
                yield going(angle, min(far, stride))
                yield going(angle + rng.uniform(-0.5, 0.5), min(far, stride) * rng.uniform(0.6, 0.9))
        busy = self.engaged and self.left.may_act
        if not busy:
            yield from roofs(table, fighter)
            yield from shelters(table, fighter)
        phase, directions = rng.uniform(0, tau), _DIRECTIONS // 2 if busy else _DIRECTIONS
        for turn in range(directions):
            yield going(phase + tau * turn / directions, stride * rng.uniform(0.3, 0.95))

    def _charges(self, prospects: Prospects) -> Iterator[Candidate]:
        for charge in candidates.charges(self.table, self.fighter):
            target = self.table.target(self.fighter, charge.target)
            if target not in self.engaged:
                yield from self._onslaughts(prospects, target)

    def _onslaughts(self, prospects: Prospects, target: Combatant) -> Iterator[Candidate]:
        table, fighter, appraisal = self.table, self.fighter, self.appraisal
        ux, uy, _ = heading(target.at.x, target.at.y, fighter.at.x, fighter.at.y)
        apart = (fighter.base + target.base) / 2 + table.numbers.contact / 2
        spot = Position(round(target.at.x + ux * apart, 3), round(target.at.y + uy * apart, 3), target.at.z)
        there = replace(fighter, at=spot)
        diving = not under(fighter.at.z - target.at.z, table.numbers.step)
        blow = strike.blow(table, there, target, diving=diving, charging=True)
        alone = appraisal.hit(there, blow)
        worth, first = alone, None
        if self.actions:
            if not table.ability(fighter, "strike"):
                worth = appraisal.hit(there, blow, strike.blow(table, there, target).pool.size)
            opened = alone + self.here.worth
            if getattr(self.here.order, "target", None) == target.id:
                opened = min(opened, 0.95 * appraisal.wounds(target, target.health))
            if self.here.order != c.Hold() and worth < opened:
                worth, first = opened, self.here.order
        worth += prospects.worth(there, target.id) + reprisals(appraisal, there, blow)
        yield Candidate(worth, spot, first, target)
