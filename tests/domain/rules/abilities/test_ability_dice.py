"""Dice that abilities add: each pool, and each condition."""

import pytest

from escarmouche_domain.text.narration import narrate
from tests.support.abilities import SUCH, dice, laid_with, pack_of, start_with
from tests.support.games import Game
from tests.support.positions import (
    BYSTANDER,
    CLUB,
    SLING,
    SPARE,
    TROOPER,
    A,
    archer,
    area,
    fighter,
    guard,
    hostile,
    jump,
    pit,
    sentinel,
    solid,
    sorcerer,
    walk,
)

BEARER = fighter("a", 10, abilities=SUCH)
BLAST = {"description": "Bang", "characteristic": "will", "successes": 1, "target": "b"}
BLAST |= {"effects": [{"type": "blast", "dice": 5}]}


def added(game):
    """Who rolled what, and the dice that the ability added."""
    rolls = game.told("dice_rolled")
    return [(r.figure, r.rule, term.dice) for r in rolls for term in r.pool if term.rule == "ability.such"]


def foreseen(game, order, **fields):
    """The dice that the ability adds to the order's preview, which are those of its roll."""
    odds = game.preview(0, order, **fields).odds
    game.do(0, order, **fields)
    assert game.told("dice_rolled")[0].pool == odds.pool
    return sum(term.dice for term in odds.pool if term.rule == "ability.such")


@pytest.mark.parametrize("whose", ["own", "attacker"])
@pytest.mark.parametrize(
    ("pool", "x", "fields"),
    [("fire", 40, {}), ("suppress", 40, {}), ("strike", 13, {}), ("cast", 30, {"spell": "fire_bolt"})],
)
def test_an_attack_gets_the_dice_of_its_pool_from_the_right_figure(pool, x, fields, whose):
    def bonus(such, bearer):
        things = [sorcerer(id, at, abilities=SUCH * (id == bearer)) for id, at in (("a", 10), ("b", x))]
        return foreseen(start_with(such, *things), pool, target="b", **fields)

    right, wrong = "ab" if whose == "own" else "ba"
    assert bonus(dice(pool, -2, whose=whose), right) == -2
    assert bonus(dice(pool, -2, whose=whose), wrong) == 0
    assert bonus(dice("suppress" if pool == "fire" else "fire", -2, whose=whose), right) == 0


def test_a_friends_spell_is_no_attack():
    things = sorcerer("a", 10), fighter("a2", 15, abilities=SUCH), BYSTANDER
    assert (
        foreseen(start_with(dice("cast", whose="attacker"), *things), "cast", spell="mend", target="a2") == 0
    )


def test_will():
    game = start_with(dice("will", 2), A, fighter("b", 40, abilities=SUCH))
    assert game.preview(0, "suppress", target="b").odds.opposed[-1].dice == 2
    assert added(game.play("suppress", target="b", rolls=[(9, 0), (9, 0)])) == [
        ("b", "suppress.pool.will", 2)
    ]


@pytest.mark.parametrize(("whose", "roller", "rolls"), [("own", "a", (5, 4)), ("attacker", "b", (4, 5))])
def test_disengage(whose, roller, rolls):
    game = start_with(dice("disengage", whose=whose), BEARER, fighter("b", 13))
    assert added(game.move(walk(5), rolls=[(count, 0) for count in rolls])) == [(roller, "disengage", 1)]


def test_jump_and_fall():
    such = {"dice": [{"pool": "jump", "by": 2}, {"pool": "fall", "by": -3}]}
    game = start_with(such, BEARER, BYSTANDER, pit(15, 20, 9))
    [trial] = game.preview(0, "move", path=[jump(25)]).route.tests
    assert (trial.dice, trial.fall_dice) == (5, 4)
    assert added(game.move(jump(25), rolls=[(5, 0), (4, 0)])) == [
        ("a", "height.gap", 2),
        ("a", "height.fall", -3),
    ]


