import pytest
from msgspec.structs import replace

from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.profiles import Band, Profile, Recruit, Weapon
from escarmouche_domain.rules.setup.recruitment import band_cost, band_problems

PACK = starter_pack()
GUARD = Profile(name="Guard", kind="infantry", rank=2, move=20, combat=5, endurance=6, will=6)
LEADER = Recruit(GUARD, leader=True)


def problems(*fighters, own_numbers=True, language="en"):
    found = band_problems(PACK, Band(fighters), own_numbers=own_numbers)
    return [(problem.rule, problem.detail(language)) for problem in found]


@pytest.mark.parametrize(
    ("kit", "cost"),
    [
        ({}, 2),
        ({"spells": ("mend", "fire_bolt")}, 3),
        ({"weapons": (Weapon("axe", 7), Weapon("bow", 5, range=60, burst=4))}, 2),
        ({"weapons": (Weapon("maul", 8),)}, 3),
        ({"weapons": (Weapon("gun", 6, range=30),)}, 3),
        ({"weapons": (Weapon("rifle", 3, range=61), Weapon("organ", 3, range=30, burst=5))}, 4),
    ],
)
def test_a_fighter_costs_its_rank_and_more_for_sorcery_and_special_weapons(kit, cost):
    assert band_cost(PACK, Band((Recruit(replace(GUARD, **kit)),))) == cost


def test_leadership_costs_what_the_pack_says():
    dearer = replace(PACK, numbers=replace(PACK.numbers, leader_cost=4))
    assert (band_cost(PACK, Band((LEADER,))), band_cost(dearer, Band((LEADER,)))) == (3, 6)


def test_a_band_may_cost_25_points_but_not_26():
    band = (LEADER, *[Recruit(GUARD)] * 11)
    assert problems(*band) == []
    assert problems(*band, Recruit(replace(GUARD, rank=1))) == [
        ("setup.band.points", "The band costs 26 points; the most is 25.")
    ]


@pytest.mark.parametrize("band", [(Recruit(GUARD),), (LEADER, LEADER)])
def test_a_band_has_exactly_one_leader(band):
    assert [rule for rule, _ in problems(*band)] == ["setup.band.leader"]


def test_an_unknown_profile_is_blamed_once_with_a_suggestion():
    band = (LEADER, Recruit("halberdeer"), Recruit("halberdeer"))
    assert problems(*band) == [
        ("setup.band.profile", 'The pack has no profile "halberdeer". Did you mean "halberdier"?')
    ]
    assert "Vouliez-vous dire « halberdier » ?" in problems(*band, language="fr")[0][1]


def test_every_problem_is_listed():
    muddled = replace(GUARD, spells=("firebolt",), weapons=(Weapon("axe", 3), Weapon("axe", 4)))
    found = dict(problems(Recruit(muddled), own_numbers=False))
    assert found.keys() == {f"setup.band.{rule}" for rule in ("own_numbers", "spell", "weapon", "leader")}
    assert 'Did you mean "fire_bolt"?' in found["setup.band.spell"]


def test_the_packs_profiles_need_no_permission():
    assert problems(Recruit("halberdier", "Odo", leader=True), own_numbers=False) == []


def test_own_numbers_may_leave_the_scale():
    assert problems(Recruit(replace(GUARD, move=27.5, combat=9), leader=True)) == []
