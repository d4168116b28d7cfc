"""The closed vocabulary of what spells, mishaps, event cards, abilities and improvised actions can do.

No effect sets off another, so no pack can make a game loop.
"""

from typing import Annotated, Literal

from msgspec import Meta

from escarmouche_domain.profiles import Characteristic
from escarmouche_domain.values import HostileProfileId, Length, Size, Value, WellFormed

Amount = Annotated[int, Meta(ge=1, le=30)]
Change = Annotated[int, Meta(ge=-30, le=30)]


class Aimed(Value, frozen=True, kw_only=True, tag_field="type"):
    on: Literal["target", "self", "friends", "enemies", "fighters", "hostiles"] = "target"
    """`friends` includes the actor and `enemies` the hostiles. An event card has no actor and no target."""
    within: Length | None = None
    """Only those this near the target; for an event card, the table's centre."""
    only: Literal["leaders", "sorcerers", "hurt", "engaged", "unengaged", "high", "low"] | None = None


class Wound(Aimed, frozen=True, tag="wound"):
    """Lose `amount` health."""

    amount: Amount


class Heal(Aimed, frozen=True, tag="heal"):
    """Regain `amount` health, up to the maximum."""

    amount: Amount


class Blast(Aimed, frozen=True, tag="blast"):
    """Suffer an attack of `dice` less Endurance."""

    dice: Amount


class Modify(Aimed, frozen=True, tag="modify"):
    """Change a characteristic until `rounds` rounds have ended. A rise is a helpful effect."""

    characteristic: Characteristic
    by: Change
    rounds: Annotated[int, Meta(ge=1, le=20)] = 1


class ShiftGauge(Aimed, frozen=True, tag="gauge"):
    """Change a sorcerer's gauge, never below 0."""

    by: Change


class SetMarker(Aimed, frozen=True, tag="marker"):
    """Gain a reaction marker, or lose it."""

    gain: bool


class Push(Aimed, frozen=True, tag="push"):
    """Walk `distance` straight away from the actor, as in flight. An engaged figure stays put."""

    distance: Size


class Summon(Value, frozen=True, tag_field="type", tag="summon"):
    """Bring `count` hostiles of a profile of the pack's `hostiles` to each place named by `near`."""

    hostile: WellFormed[HostileProfileId]
    count: Annotated[int, Meta(ge=1, le=6)] = 1
    near: Literal["centre", "target", "objectives", "sentinels", "zones"] = "centre"


Effect = Wound | Heal | Blast | Modify | ShiftGauge | SetMarker | Push | Summon
Effects = Annotated[tuple[Effect, ...], Meta(max_length=6)]
