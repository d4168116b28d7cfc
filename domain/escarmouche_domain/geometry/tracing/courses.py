"""A path once it has been laid over the terrain. A paused move stores one, so these are a stored format."""

from typing import Literal

from msgspec import Struct

from escarmouche_domain.geometry.points import Position, Via
from escarmouche_domain.values import Offset


class Station(Struct, frozen=True, gc=False):
    """Where the feet are after `along` horizontal centimetres; `via` is how they got there."""

    x: Offset
    y: Offset
    z: Offset
    along: float
    via: Via


class Hazard(Struct, frozen=True):
    """Where the base enters, or starts in, dangerous or deadly ground."""

    along: float
    ground: Literal["dangerous", "deadly"]
    piece: str


class Leap(Struct, frozen=True):
    """A jumped leg that leaves the floor, from `along` until it `lands`."""

    along: float
    lands: float
    airborne: float
    drop: Offset
    gap: Position | None
    """The floor under the middle of the gap that it crosses, if it crosses one."""


class Course(Struct, frozen=True):
    """The stations begin with the start. Hazards and leaps are in the order met."""

    stations: tuple[Station, ...]
    cost: float
    hazards: tuple[Hazard, ...] = ()
    leaps: tuple[Leap, ...] = ()

    @property
    def length(self) -> float:
        return self.stations[-1].along

    @property
    def end(self) -> Position:
        last = self.stations[-1]
        return Position(last.x, last.y, last.z)
