"""Packs drawn at random around the starter, so that the model learns what holds whatever the pack."""

from random import Random
from typing import Any, Literal

from msgspec.structs import replace

from escarmouche_domain.geometry.points import Point
from escarmouche_domain.packs.effects import Summon
from escarmouche_domain.packs.numbers import Numbers
from escarmouche_domain.packs.schema import (
    Award,
    Briefing,
    Condition,
    Objectives,
    Pack,
    ReadyBand,
    Scenario,
    Tally,
    Text,
)
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.profiles import Band, Profile, Recruit
from escarmouche_domain.rules.setup.recruitment import band_cost

_NAME = Text("Drawn at random")
_MOST_FIGHTERS = 14
_BANDS = 4
_BRIEFINGS = 6

_NUMBERS: dict[str, tuple[Any, ...]] = {
    "success": (3, 4, 4, 5),
    "health": (3, 4, 5, 7, 8, 9),
    "table_width": (75, 100, 120),
    "table_depth": (70, 80, 100),
    "large_pieces": (1, 2, 4),
    "small_pieces": (2, 4, 8),
    "band_points": (12, 15, 18, 20, 30),
    "rounds": (3, 4, 4, 6, 6, 7),
    "patrol_cards": (2, 4, 5),
    "event_cards": (0, 1, 3),
    "cover_dice": (0, 2),
    "first_aid": (1, 3),
    "sentinel_watch": (False,),
    "watch_dice": (6, 10),
    "control_range": (5, 12),
    "centre_range": (10, 20),
}
"""What each number may be instead of the starter's."""

_TAKEN: dict[Literal["seize", "pick_up", "search"], Tally] = {
    "seize": "objectives_seized",
    "pick_up": "relics_carried",
    "search": "objectives_searched",
}
_DEATHS: tuple[Tally, ...] = (
    "enemies_slain", "enemy_ranks_slain", "leaders_slain", "fighters_alive", "leaders_alive",
)  # fmt: skip
_PLACES: tuple[Tally, ...] = ("fighters_in_enemy_zones", "fighters_on_high", "fighters_near_centre")
_GOALS: dict[Tally, tuple[int, int]] = {
    "enemies_slain": (2, 8),
    "enemy_ranks_slain": (5, 14),
    "leaders_slain": (1, 1),
    "fighters_alive": (2, 6),
    "percent_alive": (20, 60),
    "leaders_alive": (1, 1),
    "fighters_in_enemy_zones": (1, 2),
    "enemies_in_own_zone": (0, 0),
    "fighters_on_high": (1, 3),
    "fighters_near_centre": (1, 4),
}
"""The least and the most that a briefing may ask for. With 0, it asks for none."""


def varied_pack(seed: int) -> Pack:
    """It has one scenario. Its bands are of one cost, but nobody has balanced them."""
    rng, starter = Random(f"pack:{seed}"), starter_pack()
    unrest = rng.choice((0.0, 0.2, 0.4))
    profiles = {
        id: replace(entry, profile=_profile(rng, entry.profile, unrest))
        for id, entry in starter.profiles.items()
    }
    pack = replace(starter, name=_NAME, numbers=_numbers(rng, starter.numbers), profiles=profiles)
    return replace(
        pack,
        bands={f"band_{n}": ReadyBand(name=_NAME, band=_band(rng, pack)) for n in range(_BANDS)},
        scenarios={"scenario": _scenario(rng, pack)},
        briefings={f"briefing_{n}": _briefing(rng) for n in range(_BRIEFINGS)},
    )


def _numbers(rng: Random, numbers: Numbers) -> Numbers:
    changes = {name: rng.choice(values) for name, values in _NUMBERS.items() if rng.random() < 0.4}
    return replace(numbers, **changes)


