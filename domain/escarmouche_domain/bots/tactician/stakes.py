"""What a change on the table is worth in points, read from the scenario's awards and the seat's briefing."""

from collections import defaultdict
from math import prod
from typing import Final

from msgspec.structs import replace

from escarmouche_domain.engine.table import Table, at_most, between
from escarmouche_domain.figures import Combatant, Fighter, Objective
from escarmouche_domain.packs.schema import Condition, Tally
from escarmouche_domain.rules.round.scoring import TALLIES

FLEETING: frozenset[Tally] = frozenset(
    {
        "objectives_controlled",
        "fighters_in_enemy_zones",
        "enemies_in_own_zone",
        "fighters_on_high",
        "fighters_near_centre",
    }
)
"""The counts that any move can change, so that they say little about the end until it is near."""

_IMMINENCE = (1.0, 0.55, 0.2)
"""How much of a fleeting count should last, by the number of rounds to come after this one."""
_KEPT: Final = 0.7
"""The share of its future points that something taken now is expected to bring."""


class Stakes:
    def __init__(self, table: Table, seat: int) -> None:
        scene = table.scene
        self.table, self.seat = table, seat
        self.later = max(0, scene.rounds - max(scene.round, 1))
        self.imminence = _IMMINENCE[self.later] if self.later < len(_IMMINENCE) else 0.0
        self._rivals = [side.seat for side in scene.sides if side.seat != seat and not side.resigned]
        self._briefing = table.pack.briefings.get(scene.briefings[seat] or "")
        self._conditions = self._briefing.conditions if self._briefing else ()
        self._counts = {each.count: TALLIES[each.count](table, seat) for each in self._conditions}
        self.rates = defaultdict[Tally, float](float)
        for award in table.scenario.awards if table.scenario else ():
            fleeting = award.per in FLEETING
            if award.when == "round":
                self.rates[award.per] += award.points * (1 + self.later * (0.25 if fleeting else _KEPT))
            else:
                self.rates[award.per] += award.points * (self.imminence if fleeting else 1.0)
        self.counted = [tally for tally in TALLIES if self.rates.get(tally) or tally in self._counts]
        self._felt = [t for t in self.counted if self.imminence or self.rates.get(t) or t not in FLEETING]
        self._placed = [tally for tally in self._felt if tally in FLEETING]
        self._known: dict[tuple[object, ...], int] = {}

    def of_standing(self, figure: Fighter, there: Fighter) -> float:
        """The lead gained by having a fighter stand elsewhere."""
        if not self._placed or figure.at == there.at:
            return 0.0
        before = self._around(figure, there)
        return self._lead(before, before.supposing(there), self._placed)

    def of_death(self, figure: Combatant, by: int | None) -> float:
        if not self._felt:
            return 0.0
        before = self._around(figure, figure)
        return self._lead(before, before.supposing(replace(figure, health=0, slain_by=by)), self._felt)

    def of_taking(self, fighter: Fighter, objective: Objective) -> float:
        scenario, scene = self.table.scenario, self.table.scene
        if scenario is None or scenario.objectives is None:
            return 0.0
        if scenario.objectives.action == "pick_up":
            taken = replace(objective, carrier=fighter.id)
        else:
            taken = replace(objective, holder=fighter.seat)
        before, after = [replace(scene, objectives={taken.id: each}) for each in (objective, taken)]
        lasting = [tally for tally in self.counted if tally not in FLEETING]
        return self._lead(self.table.then(before), self.table.then(after), lasting)

    def _around(self, figure: Combatant, there: Combatant) -> Table:
        """The table without the objectives that the figure has no bearing on, which are slow to count."""
        table = self.table
        if "objectives_controlled" not in self._felt:
            return table
        reach = table.numbers.control_range
        near = {
            id: objective
            for id, objective in table.scene.objectives.items()
            if objective.carrier == figure.id
            or at_most(between(figure, objective), reach)
            or at_most(between(there, objective), reach)
        }
        return table.then(replace(table.scene, objectives=near))

    def _lead(self, before: Table, after: Table, tallies: list[Tally]) -> float:
        lead, counts = 0.0, dict(self._counts)
        for tally in tallies:
            own = self._change(before, after, tally, self.seat)
            if tally in counts:
                counts[tally] += own
            if rate := self.rates.get(tally):
                theirs = sum([self._change(before, after, tally, seat) for seat in self._rivals])
                lead += rate * (own - theirs / max(1, len(self._rivals)))
        if self._briefing and counts != self._counts:
            lead += self._briefing.points * (self._promise(counts) - self._promise(self._counts))
        return lead

    def _change(self, before: Table, after: Table, tally: Tally, seat: int) -> int:
        """`before` is always the real table, with some of its objectives."""
        key = (tally, seat, *before.scene.objectives)
        if key not in self._known:
            self._known[key] = TALLIES[tally](before, seat)
        return TALLIES[tally](after, seat) - self._known[key]

    def _promise(self, counts: dict[Tally, int]) -> float:
        """A rough chance of achieving the briefing."""
        return prod(
            [
                0.5
                + (_progress(each, counts[each.count]) - 0.5)
                * (self.imminence if each.count in FLEETING else 1)
                for each in self._conditions
            ]
        )


def _progress(condition: Condition, count: int) -> float:
    """It rises on the way to the bounds and a little beyond, so that each step and some margin both pay."""
    if condition.at_most is not None and count > condition.at_most:
        return 0.5 / (count - condition.at_most)
    if count < condition.at_least:
        return 0.9 * count / condition.at_least * (0.7 + 0.3 * count / condition.at_least)
    return 1.1 - 0.2 * condition.at_least / count if condition.at_least else 1.0
