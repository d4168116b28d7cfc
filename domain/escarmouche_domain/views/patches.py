"""RFC 6902 patches between two views."""

from operator import attrgetter
from typing import Any, Final

from msgspec import Struct, StructMeta
from msgspec.structs import astuple

from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Scene
from escarmouche_domain.views import View, alike_for_all, view
from escarmouche_domain.views.operations import Operation

__all__ = ["Operation", "patch", "patch_between"]


def patch(old: View, new: View) -> list[Operation]:
    """Views share whatever did not change, so the cost follows the change and not the game's size."""
    operations: list[Operation] = []
    _compare_fields(old, new, "", operations)
    return operations


def patch_between(before: State, after: State, viewer: int | None) -> list[Operation]:
    """The patch from the viewer's view of one state to that of the other. Most need no view to be made."""
    if not _only_play_differs(before, after):
        return patch(view(before, viewer), view(after, viewer))
    operations: list[Operation] = []
    _compare_fields(before.battle, after.battle, "", operations, _SCENE_FIELDS)
    if after.seq != before.seq:
        operations.append(Operation("replace", "/seq", after.seq))
    if after.match.players is not before.match.players:
        _compare(before.match.players, after.match.players, "/players", operations)
    return operations


def _only_play_differs(before: State, after: State) -> bool:
    """Whether their views can differ only in the seq, the players, and what they copy from the battle."""
    was, now = before.match, after.match
    if now.votes or was.votes or not alike_for_all(before, after):
        return False
    return now is was or _shown_of_match(was) == _shown_of_match(now)


_SCENE_FIELDS: Final = len(Scene.__struct_fields__)
_shown_of_match: Final = attrgetter(
    *("id", "sandbox", "imported", "settings", "undo", "paused"),
    *("chance_state.commitment", "chance_state.secret", "chance_state.revealed"),
)
_ABSENT: Final = object()

# Each of these mostly changes as a whole, so it is replaced as a whole.
_WHOLE: Final = frozenset({"at", "pending", "activation", "table"})


def _compare_fields(
    old: Struct, new: Struct, path: str, operations: list[Operation], count: int = -1
) -> None:
    """The first `count` of them, if that is given."""
    before, after = astuple(old), astuple(new)
    for index in range(len(after) if count < 0 else count):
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
        if isinstance(new, tuple) and len(old) == len(new):
            for index, was in enumerate(old):
                if was is not new[index]:
                    _compare(was, new[index], f"{path}/{index}", operations)
            return None
        if isinstance(type(new), StructMeta) and not new.__struct_config__.omit_defaults:
            return _compare_fields(old, new, path, operations)
    if old != new:
        operations.append(Operation("replace", path, new))
    return None


def _compare_entries(
    old: dict[str, Any], new: dict[str, Any], path: str, operations: list[Operation]
) -> None:
    # Ids and card names hold neither "/" nor "~", so they need no escaping.
    added = 0
    for key, now in new.items():
        was = old.get(key, _ABSENT)
        if was is _ABSENT:
            added += 1
            operations.append(Operation("add", f"{path}/{key}", now))
        elif was is not now:
            _compare(was, now, f"{path}/{key}", operations)
    if len(old) + added > len(new):
        operations += [Operation("remove", f"{path}/{key}") for key in sorted(old) if key not in new]
