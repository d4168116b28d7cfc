"""Places on the table, from its lower left corner."""

from typing import Literal

from escarmouche_domain.values import Coordinate, Value

EPSILON = 0.01
"""Lengths this close are equal."""

Via = Literal["walk", "climb", "jump"]


class Point(Value, gc=False):
    """A point of the table, in centimetres from its lower left corner."""

    x: Coordinate
    y: Coordinate


class Position(Value, gc=False):
    """A point, and the height of the feet that stand there."""

    x: Coordinate
    y: Coordinate
    z: Coordinate


class Waypoint(Value, gc=False):
    """The end of a straight leg, and how that leg is travelled."""

    x: Coordinate
    y: Coordinate
    via: Via = "walk"
