"""What each of the rules' tallies is expected to come to."""

from math import exp, sqrt
from typing import Final

from escarmouche_domain.analysis.winning.fighting import Fighting
from escarmouche_domain.analysis.winning.units import Errand, within_a_move
from escarmouche_domain.figures import Combatant, Fighter, Objective
from escarmouche_domain.packs.schema import Briefing, Tally

HELD: Final[frozenset[Tally]] = frozenset({"objectives_seized", "objectives_searched", "relics_carried"})
SLAIN: Final[frozenset[Tally]] = frozenset(
    {"hostiles_slain", "enemies_slain", "enemy_ranks_slain", "leaders_slain"}
)
ALIVE: Final[frozenset[Tally]] = frozenset({"fighters_alive", "percent_alive", "leaders_alive"})

_KEEN: Final = 0.4
"""The chance that a fighter who could go and stand where it would score does so."""
_STRAYING: Final = 0.08
"""The same for a zone that it may have no reason to enter."""
_TAKES_FREE: Final = 0.85
_TAKES_HELD: Final = 0.5
"""The chance that a fighter who can reach an objective this round takes it: one of nobody's, or a rival's."""


class Expected:
    """A seat's count: as it stands, as this round ends, as the next does, and at the end of the game."""

    __slots__ = ("end", "next", "now", "soon", "variance")

    def __init__(self) -> None:
        self.now = self.soon = self.next = self.end = self.variance = 0.0

    def add(self, each: float, now: float, soon: float, next: float, end: float) -> None:
        """One more thing that counts for so much, with its chance of being counted at each time."""
        self.now += each * now
        self.soon += each * soon
        self.next += each * next
        self.end += each * end
        self.variance += each * each * end * (1.0 - end)


def above(margin: float, variance: float) -> float:
    """The chance that something with this mean and variance is positive, by the logistic curve."""
    return 1 / (1 + exp(max(-30.0, min(30.0, -1.7 * margin / sqrt(variance + 0.003)))))


