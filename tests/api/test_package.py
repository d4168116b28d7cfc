"""`import escarmouche`: its names, and the game that needs no server."""

import doctest
import inspect
import subprocess
import sys
from pathlib import Path
from typing import get_args, get_type_hints

import msgspec
import pytest

import escarmouche
from escarmouche import LocalGame, LogError, Refusal, commands, decisions, events
from escarmouche_domain.log.verifying import verify_log
from tests.support.api import DUEL, TRIO

SHORT = escarmouche.read_pack(b'extends = "starter"\nnumbers.rounds = 1\n')


def against_a_bot(**request):
    game = LocalGame(request, pack=SHORT)
    game.join({"name": "North", "band": TRIO})
    game.join({"bot": "random", "band": TRIO})
    return game


def finish(game):
    while game.pending:
        game.play(game.options().options[0].command)
    return game


def test_the_packages_example_runs():
    assert doctest.testmod(escarmouche) == (0, 3)


def test_it_loads_nothing_of_the_service():
    check = "import sys, escarmouche; sys.exit('litestar' in sys.modules or 'redis' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_it_has_the_types_that_its_methods_take_and_give():
    def structs(hint):
        if isinstance(hint, type) and issubclass(hint, msgspec.Struct):
            yield hint
        for part in get_args(hint):
            yield from structs(part)

    classes = [kind for name in escarmouche.__all__ if inspect.isclass(kind := getattr(escarmouche, name))]
    methods = [
        f for kind in classes for name, f in inspect.getmembers(kind, inspect.isfunction) if name[0] != "_"
    ]
    named = {kind for method in methods for hint in get_type_hints(method).values() for kind in structs(hint)}
    offered = [
        thing for module in (escarmouche, commands, decisions, events) for thing in vars(module).values()
    ]
    assert len(named) > 100
    assert [kind for kind in named if kind not in offered] == []


def test_the_manual_names_all_that_is_public():
    manual = (Path(__file__).parents[2] / "docs" / "clients.md").read_text("utf-8")
    assert [
        name for name in escarmouche.__all__ if f"`{name}`" not in manual and f"`{name}(" not in manual
    ] == []


def test_a_game_against_a_bot_ends_repeats_with_its_seed_and_verifies():
    game, again = (finish(against_a_bot(seed=3)) for _ in range(2))
    assert game.result
    assert game.events() == again.events()
    assert verify_log(game.log()).cards > 0
    with pytest.raises(Refusal) as refused:
        game.options()
    assert refused.value.rule == "game.end"


def test_a_refused_or_malformed_command_changes_nothing():
    game = LocalGame(DUEL)
    before = game.view()
    with pytest.raises(Refusal):
        game.play(commands.Fire("bo"))
    with pytest.raises(ValueError, match="fighter"):
        game.play({"type": "activate"})
    with pytest.raises(ValueError, match="seat 2"):
        game.play({"type": "resign"}, seat=2)
    game.view().fighters.clear()
    assert game.view() == before
    assert len(before.fighters) == 2


def test_a_copy_has_the_same_dice_and_a_fork_has_others():
    game = LocalGame(DUEL)
    game.play(commands.Activate("ada"))
    assert game.preview(commands.Fire("bo")).odds.dice > 1
    seq = game.view().seq

    def faces(game):
        return next(event.faces for event in game.play(commands.Fire("bo")) if event.type == "dice_rolled")

    assert faces(game.copy()) == faces(game.copy())
    assert faces(game.fork(seed=1)) == faces(game.fork(seed=1))
    assert len({faces(game.fork(seed=seed)) for seed in range(5)}) > 1
    assert game.view().seq == seq


def test_a_seat_sees_only_its_own_briefing():
    game = against_a_bot()
    game.play(commands.ChooseBriefing())
    assert [briefing is not None for briefing in game.view(0).briefings] == [True, False]
    chosen = [event for event in game.events(0) if isinstance(event, events.BriefingChosen)]
    assert {event.seat for event in chosen if event.briefing} == {0}


def test_a_log_is_read_back_and_played_on_from_any_point():
    game = LocalGame(DUEL)
    seq = game.play(commands.Activate("ada"))[-1].seq
    assert "abandonne" in " ".join(game.narrate(game.play(commands.Resign()), "fr"))
    recorded = LocalGame.from_log(game.log())
    assert recorded.result == game.result
    assert recorded.view(at=seq).activation.fighter == "ada"
    with pytest.raises(Refusal, match="fork it"):
        recorded.play(commands.Undo(), seat=0)
    assert recorded.fork({"at": seq}).play(commands.Fire("bo"))
    with pytest.raises(LogError):
        LocalGame.from_log(game.log()[:-20])
