"""Figures as the forecast sees them: a few numbers each, worked out once for each place they stand in."""

from math import comb, inf, sqrt
from typing import Final

from msgspec.structs import replace

from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Combatant, Fighter, Objective
from escarmouche_domain.geometry.points import TOLERANCE, Point
from escarmouche_domain.geometry.shapes import contains, distance_to
from escarmouche_domain.packs.effects import Blast, Wound
from escarmouche_domain.packs.schema import Pack

MOST_DICE: Final = 40
"""A larger pool counts as this many."""

_SOMETIMES: Final = 0.4
"""How often an ability's condition is taken to hold."""

Roof = tuple[float, float, float, float]
"""The middle of a high place, its height, and about its radius."""


def within_a_move(moves: float) -> float:
    """The chance of getting somewhere so many moves away in a straight line: something may be in the way."""
    return 0.0 if moves >= 1.02 else (1.0 - 0.25 * moves) * min(1.0, (1.02 - moves) / 0.12)


def _within_two_moves(moves: float) -> float:
    """The same next round, by when others have moved too."""
    return 0.0 if moves >= 2.0 else max(within_a_move(moves), 0.2 * (2.0 - moves))


class Kit:
    """A figure's dice, with its abilities' on average, and its modifiers unless it is taken as `printed`."""

    def __init__(self, table: Table, figure: Combatant, *, printed: bool = False) -> None:
        pack, profile, fighter = table.pack, figure.profile, isinstance(figure, Fighter)
        rated = replace(figure, modifiers=()) if printed else figure
        combat = rated.rating("combat")
        self.move = max(float(rated.rating("move")), 0.1)
        self.defence = rated.rating("defence") - _special(pack, profile.every_ability, "strike", "attacker")
        self.endurance = rated.rating("endurance") - _special(pack, profile.every_ability, "fire", "attacker")
        self.melee = combat + table.numbers.unarmed_power + _special(pack, profile.abilities, "strike", "own")
        self.guns: list[tuple[float, float, int]] = []
        for weapon in profile.weapons:
            pool = "strike" if weapon.range is None else "fire"
            dice = combat + weapon.power + _special(pack, profile.abilities_with(weapon), pool, "own")
            if weapon.range is None:
                self.melee = max(self.melee, dice)
            elif fighter:
                self.guns.append((float(weapon.range), dice, weapon.burst))
        self.shot = max([0.0] + [dice + burst / 2 for _, dice, burst in self.guns])
        self.spell_dice, self.spell_range = 0, 0.0
        if isinstance(figure, Fighter) and profile.spells:
            self._learn_spells(table, figure, max(0, rated.dice("will") - (0 if printed else figure.gauge)))

    def _learn_spells(self, table: Table, caster: Fighter, pool: int) -> None:
        """Its most harmful spell counts as an attack that wounds as much."""
        hit = (7 - table.numbers.success) / 6
        for spell in [table.pack.spells[id] for id in caster.profile.spells]:
            dice = sum([effect.amount / hit for effect in spell.effects if isinstance(effect, Wound)], 0.0)
            dice += max([0.0] + [e.dice - self.endurance for e in spell.effects if isinstance(e, Blast)])
            counts = range(spell.level + 1, pool + 1)
            works = sum([comb(pool, n) * hit**n * (1 - hit) ** (pool - n) for n in counts], 0.0)
            if spell.target == "enemy" and (mean := min(round(dice * works), MOST_DICE)) > self.spell_dice:
                self.spell_dice, self.spell_range = mean, float(spell.range)


def _special(pack: Pack, abilities: tuple[str, ...], pool: str, whose: str) -> float:
    dice = 0.0
    for id in abilities:
        for change in pack.abilities[id].dice:
            if change.pool == pool and change.whose == whose:
                dice += change.by * (_SOMETIMES if change.when or change.against or change.near else 1.0)
    return dice


class Rating:
    """What a figure is worth when unhurt. Each of the first two is 1 for an average fighter of its game.

    `shooting` is the part of its might that it has from afar, and `bounty` the points for its death.
    """

    def __init__(self, might: float, toughness: float, shooting: float, bounty: float) -> None:
        self.might, self.toughness, self.shooting, self.bounty = might, toughness, shooting, bounty


class Pairing:
    """One unit against another: its chance of attacking and its dice, this round and the next."""

    __slots__ = ("contact", "dice", "dice_later", "gap", "later", "now")

    def __init__(self, now: float, dice: int, later: float, gap: float, contact: bool) -> None:
        self.now, self.dice, self.later, self.dice_later = now, dice, later, dice
        self.gap, self.contact = gap, contact


