"""What a fighter is on paper, and the bands that players bring."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from escarmouche_domain.values import (
    MAX_BAND,
    AbilityId,
    Count,
    Id,
    Length,
    Name,
    Size,
    SpellId,
    Value,
    WellFormed,
)

Kind = Literal["infantry", "cavalry", "animal", "machine"]
Characteristic = Literal["move", "combat", "endurance", "defence", "will"]
HealthPoints = Annotated[int, Meta(ge=1, le=60)]
Health = HealthPoints  # Its released name.
Girth = Annotated[float, Meta(ge=1, le=15)]


class Weapon(Value, frozen=True):
    """A weapon with a `range` shoots; one without strikes. Its `abilities` are ids of the pack's."""

    id: Id
    power: Count
    range: Size | None = None
    burst: Count = 0
    name: Name | None = None
    abilities: Annotated[tuple[WellFormed[AbilityId], ...], Meta(max_length=4)] = ()


class Profile(Value, frozen=True, kw_only=True, dict=True):
    """A fighter's numbers. `defence` defaults to `endurance`; `health`, `base` and `height` to the pack's."""

    name: Name
    kind: Kind
    rank: Annotated[int, Meta(ge=1, le=3)]
    move: Length
    combat: Count
    endurance: Count
    defence: Count | None = None
    will: Count
    health: HealthPoints | None = None
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=6)] = ()
    spells: Annotated[tuple[WellFormed[SpellId], ...], Meta(max_length=8)] = ()
    base: Girth | None = None
    height: Girth | None = None
    abilities: Annotated[tuple[WellFormed[AbilityId], ...], Meta(max_length=8)] = ()

    @cached_property
    def every_ability(self) -> tuple[str, ...]:
        """Its own and its weapons', each once."""
        return tuple(dict.fromkeys(sum((weapon.abilities for weapon in self.weapons), self.abilities)))

    def abilities_with(self, weapon: Weapon | None) -> tuple[str, ...]:
        """Those that count in an attack with this weapon: its other weapons' do not."""
        ids = self.abilities if weapon is None else self.abilities + weapon.abilities
        return tuple(dict.fromkeys(ids)) if len(ids) > 1 else ids


class Recruit(Value, frozen=True):
    """One fighter of a band: the id of a profile of the pack, or its own numbers."""

    profile: Id | Profile
    name: Name | None = None
    leader: bool = False


class Band(Value, frozen=True):
    """The fighters that a player brings, one entry each."""

    fighters: Annotated[tuple[Recruit, ...], Meta(min_length=1, max_length=MAX_BAND)]
