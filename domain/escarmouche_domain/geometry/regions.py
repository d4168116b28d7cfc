"""Parts of the table, as polygons to draw."""

from msgspec import Struct

from escarmouche_domain.geometry.points import Point


class Region(Struct, frozen=True):
    """What lies inside `outline` and outside every hole."""

    outline: tuple[Point, ...]
    holes: tuple[tuple[Point, ...], ...] = ()
