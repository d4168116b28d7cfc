import msgspec
import pytest

from escarmouche_domain.evolve import fold
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.refusals import Conflict
from tests.support.duels import duel
from tests.support.games import Game
from tests.support.recorded import branch, stages, unnumbered, whole_game

FIRST, SECOND, THIRD = list(starter_pack().briefings)[:3]


def test_a_fork_of_a_finished_game_stands_as_the_original_did_at_any_command():
    game = whole_game(0)
    for stage in stages(game):
        if stage.battle.status != "lobby":
            fork = game.fork(at=stage.state.seq)
            assert unnumbered(fork.battle) == unnumbered(stage.battle)
            assert fork.view().sandbox


def test_a_fork_asks_again_for_the_briefings_that_its_maker_cannot_see_then_resumes_a_reaction():
    game = duel(briefings=[FIRST, SECOND], ready=True)
    game.do(0, "fire", target="b")
    fork = game.fork(viewer=0)
    assert (fork.battle.briefings, fork.asks) == ((FIRST, None), [(1, "briefing")])
    fork.do(1, "choose_briefing", briefing=THIRD)
    assert fork.asks == [(1, "react")]
    fork.do(1, "react", fighter="b", reaction="return_fire")
    assert fork.play_defaults().battle.briefings == (FIRST, THIRD)
    assert fold(fork.commits) == fork.state


@pytest.mark.parametrize("viewer", [0, None])
def test_forks_of_games_that_differ_in_a_hidden_briefing_are_identical_in_every_stored_byte(viewer):
    one, other = (duel(briefings=[FIRST, briefing]).fork(viewer) for briefing in (SECOND, THIRD))
    assert msgspec.json.encode(one.commits) == msgspec.json.encode(other.commits)


def test_a_fork_has_fresh_chance_and_no_script():
    game = duel()
    chance_state = game.fork().state.match.chance_state
    assert chance_state.secret != game.state.match.chance_state.secret
    assert chance_state.script is None


def test_resigning_while_a_fork_asks_for_briefings_never_stalls_it():
    seen = set()
    for stage in stages(whole_game(1, rounds=2)):
        situation = tuple(stage.asks)
        if stage.battle.status in ("setup", "playing") and situation not in seen:
            seen.add(situation)
            for seat in range(3):
                fork = branch(stage).fork()
                fork.do(seat, "resign")
                fork.play_defaults(until=lambda game, seat=seat: seat in dict(game.asks))
                assert fork.battle.status == "finished"
    assert len(seen) > 12


def test_a_fork_starts_only_from_the_end_of_a_command_after_the_lobby():
    game = Game.seated()
    for at, code in [(game.commits[1].seq, "not_started"), (game.state.seq - 1, "no_such_point")]:
        with pytest.raises(Conflict, match=code):
            game.fork(at=at)


def test_a_voter_who_resigns_while_a_fork_asks_for_briefings_refuses_the_improvised_action():
    game = duel(seats=3, briefings=[FIRST, SECOND, THIRD])
    game.do(0, "improvise", description="Leap", characteristic="will", successes=1)
    fork = game.fork(viewer=2)
    fork.do(2, "resign")
    fork.play_defaults(until=lambda game: game.asks[0][1] != "briefing")
    assert fork.asks == [(0, "order")]
    assert not fork.battle.activation.may_improvise
