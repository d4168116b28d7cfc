import pytest

from tests.support.positions import (
    BYSTANDER,
    A,
    area,
    entry,
    fighter,
    hostile,
    lay_out,
    mission,
    near,
    objective,
    pack_with,
    sentinel,
    start,
)


def summoning(*things, **summon):
    return lay_out(*things, **mission(opening=[{"type": "summon", "hostile": "beast", **summon}]))


def test_a_hostile_has_a_profile_and_can_be_shot_dead():
    game = start(A, BYSTANDER, hostile("h", 40, health=2, endurance=5)).play(
        "fire", target="h", rolls=[(4, 2)]
    )
    assert game["h"].health == 0


def test_a_scenario_brings_hostiles_and_they_add_no_card():
    game = summoning(A, BYSTANDER)
    assert (game.where("h1"), sum(game.told("round_started")[0].deck.values())) == (near(45), 7)


def test_an_event_card_brings_them_too():
    pack = pack_with(events={"howl": entry(effects=[{"type": "summon", "hostile": "beast", "count": 2}])})
    assert list(lay_out(A, BYSTANDER, pack=pack, cards=["event", 0]).battle.hostiles) == ["h1", "h2"]


def test_a_hostile_arrives_unengaged_and_on_safe_ground():
    game = summoning(fighter("a", 45), BYSTANDER, area(46, 90, "deadly"))
    assert game.activate("a").play("hold").where("h1")[0] < 44.5


def test_no_more_arrive_than_the_pack_allows():
    assert len(summoning(A, BYSTANDER, count=6).battle.hostiles) == 4


@pytest.mark.parametrize(("place", "x"), [("objectives", 70), ("sentinels", 30), ("zones", 45)])
def test_they_arrive_by_the_place_that_the_effect_names_or_else_at_the_centre(place, x):
    game = summoning(A, BYSTANDER, objective("o", 70), sentinel("s", 30), near=place)
    assert game.where("h1") == near(x, within=3.3)
