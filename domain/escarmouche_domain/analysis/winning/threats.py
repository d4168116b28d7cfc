"""The attacks that figures could make from where they stand: in the rest of this round, and in the next."""

from functools import lru_cache
from math import comb, sqrt
from typing import Final

from msgspec.structs import replace

from escarmouche_domain.analysis.winning.roster import roster_of
from escarmouche_domain.analysis.winning.units import MOST_DICE, Pairing
from escarmouche_domain.decisions import ActivateDecision, ReactDecision
from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.rules.setup.placing import middle
from escarmouche_domain.work.meter import charge

_EAGER: Final = 0.85
"""The chance that a fighter who is activated this round, and can attack, does."""
_EAGER_LATER: Final = 0.55
"""The same for the next round, which may end before its turn, with its targets gone."""
_MARKER: Final = 0.3
"""A reaction marker, as a share of an activation."""
_TIED: Final = 0.6
"""How readily an engaged fighter leaves for another target."""
_WOUNDS: Final = 0.5
"""How far the health that an attack takes counts toward a death, while there is time to follow it up."""
_FAR: Final = 80.0
"""A foe that is farther away counts as this far."""
_CROWD: Final = 64
"""With more figures than this, attacks are not looked at one by one."""


class _Attack:
    """An attacker, the chance that it acts, its targets and, once it is aimed, what each stands to lose."""

    __slots__ = ("acts", "blows", "foes", "index", "links")

    def __init__(self, index: int, acts: float, foes: list[int], links: list[Pairing]) -> None:
        self.index, self.acts, self.foes, self.links = index, acts, foes, links
        self.blows: list[tuple[int, float]] = []


