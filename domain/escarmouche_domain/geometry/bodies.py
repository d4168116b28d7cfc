"""Figures as upright cylinders."""

from typing import Final, Protocol

from escarmouche_domain.geometry.footprints import hypot
from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.points import TOLERANCE


class Located(Protocol):
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def z(self) -> float: ...


class Body:
    """A cylinder whose base is centred on (x, y), with its feet at height z."""

    __slots__ = ("height", "radius", "x", "y", "z")

    def __init__(self, x: float, y: float, z: float, radius: float, height: float) -> None:
        self.x: Final = x
        self.y: Final = y
        self.z: Final = z
        self.radius: Final = radius
        self.height: Final = height

    def _fields(self) -> tuple[float, float, float, float, float]:
        return self.x, self.y, self.z, self.radius, self.height

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Body) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[object, ...]:
        return Body, self._fields()

    def __repr__(self) -> str:
        return f"Body{self._fields()}"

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
