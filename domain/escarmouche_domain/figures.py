"""What stands on the table."""

from typing import Annotated

from msgspec import Struct

from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.profiles import Characteristic, Profile
from escarmouche_domain.values import (
    AnyId,
    Between,
    FighterId,
    Health,
    HostileProfileId,
    ProfileId,
    SeatNumber,
)


class Figure(Struct, frozen=True, kw_only=True, gc=False):
    id: AnyId
    at: Position
    base: Annotated[float, Between(1, 15)]
    height: Annotated[float, Between(1, 15)]

    @property
    def body(self) -> Body:
        at = self.at
        return Body(at.x, at.y, at.z, self.base / 2, self.height)


class Modifier(Struct, frozen=True):
    """A change to a characteristic that lasts until the end of round `until`."""

    source: str
    characteristic: Characteristic
    by: Annotated[int, Between(-30, 30)]
    until: Annotated[int, Between(0, 40)]


class Combatant(Figure, frozen=True, kw_only=True):
    name: str
    profile: Profile
    profile_id: str | None
    """The pack's id for the profile, or null for a fighter with its own numbers."""
    health: Health
    max_health: Annotated[int, Between(1, 60)]
    modifiers: tuple[Modifier, ...] = ()
    slain_by: SeatNumber | None = None

    def rating(self, characteristic: Characteristic) -> float:
        """A characteristic as it stands now."""
        value: float | None = getattr(self.profile, characteristic)
        if value is None:
            value = self.profile.endurance
        for modifier in self.modifiers:
            if modifier.characteristic == characteristic:
                value += modifier.by
        return value if value > 0 else 0

    def dice(self, characteristic: Characteristic) -> int:
        return int(self.rating(characteristic))


class Fighter(Combatant, frozen=True, kw_only=True):
    """A player's figure. The dead stay listed, with `health` 0."""

    profile_id: ProfileId | None
    seat: SeatNumber
    leader: bool = False
    activated: bool = False
    reaction: bool = False
    gauge: int = 0


class Hostile(Combatant, frozen=True, kw_only=True):
    """A figure that belongs to nobody and hunts on patrol cards."""

    profile_id: HostileProfileId | None


class Sentinel(Figure, frozen=True, kw_only=True):
    """A floating watcher that cannot be attacked."""


class Objective(Figure, frozen=True, kw_only=True):
    """A flat marker. `holder` is the seat that seized or searched it; a relic follows its `carrier`."""

    height: Annotated[float, Between(0.05, 15)]
    holder: SeatNumber | None = None
    carrier: FighterId | None = None
