"""The starter pack keeps the size and the scale that the manual promises, however it is balanced."""

from typing import get_args

import msgspec
import pytest

from escarmouche_domain.pack_files.pack_reader import read_pack
from escarmouche_domain.packs.effects import Blast, Heal, Push, Summon, Wound
from escarmouche_domain.packs.schema import Text
from escarmouche_domain.packs.shorthand import SECTIONS
from escarmouche_domain.packs.starter import starter_pack, starter_source
from escarmouche_domain.profiles import Kind
from escarmouche_domain.rules.setup.recruitment import band_cost

PACK = starter_pack()
SCALE = {
    1: {"move": (20, 25), "combat": (3, 5), "endurance": (3, 5), "will": (5, 7)},
    2: {"move": (20, 25), "combat": (4, 6), "endurance": (6, 8), "will": (5, 8)},
    3: {"move": (20, 20), "combat": (4, 7), "endurance": (8, 12), "will": (6, 9)},
}


def test_it_passes_the_checks_that_any_pack_must():
    assert read_pack(starter_source().encode()) == PACK


def test_it_has_enough_of_everything():
    least = {"factions": 4, "spells": 8, "events": 12, "territories": 4, "scenarios": 4, "briefings": 6}
    assert all(len(getattr(PACK, section)) >= count for section, count in least.items())
    assert {spell.level for spell in PACK.spells.values()} == {1, 2, 3, 4}
    assert {len(territory.zones) for territory in PACK.territories.values()} == {2, 3, 4}
    assert {entry.profile.kind for entry in PACK.profiles.values()} == set(get_args(Kind))
    actions = {each.objectives.action for each in PACK.scenarios.values() if each.objectives}
    assert actions == {"seize", "pick_up", "search"}


@pytest.mark.parametrize("faction", PACK.factions)
def test_each_faction_has_six_profiles_and_a_full_band_with_a_sorcerer(faction):
    profiles = {id: entry.profile for id, entry in PACK.profiles.items() if entry.faction == faction}
    [band] = [ready.band for ready in PACK.bands.values() if ready.faction == faction]
    assert len(profiles) >= 6
    assert band_cost(PACK, band) == 25
    assert 9 <= len(band.fighters) <= 12
    assert any(profiles[recruit.profile].spells for recruit in band.fighters)


def test_profiles_keep_to_the_scale():
    for id, entry in PACK.profiles.items():
        for name, (low, high) in SCALE[entry.profile.rank].items():
            assert low <= getattr(entry.profile, name) <= high, (id, name)
        for weapon in entry.profile.weapons:
            assert 3 <= weapon.power <= (12 if weapon.range else 7), id
            assert weapon.range is None or (30 <= weapon.range <= 60 and weapon.burst <= 4), id


def test_the_two_spells_and_the_mishap_that_the_manual_fixes():
    bolt, mend = PACK.spells["fire_bolt"], PACK.spells["mend"]
    assert (bolt.level, bolt.target, bolt.range, bolt.sight) == (2, "enemy", 30, True)
    assert (mend.level, mend.target, mend.range, mend.sight) == (1, "friend", 10, False)
    assert (bolt.effects, mend.effects) == ((Wound(amount=2),), (Heal(amount=2),))
    assert PACK.mishaps[0].effects == ()


def test_some_events_bring_hostiles_and_none_rolls_dice_or_wounds():
    kinds = {type(effect) for event in PACK.events.values() for effect in event.effects}
    assert Summon in kinds
    assert not kinds & {Wound, Blast, Push}


def test_everything_is_said_in_french_too():
    entries = [*PACK.mishaps, *(entry for section in SECTIONS for entry in getattr(PACK, section).values())]
    texts = [text for entry in entries for text in msgspec.structs.astuple(entry) if isinstance(text, Text)]
    assert [text.en for text in texts if not text.fr] == []
    profiles = [entry.profile for entry in (*PACK.profiles.values(), *PACK.hostiles.values())]
    assert {weapon.id for profile in profiles for weapon in profile.weapons} <= PACK.weapons.keys()


@pytest.mark.parametrize("faction", PACK.factions)
def test_each_faction_has_two_or_three_abilities_of_its_own(faction):
    def abilities(wanted):
        entries = [entry for entry in PACK.profiles.values() if (entry.faction == faction) == wanted]
        return {id for entry in entries for id in entry.profile.every_ability}

    assert 2 <= len(abilities(True)) <= 3
    assert not abilities(True) & abilities(False)
    assert all(PACK.abilities[id].text for id in abilities(True))
