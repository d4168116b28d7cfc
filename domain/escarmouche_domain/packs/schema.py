"""A fully resolved pack. A game stores the one it began with, so a new field needs a lasting default."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field

from escarmouche_domain.geometry.points import Point
from escarmouche_domain.geometry.terrain import Polygon
from escarmouche_domain.packs.abilities import Ban, DiceChange, Ignored, Immunity, Permission, Trait
from escarmouche_domain.packs.effects import Effects
from escarmouche_domain.packs.numbers import Numbers, Rounds
from escarmouche_domain.profiles import Band, Profile
from escarmouche_domain.values import MAX_SEATS, MIN_SEATS, Id, Language, Length, Prose, Value

Points = Annotated[int, Meta(ge=-100, le=100)]
Bound = Annotated[int, Meta(ge=0, le=1000)]

Tally = Literal[
    "objectives_seized",
    "objectives_controlled",
    "objectives_searched",
    "relics_carried",
    "hostiles_slain",
    "enemies_slain",
    "enemy_ranks_slain",
    "leaders_slain",
    "fighters_alive",
    "percent_alive",
    "leaders_alive",
    "fighters_in_enemy_zones",
    "enemies_in_own_zone",
    "fighters_on_high",
    "fighters_near_centre",
]
"""What can be counted for a player."""


class Text(Value, frozen=True):
    """Words in English and, if given, French."""

    en: Prose
    fr: Prose | None = None

    def say(self, language: Language) -> str:
        return self.fr if language == "fr" and self.fr else self.en


class Entry(Value, frozen=True, kw_only=True):
    """Something that players see by `name`, and that `text` explains."""

    name: Text
    text: Text | None = None


class Faction(Entry, frozen=True, kw_only=True):
    """A people whose profiles are meant to fight together."""


class ReadyBand(Entry, frozen=True, kw_only=True):
    """A band that a player can join with by its id."""

    faction: Id | None = None
    band: Band


class PackProfile(Entry, frozen=True, kw_only=True):
    """A profile that bands, or for a hostile effects, name by its id. A `cost` replaces its usual price."""

    faction: Id | None = None
    profile: Profile
    cost: Annotated[int, Meta(ge=0, le=200)] | None = None


class Ability(Entry, frozen=True, kw_only=True, dict=True):
    """A special rule that profiles and weapons name by its id. Its `cost` is added to a fighter's price.

    `on_wounding` effects follow a shot or a blow that takes health, and their target is the victim.
    `each_round` effects come as every round starts, and their target is the bearer.
    """

    cost: Points = 0
    dice: Annotated[tuple[DiceChange, ...], Meta(max_length=6)] = ()
    ignores: Annotated[tuple[Ignored, ...], Meta(max_length=4)] = ()
    may: Annotated[tuple[Permission, ...], Meta(max_length=4)] = ()
    immune: Annotated[tuple[Immunity, ...], Meta(max_length=2)] = ()
    forbids: Annotated[tuple[Ban, ...], Meta(max_length=10)] = ()
    on_wounding: Effects = ()
    each_round: Effects = ()

    @cached_property
    def traits(self) -> frozenset[Trait]:
        return frozenset((*self.ignores, *self.may, *self.immune, *self.forbids))


class Spell(Entry, frozen=True, kw_only=True):
    """A `friend` may be the caster, and an `enemy` a hostile."""

    level: Annotated[int, Meta(ge=0, le=10)]
    target: Literal["self", "friend", "enemy"]
    range: Length = 0
    sight: bool = False
    effects: Effects


class Happening(Entry, frozen=True, kw_only=True):
    """An event card, or a face of the mishap table, whose target is the caster."""

    effects: Effects = ()


class Territory(Entry, frozen=True, kw_only=True):
    """One deployment zone per seat, clockwise, in percent of the table's width and depth."""

    zones: Annotated[tuple[Polygon, ...], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]


class Objectives(Value, frozen=True):
    """`fixed` ones stand at a percentage of the table; then each player places `per_player` in turn."""

    action: Literal["seize", "pick_up", "search"]
    fixed: Annotated[tuple[Point, ...], Meta(max_length=8)] = ()
    per_player: Annotated[int, Meta(ge=0, le=4)] = 0
    effects: Effects = ()
    """What befalls the fighter who takes the action."""


class Award(Value, frozen=True):
    """So many `points` for each one counted, at the end of every `round` or of the `game`."""

    per: Tally
    points: Points
    when: Literal["round", "game"]


class Scenario(Entry, frozen=True, kw_only=True):
    """`opening` effects come before the first round, and `each_round` before every later one."""

    rounds: Rounds | None = None
    objectives: Objectives | None = None
    opening: Effects = ()
    each_round: Effects = ()
    awards: Annotated[tuple[Award, ...], Meta(max_length=8)]


class Condition(Value, frozen=True):
    """Met when the count lies between the bounds."""

    count: Tally
    at_least: Bound = 0
    at_most: Bound | None = None


class Briefing(Entry, frozen=True, kw_only=True):
    """A secret goal, worth its `points` if all its conditions are met when the game ends."""

    points: Points
    conditions: Annotated[tuple[Condition, ...], Meta(min_length=1, max_length=4)]


class Pack(Value, frozen=True, kw_only=True):
    """The numbers and content that a game is played with."""

    name: Text
    numbers: Numbers
    factions: Annotated[dict[Id, Faction], Meta(max_length=50)]
    profiles: Annotated[dict[Id, PackProfile], Meta(max_length=400)]
    hostiles: Annotated[dict[Id, PackProfile], Meta(max_length=50)]
    bands: Annotated[dict[Id, ReadyBand], Meta(min_length=1, max_length=50)]
    spells: Annotated[dict[Id, Spell], Meta(max_length=100)]
    mishaps: Annotated[tuple[Happening, ...], Meta(min_length=6, max_length=6)]
    events: Annotated[dict[Id, Happening], Meta(min_length=1, max_length=100)]
    territories: Annotated[dict[Id, Territory], Meta(min_length=1, max_length=50)]
    scenarios: Annotated[dict[Id, Scenario], Meta(min_length=1, max_length=50)]
    briefings: Annotated[dict[Id, Briefing], Meta(min_length=1, max_length=50)]
    weapons: Annotated[dict[Id, Entry], Meta(max_length=400)] = field(default_factory=dict)
    """What to call the weapons of profiles, by weapon id. Their numbers are in each profile."""
    abilities: Annotated[dict[Id, Ability], Meta(max_length=200)] = field(default_factory=dict)
