import pytest

from tests.support.positions import (
    BYSTANDER,
    A,
    entry,
    fighter,
    hostile,
    pack_with,
    sentinel,
    solid,
    sorcerer,
    start,
)

MAGE = sorcerer("a", 10)


@pytest.mark.parametrize(("caster", "spell"), [(A, "mend"), (MAGE, "wish")])
def test_a_fighter_casts_only_the_spells_of_its_profile(caster, spell):
    assert start(caster, BYSTANDER).refusal("cast", spell=spell) == "cast.spell"


@pytest.mark.parametrize(
    ("spell", "target", "rule"),
    [
        *[("fire_bolt", target, "cast.spell.enemy") for target in (None, "a2", "s", "nobody")],
        *[("mend", target, "cast.spell.friend") for target in ("b", "h", "a3")],
    ],
)
def test_a_spell_says_whom_it_aims_at(spell, target, rule):
    others = fighter("a2", 15), fighter("a3", 5, health=0), sentinel("s", 30), hostile("h", 10, 50)
    assert start(MAGE, fighter("b", 20), *others).refusal("cast", spell=spell, target=target) == rule


def test_some_spells_are_for_the_caster_alone():
    pack = pack_with(spells={"ward": entry(level=1, target="self", effects=[])})
    game = start(fighter("a", 10, spells=["ward"]), fighter("a2", 13), BYSTANDER, pack=pack)
    assert game.refusal("cast", spell="ward", target="a2") == "cast.spell.self"


def test_a_fire_bolt_takes_two_health_from_an_enemy_or_a_hostile_within_thirty_centimetres():
    game = start(MAGE, fighter("b", 10, 78.05), hostile("h", 43))
    assert game.refusal("cast", spell="fire_bolt", target="b") == "cast.spell.range"
    assert game.play("cast", spell="fire_bolt", target="h", rolls=[(7, 7)])["h"].health == 4


def test_a_fire_bolt_needs_sight():
    game = start(MAGE, fighter("b", 30), solid(20, 21, 9))
    assert game.refusal("cast", spell="fire_bolt", target="b") == "cast.spell.sight"


def test_mend_heals_two_within_ten_centimetres_and_needs_no_sight():
    game = start(MAGE, fighter("a2", 23, health=1), fighter("a3", 10, 58.05), BYSTANDER, solid(15, 16, 9))
    assert game.refusal("cast", spell="mend", target="a3") == "cast.spell.range"
    assert game.play("cast", spell="mend", target="a2", rolls=[(7, 4)])["a2"].health == 3