class Threats:
    """The living figures, numbered from 0. The hostiles are one more side, after the seats.

    For this round and the next, `spared` is each figure's chance of outliving the attacks up to then, and
    `menaced` the chance that each side's attacks slay it in that round. `turns` and `moves` are its chances
    of being activated, and of moving, in what is left of this round. `nearest` is the gap to its nearest foe,
    and `watched` whether a sentinel would punish its violence.
    """

    def __init__(self, table: Table) -> None:
        scene = self.scene = table.scene
        self.table, self.seats = table, len(scene.sides)
        self.fighters = [*scene.fighters.values(), *_reserves(table)]
        self.roster = roster_of(table, self.fighters)
        self.living = living = [fighter for fighter in self.fighters if fighter.health]
        self.figures: list[Combatant] = [*living, *[h for h in scene.hostiles.values() if h.health]]
        rivals = len(self.figures) if len(self.figures) <= _CROWD else 0
        charge(len(self.figures) * (100 + 5 * rivals))
        self.units = units = self.roster.units(self.figures)
        self.members: list[list[int]] = [[] for _ in range(self.seats + 1)]
        for index, unit in enumerate(units):
            self.members[unit.side].append(index)
        self.goes_on = sum([bool(members) for members in self.members[:-1]]) > 1
        self.later = max(0, scene.rounds - max(scene.round, 1)) if self.goes_on else 0
        self.patrols = max(0, table.numbers.patrol_cards - scene.patrols)
        self.active, self.may_advance, self.may_act = self._activation()
        self.turns = self._turns()
        self.moves = [1.0 if self.may_advance and at == self.active else t for at, t in enumerate(self.turns)]
        self.waiting = sum(self.turns, 0.0) / max(1, len(living))
        self.strength = [
            unit.rating.might * sqrt(figure.health / figure.max_health)
            for unit, figure in zip(units, self.figures, strict=True)
        ]
        self.initiative = [0.0] * (self.seats + 1)
        self._values = self._target_values()
        follow_up = _WOUNDS if self.later else round(_WOUNDS * min(1.0, 2 * self.waiting), 2)
        self._losses = [_losses(self.roster.hit, figure.health, follow_up) for figure in self.figures]
        self._foes = [[i for i in range(rivals) if units[i].side != side] for side in range(self.seats + 1)]
        self.engaged = [False] * len(units)
        self.nearest = [_FAR] * len(units)
        self.watched = self._watched()
        self._rows = [self._row(index) for index in range(len(units))]
        soon, slain_soon = self._wave([1.0] * len(units), self._this_round(), True)
        next, slain_next = self._wave(soon, self._next_round(soon), False)
        self.spared, self.menaced = [soon, next], [slain_soon, slain_next]

    def force(self, side: int, alive: list[float]) -> float:
        """A side's strength, where 1 is an average band at the start."""
        return (
            sum([self.strength[index] * alive[index] for index in self.members[side]], 0.0) / self.roster.band
        )

    def prey(self, index: int) -> tuple[float, float]:
        """A fighter's best chance of getting at a hostile by the next round, and roughly of slaying it."""
        row, foes, reach, kill = self._rows[index], self._foes[self.units[index].side], 0.0, 0.0
        for at in range(len(row) - len(self.members[-1]), len(row)) if row else ():
            link, health = row[at], self.figures[foes[at]].health
            reach = max(reach, link.later)
            kill = max(kill, link.later * min(1.0, self.roster.hit * link.dice_later / health))
        return reach, kill

    def _watched(self) -> list[bool]:
        numbers, watched = self.table.numbers, [False] * len(self.units)
        for sentinel in self.scene.sentinels.values() if numbers.sentinel_watch else ():
            x, y, reach = float(sentinel.at.x), float(sentinel.at.y), float(numbers.watch_range)
            for index, unit in enumerate(self.units):
                if unit.gap(x, y, unit.radius) <= reach:
                    watched[index] = True
        return watched

    def _activation(self) -> tuple[int, bool, bool]:
        """The active fighter's number, or -1. One that is paused on its way has not finished its move."""
        left = self.scene.activation
        for index, fighter in enumerate(self.living if left and self.goes_on else ()):
            if left and fighter.id == left.fighter:
                asked = [d.offers[0] for d in self.scene.pending if isinstance(d, ReactDecision) and d.offers]
                under_way = any(offer.reaction != "return_fire" for offer in asked)
                return index, left.may_advance or under_way, left.may_act
        return -1, False, False

    def _turns(self) -> list[float]:
        """Each figure's chance of being activated before the round ends."""
        scene, living, turns = self.scene, self.living, [0.0] * len(self.units)
        holders = [decision.seat for decision in scene.pending if isinstance(decision, ActivateDecision)]
        for seat, members in enumerate(self.members[:-1] if self.goes_on else ()):
            waiting = [index for index in members if not living[index].activated]
            cards = scene.deck.get(f"seat:{seat}", 0) if scene.round else len(waiting)
            chance = _turn(len(waiting), cards, self.patrols, seat in holders)
            for index in waiting:
                turns[index] = chance
        return turns

    def _target_values(self) -> list[float]:
        """Roughly in points. They only decide whom each attacker goes for."""
        worth = 0.2 + 0.6 * min(self.later, 3)
        carriers = [objective.carrier for objective in self.scene.objectives.values() if objective.carrier]
        return [
            worth * unit.rating.might * (0.3 if unit.side == self.seats else 1.0)
            + max(0.0, unit.rating.bounty)
            + (3.0 + self.later if figure.id in carriers else 0.0)
            for unit, figure in zip(self.units, self.figures, strict=True)
        ]

    def _row(self, index: int) -> list[Pairing]:
        units, row = self.units, []
        unit = units[index]
        links, nearest = unit.links, _FAR
        for foe in self._foes[unit.side]:
            link = links.get(units[foe]) or unit.link(units[foe])
            if link.gap < nearest:
                nearest = link.gap
            if link.contact:
                self.engaged[index] = True
            row.append(link)
        self.nearest[index] = nearest
        return row

    def _this_round(self) -> list[_Attack]:
        attacks: list[_Attack] = []
        for index in range(len(self.living) if self.goes_on else 0):
            unit, row, acts = self.units[index], self._rows[index], _EAGER * self.turns[index]
            foes = self._foes[unit.side]
            if index == self.active and (self.may_advance or self.may_act):
                acts, row = (
                    1.0,
                    [unit.against(self.units[foe], self.may_advance, self.may_act) for foe in foes],
                )
            elif self.living[index].reaction and not self.engaged[index]:
                acts += _MARKER * (1.0 - acts) * min(1.0, self.later + 2.0 * self.waiting)
            if acts:
                attacks.append(_Attack(index, acts, foes, row))
        hunting = min(1.0, self.patrols * min(1.0, 2.0 * self.waiting) / 2.0)
        for index in self.members[-1] if hunting else []:
            attacks += self._hunts(index, hunting)
        return attacks

    def _next_round(self, alive: list[float]) -> list[_Attack]:
        attacks: list[_Attack] = []
        for index in range(len(self.units) if self.later else 0):
            side, acts = self.units[index].side, _EAGER_LATER * alive[index]
            if side == self.seats:
                attacks += self._hunts(index, acts)
            else:
                attacks.append(_Attack(index, acts, self._foes[side], self._rows[index]))
        return attacks

    def _hunts(self, index: int, acts: float) -> list[_Attack]:
        """A hostile goes for whoever is nearest, and strikes on every patrol card: about two blows."""
        row, hunts = self._rows[index], []
        pulls = [(link.gap + 3.0) ** -4.0 for link in row]
        total = sum(pulls, 0.0)
        for at, link in enumerate(row):
            if link.later and pulls[at] > total / 30.0:
                dice = min(MOST_DICE, 2 * link.dice) if link.contact else link.dice
                prey = Pairing(link.later, dice, link.later, link.gap, link.contact)
                hunts.append(_Attack(index, acts * pulls[at] / total, [self._foes[-1][at]], [prey]))
        return hunts

    def _wave(
        self, alive: list[float], attacks: list[_Attack], first: bool
    ) -> tuple[list[float], list[list[float]]]:
        """Each side shares out its attacks; then each attack is weakened by its maker's own danger."""
        count, units = len(alive), self.units
        slain = [[0.0] * count for _ in self.members]
        if not attacks:
            return alive, slain
        spared = [[1.0] * count for _ in self.members]
        prizes = [self._values[index] * alive[index] for index in range(count)]
        for attack in attacks:
            self._aim(attack, prizes, spared[units[attack.index].side], first)
        for attack in attacks:
            index, safe = attack.index, 1.0
            if not (first and index == self.active):
                for each in spared:
                    safe *= each[index]
            taken, share = slain[units[index].side], (1.0 + safe) / 2.0
            for foe, loss in attack.blows:
                taken[foe] += (1.0 - taken[foe]) * share * loss
        after = alive.copy()
        for index in range(count):
            harm, left = 0.0, alive[index]
            for taken in slain:
                harm += taken[index]
                left *= 1.0 - taken[index]
            if harm:
                after[index], scale = left, (alive[index] - left) / harm
                for taken in slain:
                    taken[index] *= scale
        return after, slain

    def _aim(self, attack: _Attack, prizes: list[float], spared: list[float], first: bool) -> None:
        """Mostly at the best target that friends have left, so a small change never swings the forecast."""
        losses, foes, total, best = self._losses, attack.foes, 0.0, 0.0
        tied = _TIED if self.engaged[attack.index] else 1.0
        aims: list[tuple[int, float]] = []
        for at, link in enumerate(attack.links):
            reach = link.now if first else link.later
            if reach:
                foe = foes[at]
                loss = losses[foe][link.dice if first else link.dice_later]
                loss *= reach if link.contact else reach * tied
                gain = loss * spared[foe] * prizes[foe]
                if gain > best / 4.0:
                    if gain > best:
                        best = gain
                    gain *= gain
                    gain *= gain
                    total += gain
                    aims.append((foe, loss * gain))
        if total < 1e-30:
            return
        if first and self.turns[attack.index]:
            side = self.units[attack.index].side
            self.initiative[side] = max(self.initiative[side], best)
        scale = attack.acts / total
        for foe, loss in aims:
            loss *= scale
            if loss > 1e-4:
                spared[foe] *= 1.0 - loss
                attack.blows.append((foe, loss))


