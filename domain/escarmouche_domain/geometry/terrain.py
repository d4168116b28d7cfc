"""The table and its pieces, as the host describes them."""

from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta

from escarmouche_domain.geometry.points import Point
from escarmouche_domain.values import MAX_PIECES, MAX_VERTICES, Coordinate, Id, Name, Size, Value

Ground = Literal["clear", "difficult", "dangerous", "deadly"]
Polygon = Annotated[tuple[Point, ...], Meta(min_length=3, max_length=MAX_VERTICES)]


class Circle(Value, frozen=True):
    x: Coordinate
    y: Coordinate
    radius: Size


class _Piece(Value, frozen=True, kw_only=True, tag_field="kind"):
    id: Id
    polygon: Polygon | None = None
    circle: Circle | None = None
    name: Name | None = None


class Solid(_Piece, frozen=True, kw_only=True, tag="solid"):
    """A wall, rock or building: it blocks and covers, and its top is a floor. Give `polygon` or `circle`."""

    height: Size
    climbable: bool = True


class Area(_Piece, frozen=True, kw_only=True, tag="area"):
    """A patch of ground, which covers up to its `height` if it has one. Give `polygon` or `circle`."""

    ground: Ground = "clear"
    height: Annotated[float, Meta(ge=0, le=300)] | None = None


class Pit(_Piece, frozen=True, kw_only=True, tag="pit"):
    """A hole whose bottom is a floor and whose sides block sight. Give `polygon` or `circle`."""

    depth: Size
    ground: Ground = "clear"


Piece = Solid | Area | Pit
Terrain = Annotated[tuple[Piece, ...], Meta(max_length=MAX_PIECES)]


class Battlefield(Value, frozen=True, dict=True):
    """The table: `width` along x, `depth` along y, and what stands on it."""

    width: Size
    depth: Size
    terrain: Terrain

    @cached_property
    def memo(self) -> dict[str, Any]:
        """Whatever is compiled from this table. It is not compared, encoded or pickled.

        It must hold no battle: the garbage collector does not look into those, so the cycle would stay.
        """
        return {}
