"""What a place is worth to a fighter that ends its activation there: points, promise and danger."""

from collections.abc import Iterator
from math import pow, sqrt
from typing import Final, NamedTuple

from escarmouche_domain.bots.tactician.actions import errand_worth
from escarmouche_domain.bots.tactician.appraisal import POINT, Appraisal
from escarmouche_domain.bots.tactician.landmarks import stations
from escarmouche_domain.engine.table import are_foes, between, under
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.geometry.footprints import hypot
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.rules.combat import fire, strike
from escarmouche_domain.rules.setup.placing import on_floor

_PATIENCE: Final = 0.55
"""What is left of a prize for each move that it takes to get there."""
_CAUTION: Final = 0.27
"""An enemy that could attack a fighter has others to choose from, and may never get the chance."""
_HEIGHT: Final = 1.2
"""A shooter's liking for a roof, beyond the shot that it has from there now."""
_SUNK: Final = 1.0
_TRAPPED: Final = 8.0
"""Standing in a pit, for one who can climb out of it and for one who cannot."""
_DRIVE: Final = 1.2
"""What each move nearer to a prize is worth in itself, so that stragglers hurry too."""


class Attraction:
    """Something worth having, `near` enough to a place."""

    __slots__ = ("at", "near", "worth", "x", "y", "z")

    def __init__(self, worth: float, at: Position, near: float = 0.0) -> None:
        self.worth, self.at, self.near = worth, at, near
        self.x, self.y, self.z = at.x, at.y, at.z


class _Danger(NamedTuple):
    enemy: Combatant
    weight: float
    charge: float
    charges: float
    shoots: float


class Prospects:
    def __init__(self, appraisal: Appraisal, fighter: Fighter) -> None:
        self._appraisal, self._table, self._fighter = appraisal, appraisal.table, fighter
        self._stride = max(fighter.rating("move"), 1.0)
        self._range = max([weapon.range or 0.0 for weapon in fighter.profile.weapons], default=0.0)
        self._dangers = list(self._find_menaces())
        attractions = (
            [*self._objectives(), *self._stations(), *self._quarries()] if appraisal.stakes.later else []
        )
        at = fighter.at
        self.attractions = sorted(attractions, key=lambda each: -self._pull(each, at.x, at.y, at.z))

    def worth(self, there: Fighter, beaten: str | None = None) -> float:
        """`beaten` is an enemy that the fighter means to have dealt with."""
        stakes = self._appraisal.stakes
        worth = POINT * stakes.of_standing(self._fighter, there) + self.danger(there, beaten)
        x, y, z = there.at.x, there.at.y, there.at.z
        worth += max([self._pull(attraction, x, y, z) for attraction in self.attractions], default=0.0)
        if self._range and stakes.later and not under(there.at.z, self._table.numbers.higher):
            worth += _HEIGHT
        if stakes.later and not under(-there.at.z, self._table.numbers.step):
            worth -= _SUNK if self._table.gait(there).climbs else _TRAPPED
        return worth

    def danger(self, there: Fighter, beaten: str | None = None) -> float:
        """The worst enemy counts in full, and each of the next for half of the one before."""
        table, at, harms, shooters = self._table, there.at, [], []
        for danger in self._dangers:
            enemy = danger.enemy
            apart = hypot(enemy.at.x - at.x, enemy.at.y - at.y)
            share = danger.weight * (0.4 if enemy.id == beaten else 1)
            if apart <= danger.charges:
                harms.append(share * danger.charge * (1 if at.z - enemy.at.z < table.numbers.step else 0.4))
            elif apart <= danger.shoots and isinstance(enemy, Fighter):
                shooters.append((apart, share, enemy))
        for _, share, enemy in sorted(shooters, key=lambda shooter: shooter[0])[:3]:
            if fire.can_shoot(table, enemy, there):
                harms.append(
                    share * self._appraisal.attack(self._fighter, fire.aim(table, enemy, there).wounding)
                )
        return _CAUTION * sum([harm / 2**rank for rank, harm in enumerate(sorted(harms))])

    def _find_menaces(self) -> Iterator[_Danger]:
        table, fighter = self._table, self._fighter
        friends = [f for f in table.friends(fighter) if f.id != fighter.id]
        for enemy in table.enemies(fighter):
            waiting = not isinstance(enemy, Fighter) or not enemy.activated
            if not waiting and not self._appraisal.stakes.later:
                continue
            bases = (enemy.base + fighter.base) / 2
            shoots = max([weapon.range or 0.0 for weapon in enemy.profile.weapons], default=0.0)
            if between(fighter, enemy) > self._stride + max(shoots, enemy.rating("move")):
                continue
            busy = any(foe.id != fighter.id for foe in table.engaged_with(enemy))
            blows = 2 if isinstance(enemy, Fighter) else 1
            charge = self._appraisal.attack(
                fighter, strike.blow(table, enemy, fighter, charging=True).pool, blows
            )
            others = sum(between(enemy, friend) <= (shoots or enemy.rating("move")) for friend in friends)
            weight = (1.0 if waiting else 0.6) * (0.4 if busy else 1) / sqrt(1 + others)
            yield _Danger(enemy, weight, charge, enemy.rating("move") + bases, shoots and shoots + bases)

    def _pull(self, attraction: Attraction, x: float, y: float, z: float) -> float:
        way = max(0.0, hypot(attraction.x - x, attraction.y - y) - attraction.near) + abs(attraction.z - z)
        moves = way / self._stride
        late = moves > self._appraisal.stakes.later
        return attraction.worth * pow(_PATIENCE, moves + 0.5) * (0.3 if late else 1.0) - _DRIVE * moves

    def _share(self, at: Position, hands: int) -> float:
        """A prize that takes so many `hands` is mostly left to the friends who are nearer to it."""
        fighter = self._fighter
        own = hypot(fighter.at.x - at.x, fighter.at.y - at.y)
        nearer = sum(
            not are_foes(friend, fighter) and hypot(friend.at.x - at.x, friend.at.y - at.y) < own
            for friend in self._table.fighters()
        )
        return float(0.6 ** max(0, nearer + 1 - hands))

    def _objectives(self) -> Iterator[Attraction]:
        for objective in self._table.scene.objectives.values():
            if (worth := errand_worth(self._appraisal, self._fighter, objective)) > 0:
                yield Attraction(worth * self._share(objective.at, 2), objective.at)

    def _stations(self) -> Iterator[Attraction]:
        """Places where merely standing may score."""
        table, fighter, stakes = self._table, self._fighter, self._appraisal.stakes
        for point in stations(table, fighter, stakes.counted):
            there = on_floor(table, fighter, point)
            if (points := stakes.of_standing(fighter, there)) > 0:
                yield Attraction(
                    POINT * points / max(stakes.imminence, 0.35) * self._share(there.at, 3), there.at
                )

    def _quarries(self) -> Iterator[Attraction]:
        table, fighter = self._table, self._fighter
        for enemy in table.enemies(fighter):
            worth = self._appraisal.attack(enemy, strike.blow(table, fighter, enemy).pool, 2)
            keeps_off = self._range or fighter.profile.spells
            near = (
                min(self._range or self._stride, table.numbers.short_range) if keeps_off else self._stride / 2
            )
            yield Attraction(max(worth, 0.5 * self._appraisal.life(enemy)), enemy.at, near)
