"""The tactician plays by its fighters' abilities, and by its enemies'."""

from random import Random

import pytest

from escarmouche_domain.bots import choose
from tests.support.abilities import SUCH, dice, start_with
from tests.support.positions import CLUB, SLING, area, fighter


def chosen(game):
    return choose("tactician", game.view(0), game.pack, Random(1))


@pytest.mark.parametrize("protected", ["b", "b2"])
def test_it_shoots_at_the_enemy_that_no_ability_protects(protected):
    enemies = [fighter(id, 40, y, abilities=SUCH * (id == protected)) for id, y in (("b", 35), ("b2", 55))]
    order = chosen(start_with(dice("fire", -4, whose="attacker"), fighter("a", 10, move=0), *enemies))
    assert (order.type, order.target != protected) == ("fire", True)


def test_it_fires_in_a_melee_if_it_may():
    gunner = fighter("a", 10, move=0, weapons=[SLING], abilities=SUCH)
    assert chosen(start_with({"may": ["fire_engaged"]}, gunner, fighter("b", 13))).type == "fire"
    assert chosen(start_with({"cost": 1}, gunner, fighter("b", 13))).type == "strike"


def test_it_counts_what_a_wound_sets_off():
    gunner = fighter("a", 10, move=0, weapons=[SLING | {"power": 1, "abilities": SUCH}, CLUB | {"power": 3}])
    such = {"may": ["fire_engaged"]}
    assert chosen(start_with(such, gunner, fighter("b", 13))).type == "strike"
    such |= {"on_wounding": [{"type": "wound", "amount": 3}]}
    assert chosen(start_with(such, gunner, fighter("b", 13))).type == "fire"


def test_it_finds_another_order_than_a_forbidden_one():
    things = fighter("a", 10, move=0, abilities=SUCH), fighter("b", 40)
    assert chosen(start_with({"forbids": ["fire", "suppress"]}, *things)).type == "hold"


def test_it_charges_through_ground_that_it_ignores():
    things = fighter("a", 10, weapons=[CLUB], abilities=SUCH), fighter("b", 28), area(15, 22, "deadly")
    assert chosen(start_with({"ignores": ["deadly"]}, *things)).type == "charge"
