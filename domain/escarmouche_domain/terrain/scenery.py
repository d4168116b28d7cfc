"""The kinds of scenery on a generated table, each drawn round the origin with its length along x.

Large ones are between 16 and 26 cm across and small ones under 14; the generator scales them.
"""

from collections.abc import Callable, Sequence
from math import cos, sin, tau
from random import Random
from typing import NamedTuple, TypeVar

from escarmouche_domain.geometry.footprints import XY
from escarmouche_domain.geometry.terrain import Area, Piece, Pit, Solid

T = TypeVar("T")


class SeededRandom:
    """Choices made from `random()` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._random()

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._random() * len(choices))]

    def shuffled(self, choices: Sequence[T]) -> list[T]:
        return sorted(choices, key=lambda _: self._random())


class Sketch(NamedTuple):
    """A piece whose id is just a noun, and its footprint: corners, or a centre and a radius."""

    piece: Piece
    corners: list[XY]
    radius: float = 0.0


Scenery = Callable[[SeededRandom], list[Sketch]]


def _box(length: float, width: float, x: float = 0.0, y: float = 0.0) -> list[XY]:
    return [(x + i * length / 2, y + j * width / 2) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def _blob(rng: SeededRandom, length: float, width: float, corners: int, rough: float = 0.12) -> list[XY]:
    """A lumpy oval that is exactly `length` long."""
    lobes, phase, points = rng.pick((2, 3, 3, 4)), rng.between(0, tau), []
    for i in range(corners):
        angle = tau * (i + rng.between(-0.2, 0.2)) / corners
        swell = 1 + rough * (sin(lobes * angle + phase) + rng.between(-0.4, 0.4))
        points.append((swell * cos(angle), swell * sin(angle)))
    left, right = min(x for x, _ in points), max(x for x, _ in points)
    return [((x - (left + right) / 2) * length / (right - left), y * width / 2) for x, y in points]


def _ell(length: float, width: float, arm: float, leg: float) -> list[XY]:
    x, y = length / 2, width / 2
    return [(-x, -y), (x, -y), (x, arm - y), (leg - x, arm - y), (leg - x, y), (-x, y)]


def house(rng: SeededRandom) -> list[Sketch]:
    length, width = rng.between(14, 17), rng.between(8.5, 11)
    plan = rng.pick((_box(length, width), _ell(length, width + 2, 7, 7.5)))
    return [Sketch(Solid(id="house", height=rng.pick((4, 5, 5, 6))), plan)]


def tower(rng: SeededRandom) -> list[Sketch]:
    """A terrace that one move climbs, and a lookout that takes a second."""
    length, width, terrace = rng.between(13.5, 15), rng.between(9.5, 11), rng.pick((4, 5))
    lookout, x = Solid(id="tower", height=terrace + rng.pick((4, 5, 7))), length / 2 - 4
    top = rng.pick((Sketch(lookout, _box(6, 6, x)), Sketch(lookout, [(x, 0.0)], 3.3)))
    return [Sketch(Solid(id="terrace", height=terrace), _box(length, width)), top]


def street(rng: SeededRandom) -> list[Sketch]:
    """Two roofs a jump apart, with an alley between them that a base can walk down."""
    length, alley, height = rng.between(14.5, 16), rng.between(4, 5.5), rng.pick((4, 5, 6))
    barn = _box(length * rng.between(0.55, 0.7), 6, rng.between(-2, 2), (alley + 7.5) / 2)
    return [
        Sketch(Solid(id="house", height=height), _box(length, 7.5, 0, -(alley + 6) / 2)),
        Sketch(Solid(id="barn", height=height + rng.pick((-1, 0, 1))), barn),
    ]


def hill(rng: SeededRandom) -> list[Sketch]:
    """Low steps, so that those who cannot climb may hold high ground too."""
    foot = _blob(rng, rng.between(17, 20), rng.between(13, 15), 14, 0.07)
    top = [(x * 0.5, y * 0.5) for x, y in foot]
    return [Sketch(Solid(id="hill", height=2), foot), Sketch(Solid(id="hilltop", height=4), top)]


def ruin(rng: SeededRandom) -> list[Sketch]:
    plan = _ell(rng.between(14.5, 17), rng.between(7, 9), 1.2, 1.2)
    return [Sketch(Solid(id="ruin", height=rng.pick((4, 5, 6)), climbable=False), plan)]


def wood(rng: SeededRandom) -> list[Sketch]:
    plan = _blob(rng, rng.between(16.5, 22), rng.between(10, 14), 14)
    return [
        Sketch(Area(id="wood", ground=rng.pick(("difficult", "clear")), height=rng.pick((6, 8, 10))), plan)
    ]


def marsh(rng: SeededRandom) -> list[Sketch]:
    plan = _blob(rng, rng.between(16.5, 21), rng.between(8, 11), 14, 0.15)
    return [Sketch(Area(id="marsh", ground="difficult"), plan)]


def ravine(rng: SeededRandom) -> list[Sketch]:
    plan = _blob(rng, rng.between(17, 22), rng.between(5, 6.5), 10)
    return [Sketch(Pit(id="ravine", depth=rng.pick((4, 5, 6))), plan)]


def long_wall(rng: SeededRandom) -> list[Sketch]:
    return [Sketch(Solid(id="low-wall", height=2), _box(rng.between(16, 18), 1))]


def low_wall(rng: SeededRandom) -> list[Sketch]:
    length = rng.between(8, 12)
    plan = rng.pick((_box(length, 1), _box(length, 1), _ell(length, 4.5, 1, 1)))
    return [Sketch(Solid(id="low-wall", height=2), plan)]


def wall(rng: SeededRandom) -> list[Sketch]:
    return [Sketch(Solid(id="wall", height=rng.pick((4, 5)), climbable=False), _box(rng.between(7, 11), 1.2))]


def rock(rng: SeededRandom) -> list[Sketch]:
    plan = _blob(rng, rng.between(5, 8), rng.between(4, 6), 7)
    return [Sketch(Solid(id="rock", height=rng.pick((2.5, 3.5, 4, 5))), plan)]


def pillar(rng: SeededRandom) -> list[Sketch]:
    piece = Solid(id="pillar", height=rng.pick((7, 9)), climbable=False)
    return [Sketch(piece, [(0.0, 0.0)], rng.between(1.5, 2.2))]


def hut(rng: SeededRandom) -> list[Sketch]:
    piece = Solid(id="hut", height=4)
    square = Sketch(piece, _box(rng.between(6, 8), rng.between(5, 6)))
    return [rng.pick((square, square, Sketch(piece, [(0.0, 0.0)], 3.4)))]


def copse(rng: SeededRandom) -> list[Sketch]:
    return [Sketch(Area(id="copse", height=5), _blob(rng, rng.between(8, 11), rng.between(6, 8), 10))]


def bog(rng: SeededRandom) -> list[Sketch]:
    return [Sketch(Area(id="bog", ground="difficult"), _blob(rng, rng.between(8, 12), rng.between(6, 8), 10))]


def brambles(rng: SeededRandom) -> list[Sketch]:
    plan = _blob(rng, rng.between(7, 10), rng.between(4, 6), 10, 0.18)
    return [Sketch(Area(id="brambles", ground="dangerous", height=2), plan)]


def pit(rng: SeededRandom) -> list[Sketch]:
    piece = Pit(id="pit", depth=rng.pick((2, 4, 5)), ground=rng.pick(("clear", "clear", "difficult")))
    return [rng.pick((Sketch(piece, [(0.0, 0.0)], rng.between(3, 4)), Sketch(piece, _blob(rng, 9, 6, 8))))]


def pool(rng: SeededRandom) -> list[Sketch]:
    return [Sketch(Area(id="pool", ground="deadly"), [(0.0, 0.0)], rng.between(2.2, 3.2))]


def meadow(rng: SeededRandom) -> list[Sketch]:
    """Harms nobody and hides nothing, so it can lie anywhere."""
    return [Sketch(Area(id="meadow"), _blob(rng, 16, rng.between(5, 7), 12, 0.06))]


ROOFS: Sequence[Scenery] = (house, tower, tower, street)
LARGE: Sequence[Scenery] = (wood, hill, hill, house, ruin, marsh, ravine)
SHELTERS: Sequence[Scenery] = (low_wall, low_wall, rock, wall)
SMALL: Sequence[Scenery] = (low_wall, wall, rock, pillar, hut, copse, bog, brambles, pit)
