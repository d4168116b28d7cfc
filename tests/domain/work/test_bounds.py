"""The bounds are made small here, so that the costly games reach them quickly."""

import json
import pickle
import random
from collections import Counter

import pytest

from benchmarks.fairness.costly import COSTLY
from escarmouche_domain import bots
from escarmouche_domain.analysis.hints import hints
from escarmouche_domain.geometry import relief
from escarmouche_domain.log import read_log
from escarmouche_domain.log.verifying import verify_log
from escarmouche_domain.pack_files.pack_reader import read_pack
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.work import bounds
from escarmouche_domain.work.meter import counted
from tests.support.games import Game
from tests.support.logs import log_of
from tests.support.positions import archer, before_patrol, fighter, hostile, solid, start, walk

SMALL = 150_000


@pytest.fixture
def small(monkeypatch):
    for name in ("RESOLVING", "OPTIONS", "PREVIEW", "BOT"):
        monkeypatch.setattr(bounds, name, SMALL)


def opened(name):
    costly = COSTLY[name]()
    pack = read_pack(json.dumps(costly.pack).encode()) if costly.pack else None
    return Game.open(pack, **costly.game), costly.commands


def played(name):
    game, commands = opened(name)
    for command in commands:
        game.do(0, command)
    return game


@pytest.mark.parametrize("name", ["patrols", "gauntlet", "storm"])
def test_a_costly_command_is_simplified_and_the_game_goes_on_and_verifies(small, name):
    game, (activate, costly) = opened(name)
    game.do(0, activate)

    _, units = counted(lambda: game.do(0, costly))

    assert units < 4 * SMALL
    if game.state.pending:
        game.do(game.state.pending[0].seat, game.state.pending[0].default)
    assert verify_log(log_of(game))


@pytest.mark.parametrize("name", ["patrols", "pits"])
def test_a_command_counts_the_same_whatever_is_cached(small, name):
    costly = COSTLY[name]()
    costly.game["position"]["terrain"] = costly.game["position"]["terrain"][:8]
    game = Game.open(**costly.game)
    game.do(0, costly.commands[0])
    before, outcomes = pickle.dumps(game.state), []
    for cold in (True, False):
        game.state = pickle.loads(before)
        if cold:
            relief._compiled.cache_clear()
        else:
            relief.relief_of(game.battle.table)
        outcomes.append(counted(lambda: game.do(0, "end_activation")))
    assert outcomes[0] == outcomes[1]
    assert outcomes[0][1] > 10_000


def test_events_figures_and_modifiers_do_not_pile_up_without_end(monkeypatch):
    for name, bound in {"EVENTS": 800, "MODIFIERS": 1, "FIGURES": 170}.items():
        monkeypatch.setattr(bounds, name, bound)
    game = played("storm")
    made = Counter(event.type for event in game.commits[-1].events)

    assert (made["hostile_arrived"], made["modifier_added"]) == (10, 160)
    assert 800 <= made.total() < 1400
    assert read_log(log_of(game)).state.battle == game.battle


def as_work_runs_out(monkeypatch, outcome):
    """The different outcomes, in order, as a command is given less and less work."""
    seen = []
    for step in range(32):
        monkeypatch.setattr(bounds, "RESOLVING", int(200_000 * 0.75**step))
        seen.append(outcome())
    return list(dict.fromkeys(seen))


def test_a_hostile_goes_round_a_wall_or_else_straight_up_to_it_or_else_stays(monkeypatch):
    def hunted():
        wall = solid(30, 32, 4, y=(35, 55))
        game = before_patrol(fighter("a", 10, height=9), fighter("b", 88, 2), hostile("h", 40, move=60), wall)
        game.do(0, "end_activation")
        return "round" if game["h"].at.x < 30 else "straight" if game["h"].at.x < 40 else "stays"

    assert as_work_runs_out(monkeypatch, hunted) == ["round", "straight", "stays"]


def test_interceptions_are_given_up_before_opportunity_fire(monkeypatch):
    def offered():
        gun = [{"id": "gun", "power": 1, "range": 60}]
        watcher = fighter("b", 40, reaction=True, move=60, height=9, weapons=gun)
        game = start(fighter("a", 20, 40, height=9), watcher, solid(30, 32, 3, y=(30, 60)))
        game.move(walk(20, 50))
        return tuple(offer.reaction for offer in getattr(game.state.pending[0], "offers", ()))

    expected = [("opportunity_fire", "intercept"), ("opportunity_fire",), ()]
    assert as_work_runs_out(monkeypatch, offered) == expected


def test_options_leave_out_what_costs_too_much_and_say_so(small):
    game = played("charges")
    listed, units = counted(lambda: game.options(0, areas=True))

    assert listed.partial
    assert units < 5 * SMALL
    assert {"fire", "move", "hold", "end_activation"} <= {option.command.type for option in listed.options}
    assert not start(archer("a", 10), fighter("b", 30)).options(0, areas=True).partial


@pytest.mark.parametrize("name", ["random", "tactician", "strategist"])
def test_a_bot_gives_a_legal_answer_within_its_bound(small, name):
    game = played("largest")
    command, units = counted(lambda: bots.choose(name, game.view(0), game.pack, random.Random(1)))
    assert units <= 1.25 * SMALL
    game.do(0, command)


def test_what_costs_too_much_to_judge_is_refused_in_both_languages(small, monkeypatch):
    game = played("charges")
    monkeypatch.setattr(bounds, "JUDGING", 20_000)
    across = {"type": "charge", "target": "f33"}

    assert game.refused(0, across) == "too_costly"
    assert "too long" in game.preview(0, across).detail
    monkeypatch.setattr(bounds, "PREVIEW", 10_000)
    for attempt in (
        lambda: game.preview(0, across),
        lambda: opened("largest"),
        lambda: opened("crowded-zones"),
    ):
        with pytest.raises(Refusal, match="too_costly"):
            attempt()
    game.do(0, "end_activation")


def test_hints_for_a_reaction_and_the_search_for_a_correction_s_spot_are_bounded_too(monkeypatch):
    game = start(fighter("a", 10), archer("b", 30)).move(walk(12))
    onto_b = {"type": "correct", "reason": "Knocked", "figure": "a", "at": walk(29)}
    assert hints(game.view(1), game.pack).hints
    monkeypatch.setattr(bounds, "HINTS", 1000)
    with pytest.raises(Refusal, match="too_costly"):
        hints(game.view(1), game.pack)

    game.do(1, "decline")
    with monkeypatch.context() as patched:
        patched.setattr(bounds, "JUDGING", 10)
        assert game.refused(0, onto_b) == "too_costly"
    assert game.do(0, onto_b)


def test_ordinary_games_stay_far_from_every_bound():
    rng, game = random.Random(4), Game.seated(2, seed=4)
    while game.battle.round < 2:
        (seat, command), listing = counted(lambda: game.pick(rng))
        assert listing < bounds.OPTIONS / 2
        assert counted(lambda: game.do(seat, command))[1] < bounds.RESOLVING / 10  # noqa: B023