def _reserves(table: Table) -> list[Fighter]:
    """Fighters that are yet to be deployed, in the middle of their zone."""
    found = []
    for side in table.scene.sides:
        if side.reserve:
            heart = middle(side.zone) if side.zone else table.centre
            found += [replace(fighter, at=Position(heart.x, heart.y, 0)) for fighter in side.reserve]
    return found


@lru_cache(maxsize=1024)
def _turn(waiting: int, cards: int, patrols: int, has_card: bool) -> float:
    """The exact share of a seat's waiting fighters that get a card before the last patrol card."""
    drawn = range(min(waiting - has_card, cards) if patrols else 0)
    turns = sum([1 - comb(nth + patrols, patrols) / comb(cards + patrols, patrols) for nth in drawn], 0.0)
    return (has_card + turns) / waiting if waiting else 0.0


@lru_cache(maxsize=1024)
def _losses(hit: float, health: int, follow_up: float) -> list[float]:
    """For each number of dice, the exact chance of slaying, with some credit for lesser wounds."""
    losses, wounds = [], [1.0] + [0.0] * health
    for _ in range(MOST_DICE + 1):
        losses.append(
            wounds[health] + follow_up * sum([p * n / health for n, p in enumerate(wounds[:-1])], 0.0)
        )
        landed = [0.0] + [p * hit for p in wounds[:-1]]
        missed = [p * (1 - hit) for p in wounds[:-1]] + [wounds[health]]
        wounds = [a + b for a, b in zip(landed, missed, strict=True)]
    return losses
