import pytest

from tests.support.positions import (
    BYSTANDER,
    A,
    entry,
    fighter,
    guard,
    hostile,
    lay_out,
    mission,
    near,
    pack_with,
    solid,
    sorcerer,
    start,
    walk,
)

WOUND = {"type": "wound", "amount": 1}
CROWD = (
    fighter("a", 10, leader=True),
    sorcerer("a2", 20, health=3),
    fighter("b", 40),
    fighter("b2", 53),
    hostile("h", 56),
    fighter("b3", 80),
    solid(75, 85, 3),
)


def under(effects, *things, target=None, rolls=()):
    """After a spell of `a`'s with these effects."""
    spell = entry(level=0, target="enemy" if target else "self", range=100, effects=effects)
    knows = [
        (kind, x | {"profile": x["profile"] | {"spells": ["mend"]}} if x["id"] == "a" else x)
        for kind, x in things
    ]
    game = start(*knows, pack=pack_with(spells={"mend": spell, "fire_bolt": spell}))
    return game.play("cast", spell="mend", target=target, rolls=[(7, 7), *rolls])


@pytest.mark.parametrize(
    ("aim", "hit"),
    [
        ({}, "b"),
        ({"on": "self"}, "a"),
        ({"on": "friends"}, "a a2"),
        ({"on": "enemies"}, "b b2 b3 h"),
        ({"on": "fighters"}, "a a2 b b2 b3"),
        ({"on": "hostiles"}, "h"),
        ({"on": "enemies", "within": 10}, "b b2"),
        ({"on": "enemies", "within": 9.9}, "b"),
        ({"on": "fighters", "only": "leaders"}, "a"),
        ({"on": "fighters", "only": "sorcerers"}, "a a2"),
        ({"on": "fighters", "only": "hurt"}, "a2"),
        ({"on": "enemies", "only": "engaged"}, "b2 h"),
        ({"on": "enemies", "only": "unengaged"}, "b b3"),
        ({"on": "enemies", "only": "high"}, "b3"),
        ({"on": "enemies", "only": "low"}, "b b2 h"),
    ],
)
def test_an_effect_says_whom_it_falls_on(aim, hit):
    game = under([WOUND | aim], *CROWD, target="b")
    assert [wound.figure for wound in game.told("figure_wounded")] == hit.split()


def test_with_no_target_it_is_measured_from_the_centre_of_the_table():
    game = lay_out(*CROWD, **mission(opening=[WOUND | {"on": "fighters", "within": 3.5}]))
    assert [wound.figure for wound in game.told("figure_wounded")] == ["b"]


def test_healing_stops_at_the_maximum_and_raises_no_dead():
    things = fighter("a", 10, health=5), fighter("a2", 20, health=1), fighter("a3", 30, health=0), BYSTANDER
    game = under([{"type": "heal", "on": "friends", "amount": 3}], *things)
    assert [game[id].health for id in ("a", "a2", "a3")] == [6, 4, 0]


def test_a_blast_rolls_its_dice_less_endurance_for_each_victim():
    things = A, fighter("b", 40), fighter("b2", 50, endurance=5)
    game = under([{"type": "blast", "on": "enemies", "dice": 7}], *things, rolls=[(4, 1), (2, 2)])
    assert (game["b"].health, game["b2"].health, game.terms["effect.blast"]) == (5, 4, 7)


@pytest.mark.parametrize(("rounds", "dice"), [(1, 6), (2, 8)])
def test_a_change_lasts_until_so_many_rounds_have_ended(rounds, dice):
    game = under(
        [{"type": "modify", "characteristic": "combat", "by": 2, "rounds": rounds}], A, fighter("b", 40)
    )
    assert game.end().skip("b").activate("a").play("fire", target="b", rolls=[(dice, 1)])["b"].health == 5


def test_changes_add_up_but_take_nothing_below_zero():
    weaken = {"type": "modify", "characteristic": "defence", "by": -2}
    game = under([weaken, weaken], A, fighter("b", 30, defence=3), target="b")
    assert "strike.pool.defence" not in game.play("charge", target="b", rolls=[(9, 0)]).terms


def test_a_change_to_move_counts_at_once():
    game = under([{"type": "modify", "characteristic": "move", "by": 5}], A, BYSTANDER)
    assert game.move(walk(35)).where("a") == near(35)


@pytest.mark.parametrize(("by", "gauge"), [(2, 3), (-2, 0)])
def test_only_sorcerers_have_a_gauge_to_shift(by, gauge):
    game = under(
        [{"type": "gauge", "on": "enemies", "by": by}], A, sorcerer("b", 40, gauge=1), fighter("b2", 50)
    )
    assert (game["b"].gauge, game["b2"].gauge) == (gauge, 0)


@pytest.mark.parametrize("gain", [True, False])
def test_a_marker_can_be_given_or_taken(gain):
    things = A, guard("b", 40), fighter("b2", 50), hostile("h", 70)
    game = under([{"type": "marker", "on": "enemies", "gain": gain}], *things)
    assert (game["b"].reaction, game["b2"].reaction) == (gain, gain)


def test_a_push_is_a_short_flight_that_leaves_the_actor_and_the_engaged_in_place():
    game = under([{"type": "push", "on": "fighters", "distance": 6}], *CROWD)
    assert [round(game.where(id)[0]) for id in ("a", "a2", "b", "b2", "b3")] == [10, 26, 46, 53, 85]


def test_a_hostile_can_be_summoned_beside_the_target():
    game = under([{"type": "summon", "hostile": "beast", "near": "target"}], A, fighter("b", 70), target="b")
    assert game.where("h1") == near(70, within=3.3)


def test_a_scenario_has_effects_for_its_first_round_and_others_for_the_rest():
    hail = WOUND | {"on": "fighters"}
    game = lay_out(A, BYSTANDER, **mission(opening=[hail], each_round=[hail | {"amount": 2}]))
    assert [game["a"].health, game.skip("a", "b")["a"].health] == [5, 3]
