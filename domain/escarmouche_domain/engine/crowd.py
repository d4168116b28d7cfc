"""The figures on the table as bodies, measured once for all the questions that go through every one."""

from typing import Final

from escarmouche_domain.figures import Combatant, Fighter, Figure
from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.state.battle import Scene

_HOSTILES: Final = -1
_NO_SIDE: Final = -2


class Occupant:
    __slots__ = ("body", "figure", "id", "side")

    def __init__(self, figure: Figure, side: int) -> None:
        self.figure, self.id, self.body, self.side = figure, figure.id, body_of(figure), side

    def opposes(self, side: int) -> bool:
        return self.side != side and self.side != _NO_SIDE


def occupants(scene: Scene) -> list[Occupant]:
    """The living fighters, then the living hostiles, then the sentinels."""
    found = [Occupant(fighter, fighter.seat) for fighter in scene.fighters.values() if fighter.health]
    found += [Occupant(hostile, _HOSTILES) for hostile in scene.hostiles.values() if hostile.health]
    return found + [Occupant(sentinel, _NO_SIDE) for sentinel in scene.sentinels.values()]


def side_of(figure: Combatant) -> int:
    return figure.seat if isinstance(figure, Fighter) else _HOSTILES


def body_of(figure: Figure) -> Body:
    """`figure.body`, in a form that compiles."""
    at = figure.at
    return Body(at.x, at.y, at.z, figure.base / 2, figure.height)