class Counts:
    def __init__(self, fighting: Fighting) -> None:
        self._fighting, self._seats = fighting, list(range(fighting.seats))
        self._known: dict[Tally, list[Expected]] = {}
        self._moves = fighting.turns.copy()
        if fighting.may_advance:
            self._moves[fighting.active] = 1.0

    def of(self, tally: Tally) -> list[Expected]:
        """In seat order."""
        found = self._known.get(tally)
        if found is None:
            if tally in HELD:
                found = self._held(relics=tally == "relics_carried")
            elif tally == "objectives_controlled":
                found = self._controlled()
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
        keen = _STRAYING if tally == "enemies_in_own_zone" else _KEEN
        for index, way in self._ways(tally, seat):
            turn, moves = self._moves[index], way / fighting.units[index].kit.move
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

    def _errands(self, objectives: list[Objective]) -> list[list[Errand]]:
        """By fighter, then by objective."""
        fighting = self._fighting
        layout, found = fighting.roster.layout(tuple([each.at for each in objectives])), []
        for unit in fighting.units[: len(fighting.living)]:
            errands = unit.errands.get(layout)
            if errands is None:
                errands = unit.errands[layout] = [Errand(unit, objective) for objective in objectives]
            found.append(errands)
        return found

    def _held(self, *, relics: bool) -> list[Expected]:
        """Each objective goes, round by round, to those who are about it, as far as it can change hands."""
        fighting, scenario = self._fighting, self._fighting.table.scenario
        action = scenario.objectives.action if scenario and scenario.objectives else None
        objectives = list(fighting.scene.objectives.values()) if (action == "pick_up") == relics else []
        errands, totals = self._errands(objectives), [Expected() for _ in self._seats]
        carriers = {f.id: i for i, f in enumerate(fighting.living)} if relics else {}
        laden = {carriers.get(objective.carrier or "") for objective in objectives}
        hands = [[index for index in members if index not in laden] for members in fighting.members[:-1]]
        forces = [fighting.force(seat, fighting.next) for seat in self._seats]
        claims = self._claims(objectives, errands, hands, action == "seize")
        for number, objective in enumerate(objectives):
            carrier = carriers.get(objective.carrier or "")
            owner = objective.holder if carrier is None else fighting.living[carrier].seat
            now = [float(seat == owner) for seat in self._seats]
            soon = next = end = now
            if owner is None or action != "search":
                contested = action == "seize"
                pulls = [sum([fighting.soon[i] * errands[i][number].pull for i in own], 0.0) for own in hands]
                soon = _taken(_kept(now, carrier, fighting.soon, None), claims[number], contested)
                next = end = soon
                if fighting.later:
                    next = _pulled(_kept(soon, carrier, fighting.next, fighting.soon), pulls, contested)
                    end = _kept(next, carrier, fighting.end, fighting.next)
                    pulls = [0.5 * pull + 1.5 * force for pull, force in zip(pulls, forces, strict=True)]
                    for _ in range(min(fighting.later - 1, 3)):
                        end = _pulled(end, pulls, contested)
            for seat, total in enumerate(totals):
                total.add(1.0, now[seat], soon[seat], next[seat], end[seat])
        return totals

    def _claims(
        self,
        objectives: list[Objective],
        errands: list[list[Errand]],
        hands: list[list[int]],
        contested: bool,
    ) -> list[list[float]]:
        """For each objective, the chance that each seat gets to it this round. A fighter takes only one."""
        fighting = self._fighting
        missed = [[1.0] * fighting.seats for _ in objectives]
        for seat, own in enumerate(hands):
            wanted = [
                0.0
                if each.carrier or each.holder == seat or (each.holder is not None and not contested)
                else _TAKES_FREE
                if each.holder is None
                else _TAKES_HELD
                for each in objectives
            ]
            for index in own:
                turn, reaches = fighting.turns[index], [errand.touches for errand in errands[index]]
                if index == fighting.active and fighting.may_act:
                    turn = 1.0
                    reaches = [reach if fighting.may_advance or reach > 0.99 else 0.0 for reach in reaches]
                if turn and any(reaches):
                    wants = [want * reach for want, reach in zip(wanted, reaches, strict=True)]
                    appeals = [want * each[seat] for want, each in zip(wants, missed, strict=True)]
                    scale = turn * (1 + fighting.soon[index]) / 2 / (sum(appeals, 0.0) + 1e-9)
                    for each, want, appeal in zip(missed, wants, appeals, strict=True):
                        each[seat] *= 1 - want * appeal * scale
        return [[1 - chance for chance in each] for each in missed]

    def _controlled(self) -> list[Expected]:
        fighting = self._fighting
        objectives = list(fighting.scene.objectives.values())
        errands, totals = self._errands(objectives), [Expected() for _ in self._seats]
        choices = [1 + sum([errand.nears for errand in each], 0.0) / 2 for each in errands]
        forces = [fighting.force(seat, fighting.end) for seat in self._seats]
        for number in range(len(objectives)):
            present, means, variance, pulls = [], [], 0.0, []
            for members in fighting.members[:-1]:
                near, mean, pull = 0, 0.0, 0.0
                for index in members:
                    errand = errands[index][number]
                    inside, reach = errand.contends, errand.nears
                    turn = self._moves[index]
                    chance = (
                        1 - 0.3 * turn if inside else 0.7 * turn * reach / choices[index]
                    ) * fighting.soon[index]
                    near += inside
                    mean += chance
                    variance += chance * (1 - chance)
                    pull += errand.pull * fighting.end[index]
                present.append(near)
                means.append(mean)
                pulls.append(pull)
            lasting = 1 / max(1, fighting.later)
            pulls = [lasting * pull + 1.5 * (1 - lasting) * f for pull, f in zip(pulls, forces, strict=True)]
            ends = _pulled([0.0] * fighting.seats, pulls, contested=False)
            for seat, total in enumerate(totals):
                soon = above(means[seat] - max(means[:seat] + means[seat + 1 :]) - 0.5, variance)
                end = 0.8 * ends[seat] if fighting.later else soon
                now = float(present[seat] > max(present[:seat] + present[seat + 1 :]))
                total.add(1.0, now, soon, (soon + end) / 2.0, end)
        return totals


def _heads(tally: Tally, figure: Combatant) -> float:
    if tally == "enemy_ranks_slain":
        return float(figure.profile.rank)
    return float(isinstance(figure, Fighter) and figure.leader) if tally == "leaders_slain" else 1.0


def _kept(
    held: list[float], carrier: int | None, alive: list[float], before: list[float] | None
) -> list[float]:
    """A relic is dropped if its carrier dies."""
    if carrier is None:
        return held
    lives = alive[carrier] / (before[carrier] + 1e-9) if before else alive[carrier]
    return [share * lives for share in held]


def _taken(held: list[float], claims: list[float], contested: bool) -> list[float]:
    """After each seat has had its chance, `claims`, of taking it."""
    total, missed = sum(claims, 0.0), 1.0
    if not total:
        return held
    for claim in claims:
        missed *= 1 - claim
    free, stays = (1.0, missed) if contested else (1 - sum(held, 0.0), 1.0)
    return [share * stays + free * (1 - missed) * c / total for share, c in zip(held, claims, strict=True)]


def _pulled(held: list[float], pulls: list[float], contested: bool) -> list[float]:
    """After one more round. What is nobody's is soon taken; a rival's takes more."""
    total, owned = sum(pulls, 0.0), sum(held, 0.0)
    squares = sum([pull * pull for pull in pulls], 0.0)
    if not squares:
        return held
    lost = total / (total + 2.0) if contested else 0.0
    moved = ((1 - owned) * total / (total + 0.3) + owned * lost) / squares
    return [share * (1 - lost) + moved * pull * pull for share, pull in zip(held, pulls, strict=True)]
