"""Every field of an event, however deep: a name must name something, and a number must be in bounds.

A field is checked by its type (see `values.py`), never by its name.
"""

import re
from collections.abc import Callable, Container
from datetime import datetime
from functools import cache
from types import UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from msgspec import Meta, Struct
from msgspec.structs import fields

from escarmouche_domain.documents.wording import paired, said, worded
from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.geometry.terrain import Battlefield
from escarmouche_domain.lobby import Clock, Reservation, Script
from escarmouche_domain.log.checks import InvalidLog, require
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.state.battle import Battle
from escarmouche_domain.state.match import Keys
from escarmouche_domain.values import Between, Meaning

_LONGEST_LIST = 10_000
_LONGEST_TEXT = 400
_COUNT = Between(0, 100_000)
_SEQ = Between(0, 1_000_000_000)
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.:-]{0,47}")
_DIGEST = re.compile(r"[0-9a-f]{64}")

# Their types bound them, and they name nothing.
SELF_CONTAINED = (Point, Position, Pack, Battlefield, Script, Clock, Reservation, Keys)


class World(NamedTuple):
    """What an event may refer to."""

    pack: Pack
    seats: int
    battle: Battle


Check = Callable[[Any, World], None]


def check_fields(value: Struct, world: World) -> None:
    for name, check in _checks(type(value)):
        try:
            check(getattr(value, name), world)
        except InvalidLog as error:
            raise InvalidLog(paired(_of(name, error.cause), _of(name, said(error.cause, "fr")))) from None


def _of(field: str, cause: str) -> str:
    return f"`{field}.{cause[1:]}" if cause.startswith("`") else f"`{field}` {cause}"


@cache
def _checks(kind: type[Struct]) -> tuple[tuple[str, Check], ...]:
    return tuple((field.name, _check_for(field.type)) for field in fields(kind))


def _check_for(hint: Any) -> Check:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        marked = _marked(parts[1:])
        return _unless_null(marked) if marked else _check_for(parts[0])
    if origin in (Union, UnionType):
        return _either(parts)
    if origin is dict:
        return _mapping(*map(_check_for, parts))
    if origin is tuple and ... not in parts:
        return _each_its_own([_check_for(part) for part in parts])
    if origin in (tuple, list, set, frozenset):
        return _each(_check_for(parts[0]))
    return _unmarked


def _marked(marks: tuple[object, ...]) -> Check | None:
    """The outermost `Meaning` or `Between` decides, or else the bounds that decoding holds a number to."""
    for mark in reversed(marks):
        if isinstance(mark, Meaning):
            return _MEANINGS[mark]
        if isinstance(mark, Between):
            return _between(*mark)
    for mark in marks:
        if isinstance(mark, Meta) and mark.ge is not None and mark.le is not None:
            return _between(mark.ge, mark.le)
    return None


def _unless_null(check: Check) -> Check:
    return lambda value, world: None if value is None else check(value, world)


def _either(members: tuple[Any, ...]) -> Check:
    """Decoding allows a union one member of each kind, so the class of a value tells which it is."""
    checks = {_class_of(member): _check_for(member) for member in members}
    if float in checks:
        checks.setdefault(int, checks[float])
    return lambda value, world: checks.get(type(value), _unmarked)(value, world)


def _class_of(hint: Any) -> object:
    origin = get_origin(hint)
    return _class_of(get_args(hint)[0]) if origin is Annotated else origin or hint


def _each(check_item: Check) -> Check:
    def check(items: Any, world: World) -> None:
        require(len(items) <= _LONGEST_LIST, "has more than {:,} items", _LONGEST_LIST)
        for item in items:
            check_item(item, world)

    return check


def _each_its_own(checks: list[Check]) -> Check:
    def check(items: tuple[object, ...], world: World) -> None:
        for check_item, item in zip(checks, items, strict=True):
            check_item(item, world)

    return check


