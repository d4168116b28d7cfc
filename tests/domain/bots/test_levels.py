"""The strategist and the novice, in small positions. docs/bots.md has their rates over whole games."""

from math import hypot
from random import Random

from escarmouche_domain import commands as c
from escarmouche_domain.bots import choose
from escarmouche_domain.bots.playout import draw_setup, play_out
from tests.support.bots import batch, let_play
from tests.support.packs import extending
from tests.support.skirmishes import BOW, SWORD, fighter, marker, piece, position

LAST_ROUND = extending("numbers.rounds = 1")


def activation(game, bot="strategist", seed=0):
    game.do(0, "activate", fighter="a")
    return let_play(game, bot, seed, until=lambda game: game.asks[:1] != [(0, "order")])


def test_the_strategist_stays_out_of_a_charge_that_it_could_not_answer():
    game = position(fighter("a", 45, 30, SWORD), fighter("b", 45, 58, SWORD))
    activation(game)
    assert hypot(game["a"].at.x - 45, game["a"].at.y - 58) > 20


def test_the_strategist_takes_an_objective():
    figures = fighter("a", 45, 20, SWORD), fighter("b", 45, 85, SWORD)
    game = position(*figures, scenario="boundary_stones", objectives=[marker("o", 55, 30)])
    assert activation(game)[-1] == c.Interact("o")


def test_the_strategist_climbs_for_its_briefing():
    figures = fighter("a", 45, 20), fighter("a2", 47, 32), fighter("b", 5, 85)
    house = piece("solid", 45, 30, 5, height=4)
    game = position(*figures, terrain=[house], briefings=["high_ground", None], pack=LAST_ROUND)
    activation(game)
    assert game["a"].at.z == 4


def test_the_strategist_spares_the_last_enemy_while_it_is_behind():
    relic = marker("o", 45, 20)
    pack = extending(
        '[scenarios.saints_spoons]\nawards = [{ per = "relics_carried", points = 1, when = "round" }]'
    )
    figures = fighter("a", 45, 22, BOW), fighter("b", 45, 70, health=1)
    game = position(*figures, scenario="saints_spoons", objectives=[relic], pack=pack)
    assert c.Fire("b") not in activation(game)


def test_a_seed_settles_a_game_with_the_strategist():
    games = batch("strategist", "novice", pack=LAST_ROUND, players=(2,))
    assert play_out(games, draw_setup(games, 1)) == play_out(games, draw_setup(games, 1))


def test_the_novice_attacks_but_often_forgets_its_second_order():
    def orders(seed):
        game = position(fighter("a", 40, 40, SWORD), fighter("b", 40, 55), dice=[1] * 20)
        return tuple(activation(game, "novice", seed))

    assert {orders(seed) for seed in range(12)} == {
        (c.Charge("b"), c.Strike("b")),
        (c.Charge("b"), c.EndActivation()),
    }


def test_the_novice_lets_you_move_in_peace_but_shoots_back():
    game = position(fighter("a", 45, 20, BOW), fighter("b", 45, 70, BOW, reaction=True), dice=[1] * 4)
    game.do(0, "activate", fighter="a")
    game.do(0, "move", to={"x": 45, "y": 25})
    assert choose("novice", game.view(1), game.pack, Random(0)) == c.Decline()
    game.do(1, "decline")
    game.do(0, "fire", target="b")
    assert choose("novice", game.view(1), game.pack, Random(0)) == c.React("b", "return_fire")
