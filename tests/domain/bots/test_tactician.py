"""Small positions in which there is one sensible thing to do."""

from math import hypot
from random import Random

import pytest

from escarmouche_domain import commands as c
from escarmouche_domain.bots import choose
from escarmouche_domain.bots.playout import draw_setup, play_out
from escarmouche_domain.engine.table import Table
from tests.support.bots import batch, let_play
from tests.support.games import Game
from tests.support.packs import extending
from tests.support.skirmishes import BOW, SWORD, fighter, marker, piece, position

ZONES = [[{"x": x, "y": y + dy} for x, dy in ((0, 0), (90, 0), (90, 15), (0, 15))] for y in (0, 75)]


def activation(game, id="a"):
    """The tactician's orders for one fighter."""
    game.do(0, "activate", fighter=id)
    return let_play(game, "tactician", until=lambda game: game.asks[0] != (0, "order"))


def answer(game):
    return choose("tactician", game.view(game.state.pending[0].seat), game.pack, Random(0))


def test_it_beats_the_random_bot():
    duels = batch("tactician", "random", players=(2,))
    outcomes = [play_out(duels, draw_setup(duels, seed)) for seed in range(4)]
    winners = [game.setup.entrants[game.winner].bot for game in outcomes if game.winner is not None]
    assert winners.count("tactician") >= 3


def test_it_charges_and_then_strikes_again():
    game = position(fighter("a", 40, 40, SWORD), fighter("b", 40, 55), dice=[1] * 20)
    assert activation(game) == [c.Charge("b"), c.Strike("b")]


def test_it_shoots_the_enemy_that_it_can_finish():
    game = position(fighter("a", 45, 5, BOW), fighter("b1", 35, 55), fighter("b2", 55, 55, health=1))
    assert c.Fire("b2") in activation(game)


def test_it_closes_with_a_distant_enemy_and_keeps_watch():
    game = position(fighter("a", 45, 10, SWORD), fighter("b", 45, 70, SWORD))
    assert [order.type for order in activation(game)] == ["move", "hold"]
    assert game["a"].at.y > 25


@pytest.mark.parametrize("scenario", ["boundary_stones", "saints_spoons", "smugglers_caches"])
def test_it_takes_an_objective(scenario):
    figures = fighter("a", 40, 20, SWORD), fighter("b", 80, 80)
    game = position(*figures, scenario=scenario, objectives=[marker("o", 25, 12)])
    assert activation(game)[-1] == c.Interact("o")


def test_it_goes_for_the_enemy_that_carries_a_relic():
    figures = fighter("a", 45, 30, SWORD), fighter("b1", 37, 45), fighter("b2", 55, 45)
    cards, relics = ("seat:1", "seat:0"), [marker("o", 55, 45)]
    game = position(*figures, scenario="saints_spoons", objectives=relics, cards=cards)
    game.do(1, "activate", fighter="b2")
    game.do(1, "interact", objective="o")
    game.do(1, "end_activation")
    assert activation(game)[0] == c.Charge("b2")


@pytest.mark.parametrize(("tally", "prey"), [("hostiles_slain", "h"), ("enemies_slain", "b")])
def test_it_reads_a_new_scenario_from_its_awards(tally, prey):
    pack = extending(
        f'[scenarios.new]\nname.en = "New"\nawards = [{{ per = "{tally}", points = 5, when = "game" }}]'
    )
    wolf = marker("h", 30, 40) | {"profile": "ditch_wolf"}
    figures = fighter("a", 45, 40, SWORD), fighter("b", 60, 40, endurance=4, health=4)
    game = position(*figures, hostiles=[wolf], scenario="new", pack=pack, round=2)
    assert activation(game)[0] == c.Charge(prey)


@pytest.mark.parametrize(
    ("briefing", "reached"),
    [
        ("breakthrough", lambda at: at.y >= 75),
        ("centre_stage", lambda at: hypot(at.x - 45, at.y - 45) <= 16.5),
        ("high_ground", lambda at: at.z == 4),
    ],
)
def test_it_works_on_its_briefing_in_the_last_round(briefing, reached):
    figures, roof = (fighter("a", 25, 64, SWORD), fighter("b", 85, 5)), piece("solid", 13, 62, 5, height=4)
    game = position(*figures, terrain=[roof], zones=ZONES, briefings=[briefing, None], round=5)
    activation(game)
    assert reached(game["a"].at)


def test_a_shooter_climbs_for_the_better_shot():
    roof = piece("solid", 45, 25, 6, height=4)
    game = position(fighter("a", 45, 13, BOW), fighter("b", 45, 60), terrain=[roof])
    assert activation(game)[-1] == c.Fire("b")
    assert game["a"].at.z == 4


def test_it_dives_from_a_roof():
    roof = piece("solid", 45, 40, 5, height=5)
    game = position(fighter("a", 45, 40, SWORD), fighter("b", 45, 52, defence=9), terrain=[roof])
    assert "jump" in activation(game)[0].allow
    assert any(term.rule == "height.dive" for e in game.events if e.type == "dice_rolled" for term in e.pool)


