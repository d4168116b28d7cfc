"""Rows that name a profile of the pack, and fighters with several weapons and spells."""

import csv
import io

import pytest

from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.profiles import Recruit
from escarmouche_domain.rules.setup.recruitment import band_problems
from escarmouche_service.bands import BandError, band_template, read_band
from tests.support.packs import extending
from tests.support.sheets import read, refusal

NUMBERS = "name;kind;rank;M;C;E;V"
WITCH = "Witch;infantry;2;20;4;6;8"


@pytest.mark.parametrize("typed", ["hedge_witch", "HEDGE WITCH", "sorciere des haies"])
@pytest.mark.parametrize("column", ["profile", "name"])
def test_a_profile_is_named_by_its_id_or_its_name_in_either_language(column, typed):
    assert read(f"{column}\n{typed}").fighters == (Recruit("hedge_witch"),)


def test_a_fighter_of_a_profile_may_have_its_own_name():
    assert read("nom;profil;chef\nOrtie;hedge_witch;oui").fighters == (Recruit("hedge_witch", "Ortie", True),)


def test_an_unknown_profile_is_a_problem_of_recruitment_with_a_suggestion():
    band = read("profile,leader\nHedge Wich,yes")
    [problem] = band_problems(starter_pack(), band, own_numbers=True)
    assert "hedge_witch" in problem.detail("en")


def test_a_bare_name_that_is_no_profile_is_refused():
    assert refusal("name\nhedge_wich").endswith('not a profile of the pack; did you mean "hedge_witch"?')


def test_a_row_may_repeat_its_profiles_numbers_but_not_contradict_them():
    combat = starter_pack().profiles["hedge_witch"].profile.combat
    assert read(f"profile,C\nhedge_witch,{combat}").fighters == (Recruit("hedge_witch"),)
    assert "row 2, column B (C): differs from the profile" in refusal(f"profile,C\nhedge_witch,{combat + 1}")
    assert "column B (weapon): differs from the profile" in refusal("profile,weapon,P\nhedge_witch,Maul,29")


def test_a_name_that_two_profiles_share_is_refused():
    pack = extending('profiles.briar_hound.name = "Beast"\nprofiles.old_tusker.name = "Beast"')
    with pytest.raises(BandError, match="could be briar_hound or old_tusker"):
        read_band(b"profile\nbeast", pack)


@pytest.mark.parametrize(
    "sheet",
    [
        f"{NUMBERS};weapon;range;R;P;spells\n{WITCH};Staff;;;4;Fire Bolt\n;;;;;;;Sling;30;2;3;mend",
        f"{NUMBERS};arme 1;P1;arme 2;portée 2;R2;P2;sorts\n{WITCH};Staff;4;Sling;30;2;3;Trait de feu, mend",
        f"{NUMBERS};weapon;P;weapon;range;R;P;spell 1;spell 2\n{WITCH};Staff;4;Sling;30;2;3;fire_bolt;Mend",
    ],
    ids=["further rows", "numbered columns", "repeated columns"],
)
def test_several_weapons_and_spells(sheet):
    [witch] = read(sheet).fighters
    weapons = [(each.id, each.power, each.range, each.burst) for each in witch.profile.weapons]
    assert weapons == [("staff", 4, None, 0), ("sling", 3, 30, 2)]
    assert witch.profile.spells == ("fire_bolt", "mend")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_template_is_a_legal_band_that_shows_each_kind_of_row(language):
    band = read(band_template(starter_pack(), language))
    assert band_problems(starter_pack(), band, own_numbers=True) == []
    leader = band.fighters[0].profile
    assert (leader.move, len(leader.weapons), len(leader.spells)) == (22.5, 2, 2)
    assert band.fighters[-1].profile in starter_pack().profiles


def test_a_pack_cannot_put_a_formula_in_the_template():
    pack = extending(
        "".join(f'profiles.{id}.name = "=1+{n}"\n' for n, id in enumerate(starter_pack().profiles))
    )
    template = band_template(pack)
    cells = [cell for row in csv.reader(io.StringIO(template.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert read_band(template, pack).fighters[-1].profile in pack.profiles
