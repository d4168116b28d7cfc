"""Outside bots, and two packs compared."""

import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from escarmouche_api.cli import main
from escarmouche_domain.bots.comparison import compare
from escarmouche_domain.bots.playout import Entrant, GameSetup, Outcome
from escarmouche_domain.bots.profile_figures import ProfileTotals, profile_totals
from tests.support.api import DUEL
from tests.support.games import Game
from tests.support.servers import escarmouche

QUICK = 'extends = "starter"\nnumbers.rounds = 1\n'
BOTS = """
def idle(view, pack, rng):
    print("thinking")
    view.fighters.clear()
    return next(decision.default for decision in view.pending if decision.seat == view.seat)

def quitter(view, pack, rng):
    return {"type": "resign"}

def babbler(view, pack, rng):
    return "charge!"

def cheat(view, pack, rng):
    return {"type": "hold"}

def short(view):
    pass
"""


@pytest.fixture(autouse=True)
def in_a_folder_of_the_authors(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("quick.toml").write_text(QUICK)
    Path("my_bots.py").write_text(BOTS)


def simulate(line, status=0):
    result = CliRunner().invoke(main, ["simulate", "--pack", "quick.toml", "-j", "1", *line.split()])
    assert result.exit_code == status, result.output
    return result


def test_an_outside_bot_plays_in_other_processes_and_can_spoil_neither_the_game_nor_the_json():
    line = "simulate --pack quick.toml -n 2 -j 2 --bot my_bots:idle --bot random --json"
    done = escarmouche(*line.split())
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    assert found["bots"]["my_bots:idle"]["played"] == 2
    assert found["profiles"]
    assert "thinking" in done.stderr


def test_an_outside_bot_may_be_a_file_and_answer_in_json():
    found = json.loads(simulate("-n 2 --bot my_bots.py:quitter --bot random --json").stdout)
    assert found["bots"]["random"]["wins"]["count"] == 2


@pytest.mark.parametrize(
    ("bot", "status", "cause"),
    [
        ("genius", 2, "neither MODULE:FUNCTION nor one of"),
        ("nowhere:choose", 2, "No module named 'nowhere'"),
        ("my_bots:absent", 2, "has no attribute 'absent'"),
        ("my_bots:short", 2, "three arguments: view, pack, rng"),
        ("my_bots:babbler", 1, "my_bots:babbler returned 'charge!'"),
        ("my_bots:cheat", 1, "The game of seed 1 failed"),
    ],
)
def test_a_faulty_bot_is_told_why(bot, status, cause):
    assert cause in " ".join(simulate(f"-n 1 --bot {bot}", status).stderr.split())


def test_a_pack_against_itself_changes_nothing():
    found = json.loads(simulate("-n 2 --bot random --against quick.toml --json").stdout)
    assert found["against"]["bands"] == found["bands"]
    changes = [change for figures in found["comparison"].values() for change in figures.values()]
    assert len(changes) > 10
    assert {change["by"] for change in changes} == {0}


def test_a_change_shows_in_the_figures_of_its_profile():
    harmless = "profiles.thorn_archer.profile = { combat = 0, weapons = [{ id = 'twig', power = 0 }] }"
    Path("harmless.toml").write_text(QUICK + harmless)
    line = "-n 3 --band bramble_hunt --against harmless.toml --scenario old_grudge"
    change = json.loads(simulate(line + " --json").stdout)["comparison"]["dealt"]["thorn_archer"]
    assert (change["games"], change["against"]) == (3, 0)
    assert change["by"] == change["pack"] > 0


def test_a_change_has_an_interval_once_there_are_enough_games():
    def games(winners):
        entrants = Entrant("random", "north"), Entrant("random", "south")
        common = {"first": 0, "scores": (0, 0), "briefings": (), "slain": 0, "events": {}}
        return [
            Outcome(setup=GameSetup(seed, "", "", entrants), winner=w, **common)
            for seed, w in enumerate(winners)
        ]

    ours, theirs = games([0] * 30 + [None] * 10), games([0] * 20 + [1] * 10 + [None] * 10)
    north = compare(ours, theirs).bands["north"]
    assert (north.pack, north.against, north.by) == (0.875, 0.625, 0.25)
    assert (north.low, north.high) == pytest.approx((0.114, 0.386), abs=0.001)
    assert compare(ours, theirs[:29]).bands["north"].low is None


def test_two_packs_play_only_what_they_share():
    Path("other.toml").write_text(QUICK + '[scenarios.new]\nname = "New"\nawards = []\n')
    assert "do not both have 'new'" in simulate("--against other.toml --scenario new", 2).stderr
    assert "Health dealt by profile" in simulate("-n 1 --bot random --against other.toml").stdout


def test_a_profile_is_credited_with_what_its_fighters_dealt():
    game = Game.open(**DUEL | {"script": {"cards": ["seat:0", "seat:1"], "dice": [6] * 20}})
    game.do(0, "activate", fighter="ada")
    game.do(0, "fire", target="bo")
    lost = game["bo"].max_health - game["bo"].health
    assert lost > 0
    totals = profile_totals([commit.events for commit in game.commits], game.battle)
    assert totals == {"Slinger": ProfileTotals(fielded=2, survived=2, dealt=lost, kills=0, objectives=0)}