def test_a_wounded_fighter_gets_out_of_a_gun_s_sight():
    gun = fighter("b", 45, 85, BOW | {"power": 12}, kind="machine")
    hurt = fighter("a", 58, 38, health=2, kind="animal", leader=True)
    game = position(hurt, gun, terrain=[piece("solid", 45, 50, 6, height=20, climbable=False)], round=5)
    table = Table(game.pack, game.battle)
    assert table.sees(game["b"], game["a"])
    activation(game)
    assert not table.sees(game["b"], game["a"])


def test_it_keeps_off_deadly_ground():
    pool = piece("area", 45, 35, 12, ground="deadly")
    game = position(fighter("a", 45, 20, SWORD), fighter("b", 45, 70), terrain=[pool])
    assert activation(game)[0].type == "move"
    assert game["a"].health == 6


def test_it_bandages_itself_when_hurt_and_out_of_the_fight():
    game = position(fighter("a", 5, 5, SWORD, health=1, rank=3, move=5), fighter("b", 85, 85))
    assert activation(game) == [c.FirstAid()]


def test_a_sorcerer_burns_what_it_could_not_cut():
    sorcerer = fighter("a", 45, 20, will=9, spells=["mend", "fire_bolt"])
    game = position(sorcerer, fighter("b", 45, 60, endurance=12, health=2))
    assert c.Cast("fire_bolt", "b") in activation(game)


def test_a_sorcerer_mends_a_friend():
    sorcerer = fighter("a", 10, 10, will=9, spells=["mend", "fire_bolt"])
    game = position(sorcerer, fighter("a2", 15, 10, health=1), fighter("b", 85, 85))
    assert c.Cast("mend", "a2") in activation(game)


def test_it_suppresses_a_watcher_that_it_cannot_wound():
    game = position(fighter("a", 45, 20, BOW), fighter("b", 45, 60, endurance=12, will=3, reaction=True))
    assert c.Suppress("b") in activation(game)


@pytest.mark.parametrize(
    ("endurance", "expected"), [(4, c.React("a", "opportunity_fire")), (12, c.Decline())]
)
def test_it_spends_a_marker_only_on_a_shot_that_can_wound(endurance, expected):
    figures = fighter("a", 45, 10, BOW, reaction=True), fighter("b", 45, 60, endurance=endurance)
    game = position(*figures, cards=["seat:1"])
    game.do(1, "activate", fighter="b")
    game.do(1, "move", to={"x": 50, "y": 60})
    assert answer(game) == expected


def test_it_activates_the_fighter_that_has_something_to_do():
    idle = [fighter(f"a{n}", 5 * n, 5, SWORD) for n in (1, 2, 4)]
    game = position(*idle, fighter("a3", 70, 60, SWORD), fighter("b", 70, 75))
    assert answer(game) == c.Activate("a3")


def test_it_sends_away_the_sentinel_that_watches_its_own():
    sentinels = [marker("s1", 60, 60), marker("s2", 15, 10)]
    figures = fighter("a", 10, 10), fighter("a2", 85, 5), fighter("b", 40, 10), fighter("b2", 85, 85)
    game = position(*figures, sentinels=sentinels, cards=("seat:1", "seat:0", "patrol"))
    game.do(1, "activate", fighter="b")
    game.do(1, "move", to={"x": 41, "y": 10})
    game.do(1, "end_activation")
    game.do(0, "activate", fighter="a2")
    game.do(0, "end_activation")
    assert answer(game) == c.MoveSentinel("s2")


@pytest.mark.parametrize(("amount", "accepted"), [(1, True), (6, False)])
def test_it_allows_a_modest_improvisation_only(amount, accepted):
    game = position(fighter("a", 10, 10), fighter("b", 40, 10), cards=["seat:1"])
    game.do(1, "activate", fighter="b")
    stone = {"effects": [{"type": "wound", "amount": amount}], "target": "a"}
    game.do(1, "improvise", description="Throw a stone", characteristic="combat", successes=2, **stone)
    assert answer(game) == c.Vote(accept=accepted)


def test_it_grants_an_undo():
    game = position(fighter("a", 10, 10), fighter("b", 40, 10, BOW), cards=["seat:1"])
    game.do(1, "activate", fighter="b")
    game.do(1, "fire", target="a")
    game.do(1, "undo")
    assert choose("tactician", game.view(0), game.pack, Random(0)) == c.Vote(accept=True)


def test_it_places_objectives_on_its_own_side():
    game = Game.seated(2, scenario="boundary_stones", territory="two_banks")
    commands = let_play(game, "tactician", until=lambda game: game.battle.status == "playing")
    assert [command.at.y < 45 for command in commands if command.type == "place_objective"] == [
        True,
        False,
    ] * 2
