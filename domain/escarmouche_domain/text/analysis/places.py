"""Where a move ends, as a player would put it: on the house, by the wall, toward an enemy."""

import math
from itertools import chain
from typing import NamedTuple

from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.features import near
from escarmouche_domain.geometry.points import Point, Position, Waypoint
from escarmouche_domain.geometry.relief import relief_of
from escarmouche_domain.text.narration.voice import Voice, de

_BESIDE = 3.0
"""Centimetres from a base to the piece that it is said to stand by."""
_TOUCH = 0.01

_PRESENT = {
    "moving": "moves",
    "rejoindre": "rejoint",
    "monter": "monte",
    "entrer": "entre",
    "se poster": "se poste",
    "avancer": "avance",
    "s’éloigner": "s’éloigne",
    "se décaler": "se décale",
}


class Place(NamedTuple):
    """`going` is the move as the subject of a sentence. `origin` follows a shot, if the place has a name."""

    going: str
    origin: str | None = None

    @property
    def goes(self) -> str:
        """The move, to follow the fighter's name."""
        verb = next(verb for verb in _PRESENT if self.going.startswith(verb))
        return _PRESENT[verb] + self.going.removeprefix(verb)


def place_of(v: Voice, fighter: Fighter, to: Point | Waypoint) -> Place:
    return _objective(v, fighter, to) or _piece(v, fighter, to) or _open_ground(v, fighter, to)


def _apart(a: Point | Waypoint | Position, b: Point | Waypoint | Position) -> float:
    return math.hypot(a.x - b.x, a.y - b.y)


def _objective(v: Voice, fighter: Fighter, to: Point | Waypoint) -> Place | None:
    for objective in v.scene.objectives.values():
        touching = (fighter.base + objective.base) / 2 + v.pack.numbers.contact
        if objective.carrier is None and _apart(objective.at, to) <= touching:
            name = v.objective(objective.id)
            return Place(
                v.say(f"moving to {name}", f"rejoindre {name}"), v.say(f"from {name}", f"depuis {name}")
            )
    return None


def _piece(v: Voice, fighter: Fighter, to: Point | Waypoint) -> Place | None:
    relief, x, y, reach = relief_of(v.scene.table), to.x, to.y, fighter.base / 2 + _BESIDE
    floor = relief.under(x, y)
    if floor and floor.level > 0:
        name = v.piece(floor.id)
        return Place(
            v.say(f"moving onto {name}", f"monter sur {name}"), v.say(f"from {name}", f"depuis {name}")
        )
    # Deadly ground kills at a touch, so a fighter gets no further than its edge.
    deadly = (
        p
        for p in relief.patches
        if p.ground == "deadly" and p.shape.distance(x, y) <= fighter.base / 2 + _TOUCH
    )
    if hollow := floor or next(chain(deadly, (a for a in relief.areas if a.shape.contains(x, y))), None):
        name = v.piece(hollow.id)
        return Place(
            v.say(f"moving into {name}", f"entrer dans {name}"), v.say(f"from {name}", f"depuis {name}")
        )
    gap, id = min(
        ((s.shape.distance(x, y), s.id) for s in near(relief.solids, x, y, x, y, reach)), default=(0, "")
    )
    if not id or gap > reach:
        return None
    name = v.piece(id)
    return Place(
        v.say(f"moving beside {name}", f"se poster contre {name}"),
        v.say(f"from beside {name}", f"en se postant contre {name}"),
    )


def _open_ground(v: Voice, fighter: Fighter, to: Point | Waypoint) -> Place:
    """By the enemy or objective that ends up nearest, of those that the move heads for."""
    scene, start = v.scene, fighter.at
    length = _apart(start, to)
    far = f"{max(1, round(length))} cm"
    foes = [*(f for f in scene.fighters.values() if f.seat != fighter.seat), *scene.hostiles.values()]
    marks = [(foe.at, v.name(foe)) for foe in foes if foe.health]
    closest = min(marks, key=lambda mark: _apart(mark[0], start), default=None)
    lying = [objective for objective in scene.objectives.values() if objective.carrier is None]
    marks += [(o.at, v.objective(o.id)) for o in lying]
    ahead = [mark for mark in marks if _apart(mark[0], start) - _apart(mark[0], to) > length / 2]
    if ahead:
        _, name = min(ahead, key=lambda mark: _apart(mark[0], to))
        return Place(v.say(f"moving {far} toward {name}", f"avancer de {far} vers {name}"))
    if closest and _apart(closest[0], to) - _apart(closest[0], start) > length / 2:
        name = closest[1]
        return Place(v.say(f"moving {far} away from {name}", f"s’éloigner de {far} {de(name)}"))
    return Place(v.say(f"moving {far} sideways", f"se décaler de {far}"))
