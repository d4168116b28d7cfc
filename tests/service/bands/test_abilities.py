import pytest

from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.rules.setup.recruitment import band_problems
from escarmouche_service.bands.template import band_template
from tests.support.sheets import read, refusal

NUMBERS = "name,leader,kind,rank,M,C,E,V"
ROW = "Goose,x,animal,1,20,3,5,7"


@pytest.mark.parametrize(
    "sheet",
    [
        f"{NUMBERS},abilities,weapon,range,P,weapon abilities\n"
        f"{ROW},slippery + Hedge-born,Honk,20,2,point_blank",
        f"{NUMBERS},Capacités,arme,portée,P,Capacités de l’arme\n{ROW},INSAISISSABLE,,,,\n"
        ",,,,,,,,enfant des haies,Honk,20,2,À bout portant",
        f"{NUMBERS},ability 1,ability 2,weapon 1,range 1,P1,weapon ability 1\n"
        f"{ROW},Slippery,hedge_born,Honk,20,2,Point Blank",
    ],
)
def test_abilities_are_read_by_id_or_by_name_for_a_fighter_and_for_its_weapon(sheet):
    [goose] = read(sheet).fighters
    assert goose.profile.abilities == ("slippery", "hedge_born")
    assert goose.profile.weapons[0].abilities == ("point_blank",)


def test_a_misspelt_ability_is_a_problem_that_suggests_the_right_one():
    [problem] = band_problems(starter_pack(), read(f"{NUMBERS},abilities\n{ROW},slipery"), own_numbers=True)
    assert problem.detail().endswith('Did you mean "slippery"?')


def test_abilities_beside_a_profile_of_the_pack_must_be_its_own():
    assert read("profile,abilities\neel_rider,Slippery").fighters[0].profile == "eel_rider"
    assert "row 2, column B" in str(refusal("profile,abilities\neel_rider,Headlong"))


def test_a_column_of_agility_is_still_an_extra_one_but_a_misspelt_header_is_refused():
    assert read(f"{NUMBERS},Agility\n{ROW},4").fighters[0].profile.abilities == ()
    assert 'the "abilities" column' in str(refusal(f"{NUMBERS},Abilites\n{ROW},slippery"))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_template_shows_both_columns_in_use(language):
    leader = read(band_template(starter_pack(), language)).fighters[0].profile
    assert (len(leader.abilities), len(leader.weapons[1].abilities)) == (1, 1)