def test_improvise_and_blast_given_and_suffered():
    such = {"dice": [{"pool": "improvise", "by": 1}, {"pool": "blast", "by": 3}]}
    such["dice"].append({"pool": "blast", "by": -1, "whose": "attacker"})
    game = start_with(such, BEARER, fighter("b", 40, abilities=SUCH)).play("improvise", **BLAST)
    game.play("vote", accept=True, rolls=[(8, 1), (4, 0)])
    assert added(game) == [("a", "improvise", 1), ("b", "effect.blast", 3), ("b", "effect.blast", -1)]


def test_watch():
    game = start_with(dice("watch", -2, whose="attacker"), BEARER, fighter("b", 40), sentinel("s", 10, 52))
    assert game.preview(0, "fire", target="b").reactions[0].odds.dice == 3
    assert added(game.play("fire", target="b", rolls=[(6, 0), (3, 0)])) == [("s", "sentinel.watch", -2)]


def test_deployment_counts_once_for_a_band():
    scouts = [{"profile": TROOPER | {"abilities": SUCH}, "leader": n == 0} for n in range(3)]
    game = Game.open(pack_of(dice("deployment", 2)))
    game.join(band={"fighters": scouts})
    game.join()
    rolls = [
        event
        for event in game.play_defaults(lambda g: g.battle.fighters).events
        if event.type == "dice_rolled"
    ]
    assert {roll.seat: len(roll.faces) for roll in rolls} == {0: 5, 1: 3}


def test_charging_holds_for_the_blow_of_a_charge_and_not_for_the_next():
    game = start_with(dice("strike", when=["charging"]), BEARER, fighter("b", 20))
    assert foreseen(game, "charge", target="b") == 1
    assert game.preview(0, "strike", target="b").odds.dice == 7


def test_charging_is_said_of_the_blow_even_in_the_defenders_ability():
    braced = dice("strike", -2, whose="attacker", when=["charging"])
    assert foreseen(start_with(braced, A, fighter("b", 20, abilities=SUCH)), "charge", target="b") == -2


@pytest.mark.parametrize("when", ["charging", "reacting"])
def test_an_interception_is_both_a_charge_and_a_reaction(when):
    game = start_with(dice("strike", when=[when]), A, guard("b", 25, abilities=SUCH)).move(walk(15))
    assert game.options(1).options[0].odds.dice == 8
    assert added(game.react("b", "intercept", rolls=[(8, 0)])) == [("b", "strike.pool", 1)]


@pytest.mark.parametrize(("x", "rolled"), [(20, 4), (13, 3)])
def test_a_hostile_is_charging_if_it_walks_up_to_its_prey(x, rolled):
    things = A, BYSTANDER, hostile("h", x, abilities=SUCH)
    start_with(dice("strike", when=["charging"]), *things, cards=[0, "patrol", 1]).end(rolls=[(rolled, 0)])


def test_reacting_holds_for_return_fire_and_not_for_an_order():
    game = start_with(dice("fire", when=["reacting"]), BEARER, archer("b", 40, abilities=SUCH))
    game.play("fire", target="b", rolls=[(6, 0)]).react("b", "return_fire", rolls=[(7, 0)])
    assert added(game) == [("b", "fire.pool", 1)]


def bearer(**fields):
    return fighter("a", 10, abilities=SUCH, **fields)


