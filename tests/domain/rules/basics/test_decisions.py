from tests.support.positions import (
    BYSTANDER,
    PACK,
    A,
    Skirmish,
    archer,
    fighter,
    guard,
    lay_out,
    scenery,
    sentinel,
    start,
)


def test_a_player_is_asked_even_when_there_is_only_one_choice():
    assert lay_out(A, BYSTANDER).state.pending[0].fighters == ("a",)


def test_a_player_is_never_asked_when_there_is_none():
    game = start(A, guard("b", 50)).play("fire", target="b", rolls=[(6, 0)])
    assert game.asks == [(0, "order")]


def test_nobody_plays_out_of_turn():
    assert start(A, BYSTANDER).refused(1, "hold") == "decisions.turn"


def test_an_answer_must_fit_the_question():
    assert lay_out(A, BYSTANDER).refusal("hold") == "decisions.kind"


def test_nobody_plays_before_every_seat_is_taken():
    game = Skirmish.open(PACK, terrain=scenery())
    game.join()
    assert game.refused(0, "resign") == game.refused(0, "hold") == "decisions.lobby"


def test_a_player_with_no_fighters_is_not_asked_and_the_next_clockwise_is_active():
    things = A, fighter("b", 40, health=1), fighter("c", 80, 80), sentinel("s", 45, 10)
    game = start(*things, cards=[0, 1, "patrol"]).play("fire", target="b", rolls=[(6, 1)])
    assert game.end().asks == [(2, "move_sentinel")]


def test_an_active_player_who_loses_their_last_fighter_hands_over_clockwise():
    things = fighter("a", 10, health=1), archer("b", 40), fighter("c", 80, 80), sentinel("s", 45, 10)
    game = start(*things, cards=[0, "patrol"]).play("fire", target="b", rolls=[(6, 0)])
    assert game.react("b", "return_fire", [(6, 1)]).asks == [(1, "move_sentinel")]
