from tests.support.positions import (
    BYSTANDER,
    A,
    before_patrol,
    fighter,
    hostile,
    lay_out,
    near,
    sentinel,
    solid,
    walk,
)

MELEE = A, fighter("b", 7)


def test_another_player_moves_a_sentinel_to_a_centimetre_from_the_nearest_engaged_fighter():
    game = before_patrol(*MELEE, fighter("b2", 28, 50), sentinel("s", 30)).end()
    assert game.asks == [(1, "move_sentinel")]
    assert (game.play("move_sentinel", sentinel="s").where("s"), game.asks) == (near(14), [(1, "activate")])


def test_with_nobody_engaged_nobody_is_asked():
    assert before_patrol(A, BYSTANDER, sentinel("s", 30)).end().asks == [(1, "activate")]


def test_a_fighter_that_a_hostile_has_just_reached_is_engaged():
    game = before_patrol(A, BYSTANDER, hostile("h", 28), sentinel("s", 10, 60)).end([(3, 0)])
    assert game.play("move_sentinel", sentinel="s").where("s") == near(10, 49)


def test_only_a_sentinel_that_sees_an_engaged_fighter_can_be_chosen():
    game = before_patrol(*MELEE, sentinel("s", 30), sentinel("t", 50), solid(40, 41, 9)).end()
    assert game.refusal("move_sentinel", sentinel="t") == "patrol.others"


def test_a_sentinel_goes_to_the_nearest_that_it_sees():
    things = *MELEE, fighter("a2", 50), fighter("b2", 53), solid(45, 46, 9), sentinel("s", 40)
    assert before_patrol(*things).end().play("move_sentinel", sentinel="s").where("s") == near(20)


def test_players_go_clockwise_while_sentinels_that_have_not_moved_on_this_card_are_left():
    sentinels = sentinel("s", 60), sentinel("t", 10, 85), sentinel("u", 10, 5)
    game = lay_out(
        *MELEE, fighter("c", 80, 80), fighter("d", 80, 10), *sentinels, cards=[2, "patrol", "patrol"]
    )
    game.activate("c").move(walk(81, 80)).end()
    for seat, id in ((2, "t"), (3, "s")):
        assert game.asks == [(seat, "move_sentinel")]
        assert (
            game.play("move_sentinel", sentinel=id).refusal("move_sentinel", sentinel=id) == "patrol.others"
        )
    assert game.asks == [(0, "move_sentinel")]
    game.play("move_sentinel", sentinel="u")
    assert (game.asks, len(game.state.pending[0].choices)) == ([(2, "move_sentinel")], 3)
