from tests.support.positions import BYSTANDER, SPARE, A, entry, fighter, lay_out, pack_with, sentinel, walk


def test_a_players_card_lets_them_activate_any_fighter_of_theirs():
    game = lay_out(A, BYSTANDER, SPARE)
    assert game.refusal("activate", fighter="b") == "round.draw"
    assert game.activate("a9").state.pending[0].fighter == "a9"


def test_a_fighter_is_activated_once_a_round():
    game = lay_out(A, BYSTANDER, SPARE, cards=[0, 0]).skip("a")
    assert game.refusal("activate", fighter="a") == "round.draw"


def test_the_dead_are_not_activated():
    assert (
        lay_out(A, fighter("a2", 30, health=0), BYSTANDER).refusal("activate", fighter="a2") == "round.draw"
    )


def test_a_card_with_no_fighter_left_to_activate_still_makes_its_owner_active():
    game = lay_out(
        A, BYSTANDER, SPARE, fighter("b2", 30, health=0), sentinel("s", 60), cards=[1, 0, 1, "patrol"]
    )
    assert game.skip("b").activate("a").move(walk(12)).end().asks == [(1, "move_sentinel")]


def test_an_event_card_takes_effect_and_the_next_card_is_drawn():
    pack = pack_with(events={"hail": entry(effects=[{"type": "wound", "on": "fighters", "amount": 1}])})
    game = lay_out(A, BYSTANDER, pack=pack, cards=["event", 1])
    assert (game["a"].health, game["b"].health, game.asks) == (5, 5, [(1, "activate")])


def test_patrol_and_event_cards_leave_the_active_player_unchanged_across_rounds():
    game = lay_out(A, BYSTANDER, cards=["patrol", 0, 1, "event", "patrol", 0]).skip("a", "b")
    assert [drawn.active_seat for drawn in game.told("card_drawn")] == [0, 0, 1, 1, 1, 0]
