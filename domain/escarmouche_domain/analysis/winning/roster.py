"""What stays the same all through a game, and the units met in it so far. Keeping them only saves work."""

from collections import deque
from math import sqrt
from typing import Final

from escarmouche_domain.analysis.winning.units import Kit, Rating, Roof, Unit
from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.geometry.points import TOLERANCE, Position
from escarmouche_domain.packs.effects import Summon
from escarmouche_domain.packs.schema import Tally
from escarmouche_domain.work.meter import charge, uncounted

_GAMES_KEPT: Final = 4
_UNITS_KEPT: Final = 500
_ROOFS: Final = 16
_SORCERY: Final = 3.0
"""The dice a round that knowing spells is taken to be worth."""


class Roster:
    def __init__(self, table: Table, fighters: list[Fighter]) -> None:
        self._table, count = table, max(1, len(fighters))
        self.hit = (7 - table.numbers.success) / 6
        self.band = count / len(table.scene.sides)
        self.awards = table.scenario.awards if table.scenario else ()
        effects = table.scenario.each_round if table.scenario else ()
        self.arrivals = float(sum([effect.count for effect in effects if isinstance(effect, Summon)]))
        # Each fighter's kit is worked out three times: here, for its unit and for its rating.
        charge(sum([120 + 25 * len(f.profile.every_ability) + 60 * len(f.profile.spells) for f in fighters]))
        kits = [Kit(table, fighter, printed=True) for fighter in fighters]
        self.defence = sum([kit.defence for kit in kits], 0.0) / count
        self.endurance = sum([kit.endurance for kit in kits], 0.0) / count
        self._melee = sum([kit.melee for kit in kits], 0.0) / count
        pairs = list(zip(fighters, kits, strict=True))
        self._harm = sum([self._harm_of(fighter, kit) for fighter, kit in pairs], 0.0) / count or 1.0
        self._blows = sum([self._blows_borne(fighter, kit) for fighter, kit in pairs], 0.0) / count or 1.0
        higher = table.numbers.higher - TOLERANCE
        tops = [solid for solid in table.relief.solids if solid.climbable and solid.level >= higher]
        self._roofs: list[Roof] = [
            (t.shape.x, t.shape.y, t.level, 0.6 * t.shape.radius) for t in tops[:_ROOFS]
        ]
        self._units: dict[tuple[object, ...], Unit] = {}
        self._kits: dict[tuple[object, ...], tuple[Kit, Rating]] = {}
        self._latest: dict[str, tuple[Combatant, Unit]] = {}
        self._layouts: dict[tuple[Position, ...], int] = {}

    @property
    def is_full(self) -> bool:
        return len(self._units) + 10 * len(self._layouts) > _UNITS_KEPT

    def units(self, figures: list[Combatant]) -> list[Unit]:
        latest, found = self._latest, []
        for figure in figures:
            known = latest.get(figure.id)
            if known is None or known[0] is not figure:
                known = latest[figure.id] = figure, self._unit(figure)
            found.append(known[1])
        return found

    def layout(self, places: tuple[Position, ...]) -> int:
        """A short key for where the objectives stand: the identity of the first such tuple, which is kept."""
        return self._layouts.setdefault(places, id(places))

    def _unit(self, figure: Combatant) -> Unit:
        # After an undo, a hostile's id may be another creature's.
        who = figure.id, figure.modifiers, figure.gauge if isinstance(figure, Fighter) else figure.profile
        unit = self._units.get((who, figure.at))
        if unit is None:
            if who not in self._kits:
                self._kits[who] = Kit(self._table, figure), self._rating(figure)
            kit, rating = self._kits[who]
            unit = uncounted(lambda: Unit(self._table, figure, kit, rating, self._roofs))
            self._units[who, figure.at] = unit
        return unit

    def _rating(self, figure: Combatant) -> Rating:
        kit = Kit(self._table, figure, printed=True)
        toughness, harm = self._blows_borne(figure, kit) / self._blows, self._harm_of(figure, kit)
        might = sqrt(toughness * harm / self._harm)
        return Rating(might, toughness, might * self._shot(kit) / harm, self._bounty(figure))

    def _bounty(self, figure: Combatant) -> float:
        counts: dict[Tally, float] = {"hostiles_slain": 1.0}
        if isinstance(figure, Fighter):
            counts = {
                "enemies_slain": 1.0,
                "enemy_ranks_slain": float(figure.profile.rank),
                "leaders_slain": float(figure.leader),
                "fighters_alive": 1.0,
                "percent_alive": 100 / self.band,
                "leaders_alive": float(figure.leader),
            }
        return sum([award.points * counts.get(award.per, 0.0) for award in self.awards], 0.0)

    def _shot(self, kit: Kit) -> float:
        return 1.2 * max(0.0, kit.shot - self.endurance) if kit.guns else 0.0

    def _harm_of(self, figure: Combatant, kit: Kit) -> float:
        """Its dice in an average activation. A charge and the strike that follows it are two blows."""
        melee, shot = 1.4 * max(0.5, kit.melee - self.defence), self._shot(kit)
        return max(melee, shot) + 0.3 * min(melee, shot) + (_SORCERY if figure.profile.spells else 0.0)

    def _blows_borne(self, figure: Combatant, kit: Kit) -> float:
        return figure.max_health / max(1.5, self._melee + 1 - 0.75 * kit.defence - 0.25 * kit.endurance)


_ROSTERS: Final[deque[tuple[Table, list[object], Roster]]] = deque(maxlen=_GAMES_KEPT)


def roster_of(table: Table, fighters: list[Fighter]) -> Roster:
    """Positions of one game differ by a figure or two, so those of the latest games share their units."""
    scene = table.scene
    game: list[object] = [scene.scenario, [side.zone for side in scene.sides]]
    game += [(fighter.id, fighter.seat, fighter.leader, fighter.profile) for fighter in fighters]
    for first, known, roster in reversed(list(_ROSTERS)):
        if (
            first.scene.table is scene.table
            and first.pack is table.pack
            and known == game
            and not roster.is_full
        ):
            return roster
    made = uncounted(lambda: Roster(table, fighters))
    _ROSTERS.append((table, game, made))
    return made
