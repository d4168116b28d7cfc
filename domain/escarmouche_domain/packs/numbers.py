"""Every number of the rules. Lengths are in centimetres."""

from typing import Annotated

from msgspec import Meta

from escarmouche_domain.profiles import Girth, HealthPoints, Kind
from escarmouche_domain.values import Count, Length, Size, Value

TableSide = Annotated[float, Meta(ge=30, le=300)]
Side = TableSide  # Its released name.
Factor = Annotated[float, Meta(ge=1, le=10)]
Rounds = Annotated[int, Meta(ge=1, le=20)]
Kinds = Annotated[tuple[Kind, ...], Meta(max_length=4)]


class Numbers(Value, frozen=True, kw_only=True):
    """The constants of the rules; the starter pack says what each one is."""

    success: Annotated[int, Meta(ge=2, le=6)]
    health: HealthPoints
    unarmed_power: Count
    table_width: TableSide
    table_depth: TableSide
    base: Girth
    height: Girth
    contact: Annotated[float, Meta(ge=0.05, le=3)]
    contact_height: Size

    large_pieces: Annotated[int, Meta(ge=0, le=10)]
    small_pieces: Count
    large_across: Annotated[float, Meta(ge=5, le=60)]
    band_points: Annotated[int, Meta(ge=1, le=200)]
    sentinel_spacing: Length

    leader_cost: Count
    sorcery_cost: Count
    special_weapon_cost: Count
    ordinary_melee_power: Count
    ordinary_ranged_power: Count
    ordinary_range: Length
    ordinary_burst: Count

    rounds: Rounds
    patrol_cards: Annotated[int, Meta(ge=1, le=10)]
    event_cards: Annotated[int, Meta(ge=0, le=6)]

    difficult_cost: Factor
    dangerous_wounds: Count
    step: Annotated[float, Meta(ge=0.5, le=30)]
    climb_cost: Factor
    climbers: Kinds
    gap: Length
    drop: Annotated[float, Meta(ge=2, le=300)]
    jump_dice: Count
    dive_dice: Count

    sight_lift: Annotated[float, Meta(ge=0.05, le=1)]
    cover_ignored: Length
    cover_dice: Count
    higher: Size
    higher_dice: Count
    short_range: Length
    flight_ratio: Factor
    flight_margin: Annotated[float, Meta(ge=0.2, le=30)]
    charge_warning: Length

    backlash_wounds: Count
    mishap_ratio: Factor
    gauge_decay: Count
    first_aid: Count
    healers: Kinds

    sentinel_move: Length
    sentinel_stop: Length
    sentinel_watch: bool
    watch_range: Length
    watch_dice: Count
    max_hostiles: Annotated[int, Meta(ge=0, le=40)]

    objective_base: Girth
    objective_spacing: Length
    objective_margin: Length
    control_range: Length
    centre_range: Length
