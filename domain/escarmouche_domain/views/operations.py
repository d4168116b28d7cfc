"""What a patch is made of."""

from typing import Any, Literal

from msgspec import UNSET, Struct


class Operation(Struct, frozen=True, gc=False):
    """One step of an RFC 6902 patch. A `remove` has no `value`."""

    op: Literal["add", "remove", "replace"]
    path: str
    value: Any = UNSET
