"""Every field of an event, however deep: a name must name something, and a number must be in bounds.

A field's meaning goes by its name, so one added to an event later is checked from the start.
"""

import re
from collections.abc import Callable, Container
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct

from escarmouche_domain.events.play import OrderIssued
from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.geometry.terrain import Battlefield
from escarmouche_domain.lobby import Clock, Script
from escarmouche_domain.log.checks import InvalidLog, require
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.state.battle import Battle
from escarmouche_domain.state.match import Keys
from escarmouche_domain.values import MAX_SEATS, MIN_SEATS

_LONGEST_LIST = 10_000
_LONGEST_TEXT = 400
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.:-]{0,47}")
_DIGEST = re.compile(r"[0-9a-f]{64}")

# Their types bound them, and they name nothing.
_SELF_CONTAINED = (Point, Position, Pack, Battlefield, Script, Clock, Keys)


class World(NamedTuple):
    """What an event may refer to."""

    pack: Pack
    seats: int
    battle: Battle


Check = Callable[[Any, World], None]


def check_fields(value: Struct, world: World) -> None:
    for name, check in _checks(type(value)):
        try:
            _check(getattr(value, name), check, world)
        except InvalidLog as error:
            cause = str(error)
            raise InvalidLog(
                f"`{name}.{cause[1:]}" if cause.startswith("`") else f"`{name}` {cause}"
            ) from None


def _check(value: object, check: Check, world: World) -> None:
    if value is None or isinstance(value, (bool, *_SELF_CONTAINED)):
        return
    if isinstance(value, Struct):
        check_fields(value, world)
    elif isinstance(value, tuple | dict):
        require(len(value) <= _LONGEST_LIST, f"has more than {_LONGEST_LIST:,} items")
        for item in value.values() if isinstance(value, dict) else value:
            _check(item, check, world)
    else:
        check(value, world)


@cache
def _checks(kind: type[Struct]) -> tuple[tuple[str, Check], ...]:
    # An order is only ever told, and may name what the rules ignored.
    names = (name for name in kind.__struct_fields__ if (kind, name) != (OrderIssued, "order"))
    return tuple(
        (name, _MEANINGS.get(f"{kind.__name__}.{name}") or _MEANINGS.get(name, _modest)) for name in names
    )


def _modest(value: object, world: World) -> None:
    if isinstance(value, str):
        require(len(value) <= _LONGEST_TEXT, f"is longer than {_LONGEST_TEXT} characters")
    elif isinstance(value, datetime):
        require(value.tzinfo and 1970 <= value.year < 9000, "is not a likely time, with its zone")
    else:
        _between(0, 100_000)(value, world)


def _between(low: float, high: float) -> Check:
    def check(value: Any, world: World) -> None:
        if not low <= value <= high:
            raise InvalidLog(f"is {str(value)[:24]}, which is not between {low} and {high}")

    return check


def _like(pattern: re.Pattern[str], what: str) -> Check:
    return lambda value, world: require(pattern.fullmatch(value), f"is not {what}")


def _known(what: str, *among: Callable[[World], Container[str]]) -> Check:
    def check(value: str, world: World) -> None:
        if not any(value in names(world) for names in among):
            raise InvalidLog(f"names {value[:48]!r}, but there is no such {what}")

    return check


def _entry(what: str, section: str) -> Check:
    return _known(f"{what} in the pack", lambda world: getattr(world.pack, section))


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


_FIELDS: dict[str, Check] = {
    "seat seats active_seat by slain_by holder winners": _seat,
    "fighter fighters caster against shooter toward carrier last_actor": _known("fighter", _fighters),
    "OfferReturnFire.target": _known("fighter", _fighters),
    "target left_behind figure Offer.fighter": _known("fighter or hostile", _fighters, _hostiles),
    "attacker DiceRolled.figure FigureMoved.figure": _known("figure", _fighters, _hostiles, _sentinels),
    "sentinel moved": _known("sentinel", _sentinels),
    "objective": _known("objective", lambda world: world.battle.objectives),
    "Placement.fighter": _known("fighter in reserve", _reserves),
    "card": _known("card", cards),
    "spell spells": _entry("spell", "spells"),
    "briefing briefings": _entry("briefing", "briefings"),
    "scenario": _entry("scenario", "scenarios"),
    "territory": _entry("territory", "territories"),
    "event event_cards": _entry("event card", "events"),
    "band": _entry("band", "bands"),
    "Summon.hostile Hostile.profile_id": _entry("hostile", "hostiles"),
    "Fighter.profile_id": _entry("profile", "profiles"),
    "Fighter.id Hostile.id Sentinel.id Objective.id weapon": _like(_ID, "an id"),
    "commitment": _like(_DIGEST, "a SHA-256 digest in hexadecimal"),
    "Settings.seats": _between(MIN_SEATS, MAX_SEATS),
    "face faces": _between(1, 6),
    "health amount": _between(0, 60),
    "max_health": _between(1, 60),
    "round": _between(0, 20),
    "rounds number": _between(1, 20),
    "until": _between(0, 40),
    "deck patrols lots": _between(0, 200),
    "pace": _between(0, 30),
    "seconds": _between(1, 604_800),
    "base": _between(1, 15),
    "Fighter.height Hostile.height Sentinel.height": _between(1, 15),
    "Objective.height": _between(0.05, 15),
    "x y z drop": _between(-1000, 1000),
    "Modifier.by Modify.by ShiftGauge.by": _between(-30, 30),
    "GaugeChanged.by dice points score scores": _between(-10_000_000, 10_000_000),
}
_MEANINGS = {name: check for names, check in _FIELDS.items() for name in names.split()}
