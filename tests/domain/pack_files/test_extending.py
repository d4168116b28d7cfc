import json
import tomllib

import msgspec
import pytest
from msgspec.structs import replace

from escarmouche_domain.pack_files.pack_reader import read_pack
from escarmouche_domain.packs.identity import pack_id
from escarmouche_domain.packs.schema import Pack, Text
from escarmouche_domain.packs.starter import starter_pack
from tests.support.packs import EXAMPLE, extending

STARTER = starter_pack()


def test_changing_nothing_gives_the_starter_pack():
    assert extending("") == STARTER


def test_only_what_is_given_changes():
    pack = extending("numbers.rounds = 7\nspells.mend.range = 12.5")
    mend = replace(STARTER.spells["mend"], range=12.5)
    numbers = replace(STARTER.numbers, rounds=7)
    assert pack == replace(STARTER, numbers=numbers, spells=STARTER.spells | {"mend": mend})


def test_a_list_is_replaced_whole():
    witch = extending('profiles.hedge_witch.profile.spells = ["fire_bolt"]').profiles["hedge_witch"]
    assert witch.profile == replace(STARTER.profiles["hedge_witch"].profile, spells=("fire_bolt",))


def test_new_english_drops_the_old_french_but_new_french_keeps_the_english():
    pack = extending('spells.mend.name.en = "Patch"\nspells.fire_bolt.name.fr = "Flammèche"')
    assert pack.spells["mend"].name == Text("Patch")
    assert pack.spells["fire_bolt"].name == Text("Fire Bolt", "Flammèche")


def test_a_profile_takes_the_name_of_its_entry():
    assert extending('profiles.hedge_witch.name = "Crone"').profiles["hedge_witch"].profile.name == "Crone"


def test_a_face_of_the_mishap_table_is_replaced_whole():
    mishaps = extending('[mishaps.6]\nname = "Hiccups"').mishaps
    assert mishaps[:5] == STARTER.mishaps[:5]
    assert (mishaps[5].name.en, mishaps[5].text, mishaps[5].effects) == ("Hiccups", None, ())


def test_entries_are_removed_before_the_rest_is_added():
    pack = extending('remove = { events = "all", briefings = ["reaper"] }\nevents.toll.name = "Quiet"')
    assert [(id, event.effects) for id, event in pack.events.items()] == [("toll", ())]
    assert pack.briefings.keys() == STARTER.briefings.keys() - {"reaper"}


SAVED = {
    "BOM and CRLF": EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
    "decomposed accents": EXAMPLE.replace("ê", "e\u0302").encode(),
    "UTF-16": EXAMPLE.encode("utf-16"),
    "Windows-1252": EXAMPLE.encode("cp1252"),
    "JSON in another order": json.dumps(tomllib.loads(EXAMPLE), sort_keys=True).encode("utf-8-sig"),
    "other spellings": EXAMPLE.replace("range = 40", "range = 40.0")
    .replace("level = 1", "level = 1.0")
    .encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_the_same_rules_have_the_same_id_however_saved(form):
    assert pack_id(read_pack(SAVED[form])) == pack_id(read_pack(EXAMPLE.encode()))


@pytest.mark.parametrize(
    "change",
    ["numbers.gap = 10.5", 'spells.mend.text.fr = "Soin"', 'spells.mend.effects = [{type="wound",amount=2}]'],
)
def test_any_change_gives_another_id(change):
    assert pack_id(extending(change)) != pack_id(STARTER)


def test_a_resolved_pack_reads_back_as_itself_with_nothing_added():
    pack = read_pack(EXAMPLE.encode())
    stored = msgspec.json.encode(pack)
    served = msgspec.json.encode({"id": pack_id(pack), "pack": pack})
    for copy in (read_pack(stored), read_pack(served), msgspec.json.decode(stored, type=Pack)):
        assert (pack_id(copy), list(copy.spells)) == (pack_id(pack), list(pack.spells))
