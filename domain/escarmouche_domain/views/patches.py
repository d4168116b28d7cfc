"""RFC 6902 patches between two views."""

from typing import Any, Final

from msgspec import UNSET, Struct
from msgspec.structs import astuple

from escarmouche_domain.views import View
from escarmouche_domain.views.operations import Operation

__all__ = ["Operation", "patch"]


def patch(old: View, new: View) -> list[Operation]:
    """Views share whatever did not change, so the cost follows the change and not the game's size."""
    operations: list[Operation] = []
    _compare_fields(old, new, "", operations)
    return operations


# Each of these mostly changes as a whole, so it is replaced as a whole.
_WHOLE: Final = frozenset({"at", "pending", "activation", "table"})


def _compare_fields(old: Struct, new: Struct, path: str, operations: list[Operation]) -> None:
    before, after = astuple(old), astuple(new)
    for index in range(len(after)):
        was, now = before[index], after[index]
        if was is now:
            continue
        name = new.__struct_fields__[index]
        if name not in _WHOLE:
            _compare(was, now, f"{path}/{name}", operations)
        elif was != now:
            operations.append(Operation("replace", f"{path}/{name}", now))


def _compare(old: Any, new: Any, path: str, operations: list[Operation]) -> None:
    if type(old) is type(new):
        if isinstance(new, dict):
            return _compare_entries(old, new, path, operations)
        if isinstance(new, Struct) and not new.__struct_config__.omit_defaults:
            return _compare_fields(old, new, path, operations)
        if isinstance(new, tuple) and len(old) == len(new):
            for index, was in enumerate(old):
                if was is not new[index]:
                    _compare(was, new[index], f"{path}/{index}", operations)
            return None
    if old != new:
        operations.append(Operation("replace", path, new))
    return None


def _compare_entries(
    old: dict[str, Any], new: dict[str, Any], path: str, operations: list[Operation]
) -> None:
    # Ids and card names hold neither "/" nor "~", so they need no escaping.
    for key, now in new.items():
        was = old.get(key, UNSET)
        if was is UNSET:
            operations.append(Operation("add", f"{path}/{key}", now))
        elif was is not now:
            _compare(was, now, f"{path}/{key}", operations)
    if removed := [key for key in old if key not in new]:
        operations += [Operation("remove", f"{path}/{key}") for key in sorted(removed)]
