"""Bounded values. Whatever arrives from outside is made of these, so no input is unbounded."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MIN_SEATS, MAX_SEATS = 2, 4
MAX_BAND = 40
MAX_PIECES = 64
MAX_VERTICES = 32
MAX_WAYPOINTS = 48

# Python's `$` also matches before a final newline; the lookahead rules that out.
Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.:-]*$(?!\n)", min_length=1, max_length=48)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Prose = Annotated[str, Meta(min_length=1, max_length=400)]
Seat = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Seq = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Coordinate = Annotated[float, Meta(ge=-1000, le=1000)]
Length = Annotated[float, Meta(ge=0, le=300)]
Size = Annotated[float, Meta(ge=0.1, le=300)]
Count = Annotated[int, Meta(ge=0, le=30)]

Role = Literal["player", "bot", "clock", "host", "guest"]
Language = Literal["en", "fr"]


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """An immutable value that may arrive in a request, where an unknown field is a mistake."""
