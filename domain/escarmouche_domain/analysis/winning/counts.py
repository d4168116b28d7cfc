"""What each of the rules' tallies is expected to come to."""

from typing import Final

from escarmouche_domain.analysis.winning.expected import Expected, above
from escarmouche_domain.analysis.winning.fighting import Fighting
from escarmouche_domain.analysis.winning.objectives import controlled, held
from escarmouche_domain.analysis.winning.units import within_a_move
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.packs.schema import Briefing, Tally

HELD: Final[frozenset[Tally]] = frozenset({"objectives_seized", "objectives_searched", "relics_carried"})
SLAIN: Final[frozenset[Tally]] = frozenset(
    {"hostiles_slain", "enemies_slain", "enemy_ranks_slain", "leaders_slain"}
)
ALIVE: Final[frozenset[Tally]] = frozenset({"fighters_alive", "percent_alive", "leaders_alive"})
_ZONES: Final[frozenset[Tally]] = frozenset({"fighters_in_enemy_zones", "enemies_in_own_zone"})

_KEEN: Final = 0.5
"""The chance that a fighter who could go and stand where a briefing may want it does so."""
_PAID: Final = 0.8
"""The same for a place that the scenario pays for."""
_STRAYING: Final = 0.08
"""The same for a zone that it may have no reason to enter."""
_HUNTED: Final = 0.8
"""The chance that a hostile which is yet to come is slain."""


class Counts:
    def __init__(self, fighting: Fighting) -> None:
        self._fighting, self._seats = fighting, list(range(fighting.seats))
        self._known: dict[Tally, list[Expected]] = {}

    def of(self, tally: Tally) -> list[Expected]:
        """In seat order."""
        found = self._known.get(tally)
        if found is None:
            if tally in HELD:
                found = held(self._fighting, tally == "relics_carried")
            elif tally == "objectives_controlled":
                found = controlled(self._fighting)
            elif tally in SLAIN:
                found = [self._slain(tally, seat) for seat in self._seats]
            elif tally in ALIVE:
                found = [self._alive(tally, seat) for seat in self._seats]
            else:
                found = [self._placed(tally, seat) for seat in self._seats]
            self._known[tally] = found
        return found

    def achieves(self, seat: int, briefing: Briefing) -> float:
        chance = 1.0
        for condition in briefing.conditions:
            expected = self.of(condition.count)[seat]
            count, variance = expected.end, expected.variance
            met = above(count - condition.at_least + 0.5, variance) if condition.at_least else 1.0
            if condition.at_most is not None:
                met -= above(count - condition.at_most - 0.5, variance)
            chance *= max(0.0, met)
        return chance

    def _slain(self, tally: Tally, seat: int) -> Expected:
        fighting, count = self._fighting, Expected()
        hostiles = tally == "hostiles_slain"
        for figure in fighting.scene.hostiles.values() if hostiles else fighting.fighters:
            if figure.slain_by == seat:
                count.add(_heads(tally, figure), 1.0, 1.0, 1.0, 1.0)
        first, second, third = fighting.slain[0][seat], fighting.slain[1][seat], fighting.slain[2][seat]
        for side in [fighting.seats] if hostiles else self._seats:
            for index in fighting.members[side] if side != seat else []:
                if heads := _heads(tally, fighting.figures[index]):
                    soon, next = first[index], first[index] + second[index]
                    count.add(heads, 0.0, soon, next, next + third[index])
        for ahead in range(fighting.later if hostiles and fighting.roster.arrivals else 0):
            chance = _HUNTED * fighting.mastery(seat, fighting.end if ahead else fighting.next)
            count.add(fighting.roster.arrivals, 0.0, 0.0, 0.0 if ahead else chance, chance)
        return count

    def _alive(self, tally: Tally, seat: int) -> Expected:
        fighting, count, each = self._fighting, Expected(), 1.0
        members = fighting.members[seat]
        if tally == "percent_alive" and members:
            band = len([fighter for fighter in fighting.fighters if fighter.seat == seat])
            each = 100 * len(members) // band / len(members)
        for index in members:
            if tally != "leaders_alive" or fighting.living[index].leader:
                count.add(each, 1.0, fighting.soon[index], fighting.next[index], fighting.end[index])
        return count

    def _ways(self, tally: Tally, seat: int) -> list[tuple[int, float]]:
        """Those who may be counted, each with how far it has to go."""
        units, members = self._fighting.units, self._fighting.members[seat]
        if tally == "fighters_on_high":
            return [(index, units[index].to_roof) for index in members]
        if tally == "fighters_near_centre":
            return [(index, units[index].to_centre) for index in members]
        if tally == "fighters_in_enemy_zones":
            return [(index, units[index].to_enemy_zone) for index in members]
        return [
            (i, units[i].to_zones[seat]) for i in range(len(self._fighting.living)) if units[i].side != seat
        ]

    def _placed(self, tally: Tally, seat: int) -> Expected:
        """Where a fighter stands says less and less about the end, the more moves it has left."""
        fighting, later, count = self._fighting, self._fighting.later, Expected()
        paid = any(award.per == tally and award.points > 0 for award in fighting.roster.awards)
        keen = _STRAYING if tally == "enemies_in_own_zone" else _PAID if paid else _KEEN
        if tally in _ZONES:  # The fighting is elsewhere, and holds up those who have time to spare.
            keen = min(keen, _KEEN) / (1.0 + later)
        for index, way in self._ways(tally, seat):
            turn, moves = fighting.moves[index], way / fighting.units[index].kit.move
            left, most = turn + 0.75 * later, later + 1.0 if turn else float(later)
            if not way:
                now, soon, end = 1.0, 1.0 - 0.15 * turn, keen + (1.0 - keen) / (1.0 + 0.5 * left * left)
            elif moves < 1.02 * most:
                now, soon = 0.0, keen * turn * within_a_move(moves)
                end = keen * min(1.0, left) * within_a_move(moves / most)
            else:
                continue
            soon, end = soon * fighting.soon[index], end * fighting.end[index]
            count.add(1.0, now, soon, (soon + end) / 2.0, end)
        return count


def _heads(tally: Tally, figure: Combatant) -> float:
    if tally == "enemy_ranks_slain":
        return float(figure.profile.rank)
    return float(isinstance(figure, Fighter) and figure.leader) if tally == "leaders_slain" else 1.0
