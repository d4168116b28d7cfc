"""A bot answers the kinds of decision that a player delegates."""

from typing import get_args

from escarmouche import BlockingClient, LocalGame, commands, decisions
from escarmouche_domain.engine.commits import Sender
from escarmouche_domain.log.verifying import verify_log
from tests.support.api import DUEL
from tests.support.games import Game

SOUTH_IS_READY = {
    "position": {
        "fighters": [DUEL["position"]["fighters"][0], DUEL["position"]["fighters"][1] | {"reaction": True}]
    },
    "script": {"cards": ["seat:0", "seat:1"]},
}


def kinds(events):
    return [event.type for event in events]


def test_every_kind_of_decision_can_be_delegated():
    tags = {kind.__struct_config__.tag for kind in get_args(decisions.Decision)}
    assert set(get_args(commands.DecisionKind)) == tags


def test_the_service_answers_what_is_delegated_and_nothing_else_and_the_log_says_so(service):
    with BlockingClient(service.url) as client:
        created = client.create(SOUTH_IS_READY)
        north, south = (client.game(created.id, token) for token in created.seat_tokens)
        south.send({"type": "set_standing_order", "delegate": ["react"]})
        assert north.view().players[1].delegate == ("react",)
        north.send(commands.Activate("ada"))
        with north.feed() as watching, south.feed() as asked:
            next(watching)
            north.send(commands.Fire("bo"))
            next(update for update in watching if "decision_delegated" in kinds(update.events))
            north.send(commands.EndActivation())
            assert next(asked.decisions()).kind == "activate"
        assert b'"sender":{"role":"bot","seat":1}' in south.log()
        verify_log(south.log())


def test_a_decision_that_is_already_open_is_answered_and_told():
    game = LocalGame(SOUTH_IS_READY)
    game.play(commands.Activate("ada"))
    game.play(commands.Fire("bo"))
    assert (game.pending[0].seat, game.pending[0].kind) == (1, "react")
    told = game.narrate(game.play(commands.SetStandingOrder(delegate=("react", "flee"))))
    assert told[:2] == ["Player 2 leaves reactions and flights to a bot.", "A bot answers for Player 2."]


def test_a_new_order_replaces_the_old_one():
    game = LocalGame(SOUTH_IS_READY)
    game.play(commands.SetStandingOrder(delegate=("react",)), seat=1)
    game.play(commands.SetStandingOrder(), seat=1)
    game.play(commands.Activate("ada"))
    game.play(commands.Fire("bo"))
    assert game.pending[0].kind == "react"


def test_consent_to_an_undo_is_never_delegated():
    game = LocalGame(DUEL)
    game.play(commands.SetStandingOrder(delegate=("vote",)), seat=1)
    game.play(commands.Activate("ada"))
    game.play(commands.Fire("bo"))
    assert "undone" not in kinds(game.play(commands.Undo()))
    assert (game.pending[-1].seat, game.pending[-1].kind) == (1, "vote")


def test_undo_takes_back_the_players_own_command_and_not_the_bots():
    game = LocalGame(DUEL | {"undo": "free"})
    before = game.play(commands.SetStandingOrder(delegate=("order",)), seat=0)[-1].seq
    assert "decision_delegated" in kinds(game.play(commands.Activate("ada")))
    assert next(e for e in game.play(commands.Undo(), seat=0) if e.type == "undone").to_seq == before


def test_a_bots_answers_do_not_save_an_absent_player_from_forfeit():
    game = Game.open(**DUEL, clock={"seconds": 5, "timeouts": 2})
    game.do(0, "set_standing_order", delegate=["order"])
    game.time_out()
    game.send(Sender("bot", 0), commands.EndActivation())
    assert game.state.match.players[0].timeouts == 1
