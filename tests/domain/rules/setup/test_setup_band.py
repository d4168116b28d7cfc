import pytest

from tests.support.positions import CLUB, PACK, TROOPER, Skirmish, refusal_of, scenery


def joining(*ranks, leaders=1):
    recruits = [{"profile": TROOPER | {"rank": rank}, "leader": n < leaders} for n, rank in enumerate(ranks)]
    return Skirmish.open(PACK, terrain=scenery()).join(band={"fighters": recruits})


def test_a_band_costs_at_most_twenty_five_points_its_leader_included():
    assert len(joining(*[3] * 8)[0].fighters) == 8
    assert refusal_of(joining, *[3] * 8, 1) == "setup.band.points"


@pytest.mark.parametrize("leaders", [0, 2])
def test_a_band_has_one_leader(leaders):
    assert refusal_of(joining, 1, 1, leaders=leaders) == "setup.band.leader"


@pytest.mark.parametrize(
    ("profile", "own_numbers", "rule"),
    [
        ("giant", True, "setup.band.profile"),
        (TROOPER | {"spells": ["wish"]}, True, "setup.band.spell"),
        (TROOPER | {"weapons": [CLUB, CLUB]}, True, "setup.band.weapon"),
        (TROOPER, False, "setup.band.own_numbers"),
    ],
)
def test_a_band_joins_only_with_profiles_that_the_game_can_use(profile, own_numbers, rule):
    game = Skirmish.open(PACK, terrain=scenery(), own_numbers=own_numbers)
    assert refusal_of(game.join, band={"fighters": [{"profile": profile, "leader": True}]}) == rule
