"""Corrections by hand."""

import random
from contextlib import suppress

import pytest

from escarmouche_domain.bots import choose
from escarmouche_domain.engine.table import Table
from escarmouche_domain.log.verifying import verify_log
from escarmouche_domain.log.writing import write_log
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.text.narration import narrate
from tests.support.games import Game
from tests.support.positions import (
    SPARE,
    A,
    archer,
    area,
    before_patrol,
    fighter,
    hostile,
    lay_out,
    mission,
    near,
    objective,
    sentinel,
    solid,
    sorcerer,
    start,
    walk,
)

B = fighter("b", 40)


def correct(game, by=0, **fields):
    game.do(by, "correct", reason="The tape says so", **fields)
    return game


def free(*things, **request):
    return start(*things or (A, B), undo="free", **request)


def refusal(game, **fields):
    return game.refused(0, "correct", **{"reason": "Why not"} | fields)


def told(game, language="en"):
    return narrate(game.told("corrected")[-1], game.battle, game.pack, game.state.match.players, language)


def test_it_sets_place_health_markers_gauge_and_score_and_says_so():
    game = free(A, sorcerer("b", 40), solid(50, 60, 4))
    asked = game.state.pending
    correct(game, figure="b", at=walk(55), health=2, reaction=True, activated=True, gauge=3, seat=1, score=-2)
    b = game["b"]
    assert (game.where("b"), b.health, b.reaction, b.activated, b.gauge) == (near(55, z=4), 2, True, True, 3)
    assert (game.scores, game.state.pending, game.battle.last_actor) == ([0, -2], asked, None)
    assert told(game) == (
        "Player 1 corrects the game: B stands at (55, 45), has 2 health, has a reaction marker, has been "
        "activated and has a gauge of 3; Player 2 has -2 points. Reason: “The tape says so”."
    )
    assert told(game, "fr").startswith("Joueur 1 corrige la partie : B se trouve en (55 ; 45), a 2 PV")


@pytest.mark.parametrize("policy", ["consent", "off"])
def test_every_other_human_must_agree(policy):
    game = correct(start(A, B, fighter("c", 70), undo=policy), figure="b", health=1)
    assert (game.asks, game["b"].health) == ([(0, "order"), (1, "vote"), (2, "vote")], 6)
    assert game.view(1).pending[1].correction.health == 1
    game.do(1, "vote", accept=True)
    assert game["b"].health == 6
    game.do(2, "vote", accept=True)
    assert (game.asks, game["b"].health) == ([(0, "order")], 1)


def test_free_corrections_are_put_to_the_others_after_twenty_in_a_row():
    game = free()
    for score in range(1, 22):
        correct(game, seat=0, score=score)
    assert (game.scores[0], game.asks[-1]) == (20, (1, "vote"))
    game.do(1, "vote", accept=True)
    assert correct(game, seat=0, score=0).scores[0] == 0


def test_a_bot_has_no_say():
    assert correct(start(A, B, bots=[None, "random"]), figure="b", health=1)["b"].health == 1


@pytest.mark.parametrize(
    ("seat", "command", "reason"),
    [
        (1, {"type": "vote", "accept": False}, "refused"),
        (0, {"type": "withdraw"}, "withdrawn"),
        (0, {"type": "hold"}, "lapsed"),
    ],
)
def test_a_request_can_come_to_nothing(seat, command, reason):
    game = correct(start(A, B, fighter("c", 70)), figure="b", health=1)
    game.do(seat, command)
    assert [(event.seat, event.reason) for event in game.told("correction_dropped")] == [(0, reason)]
    assert (game.asks, game["b"].health) == ([(0, "order")], 6)


def test_one_request_is_open_at_a_time_and_nobody_can_keep_asking():
    game = start(A, B)
    for _ in range(3):
        correct(game, seat=0, score=9)
        assert (
            refusal(game, seat=0, score=8)
            == game.refused(1, "undo", to_seq=game.commits[0].seq)
            == "undo.pending"
        )
        game.do(1, "vote", accept=False)
    assert refusal(game, seat=0, score=9) == "undo.patience"


@pytest.mark.parametrize("seat", [0, 1])
def test_an_agreed_correction_is_undone_only_by_agreement(seat):
    game = correct(start(A, B), figure="b", health=1)
    before = game.state.seq
    game.do(1, "vote", accept=True)
    game.do(seat, "undo", to_seq=before)
    assert game["b"].health == 1
    game.do(1 - seat, "vote", accept=True)
    assert (game["b"].health, game.asks) == (6, [(0, "order")])


def test_nothing_follows_from_a_move_and_a_base_is_set_down_against_what_it_overlaps():
    game = correct(free(A, archer("b", 40), area(30, 38, "deadly")), figure="a", at=walk(38.5))
    assert (game.where("a"), game["a"].health, game.asks) == (near(37), 6, [(0, "order")])
    assert game.preview(0, "strike", target="b").legal


