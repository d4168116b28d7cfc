"""One scale for all that can happen to a seat. Its unit is about one health of a common fighter."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from msgspec.structs import replace

from escarmouche_domain.advice.odds import binomial, successes
from escarmouche_domain.bots.tactician.stakes import Stakes
from escarmouche_domain.engine.table import Table, between, nearest_first
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.packs import effects as e
from escarmouche_domain.pools import Pool
from escarmouche_domain.rules.combat.attacks import on_wounding
from escarmouche_domain.rules.combat.fire import Shot
from escarmouche_domain.rules.combat.strike import Blow
from escarmouche_domain.rules.effects import Cause, affected, blast_pool, pushed

POINT: Final = 3.0
"""What one point of score is worth."""
MARKER: Final = 0.8

_WORN: Final = 0.55
"""The share of a figure's worth that goes with its health; the rest goes with the blow that kills."""
_MODIFIED = {"combat": 0.4, "defence": 0.3, "endurance": 0.2, "will": 0.05, "move": 0.05}
"""The worth of one more in a characteristic, for a round, to a fighter in the thick of it."""


def _share(wounds: int, health: int, max_health: int) -> float:
    """Of a figure's worth, what so many wounds take."""
    lost = min(wounds, health)
    return _WORN * lost / max_health + (1 - _WORN if lost == health else 0.0)


@lru_cache(maxsize=4096)
def _mean_share(dice: int, success: int, health: int, max_health: int) -> float:
    return sum([p * _share(n, health, max_health) for n, p in enumerate(binomial(dice, success)) if n], 0.0)


class Appraisal:
    """Good for the seat is positive. It remembers its sums, so it serves one decision only."""

    def __init__(self, table: Table, seat: int) -> None:
        self.table, self.seat = table, seat
        self.stakes = Stakes(table, seat)
        self._lives: dict[str, float] = {}

    def is_own(self, figure: Combatant) -> bool:
        return isinstance(figure, Fighter) and figure.seat == self.seat

    def life(self, figure: Combatant) -> float:
        """What hangs on a figure's death: the fighting that it has left to do, and the points."""
        if figure.id not in self._lives:
            own, stakes = self.is_own(figure), self.stakes
            rivals = [side.seat for side in self.table.scene.sides if side.seat != self.seat]
            might = 3.0 + 1.5 * figure.profile.rank + (1.5 if figure.profile.spells else 0.0)
            might *= min(1.0, 0.45 + 0.25 * stakes.later)
            if not isinstance(figure, Fighter):
                might *= 0.5
            elif not own and not figure.activated:
                might += 1.0
            standing = self.table.combatant(figure.id) or figure
            points = POINT * stakes.of_death(standing, rivals[0] if own else self.seat)
            self._lives[figure.id] = max(0.1, might + (-points if own else points))
        return self._lives[figure.id]

    def wounds(self, figure: Combatant, amount: int) -> float:
        return self._stake(figure) * _share(amount, figure.health, figure.max_health)

    def _stake(self, figure: Combatant) -> float:
        return -self.life(figure) if self.is_own(figure) else self.life(figure)

    def attack(self, figure: Combatant, pool: Pool, times: int = 1) -> float:
        """The mean worth of rolling a pool against a figure so many `times`."""
        share = _mean_share(pool.size * times, self.table.numbers.success, figure.health, figure.max_health)
        return share and share * self._stake(figure)

    def hit(self, attacker: Combatant, hit: Shot | Blow, more_dice: int = 0) -> float:
        """The mean worth of a shot or a blow, and of the abilities that it may set off."""
        pool = (hit.wounding if isinstance(hit, Shot) else hit.pool).plus("", more_dice)
        worth = self.attack(hit.target, pool)
        for cause, effects in on_wounding(self.table, attacker, hit.target, hit.weapon):
            survives = sum(successes(self.table, pool)[1 : hit.target.health], 0.0)
            worth += survives * self.effects(self.table, effects, cause)
        return worth

    def healing(self, figure: Combatant, amount: int) -> float:
        """Health counts for more to one who is near death."""
        gained = min(amount, figure.max_health - figure.health)
        share = gained / figure.max_health * (1.1 - 0.7 * figure.health / figure.max_health)
        return self.life(figure) * (share if self.is_own(figure) else -share)

    def modifier(self, figure: Combatant, characteristic: str, by: int, rounds: int) -> float:
        table = self.table
        nearest = min([between(figure, enemy) for enemy in table.enemies(figure)], default=None)
        involved = 1.0 if nearest is not None and nearest < 1.5 * figure.rating("move") else 0.3
        spent = 0.6 if isinstance(figure, Fighter) and figure.activated else 0.0
        lasts = min(rounds, self.stakes.later + 1, 2) - spent
        worth = _MODIFIED[characteristic] * max(-12, min(by, 12)) * lasts * involved
        return worth * (0.7 + 0.15 * figure.profile.rank) * (1 if self.is_own(figure) else -1)

    def displacement(self, figure: Combatant, there: Combatant) -> float:
        """Sending an enemy away costs it the points of its place, and the time to come back."""
        if not isinstance(figure, Fighter) or not isinstance(there, Fighter):
            return 0.0
        delay = 0.0
        if foes := nearest_first(figure, self.table.enemies(figure)):
            delay = min(1.5, 0.08 * max(0.0, between(there, foes[0]) - between(figure, foes[0])))
        return POINT * self.stakes.of_standing(figure, there) + (-delay if self.is_own(figure) else delay)

    def effects(self, table: Table, effects: Iterable[e.Effect], cause: Cause) -> float:
        worth = 0.0
        for effect in effects:
            if isinstance(effect, e.Summon):
                beside = cause.target if effect.near == "target" else None
                worth += effect.count * (0 if beside is None else -2 if self.is_own(beside) else 1)
            else:
                worth += sum(
                    [self._effect(table, effect, f, cause) for f in affected(table, effect, cause)], 0.0
                )
        return worth

    def _effect(self, table: Table, effect: e.Aimed, figure: Combatant, cause: Cause) -> float:
        side = 1 if self.is_own(figure) else -1
        match effect:
            case e.Wound():
                return self.wounds(figure, effect.amount)
            case e.Blast():
                return self.attack(figure, blast_pool(table, effect, figure, cause))
            case e.Heal():
                return self.healing(figure, effect.amount)
            case e.Modify():
                worth = self.modifier(figure, effect.characteristic, effect.by, effect.rounds)
                return worth / (1 + sum(each.source == cause.source for each in figure.modifiers))
            case e.Push():
                return self.displacement(figure, replace(figure, at=pushed(table, figure, effect, cause).end))
            case e.SetMarker() if isinstance(figure, Fighter):
                return side * MARKER * (effect.gain - figure.reaction)
            case e.ShiftGauge() if isinstance(figure, Fighter) and figure.profile.spells:
                return side * 0.3 * -max(effect.by, -figure.gauge)
        return 0.0
