"""The closed vocabulary of special abilities. Each word is read in one place in the rules."""

from typing import Annotated, Literal

from msgspec import Meta

from escarmouche_domain.packs.effects import Change
from escarmouche_domain.packs.numbers import Kinds
from escarmouche_domain.values import AbilityId, Length, Value, WellFormed

PoolName = Literal[
    "fire", "suppress", "strike", "cast", "will", "disengage", "jump", "fall", "blast", "watch", "improvise",
    "deployment",
]  # fmt: skip
Circumstance = Literal["charging", "reacting", "short_range", "in_cover", "higher", "wounded", "engaged"]

Ignored = Literal["difficult", "dangerous", "deadly", "falls"]
Permission = Literal["climb", "climb_fast", "leave_melee", "fire_engaged"]
Immunity = Literal["suppression", "sentinels"]
Ban = Literal[
    "move", "charge", "fire", "suppress", "strike", "cast", "first_aid", "hold", "interact", "improvise"
]
Trait = Ignored | Permission | Immunity | Ban
"""What a figure either has or has not. No word is in two of the lists."""

WEAPON_POOLS: tuple[PoolName, ...] = ("fire", "suppress", "strike")


class DiceChange(Value, frozen=True):
    """Adds `by` dice to a pool, the bearer's `own` or its `attacker`'s, if every condition holds.

    `against` lists kinds, of which the other figure must be one. `near` is an ability that a friend
    `within` so many centimetres must have.
    """

    pool: PoolName
    by: Change
    whose: Literal["own", "attacker"] = "own"
    when: Annotated[tuple[Circumstance, ...], Meta(max_length=7)] = ()
    against: Kinds = ()
    near: WellFormed[AbilityId] | None = None
    within: Length | None = None
