from tests.support.positions import BYSTANDER, A, fighter, near, start, walk


def test_each_success_costs_one_health_and_nothing_saves():
    assert start(A, fighter("b", 40)).play("fire", target="b", rolls=[(6, 5)])["b"].health == 1


def test_health_stops_at_zero():
    game = start(A, fighter("b", 40, health=2)).play("fire", target="b", rolls=[(6, 6)])
    assert (game["b"].health, game["b"].slain_by) == (0, 0)


def test_the_dead_leave_the_table():
    game = start(A, BYSTANDER, fighter("b2", 13, health=1)).play("strike", target="b2", rolls=[(7, 1)])
    assert game.move(walk(13)).where("a") == near(13)