def test_sentinels_and_objectives_move_and_a_relic_follows_its_carrier_and_is_dropped():
    things = A, SPARE, B, sentinel("s", 70), objective("o", 13), objective("p", 60)
    game = free(*things, **mission(objectives={"action": "pick_up", "per_player": 1})).play(
        "interact", objective="o"
    )
    for id, x in (("s", 80), ("p", 65), ("a", 20)):
        assert correct(game, figure=id, at=walk(x)).where(id) == near(x)
    assert (game.where("o"), refusal(game, figure="o", at=walk(5))) == (near(20), "correct.field")
    correct(game, figure="a", health=0, slain_by=1)
    assert (game["o"].carrier, game["a"].slain_by, game.battle.activation) == (None, 1, None)
    assert game.asks == [(0, "activate")]


def test_the_dead_come_back_and_the_choice_of_whom_to_activate_follows():
    game = lay_out(A, fighter("a2", 20, health=0), B, undo="free", cards=[0, 1])
    assert correct(game, figure="a2", health=3).state.pending[0].fighters == ("a", "a2")
    assert correct(game, figure="a", activated=True).state.pending[0].fighters == ("a2",)
    assert correct(game, figure="a2", activated=True).asks == [(1, "activate")]


def test_a_patrol_is_asked_again_or_passes_when_its_quarry_is_gone():
    game = before_patrol(A, SPARE, B, sentinel("s", 70), undo="free").move(walk(12)).end()
    assert correct(game, figure="a", at=walk(14)).asks == [(0, "move_sentinel")]
    assert correct(game, figure="a", health=0).asks == [(1, "activate")]


def test_removing_a_sides_last_fighter_ends_the_game_with_the_corrected_score():
    game = correct(correct(free(), seat=1, score=4), figure="b", health=0)
    assert (game.battle.result.winners, game.battle.result.scores) == ((1,), (0, 4))
    assert refusal(game, figure="b", health=1) == "correct.playing"


def test_while_an_order_is_under_way_only_numbers_change():
    game = free(A, archer("b", 40)).move(walk(15))
    for fields in ({"at": walk(20)}, {"health": 0}, {"reaction": False}):
        assert refusal(game, figure="b", **fields) == "correct.paused"
    assert correct(game, figure="a", health=2).react("b", "opportunity_fire", rolls=[(6, 1)])["a"].health == 1


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({}, "correct.what"),
        ({"figure": "a"}, "correct.what"),
        ({"health": 1}, "correct.what"),
        ({"score": 1}, "correct.what"),
        ({"seat": 0, "score": 1, "reason": " \n"}, "correct.reason"),
        ({"seat": 2, "score": 1}, "correct.seat"),
        ({"figure": "z", "health": 1}, "correct.figure"),
        ({"figure": "b", "health": 7}, "correct.health"),
        ({"figure": "b", "gauge": 1}, "correct.field"),
        ({"figure": "b", "health": 1, "slain_by": 0}, "correct.field"),
        ({"figure": "b", "health": 0, "reaction": True}, "correct.field"),
        ({"figure": "a", "activated": False}, "correct.field"),
        ({"figure": "h", "reaction": True}, "correct.field"),
        ({"figure": "s", "health": 1}, "correct.field"),
        ({"figure": "b", "at": walk(95)}, "correct.place"),
    ],
)
def test_what_makes_no_sense_is_refused(fields, rule):
    assert refusal(start(A, B, hostile("h", 60), sentinel("s", 70)), **fields) == rule


def test_only_a_real_table_or_a_sandbox_is_corrected():
    def begun(**request):
        return Game.seated(**request).play_defaults(lambda game: game.battle.status == "playing")

    assert refusal(begun(), seat=0, score=1) == "correct.game"
    assert correct(begun(chance="table", undo="free"), seat=0, score=1).battle.sides[0].score == 1


@pytest.mark.parametrize("seed", range(2))
def test_a_game_full_of_corrections_goes_on_to_its_end_and_verifies(seed):
    rng, game = random.Random(seed), Game.seated(2 + seed, seed=seed, undo=("free", "consent")[seed])
    while game.state.pending:
        if game.battle.status == "playing" and rng.random() < 0.3:
            figure = rng.choice([*game.battle.fighters, *game.battle.hostiles, *game.battle.sentinels])
            beside = rng.choice(Table(game.pack, game.battle).figures()).at
            change = rng.choice([
                {"at": {"x": beside.x + 1, "y": beside.y}}, {"health": rng.choice((0, 3))},
                {"activated": rng.random() < 0.5}, {"reaction": True},
            ])  # fmt: skip
            with suppress(Refusal):
                correct(game, rng.randrange(2), figure=figure, **change)
            for vote in game.state.match.votes:
                game.do(vote.seat, "vote", decision=vote.id, accept=True)
        else:
            seat = game.state.pending[0].seat
            game.do(seat, choose("random", game.view(seat), game.pack, rng))
    assert game.battle.status == "finished"
    count = sum(event.type == "corrected" for event in game.events)
    report = verify_log(b"".join(write_log(game.commits, None, finished=True)))
    assert count > 20
    assert f"The players made {count} corrections by hand." in report.unchecked
