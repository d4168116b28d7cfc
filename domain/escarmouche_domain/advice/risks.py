"""What a move puts at stake, worked out exactly over the health that the mover may have left."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from escarmouche_domain.advice.odds import attack_odds, chance, hit_odds, successes, with_wounds
from escarmouche_domain.advice.outlook import Encounter, reaction_odds
from escarmouche_domain.advice.shapes import Odds, Risk
from escarmouche_domain.commands import Reaction
from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Combatant, Fighter, Hostile
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.geometry.tracing.courses import Hazard, Leap
from escarmouche_domain.geometry.tracing.tracer import position_at
from escarmouche_domain.rules.movement import heights
from escarmouche_domain.rules.movement.move import Forward
from escarmouche_domain.rules.orders import advance
from escarmouche_domain.work.meter import charge

Healths = dict[int, float]
"""The chance of each health that the mover may have."""


class Passage:
    """A move played out in chances: the mover is still `going`, or has `stopped`, as the dead have.

    Without `encounters`, no player reacts. A hostile's parting blow is nobody's choice, so it always counts.
    """

    def __init__(
        self, table: Table, mover: Fighter, forward: Forward, encounters: Sequence[Encounter] | None = None
    ) -> None:
        self._table, self._mover, self._forward = table, mover, forward
        self.going: Healths = {mover.health: 1.0}
        self.stopped: Healths = defaultdict(float)
        holders = advance.holders(table, mover)
        self._break_away([h for h in holders if encounters is not None or isinstance(h, Hostile)])
        course = forward.course
        # Where they coincide, the ground acts before a reaction, and a reaction before a jump.
        steps: list[tuple[float, int, Callable[[], None]]] = [
            *((hazard.along, 0, partial(self._cross, hazard)) for hazard in course.hazards),
            *((met.along, 1, partial(self._meet, met)) for met in _taken(encounters or ())),
            *((leap.along, 2, partial(self._jump, leap)) for leap in course.leaps),
        ]
        for *_, step in sorted(steps, key=lambda step: step[:2]):
            step()

    @property
    def arrival(self) -> float:
        return min(1.0, sum(self.going.values(), 0.0)) if self.stopped else 1.0

    def risk(self) -> Risk:
        health, ends = self._mover.health, [*self.going.items(), *self.stopped.items()]
        wounds = [0.0] * (1 + max(health - left for left, _ in ends))
        for left, p in ends:
            wounds[health - left] += p
        return Risk(
            arrival=self.arrival,
            wounds=tuple(wounds),
            expected_wounds=sum((lost * p for lost, p in enumerate(wounds)), 0.0),
            death=min(1.0, self.stopped.get(0, 0.0)),
        )

    def charge_odds(self, target: Combatant) -> Odds:
        """A charger that does not arrive wounds nobody. The pool is that of its likeliest arrival."""
        course, blows = self._forward.course, {}
        for health in self.going or [self._mover.health]:
            charger = replace(self._mover, health=health)
            blow = advance.charge_blow(self._table, charger, target, course)
            blows[health] = hit_odds(self._table, replace(charger, at=course.end), blow)
        likeliest = blows[max(blows, key=lambda health: self.going.get(health, 0.0))]
        wounds = [0.0] * max(len(odds.wounds or ()) for odds in blows.values())
        wounds[0] = 1.0 - self.arrival
        for health, p in self.going.items():
            for lost, q in enumerate(blows[health].wounds or ()):
                wounds[lost] += p * q
        return with_wounds(likeliest, wounds, target)

    def _break_away(self, holders: list[Combatant]) -> None:
        """One roll of the mover's stands against them all."""
        if not holders:
            return
        table, mover = self._table, self._mover
        after: Healths = defaultdict(float)
        for to_beat, p in enumerate(successes(table, advance.breaking_pool(table, mover, mover))):
            self.going = {mover.health: p}
            for holder in holders:
                beats = chance(table, advance.breaking_pool(table, mover, holder), to_beat.__lt__)
                self._suffer(partial(self._attacked, holder, "parting_blow", mover.at), beats)
            for health, q in self.going.items():
                after[health] += q
        self.going = after

    def _cross(self, hazard: Hazard) -> None:
        toll = self._table.numbers.dangerous_wounds
        self._suffer(lambda health: _surely(health if hazard.ground == "deadly" else toll))

    def _meet(self, met: Encounter) -> None:
        at = position_at(self._forward.course, met.along)
        self._suffer(partial(self._attacked, met.reactor, met.reaction, at))
        if met.reaction == "intercept":
            for health, p in self.going.items():
                self.stopped[health] += p
            self.going = {}

    def _jump(self, leap: Leap) -> None:
        table, course = self._table, self._forward.course
        for test in heights.tests(table, self._mover, course, leap):
            for health, p in [*self.going.items()]:
                jumper = replace(self._mover, at=position_at(course, leap.along), health=health)
                fails = chance(table, heights.test_pool(table, jumper, test), jumper.profile.rank.__gt__)
                self.going[health] = p * (1 - fails)
                for lost, q in enumerate(self._fall(jumper, test) if fails else ()):
                    self._stop(health - lost, p * fails * q)
            self.going = {health: p for health, p in self.going.items() if p}

    def _fall(self, jumper: Fighter, test: heights.JumpTest) -> Sequence[float]:
        table = self._table
        at, grounds = heights.landing(table, jumper, test)
        if "deadly" in grounds:
            return _surely(jumper.health)
        toll = table.numbers.dangerous_wounds if "dangerous" in grounds else 0
        hurt = attack_odds(table, heights.fall_pool(table, replace(jumper, at=at), test), jumper)
        return [*[0.0] * toll, *(hurt.wounds or ())]

    def _attacked(self, reactor: Combatant, reaction: Reaction, at: Position, health: int) -> Sequence[float]:
        charge(300)
        there = replace(self._mover, at=at, health=health)
        return reaction_odds(self._table, reactor, reaction, there).wounds or ()

    def _suffer(self, wounds: Callable[[int], Sequence[float]], likelihood: float = 1.0) -> None:
        """`wounds` gives, for a health, the chance of losing each amount."""
        charge(5 + 5 * len(self.going))
        after: Healths = defaultdict(float)
        for health, p in self.going.items():
            after[health] += p * (1 - likelihood)
            for lost, q in enumerate(wounds(health) if likelihood else ()):
                if lost >= health:
                    self._stop(0, p * likelihood * q)
                else:
                    after[health - lost] += p * likelihood * q
        self.going = {health: p for health, p in after.items() if p}

    def _stop(self, health: int, p: float) -> None:
        if p:
            self.stopped[max(0, health)] += p


def _surely(lost: int) -> list[float]:
    return [*[0.0] * lost, 1.0]


def _taken(encounters: Sequence[Encounter]) -> list[Encounter]:
    """A marker pays for one reaction, so whoever can intercept keeps it for that."""
    interceptors = {met.reactor.id for met in encounters if met.reaction == "intercept"}
    taken = [met for met in encounters if met.reaction == "intercept" or met.reactor.id not in interceptors]
    return sorted(taken, key=lambda met: met.reaction == "intercept")
