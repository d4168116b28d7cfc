"""Options in words: labels, what is unavailable, and example moves that have a purpose."""

from itertools import combinations, islice
from math import dist
from typing import get_args

import pytest

from escarmouche_domain.commands import Order
from escarmouche_domain.packs.starter import starter_pack
from tests.support.positions import (
    BYSTANDER,
    CLUB,
    A,
    area,
    fighter,
    mission,
    objective,
    solid,
    sorcerer,
    start,
)
from tests.support.recorded import stages, whole_game

ORDERS = {order.__struct_config__.tag for order in get_args(Order)}


def labels(game, language="en"):
    return [option.label for option in game.options(0, narrate=language).options]


def missing(game, language="en"):
    return {(e.type, e.spell or e.objective): e for e in game.options(0, narrate=language).unavailable}


def named(name, thing):
    kind, piece = thing
    return kind, piece | {"id": name}


def test_a_label_says_what_an_order_does_and_what_it_is_worth():
    game = start(A, fighter("b", 40, health=4), named("low-wall-1", solid(17, 18, 2, y=(52, 70))))
    assert {"Fire at B: 6 dice, 34% to kill", "Hold, ready to react", "End the activation"} < {*labels(game)}
    assert "Tirer sur B : 6 dés, 34\xa0% de chances de tuer" in labels(game, "fr")
    plain = game.options(0)
    assert ({option.label for option in plain.options}, plain.unavailable) == ({None}, ())
    assert [o.command for o in plain.options] == [o.command for o in game.options(0, narrate="fr").options]


def test_a_move_does_what_its_label_says():
    wall = named("low-wall-1", solid(17, 18, 2, y=(52, 64)))
    things = (wall, named("house-1", solid(2, 14, 4, y=(28, 38))), objective("o1", 25, 38))
    game = start(A, fighter("b", 45), *things, **mission(objectives={"action": "seize"}))
    moves = {o.label.partition(":")[0]: o for o in game.options(0, narrate="en").options if o.cost}
    ends = {deed: game.preview(0, option.command).route.track[-1] for deed, option in moves.items()}

    def from_there(deed, who, **order):
        return game.preview(0, order, suppose={"fighter": who, "at": {"x": ends[deed].x, "y": ends[deed].y}})

    assert from_there("Move to objective 1", "a", type="interact", objective="o1").legal
    assert ends["Get onto the house"].z == 4
    assert ends["Move toward B"].x > 25
    game.play(moves["Move behind the low wall"].command)
    assert game.preview(1, "fire", target="a", suppose={"fighter": "b"}).aim.covers == ("low-wall-1",)


def test_a_shooter_with_no_target_is_shown_where_it_would_have_one():
    game = start(A, fighter("b", 40), solid(20, 22, 8, y=(38, 52)))
    (move,) = [
        o for o in game.options(0, narrate="en").options if o.label.startswith("Move to get a shot at B")
    ]
    assert missing(game)["fire", None].rule == "fire.allowed.sight"
    assert game.play(move.command).preview(0, "fire", target="b").legal


def test_a_fighter_that_can_only_move_into_harm_is_still_shown_a_move():
    ring = [area(0, 8, "dangerous"), area(12, 90, "dangerous")]
    ring += [area(8, 12, "dangerous", y=span) for span in ((0, 43), (47, 90))]
    moves = [label for label in labels(start(A, BYSTANDER, *ring)) if label.startswith("Move")]
    assert moves == ["Move to the north-east: 19.8 cm, costs 1 health"]


@pytest.mark.parametrize(
    ("action", "english", "french"),
    [
        ("seize", "Seize objective 1", "S’emparer de l’objectif 1"),
        ("search", "Search objective 1", "Fouiller l’objectif 1"),
        ("pick_up", "Pick up relic 1", "Ramasser la relique 1"),
    ],
)
def test_an_objectives_order_names_the_scenarios_action(action, english, french):
    things = (objective("o1", 12), objective("o2", 25), objective("o3", 80))
    game = start(A, BYSTANDER, *things, **mission(objectives={"action": action}))
    assert english in labels(game)
    assert french in labels(game, "fr")
    (nearby,) = [entry for (type, _), entry in missing(game).items() if type == "interact"]
    assert (nearby.objective, nearby.rule, nearby.label) == ("o2", "interact.contact", f"{english[:-1]}2")


def test_each_order_and_spell_that_is_unavailable_says_why():
    game = start(sorcerer("a", 10, weapons=[CLUB]), fighter("b", 80))
    assert {subject: (entry.rule, entry.detail) for subject, entry in missing(game).items()} == {
        ("charge", None): ("charge.reach", "B is 67 cm away; A can cover only 20 cm."),
        ("fire", None): ("fire.allowed.unarmed", "A has no ranged weapon."),
        ("suppress", None): ("fire.allowed.unarmed", "A has no ranged weapon."),
        ("strike", None): ("strike.pool.engaged", "A is 67 cm from B, and strikes only in contact."),
        ("cast", "fire_bolt"): (
            "cast.spell.range",
            game.preview(0, "cast", spell="fire_bolt", target="b").detail,
        ),
        ("interact", None): ("interact.objective", "There is no objective to act on in this game."),
        ("first_aid", None): ("first_aid.unhurt", "A is not hurt."),
    }
    game.play("hold")
    assert {entry.rule for (type, _), entry in missing(game).items() if type != "charge"} == {
        "activation.other"
    }
    still = missing(start(fighter("a", 10, move=0), BYSTANDER), "fr")
    assert (still["move", None].detail, still["cast", None].detail) == (
        "A n’a nulle part où aller.",
        "A ne connaît aucun sort.",
    )


def test_in_real_games_every_order_is_accounted_for_and_no_two_options_are_alike():
    moved = 0
    for stage in islice(stages(whole_game(0)), 2, None, 13):
        for seat, kind in stage.asks[:1]:
            offer = stage.options(seat, narrate="fr")
            assert len({option.label for option in offer.options}) == len(offer.options)
            if kind != "order":
                continue
            listed = {option.command.type for option in offer.options}
            assert listed | {entry.type for entry in offer.unavailable} == ORDERS | {"end_activation"}
            assert not listed & {entry.type for entry in offer.unavailable} - {"cast", "interact"}
            routes = [stage.preview(seat, o.command).route for o in offer.options if o.command.type == "move"]
            ends = [(end.x, end.y, end.z) for end in (route.track[-1] for route in routes)]
            assert all(dist(one, other) > 1 for one, other in combinations(ends, 2))
            moved += len(ends)
    assert moved > 30


def test_a_spot_that_is_merely_too_far_is_not_told_to_climb():
    game = start(A, BYSTANDER, solid(17, 18, 6, y=(0, 90)))
    assert (
        game.preview(0, "move", to={"x": 40, "y": 45}).detail
        == "That spot is 30 cm away; A moves at most 20 cm."
    )
    assert "climb" in game.preview(0, "move", to={"x": 22, "y": 45}).detail


def test_a_fighter_with_nothing_to_shoot_is_told_that_before_who_is_immune():
    game = start(
        fighter("a", 10, weapons=[CLUB]), fighter("b", 30, abilities=["no_nerves"]), pack=starter_pack()
    )
    assert game.preview(0, "suppress", target="b").rule == "ability.immune"
    assert missing(game)["suppress", None].rule == "fire.allowed.unarmed"
