from itertools import pairwise

from escarmouche_domain.state.battle import Scene
from escarmouche_domain.views import View
from escarmouche_domain.views.patches import patch, patch_between
from tests.support.games import Game
from tests.support.recorded import stages, whole_game


def clocked_game_with_votes_and_a_pause():
    game = Game.seated(clock={"seconds": 60, "total": 600}, undo="consent", seed=1)
    game.play_defaults(until=lambda game: game.battle.status == "playing")
    point, (decision,) = game.state.seq, game.state.pending
    game.wait(5)
    game.do(decision.seat, decision.default)
    game.time_out()
    for accept in False, True:
        game.do(0, "correct", figure=next(iter(game.battle.fighters)), health=1, reason="Miscounted")
        game.do(1, "vote", accept=accept)
    game.do(None, "pause")
    game.do(None, "resume")
    game.do(0, "set_standing_order", decline_reactions=True)
    game.do(0, "undo", to_seq=point)
    game.do(1, "vote", accept=True)
    game.do(1, "resign")
    game.do(1, "undo", to_seq=point)
    game.do(0, "vote", accept=True)
    return game


def test_the_patch_between_two_states_is_that_between_their_views():
    changed = set()
    for game in whole_game(0), clocked_game_with_votes_and_a_pause():
        for before, after in pairwise(stages(game)):
            for seat in 0, None:
                operations = patch(before.view(seat), after.view(seat))
                assert patch_between(before.state, after.state, seat) == operations
                changed |= {operation.path.split("/")[1] for operation in operations}

    # A field that is added to views must change in these games, so that `patch_between` is held to it.
    unchanged = set(View.__struct_fields__) - set(Scene.__struct_fields__) - changed
    assert unchanged == {"id", "seat", "sandbox", "imported", "settings"}
