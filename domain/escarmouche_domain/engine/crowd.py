"""The figures on the table as bodies, measured once for all the questions that go through every one."""

from collections.abc import Iterable
from typing import Final

from escarmouche_domain.figures import Combatant, Fighter, Figure
from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.state.battle import Scene

_HOSTILES: Final = -1
_NO_SIDE: Final = -2


class Occupant:
    __slots__ = ("body", "combatant", "figure", "id", "is_there", "side")

    def __init__(self, figure: Figure) -> None:
        self.figure, self.id, self.body = figure, figure.id, body_of(figure)
        self.combatant = figure if isinstance(figure, Combatant) else None
        self.side = _NO_SIDE if self.combatant is None else side_of(self.combatant)
        self.is_there = self.combatant is None or self.combatant.health > 0

    def opposes(self, side: int) -> bool:
        return self.side != side and self.side != _NO_SIDE


class Crowd:
    """`occupants` are the living fighters, then the living hostiles, then the sentinels."""

    __slots__ = ("_fighters", "_hostiles", "_listed", "_sentinels", "occupants")

    def __init__(self, scene: Scene, earlier: "Crowd | None") -> None:
        """Figures that are as they were in an `earlier` crowd are not measured again."""
        self._fighters, self._hostiles, self._sentinels = scene.fighters, scene.hostiles, scene.sentinels
        self._listed: list[Occupant] = [] if earlier is None else earlier._listed.copy()
        count = self._list(self._fighters.values(), 0)
        count = self._list(self._hostiles.values(), count)
        del self._listed[self._list(self._sentinels.values(), count) :]
        self.occupants = [occupant for occupant in self._listed if occupant.is_there]

    def _list(self, figures: Iterable[Figure], index: int) -> int:
        """Puts them in the list from `index` on, and gives the index after them."""
        listed = self._listed
        for figure in figures:
            if index == len(listed):
                listed.append(Occupant(figure))
            elif listed[index].figure is not figure:
                listed[index] = Occupant(figure)
            index += 1
        return index

    def is_of(self, scene: Scene) -> bool:
        return (
            scene.fighters is self._fighters
            and scene.hostiles is self._hostiles
            and scene.sentinels is self._sentinels
        )


def side_of(figure: Combatant) -> int:
    return figure.seat if isinstance(figure, Fighter) else _HOSTILES


def body_of(figure: Figure) -> Body:
    """`figure.body`, in a form that compiles."""
    at = figure.at
    return Body(at.x, at.y, at.z, figure.base / 2, figure.height)
