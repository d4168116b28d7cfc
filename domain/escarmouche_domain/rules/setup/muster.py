"""From a profile on paper to a figure, with the pack's defaults filled in."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from escarmouche_domain.figures import Fighter, Hostile
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.packs.schema import Pack, PackProfile
from escarmouche_domain.profiles import Band, Profile
from escarmouche_domain.refusals import Conflict

T = TypeVar("T")

OFF_TABLE = Position(0, 0, 0)


def look_up(entries: Mapping[str, T], id: str, section: str) -> T:
    if id not in entries:
        raise Conflict("not_in_pack", id=id, section=section, known=", ".join(entries))
    return entries[id]


def _fields(
    pack: Pack, entries: Mapping[str, PackProfile], section: str, given: str | Profile
) -> dict[str, Any]:
    profile = look_up(entries, given, section).profile if isinstance(given, str) else given
    for spell in profile.spells:
        look_up(pack.spells, spell, "spells")
    for ability in profile.every_ability:
        look_up(pack.abilities, ability, "abilities")
    for weapon, count in Counter(weapon.id for weapon in profile.weapons).items():
        if count > 1:
            raise Conflict("duplicate_id", id=weapon)
    numbers = pack.numbers
    health, base, height = profile.health or numbers.health, profile.base, profile.height
    defence = profile.endurance if profile.defence is None else profile.defence
    return {
        "name": entries[given].name.en if isinstance(given, str) else profile.name,
        "profile": replace(profile, defence=defence, health=health),
        "profile_id": given if isinstance(given, str) else None,
        "health": health,
        "max_health": health,
        "base": base or numbers.base,
        "height": height or numbers.height,
    }


def new_fighter(pack: Pack, id: str, profile: str | Profile, at: Position, seat: int) -> Fighter:
    return Fighter(id=id, at=at, seat=seat, **_fields(pack, pack.profiles, "profiles", profile))


def new_hostile(pack: Pack, id: str, profile: str | Profile, at: Position) -> Hostile:
    return Hostile(id=id, at=at, **_fields(pack, pack.hostiles, "hostiles", profile))


def muster(pack: Pack, band: Band, seat: int) -> tuple[Fighter, ...]:
    """Ids are the seat's letter and a number, and namesakes are numbered."""
    fighters = []
    for number, recruit in enumerate(band.fighters, 1):
        fighter = new_fighter(pack, f"{'abcd'[seat]}{number:02}", recruit.profile, OFF_TABLE, seat)
        fighters.append(replace(fighter, name=recruit.name or fighter.name, leader=recruit.leader))
    namesakes, seen = Counter(fighter.name for fighter in fighters), Counter[str]()
    for index, fighter in enumerate(fighters):
        if namesakes[fighter.name] > 1:
            seen[fighter.name] += 1
            fighters[index] = replace(fighter, name=f"{fighter.name} {seen[fighter.name]}")
    return tuple(fighters)
