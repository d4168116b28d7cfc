"""Places on the table, from its lower left corner."""

from typing import Final, Literal

from escarmouche_domain.values import Coordinate, Value

EPSILON: Final = 0.01
"""Lengths this close are equal."""

TOLERANCE: Final = EPSILON + 1e-9
"""EPSILON for comparisons: 3.01 - 3 must be within it, whichever way the floats round."""

HAIR: Final = 1e-7
"""A centre this close to an edge is on it."""

NUDGE: Final = 0.002
"""How far a computed point keeps from the edge of a floor, so that rounding leaves it on its own side."""

DECIMALS: Final = 4
"""Computed coordinates are rounded to this many places."""

Via = Literal["walk", "climb", "jump"]


class Point(Value, frozen=True, gc=False):
    """A point of the table, in centimetres from its lower left corner."""

    x: Coordinate
    y: Coordinate


class Position(Value, frozen=True, gc=False):
    """A point, and the height of the feet that stand there."""

    x: Coordinate
    y: Coordinate
    z: Coordinate


class Waypoint(Value, frozen=True, gc=False):
    """The end of a straight leg, and how that leg is travelled."""

    x: Coordinate
    y: Coordinate
    via: Via = "walk"
