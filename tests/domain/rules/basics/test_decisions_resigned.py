import pytest

from tests.support.positions import (
    BYSTANDER,
    A,
    archer,
    before_patrol,
    fighter,
    lay_out,
    mission,
    near,
    seated,
    sentinel,
    solid,
    start,
    walk,
)

C = fighter("c", 3, 87)
PROPOSAL = {"description": "Shout", "characteristic": "will", "successes": 1}


def test_nobody_resigns_twice():
    assert start(A, BYSTANDER, C).play("resign", seat=2).refused(2, "resign") == "decisions.resigned"


def test_resigning_instead_of_activating_draws_the_next_card():
    game = lay_out(A, BYSTANDER, C).play("resign")
    assert (game["a"].health, game.asks) == (0, [(1, "activate")])


def test_resigning_instead_of_giving_an_order_ends_the_activation():
    game = start(A, BYSTANDER, C).play("resign")
    assert (game.battle.activation, game.asks) == (None, [(1, "activate")])


def test_another_players_resignation_leaves_the_open_decision_as_it_was():
    game = start(A, BYSTANDER, C)
    asked = game.state.pending
    assert game.play("resign", seat=1).state.pending == asked


def test_resigning_instead_of_reacting_declines_and_the_move_goes_on():
    game = start(A, archer("b", 50), C).move(walk(20)).play("resign")
    assert (game.where("a"), game.asks) == (near(20), [(0, "order")])


def test_a_reaction_lapses_when_the_movers_player_resigns():
    game = start(A, archer("b", 50), C).move(walk(20)).play("resign", seat=0)
    assert (game["b"].reaction, game.asks) == (True, [(1, "activate")])


def test_a_charge_whose_target_has_left_runs_its_course_and_hits_nobody():
    game = start(A, fighter("b", 30), archer("c", 10, 80)).play("charge", target="b")
    game.play("resign", seat=1).play("decline")
    assert (game.where("a"), game.asks) == (near(27), [(0, "order")])


def test_resigning_instead_of_fleeing_lets_the_shooter_go_on():
    game = start(A, fighter("b", 40), C, solid(30, 31, 3.5), solid(35, 48, 2))
    assert game.play("suppress", target="b", rolls=[(8, 1), (7, 0)]).asks == [(1, "flee")]
    assert game.play("resign").asks == [(0, "order")]


def test_resigning_instead_of_choosing_a_sentinel_moves_the_first():
    game = before_patrol(A, BYSTANDER, C, sentinel("s", 60), sentinel("t", 70)).move(walk(12)).end()
    assert (game.play("resign").where("s"), game.asks) == (near(40), [(1, "activate")])


def test_a_choice_of_sentinel_lapses_when_its_quarry_leaves():
    game = before_patrol(A, archer("c", 40), BYSTANDER, sentinel("s", 60)).play(
        "fire", target="c", rolls=[(6, 0)]
    )
    game.react("c", "return_fire", [(6, 0)]).end().play("resign", seat=2)
    assert (game.where("s"), game.asks) == (near(60), [(1, "activate")])


def test_a_later_choice_of_sentinel_lapses_when_its_quarry_is_no_longer_engaged():
    game = before_patrol(A, fighter("c", 7), BYSTANDER, sentinel("s", 60), sentinel("t", 10, 80))
    game.play("strike", target="c", rolls=[(7, 0)]).end().play("move_sentinel", sentinel="s")
    assert game.asks == [(1, "move_sentinel")]
    assert game.play("resign", seat=2).asks == [(1, "activate")]


def test_resigning_instead_of_voting_refuses_the_proposal():
    game = start(A, BYSTANDER, C).play("improvise", **PROPOSAL).play("resign", seat=1)
    assert game.refusal("improvise", **PROPOSAL) == "improvise.again"


def test_a_vote_lapses_when_the_proposer_resigns():
    game = start(A, BYSTANDER, C).play("improvise", **PROPOSAL)
    assert game.play("resign", seat=0).asks == [(1, "activate")]


@pytest.mark.parametrize("kind", ["briefing", "objective", "sentinel", "deployment"])
@pytest.mark.parametrize("seats", [2, 3])
def test_a_player_may_resign_at_any_step_of_the_set_up(kind, seats):
    game = seated(seats, **mission(objectives={"action": "seize", "per_player": 1}))
    quitter = game.play_defaults(until=lambda game: game.asks[0][1] == kind).asks[0][0]
    since = len(game.events)
    game.do(quitter, "resign")
    game.play_defaults()
    assert quitter not in [e.decision.seat for e in game.events[since:] if e.type == "decision_asked"]
    assert game.battle.result.winners == tuple(seat for seat in range(seats) if seat != quitter)
