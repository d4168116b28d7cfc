"""What positions are worth to the seat that is deciding, and how much a search may spend on finding out."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from msgspec.structs import replace

from escarmouche_domain.advice.odds import successes
from escarmouche_domain.analysis.search.outcomes import signature
from escarmouche_domain.analysis.winning.model import learnt_model
from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.pools import Pool
from escarmouche_domain.state.battle import Scene


class Effort(NamedTuple):
    """How many places and targets are looked at, and how many plans played out, for how many fighters.

    A roll's results that are rarer than `grain` go with their neighbours. `work` bounds it all, in the
    meter's units, for tables and bands so large that even those counts would take too long.
    """

    places: int
    targets: int
    plans: int
    fighters: int
    grain: float
    work: int


QUICK: Final = Effort(places=12, targets=3, plans=3, fighters=1, grain=0.03, work=1_500_000)
THOROUGH: Final = Effort(places=20, targets=4, plans=5, fighters=2, grain=0.01, work=4_000_000)


class Worth(NamedTuple):
    """The seat's share of a win, and its lead in points, which tells plans apart once the game is won.

    `variance` is that of the share, over the dice to come.
    """

    chance: float
    lead: float
    variance: float = 0.0

    @property
    def rank(self) -> tuple[float, float]:
        return round(self.chance, 4), round(self.lead, 6)


def averaged(parts: Iterable[tuple[float, Worth]]) -> Worth:
    total = chance = lead = square = 0.0
    for weight, worth in parts:
        total, chance, lead = total + weight, chance + weight * worth.chance, lead + weight * worth.lead
        square += weight * (worth.chance**2 + worth.variance)
    return Worth(chance / total, lead / total, max(0.0, square / total - (chance / total) ** 2))


class Judge:
    """It remembers the positions of one search. `table` is where that starts from, with nobody active."""

    def __init__(self, table: Table, seat: int) -> None:
        self.table, self.seat = Table(table.pack, replace(table.scene, activation=None, pending=())), seat
        self._playing = [not side.resigned for side in table.scene.sides]
        self._known: dict[tuple[object, ...], Worth] = {}
        self._deaths: dict[str, float] = {}
        self._wound = 0.55 if table.scene.round < table.scene.rounds else 0.25

    def worth(self, scene: Scene) -> Worth:
        key = signature(scene, self.table.scene)
        worth = self._known.get(key)
        if worth is None:
            forecast = learnt_model().forecast(Table(self.table.pack, scene))
            scores = forecast.scores
            rivals = [score for seat, score in enumerate(scores) if seat != self.seat and self._playing[seat]]
            lead = scores[self.seat] - (max(rivals) + sum(rivals) / len(rivals)) / 2 if rivals else 0.0
            worth = Worth(forecast.chances(self._playing).shares[self.seat], round(lead, 9))
            self._known[key] = worth
        return worth

    def lead(self, table: Table) -> float:
        return self.worth(table.scene).lead

    def without(self, table: Table, figure: Combatant) -> Table:
        """The table if the figure were slain: by the seat, unless it is the seat's own."""
        own = isinstance(figure, Fighter) and figure.seat == self.seat
        slayer = (self.seat + 1) % len(self._playing) if own else self.seat
        return table.supposing(replace(figure, health=0, slain_by=slayer))

    def death(self, figure: Combatant) -> float:
        """The lead that the seat gains by a figure's death."""
        if figure.id not in self._deaths:
            table = self.table
            standing = table.combatant(figure.id)
            gain = self.lead(self.without(table, standing)) - self.lead(table) if standing else 0.0
            if (
                isinstance(standing, Fighter)
                and sum([f.seat == standing.seat for f in table.fighters()]) == 1
            ):
                # A band's last death may end the game and gain nothing, though wounds on the way to it do.
                wounds = (
                    self.lead(table.supposing(replace(standing, health=1))) - self.lead(table)
                ) / self._wound
                gain = min(gain, wounds) if standing.seat == self.seat else max(gain, wounds)
            self._deaths[figure.id] = gain
        return self._deaths[figure.id]

    def toll(self, figure: Combatant, dice: int) -> float:
        """Roughly what share of a figure's death so many dice bring about."""
        health, odds = figure.health, successes(self.table, Pool().plus("", max(0, dice)))
        return sum([p * (1.0 if n >= health else self._wound * n / health) for n, p in enumerate(odds)])

    def attack(self, figure: Combatant, dice: int) -> float:
        """A first guess, in points, of what rolling so many dice against a figure gains."""
        return self.death(figure) * self.toll(figure, dice) if dice > 0 else 0.0
