from tests.support.positions import BYSTANDER, A, fighter, guard, lay_out, start, walk


def test_holding_gives_a_marker_that_survives_a_move_and_the_end_of_the_round():
    game = lay_out(A, BYSTANDER, cards=[0, 1, 1]).activate("a").play("hold").move(walk(20)).skip("b")
    assert (game.battle.round, game["a"].reaction) == (2, True)


def test_the_marker_is_lost_when_the_fighter_is_next_activated():
    assert not start(fighter("a", 10, reaction=True), BYSTANDER)["a"].reaction


def test_an_engaged_fighter_must_get_clear_first():
    game = start(A, fighter("b", 13))
    assert game.refusal("hold") == "hold.engaged"
    assert game.move(walk(3), rolls=[(4, 0), (4, 0)]).play("hold")["a"].reaction


def test_being_charged_and_wounded_does_not_take_the_marker():
    assert start(A, guard("b", 30)).play("charge", target="b", rolls=[(7, 2)])["b"].reaction
