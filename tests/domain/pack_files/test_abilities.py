"""What `pack check` says of abilities, and that the manual has every word."""

import re
from pathlib import Path
from typing import get_args

import pytest

from escarmouche_domain.packs.abilities import Circumstance, DiceChange, PoolName, Trait
from escarmouche_domain.packs.schema import Ability
from tests.support.packs import extending, mistakes_in

ROOT = Path(__file__).parents[3]
SECTION = (
    (ROOT / "docs" / "packs.md").read_text("utf-8").partition("\n## Abilities\n")[2].partition("\n## ")[0]
)
TRAITS = [word for words in get_args(Trait) for word in get_args(words)]
FIELDS = {*Ability.__struct_fields__, *DiceChange.__struct_fields__} - {"name", "text"}
WORDS = {*TRAITS, *get_args(PoolName), *get_args(Circumstance), *FIELDS}


def test_every_word_is_in_the_manual_and_in_a_rule_test():
    tests = "".join(path.read_text("utf-8") for path in (ROOT / "tests/domain/rules/abilities").glob("*.py"))
    assert [word for word in WORDS if not re.search(f"`{word}[` ]", SECTION)] == []
    assert [word for word in WORDS if not re.search(f'"{word}"|{word}=', tests)] == []
    assert len(TRAITS) == len(set(TRAITS))


def test_the_manuals_examples_are_a_pack():
    pack = extending("".join(re.findall(r"```toml\n(.*?)```", SECTION, re.DOTALL)))
    assert pack.profiles["boar_rider"].profile.every_ability == ("shock", "headlong")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('ignores = ["dificult"]', 'ignores[0]: "dificult" is unknown; did you mean "difficult"?'),
        ('imune = ["sentinels"]', 'imune: no such field; did you mean "immune"?'),
        ('dice = [{ pool = "strike", by = 0 }]', "dice[0].by: changes nothing"),
        ('dice = [{ pool = "strike", by = 1, when = ["charge"] }]', 'did you mean "charging"?'),
        ('dice = [{ pool = "fire", by = 1, when = ["charging"] }]', 'when[0]: "charging" never holds'),
        ('dice = [{ pool = "cast", by = 1, when = ["reacting"] }]', '"reacting" never holds'),
        ('dice = [{ pool = "jump", by = 1, when = ["higher"] }]', "no other figure"),
        ('dice = [{ pool = "deployment", by = 1, when = ["wounded"] }]', "nobody is on the table yet"),
        ('dice = [{ pool = "fall", by = 1, against = ["animal"] }]', "against: never holds"),
        ('dice = [{ pool = "jump", by = 1, whose = "attacker" }]', 'no attacker rolls "jump"'),
        ('dice = [{ pool = "watch", by = -1 }]', 'add whose = "attacker"'),
        ('dice = [{ pool = "fire", by = 1, near = "slippery" }]', '"near" needs "within"'),
        ('dice = [{ pool = "fire", by = 1, within = 5 }]', 'within: needs "near"'),
        ('dice = [{ pool = "fire", by = 1, near = "slipery", within = 5 }]', 'did you mean "slippery"?'),
        ('on_wounding = [{ type = "summon", hostile = "nobody" }]', 'the pack has no hostile "nobody"'),
    ],
)
def test_a_mistake_in_an_ability_is_explained_with_its_line(line, said):
    [mistake] = mistakes_in(f'[abilities.mine]\nname = "Mine"\n{line}')
    assert mistake.startswith("line 4: abilities.mine.")
    assert said in mistake


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('abilities = ["hedlong"]', 'the pack has no ability "hedlong"; did you mean "headlong"?'),
        ('weapons = [{ id = "x", power = 1, abilities = ["hedlong"] }]', 'did you mean "headlong"?'),
        ('weapons = [{ id = "x", power = 1, abilities = ["point_blank"] }]', "is for a weapon that shoots"),
        ('weapons = [{ id = "x", power = 1, range = 9, abilities = ["headlong"] }]', "a weapon that strikes"),
    ],
)
def test_a_mistake_in_a_profiles_abilities_is_explained(line, said):
    [mistake] = mistakes_in(f"[profiles.halberdier.profile]\n{line}")
    assert mistake.startswith("line 3: profiles.halberdier.profile.")
    assert said in mistake


def test_a_price_that_makes_a_ready_band_too_dear_is_reported():
    for price in ("abilities.slippery.cost = 1", "profiles.eel_rider.cost = 3"):
        [mistake] = mistakes_in(price)
        assert "bands.drowned_court: The band costs 27 points" in mistake


def test_the_effects_of_all_abilities_are_bounded():
    effects = ", ".join(['{ type = "heal", amount = 1 }'] * 6)
    [mistake] = mistakes_in(
        "".join(f'[abilities.a{n}]\nname = "A"\neach_round = [{effects}]\n' for n in range(17))
    )
    assert "the most is 100" in mistake
