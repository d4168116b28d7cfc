"""The short texts are held to the manual, which another test holds to the code."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.text.rulebook import rulebook

MANUAL = (Path(__file__).parents[3] / "docs" / "rules.md").read_text("utf-8")
ID = r"[a-z_]+(?:\.[a-z_]+)*"
SECTIONS = {
    id: (name, french, " ".join(text.split()))
    for id, name, french, text in re.findall(
        rf"^### `({ID})` (.+?) \(\*(.+?)\*\)\n(.*?)(?=^#)", MANUAL, flags=re.MULTILINE | re.DOTALL
    )
}
FINER = set(re.findall(rf"`({ID})`", MANUAL.partition("\n## Finer ids")[2]))
IN_WORDS = {"1": "one", "2": "two|double", "3": "three", "5": "five|fifth", "8": "eight"}
BORROWED = {"cover": "fire.pool", "move.blocked": "height.hop"}
"""Where the manual gives a number under another rule."""

PACK = starter_pack()
ABILITIES = {f"ability.{id}" for id in PACK.abilities}


def rules(language, pack=PACK):
    return {rule.id: rule for rule in rulebook(pack, language).rules}


def numbers(text):
    return sorted(number.replace(",", ".") for number in re.findall(r"\d+(?:[.,]\d+)?", text))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_id_of_the_manual_has_a_short_text_and_no_other_has(language):
    """After adding an id to docs/rules.md, give it its words in text/rulebook/."""
    listed = rules(language)
    assert listed.keys() == SECTIONS.keys() | FINER | ABILITIES
    for id, rule in listed.items():
        assert rule.name and 15 < len(rule.text) <= 220, id
        assert (rule.part_of is None) == (id in SECTIONS), id
        assert rule.part_of is None or id.startswith(f"{rule.part_of}."), id


def test_names_are_the_headings_of_the_manual():
    english, french = rules("en"), rules("fr")
    for id, (name, terms, _) in SECTIONS.items():
        assert english[id].name == name.replace("'", "’")
        assert french[id].name.lower() in terms.lower().replace("'", "’")


def test_numbers_are_those_of_the_manual_in_both_languages():
    english, french = rules("en"), rules("fr")
    for id in english.keys() - ABILITIES:
        rule = english[id]
        assert rule.text != french[id].text
        assert numbers(rule.text) == numbers(french[id].text), id
        *_, text = SECTIONS[BORROWED.get(id) or rule.part_of or id]
        for number in numbers(rule.text):
            assert number in numbers(text) or re.search(rf"\b({IN_WORDS.get(number, number)})\b", text), id


def test_a_pack_brings_its_own_numbers_and_abilities():
    pack = replace(PACK, numbers=replace(PACK.numbers, short_range=12.5, healers=("machine",)), abilities={})
    listed = rules("fr", pack)
    assert "12,5 cm" in listed["fire.pool.burst"].text
    assert listed["first_aid.kind"].text.endswith(": machine.")
    assert not listed.keys() & ABILITIES