class Errand:
    """A unit and an objective: its chances of touching it, or contending for it, in a move; its pull."""

    __slots__ = ("contends", "nears", "pull", "touches")

    def __init__(self, unit: "Unit", objective: Objective) -> None:
        x, y, z = float(objective.at.x), float(objective.at.y), float(objective.at.z)
        radius, reach = objective.base / 2, float(unit.numbers.control_range)
        way, gap, move = unit.way(x, y, z, radius), unit.gap(x, y, radius), unit.kit.move
        moves = min(way, gap + 2.0 * move) / move
        self.contends = sqrt(gap * gap + (z - unit.z) * (z - unit.z)) <= reach + TOLERANCE
        self.touches = within_a_move(moves)
        self.nears = within_a_move(max(0.0, way - reach) / move)
        self.pull = 0.5 * self.touches + 0.5 / (1.0 + moves * moves * moves)


class Unit:
    """A figure in one place, with its modifiers. Its health and markers change too often to be kept here."""

    def __init__(self, table: Table, figure: Combatant, kit: Kit, rating: Rating, roofs: list[Roof]) -> None:
        numbers, at, sides = table.numbers, figure.at, table.scene.sides
        self.numbers, self.kit, self.rating = numbers, kit, rating
        self.side = figure.seat if isinstance(figure, Fighter) else len(sides)
        self.x, self.y, self.z, self.radius = float(at.x), float(at.y), float(at.z), figure.base / 2
        gait = table.gait(figure)
        self._step, self._climb = gait.step - TOLERANCE, float(gait.climb_cost) if gait.climbs else inf
        self._contact, self._contact_height = gait.contact + TOLERANCE, gait.contact_height - TOLERANCE
        self._higher, self._short = numbers.higher - TOLERANCE, float(numbers.short_range)
        self.links: dict[Unit, Pairing] = {}
        self.errands: dict[int, list[Errand]] = {}
        self.traits: list[float] = []
        # How far it has to go to be counted in each of these places: 0 if it is there.
        centre = self.gap(table.scene.table.width / 2, table.scene.table.depth / 2, 0.0)
        self.to_centre = max(0.0, centre - numbers.centre_range - TOLERANCE)
        self.to_zones = [_way_into(side.zone, self.x, self.y) for side in sides]
        self.to_enemy_zone = min([way for seat, way in enumerate(self.to_zones) if seat != self.side] + [inf])
        self.to_roof = 0.0 if self.z >= self._higher else inf
        for x, y, z, radius in roofs:
            self.to_roof = min(self.to_roof, self.way(x, y, z, radius) + self.radius)

    def gap(self, x: float, y: float, radius: float) -> float:
        return max(
            0.0, sqrt((x - self.x) * (x - self.x) + (y - self.y) * (y - self.y)) - radius - self.radius
        )

    def way(self, x: float, y: float, z: float, radius: float) -> float:
        """The cost of getting to touch something, as if nothing stood between."""
        return self._with_rise(self.gap(x, y, radius), z - self.z)

    def _with_rise(self, gap: float, rise: float) -> float:
        if rise >= self._step and rise > 0.0:
            return gap + self._climb * rise
        return gap if rise > -self._step else gap + 2.0 * self.radius

    def link(self, other: "Unit") -> Pairing:
        found = self.links[other] = self.against(other, True, True)
        return found

    def against(self, other: "Unit", may_advance: bool, may_act: bool) -> Pairing:
        """The best of a charge, a shot and a spell. Sight is not traced: the fighter may move first."""
        kit, gap, rise = self.kit, self.gap(other.x, other.y, other.radius), other.z - self.z
        stride, blow = kit.move if may_advance else 0.0, max(0.0, kit.melee - other.kit.defence)
        if gap <= self._contact and abs(rise) < self._contact_height:
            return Pairing(1.0, max(_whole(blow), kit.spell_dice) if may_act else 0, 1.0, 0.0, True)
        link = Pairing(0.0, _whole(2.0 * blow if may_act else blow), 0.0, gap, False)
        if gap < 2.0 * stride:
            moves = self._with_rise(gap, rise) / stride
            link.now, link.later = within_a_move(moves), _within_two_moves(moves)
        if may_act:
            for far, dice, burst in kit.guns:
                dice += burst if gap < self._short + stride / 2 else 0
                dice += self.numbers.higher_dice if -rise >= self._higher else 0
                _or_from_afar(link, far + stride, _whole(dice - other.kit.endurance))
            if kit.spell_dice:
                _or_from_afar(link, kit.spell_range + stride, kit.spell_dice)
        return link


def _whole(dice: float) -> int:
    return max(0, min(int(dice + 0.5), MOST_DICE))


def _or_from_afar(link: Pairing, reach: float, dice: int) -> None:
    if link.gap < reach:
        chance = (0.9 - 0.3 * link.gap / reach) * min(1.0, (reach - link.gap) / 10.0)
        if chance * dice > link.now * link.dice:
            link.now, link.dice = chance, dice
        if chance * dice > link.later * link.dice_later:
            link.later, link.dice_later = chance, dice


def _way_into(zone: tuple[Point, ...], x: float, y: float) -> float:
    if not zone:
        return inf
    return 0.0 if contains(zone, x, y) else max(0.1, distance_to(zone, x, y))
