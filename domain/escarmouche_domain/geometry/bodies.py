"""Figures as upright cylinders."""

from math import hypot
from typing import Protocol

from msgspec import Struct

from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.points import TOLERANCE


class Located(Protocol):
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def z(self) -> float: ...


class Body(Struct, frozen=True, gc=False):
    """A cylinder whose base is centred on (x, y), with its feet at height z."""

    x: float
    y: float
    z: float
    radius: float
    height: float

    def at(self, position: Located) -> "Body":
        return Body(position.x, position.y, position.z, self.radius, self.height)


def gap(a: Body, b: Body) -> float:
    """The horizontal space between two bases."""
    space = hypot(a.x - b.x, a.y - b.y) - a.radius - b.radius
    return space if space > 0 else 0.0


def distance(a: Body, b: Body) -> float:
    return hypot(gap(a, b), a.z - b.z)


def overlap(a: Body, b: Body) -> bool:
    """Touching, side by side or one above the other, is not overlapping."""
    return (
        hypot(a.x - b.x, a.y - b.y) < a.radius + b.radius - TOLERANCE
        and a.z < b.z + b.height - TOLERANCE
        and b.z < a.z + a.height - TOLERANCE
    )


def in_contact(a: Body, b: Body, gait: Gait) -> bool:
    return gap(a, b) <= gait.contact + TOLERANCE and abs(a.z - b.z) < gait.contact_height - TOLERANCE