def _profile(rng: Random, profile: Profile, unrest: float) -> Profile:
    """Each of its numbers has the chance `unrest` of being changed."""

    def shift(step: int = 1) -> int:
        return step * rng.choice((-2, -1, -1, 1, 1, 2)) if rng.random() < unrest else 0

    weapons = [
        replace(w, power=max(1, w.power + shift()), range=w.range and max(10, w.range + shift(5)))
        for w in profile.weapons
    ]
    return replace(
        profile,
        move=max(10, profile.move + shift(4)),
        combat=max(1, profile.combat + shift()),
        endurance=max(1, profile.endurance + shift()),
        defence=profile.defence and max(1, profile.defence + shift()),
        will=max(1, profile.will + shift()),
        health=rng.randint(3, 10) if rng.random() < unrest / 2 else profile.health,
        weapons=tuple(weapons),
    )


def _band(rng: Random, pack: Pack) -> Band:
    """From one faction or from all, until nothing more can be paid for."""
    faction = rng.choice([*pack.factions, None, None])
    choice = [id for id, entry in pack.profiles.items() if faction in (None, entry.faction)]
    choice = rng.sample(choice, min(len(choice), rng.randint(4, 7)))
    fighters = [Recruit(rng.choice(choice), leader=True)]
    while len(fighters) < _MOST_FIGHTERS:
        left = pack.numbers.band_points - band_cost(pack, Band(tuple(fighters)))
        affordable = [id for id in choice if band_cost(pack, Band((Recruit(id),))) <= left]
        if not affordable:
            break
        fighters.append(Recruit(rng.choice(affordable)))
    return Band(tuple(fighters))


def _scenario(rng: Random, pack: Pack) -> Scenario:
    tallies: list[Tally] = []
    objectives, summons = None, []
    if rng.random() < 0.6:
        objectives = _objectives(rng)
        taken = _TAKEN[objectives.action]
        tallies += rng.choice([[taken], [taken], [taken, "objectives_controlled"], ["objectives_controlled"]])
    if rng.random() < 0.15:
        summons = [Summon(rng.choice(list(pack.hostiles)), rng.randint(1, 2)) for _ in range(3)]
        tallies.append("hostiles_slain")
    tallies += rng.sample(_DEATHS + _PLACES, rng.choice((0, 0, 1, 1) if tallies else (1, 2, 2)))
    return Scenario(
        name=_NAME,
        objectives=objectives,
        opening=tuple(summons[:2]),
        each_round=tuple(summons[2:]),
        awards=tuple(_award(rng, tally) for tally in tallies),
    )


def _objectives(rng: Random) -> Objectives:
    """Fixed ones come in pairs about the centre, so that no seat is favoured."""
    action = rng.choice(list(_TAKEN))
    if rng.random() < 0.4:
        return Objectives(action, per_player=rng.randint(1, 2))
    points = [Point(50, 50)] * rng.randint(0, 1)
    for dx, dy in rng.sample([(25, 0), (0, 18), (16, 16), (16, -16), (32, -20)], rng.randint(1, 2)):
        points += [Point(50 + dx, 50 + dy), Point(50 - dx, 50 - dy)]
    return Objectives(action, fixed=tuple(points))


def _award(rng: Random, tally: Tally) -> Award:
    lasting = tally.endswith(("_slain", "_searched"))
    if rng.random() < (0.05 if lasting else 0.2 if tally == "fighters_alive" else 0.5):
        return Award(tally, rng.choice((1, 1, 2)), "round")
    by_the_head = tally.startswith(("fighters", "enem"))
    return Award(tally, rng.randint(1, 2) if by_the_head else rng.randint(2, 5), "game")


def _briefing(rng: Random) -> Briefing:
    conditions = []
    for tally in rng.sample(list(_GOALS), rng.choice((1, 1, 1, 2))):
        least = rng.randint(*_GOALS[tally])
        conditions.append(Condition(tally, least, None if least else 0))
    return Briefing(name=_NAME, points=rng.randint(1, 6), conditions=tuple(conditions))
