from tests.support.positions import (
    BYSTANDER,
    SPARE,
    A,
    archer,
    area,
    before_patrol,
    entry,
    fighter,
    lay_out,
    near,
    pack_with,
    sentinel,
    solid,
    sorcerer,
    start,
    walk,
)

S = sentinel("s", 45, 80)


def quarry(game):
    """Whom the sentinel would go toward once the activation ends, if the active player is asked at all."""
    decision = game.end().state.pending[0]
    return decision.choices[0].toward if game.asks == [(0, "move_sentinel")] else None


def test_the_active_player_chooses_any_sentinel_even_one_that_sees_nothing():
    game = before_patrol(A, BYSTANDER, S, sentinel("t", 70), solid(30, 31, 9)).move(walk(12)).end()
    assert game.refusal("move_sentinel", sentinel="u") == "patrol.active"
    game.play("move_sentinel", sentinel="t")
    assert (game.where("t"), game.where("s")) == (near(50), near(45, 80))


def test_shooting_casting_and_striking_draw_it_as_moving_does():
    assert quarry(before_patrol(A, fighter("b", 40), S).play("fire", target="b", rolls=[(6, 0)])) == "a"
    assert (
        quarry(before_patrol(A, fighter("b", 40), S).play("suppress", target="b", rolls=[(9, 0), (7, 0)]))
        == "a"
    )
    assert quarry(before_patrol(A, fighter("b", 13), S).play("strike", target="b", rolls=[(7, 0)])) == "a"
    assert (
        quarry(before_patrol(sorcerer("a", 10), BYSTANDER, S).play("cast", spell="mend", rolls=[(7, 4)]))
        == "a"
    )


def test_holding_does_not():
    assert quarry(before_patrol(A, BYSTANDER, S).play("hold")) is None


def test_it_is_the_last_fighter_that_acted_not_the_last_that_was_activated():
    game = lay_out(A, BYSTANDER, SPARE, S, cards=[1, 0, "patrol"]).activate("b").move(walk(80, 87)).end()
    assert quarry(game.activate("a")) == "b"


def test_a_reaction_counts():
    game = before_patrol(A, archer("b", 40), S).play("fire", target="b", rolls=[(6, 0)])
    assert quarry(game.react("b", "return_fire", [(6, 0)])) == "b"


def test_a_mover_that_goes_on_after_a_reaction_is_the_last_again():
    game = before_patrol(A, archer("b", 50), S).move(walk(12))
    assert quarry(game.react("b", "opportunity_fire", [(6, 0)])) == "a"


def test_flight_counts_as_moving():
    assert (
        quarry(before_patrol(A, fighter("b", 40), S).play("suppress", target="b", rolls=[(9, 1), (7, 0)]))
        == "b"
    )


def test_only_this_round_counts():
    game = lay_out(A, BYSTANDER, S, cards=[1, 0, "patrol", 1]).skip("b").activate("a").move(walk(12))
    assert quarry(game) is None


def test_no_sentinel_moves_if_the_last_to_act_is_dead():
    game = lay_out(A, BYSTANDER, SPARE, S, area(15, 16, "deadly"), cards=[1, 0, "patrol", 0])
    assert game.activate("b").move(walk(80, 87)).end().activate("a").move(walk(20)).asks == [(0, "activate")]


def test_being_pushed_does_not():
    gust = entry(effects=[{"type": "push", "on": "fighters", "distance": 2}])
    game = start(
        A, fighter("b", 60), S, pack=pack_with(events={"gust": gust}), cards=[0, "event", "patrol", 1]
    )
    assert (quarry(game), game.where("b")) == (None, near(62))
