from tests.support.positions import BYSTANDER, SPARE, A, area, fighter, near, start, walk


def test_a_fighter_may_move_and_then_give_another_order():
    game = start(A, BYSTANDER).move(walk(20))
    assert game.asks == [(0, "order")]
    assert game.play("hold").asks == [(1, "activate")]


def test_a_fighter_may_give_another_order_and_then_move():
    assert start(A, BYSTANDER).play("hold").move(walk(20)).asks == [(1, "activate")]


def test_both_orders_are_optional():
    game = start(A, BYSTANDER).end()
    assert (game["a"].activated, game.asks) == (True, [(1, "activate")])


def test_there_is_one_forward_order_however_short_it_was():
    game = start(A, fighter("b", 25)).move(walk(11))
    assert game.refusal("move", path=[walk(12)]) == game.refusal("charge", target="b") == "activation.forward"


def test_there_is_one_other_order():
    assert start(A, fighter("b", 40)).play("hold").refusal("fire", target="b") == "activation.other"


def test_a_refused_order_is_not_spent():
    game = start(A, BYSTANDER)
    game.refusal("move", path=[walk(60)])
    assert game.move(walk(20)).where("a") == near(20)


def test_the_activation_ends_when_the_fighter_dies():
    assert start(A, BYSTANDER, SPARE, area(15, 20, "deadly")).move(walk(25)).asks == [(1, "activate")]