def _mapping(check_key: Check, check_value: Check) -> Check:
    check_keys, check_values = _each(check_key), _each(check_value)

    def check(entries: dict[object, object], world: World) -> None:
        check_values(entries.values(), world)
        check_keys(entries, world)

    return check


def _unmarked(value: object, world: World) -> None:
    if value is None or isinstance(value, (bool, *SELF_CONTAINED)):
        return
    if isinstance(value, Struct):
        check_fields(value, world)
    elif isinstance(value, str):
        require(len(value) <= _LONGEST_TEXT, "is longer than {} characters", _LONGEST_TEXT)
    elif isinstance(value, datetime):
        require(value.tzinfo and 1970 <= value.year < 9000, "is not a likely time, with its zone")
    elif isinstance(value, int | float):
        _between(*_COUNT)(value, world)


def _between(low: float, high: float) -> Check:
    def check(value: Any, world: World) -> None:
        if not low <= value <= high:
            raise InvalidLog(worded("is {}, which is not between {} and {}", str(value)[:24], low, high))

    return check


def _like(pattern: re.Pattern[str], what: str) -> Check:
    return lambda value, world: require(pattern.fullmatch(value), "is not {}", what)


def _known(what: str, *among: Callable[[World], Container[str]]) -> Check:
    def check(value: str, world: World) -> None:
        if not any(value in names(world) for names in among):
            raise InvalidLog(worded("names {!r}, but there is no such {}", value[:48], what))

    return check


def _entry(what: str, section: str) -> Check:
    return _known(worded("{} in the pack", what), lambda world: getattr(world.pack, section))


def _seat(value: int, world: World) -> None:
    _between(0, world.seats - 1)(value, world)


def _fighters(world: World) -> Container[str]:
    return world.battle.fighters


def _hostiles(world: World) -> Container[str]:
    return world.battle.hostiles


def _sentinels(world: World) -> Container[str]:
    return world.battle.sentinels


def _reserves(world: World) -> Container[str]:
    return [fighter.id for side in world.battle.sides for fighter in side.reserve]


def cards(world: World) -> Container[str]:
    return ["patrol", "event", *(f"seat:{seat}" for seat in range(world.seats))]


_MEANINGS: dict[Meaning, Check] = {
    Meaning.SEAT: _seat,
    Meaning.EVENT_NUMBER: _between(*_SEQ),
    Meaning.DECISION: _between(*_SEQ),
    Meaning.FIGHTER: _known(worded("fighter"), _fighters),
    Meaning.COMBATANT: _known(worded("fighter or hostile"), _fighters, _hostiles),
    Meaning.FIGURE: _known(worded("figure"), _fighters, _hostiles, _sentinels),
    Meaning.RESERVE: _known(worded("fighter in reserve"), _reserves),
    Meaning.SENTINEL: _known(worded("sentinel"), _sentinels),
    Meaning.OBJECTIVE: _known(worded("objective"), lambda world: world.battle.objectives),
    Meaning.CARD: _known(worded("card"), cards),
    Meaning.SPELL: _entry(worded("spell"), "spells"),
    Meaning.ABILITY: _entry(worded("ability"), "abilities"),
    Meaning.BRIEFING: _entry(worded("briefing"), "briefings"),
    Meaning.SCENARIO: _entry(worded("scenario"), "scenarios"),
    Meaning.TERRITORY: _entry(worded("territory"), "territories"),
    Meaning.EVENT_CARD: _entry(worded("event card"), "events"),
    Meaning.BAND: _entry(worded("band"), "bands"),
    Meaning.PROFILE: _entry(worded("profile"), "profiles"),
    Meaning.HOSTILE_PROFILE: _entry(worded("hostile"), "hostiles"),
    Meaning.ANY_ID: _like(_ID, worded("an id")),
    Meaning.DIGEST: _like(_DIGEST, worded("a SHA-256 digest in hexadecimal")),
    Meaning.AS_GIVEN: lambda value, world: None,
}
