"""Permissions, immunities and bans."""

from typing import get_args

import msgspec
import pytest

from escarmouche_domain.commands import Order
from escarmouche_domain.packs.abilities import Ban
from escarmouche_domain.profiles import Band
from escarmouche_domain.rules.setup.recruitment import band_cost, band_problems
from tests.support.abilities import SUCH, pack_of, start_with, used
from tests.support.positions import (
    BYSTANDER,
    CLUB,
    SLING,
    TROOPER,
    A,
    archer,
    entry,
    fighter,
    guard,
    mission,
    objective,
    pack_with,
    refusal_of,
    sentinel,
    sorcerer,
    start,
    walk,
)

FIRE_ENGAGED = {"may": ["fire_engaged"]}


def test_fire_engaged_allows_fire_and_suppressive_fire_in_a_melee():
    things = fighter("a", 10, abilities=SUCH), fighter("b", 13), fighter("b2", 40)
    game = start_with(FIRE_ENGAGED, *things)
    assert game.preview(0, "fire", target="b").abilities == ("such",)
    assert used(game.play("fire", target="b", rolls=[(8, 1)])) == ["a"]
    assert used(start_with(FIRE_ENGAGED, *things).play("suppress", target="b2", rolls=[(9, 0), (7, 0)])) == [
        "a"
    ]


def test_fire_engaged_on_a_weapon_allows_only_that_weapon():
    pistol = SLING | {"id": "pistol", "power": 1, "abilities": SUCH}
    game = start_with(FIRE_ENGAGED, fighter("a", 10, weapons=[SLING, pistol]), fighter("b", 13))
    assert game.refusal("fire", target="b", weapon="sling") == "fire.allowed.engaged"
    assert game.play("fire", target="b", rolls=[(4, 0)]).told("attack_made")[0].weapon == "pistol"


def test_fire_engaged_is_not_mentioned_out_of_a_melee():
    game = start_with(FIRE_ENGAGED, fighter("a", 10, abilities=SUCH), fighter("b", 40))
    assert used(game.play("fire", target="b", rolls=[(6, 0)])) == []


def test_immune_to_suppression_cannot_be_suppressed_but_can_be_shot():
    game = start_with({"immune": ["suppression"]}, A, fighter("b", 40, abilities=SUCH))
    assert game.refusal("suppress", target="b") == "ability.immune"
    assert "“Entry”" in game.preview(0, "suppress", target="b").detail
    assert {"fire", "suppress"} & {option.command.type for option in game.options(0).options} == {"fire"}


def test_immune_to_sentinels_is_not_attacked_by_them():
    things = fighter("a", 10, abilities=SUCH), fighter("b", 40), sentinel("s", 10, 52)
    game = start_with({"immune": ["sentinels"]}, *things)
    seen = game.preview(0, "fire", target="b")
    assert (seen.reactions, seen.abilities) == ((), ("such",))
    assert used(game.play("fire", target="b", rolls=[(6, 0)])) == ["a"]


ORDERS = {
    "move": {"to": walk(10, 50)},
    "charge": {"target": "b"},
    "fire": {"target": "b"},
    "suppress": {"target": "b"},
    "strike": {"target": "b"},
    "cast": {"spell": "mend"},
    "first_aid": {},
    "hold": {},
    "interact": {"objective": "o"},
    "improvise": {"description": "Wave", "characteristic": "will", "successes": 1},
}


def test_every_order_can_be_forbidden():
    assert set(get_args(Ban)) == set(ORDERS) == {order.__struct_config__.tag for order in get_args(Order)}


@pytest.mark.parametrize("order", ORDERS)
def test_forbids_refuses_that_order_and_no_other(order):
    def legal(forbidden):
        request = mission(objectives={"action": "seize", "per_player": 1})
        abilities = pack_of({"forbids": [forbidden]}).abilities
        request["pack"] = msgspec.structs.replace(request["pack"], abilities=abilities)
        bearer, enemy = (
            sorcerer("a", 10, health=3, abilities=SUCH),
            fighter("b", 13 if order == "strike" else 25),
        )
        return start(bearer, enemy, objective("o", 7), **request).preview(0, order, **ORDERS[order])

    assert legal(order).rule == "ability.forbids"
    assert all(legal(other).legal for other in ORDERS if other != order)


def test_a_ban_on_fire_covers_the_shots_of_reactions():
    game = start_with({"forbids": ["fire"]}, A, archer("b", 40, abilities=SUCH))
    assert game.move(walk(15)).asks == [(0, "order")]
    assert game.play("fire", target="b", rolls=[(6, 0)]).asks == [(1, "activate")]


def test_a_ban_on_charging_covers_interception():
    game = start_with({"forbids": ["charge"]}, A, guard("b", 25, abilities=SUCH), guard("b2", 25, 50))
    assert game.move(walk(15)).offers == [("b2", "intercept")]


def band(*profiles):
    return msgspec.convert({"fighters": [{"profile": profile} for profile in profiles]}, Band)


def test_an_ability_costs_its_price_once_and_no_drawback_makes_a_fighter_free():
    pack = pack_of({"cost": 2}, drawback={"cost": -5})
    assert band_cost(pack, band(TROOPER | {"abilities": SUCH})) == 3
    assert band_cost(pack, band(TROOPER | {"abilities": SUCH, "weapons": [CLUB | {"abilities": SUCH}]})) == 3
    assert band_cost(pack, band(TROOPER | {"weapons": [CLUB | {"abilities": SUCH}]})) == 3
    assert band_cost(pack, band(TROOPER | {"rank": 3, "abilities": ["drawback"]})) == 1


def test_the_cost_of_a_profile_replaces_all_but_the_price_of_leading():
    hero = entry(cost=7, profile=TROOPER | {"abilities": SUCH})
    pack = pack_with(profiles={"hero": hero}, abilities={"such": entry(cost=2)})
    assert band_cost(pack, band("hero")) == 7
    assert band_cost(pack, msgspec.convert({"fighters": [{"profile": "hero", "leader": True}]}, Band)) == 8


def test_an_ability_that_the_pack_lacks_is_refused_in_a_band_and_in_a_position():
    armed = TROOPER | {"weapons": [CLUB | {"abilities": ["sush"]}]}
    problem = band_problems(pack_of({}), band(armed), own_numbers=True)[0]
    assert (problem.rule, 'Did you mean "such"?' in problem.detail()) == ("setup.band.ability", True)
    assert refusal_of(start, fighter("a", 10, abilities=SUCH), BYSTANDER) == "not_in_pack"