FAR = fighter("b", 40)
CONDITIONS = {
    "short_range": ({"when": ["short_range"]}, [BEARER, fighter("b", 32.9)], [BEARER, fighter("b", 33)]),
    "in_cover": (
        {"when": ["in_cover"]},
        [BEARER, FAR, area(5, 15, height=5)],
        [BEARER, FAR, area(35, 45, height=5)],
    ),
    "higher": ({"when": ["higher"]}, [BEARER, FAR, solid(5, 12, 3)], [BEARER, FAR, solid(38, 45, 3)]),
    "wounded": ({"when": ["wounded"]}, [bearer(health=5), FAR], [BEARER, fighter("b", 40, health=5)]),
    "against": (
        {"against": ["animal", "machine"]},
        [BEARER, fighter("b", 40, kind="machine")],
        [BEARER, FAR],
    ),
    "near": (
        {"near": "such", "within": 5},
        [BEARER, FAR, fighter("a2", 10, 53, abilities=SUCH)],
        [
            BEARER,
            FAR,
            fighter("a2", 10, 53.1, abilities=SUCH),
            fighter("a3", 10, 40),
            fighter("a4", 5, abilities=SUCH, health=0),
            fighter("b2", 15, 50, abilities=SUCH),
        ],
    ),
    "all of them": (
        {"when": ["wounded", "short_range"]},
        [bearer(health=5), fighter("b", 20)],
        [bearer(health=5), FAR],
    ),
}


@pytest.mark.parametrize("name", CONDITIONS)
def test_the_dice_count_only_when_the_condition_holds(name):
    condition, holds, fails = CONDITIONS[name]
    assert foreseen(start_with(dice("fire", **condition), *holds), "fire", target="b") == 1
    assert foreseen(start_with(dice("fire", **condition), *fails), "fire", target="b") == 0


@pytest.mark.parametrize(("friend", "bonus"), [(fighter("a2", 43), -1), (SPARE, 0)])
def test_engaged_is_said_of_the_bearer(friend, bonus):
    such = dice("fire", -1, whose="attacker", when=["engaged"])
    assert (
        foreseen(start_with(such, A, friend, fighter("b", 40, abilities=SUCH)), "fire", target="b") == bonus
    )


def test_the_odds_of_a_charge_and_of_an_interception_are_those_of_where_they_end():
    such = dice("strike", near="such", within=5, when=["engaged"])
    game = start_with(such, BEARER, fighter("b", 30), fighter("a2", 27, 51, abilities=SUCH))
    assert foreseen(game, "charge", target="b") == 1

    game = start_with(such, A, guard("b", 30, abilities=SUCH), fighter("b2", 13, 51, abilities=SUCH))
    assert game.preview(0, "move", path=[walk(5)]).reactions[0].odds.dice == 8
    game.move(walk(5)).react("b", "intercept", rolls=[(8, 0)])


@pytest.mark.parametrize(("pool", "x", "plain"), [("fire", 40, SLING), ("strike", 13, CLUB)])
def test_a_weapons_dice_are_its_own_and_count_in_the_choice_of_weapon(pool, x, plain):
    fine = plain | {"id": "fine", "power": 4, "abilities": SUCH}
    game = start_with(dice(pool, 2), fighter("a", 10, weapons=[plain, fine]), fighter("b", x))
    chosen, named = game.preview(0, pool, target="b"), game.preview(0, pool, target="b", weapon=plain["id"])
    assert (chosen.aim.weapon, chosen.odds.dice) == ("fine", named.odds.dice + 1)


def test_a_weapon_protects_whoever_carries_it_and_the_same_ability_counts_once():
    shielded = fighter("b", 40, abilities=SUCH, weapons=[CLUB | {"abilities": SUCH}])
    carrier = fighter("b", 40, weapons=[CLUB | {"abilities": SUCH}])
    for target in (shielded, carrier):
        assert foreseen(start_with(dice("fire", -1, whose="attacker"), A, target), "fire", target="b") == -1


def test_the_roll_is_told_with_the_abilitys_name():
    game = laid_with(dice("fire", 2), BEARER, FAR).activate("a").play("fire", target="b", rolls=[(8, 0)])
    [roll] = game.told("dice_rolled")
    assert "+ Entry 2" in narrate(roll, game.battle, game.pack, game.state.match.players)
    assert "+ Entrée 2" in narrate(roll, game.battle, game.pack, game.state.match.players, "fr")
