from tests.support.positions import BYSTANDER, SPARE, A, area, entry, lay_out, pack_with, start, walk

DECK = {"seat:0": 2, "seat:1": 1, "patrol": 3, "event": 2}


def test_the_whole_deck_returns_each_round_with_two_event_cards_whether_or_not_the_last_were_drawn():
    game = lay_out(A, BYSTANDER, SPARE, cards=["event", 0, "patrol", 1, 0, 0]).skip("a", "b", "a9")
    assert [started.deck for started in game.told("round_started")] == [DECK, DECK]


def test_casualties_remove_no_cards():
    game = start(A, BYSTANDER, SPARE, area(15, 20, "deadly")).move(walk(25)).skip("b", "a9")
    assert (game.battle.round, game.told("round_started")[1].deck) == (2, DECK)


def test_no_event_comes_twice_until_all_have_come():
    pack = pack_with(events={id: entry() for id in "wxyz"})
    game = lay_out(A, BYSTANDER, pack=pack, cards=["event", "event", 0, 1] * 2).skip("a", "b")
    assert sorted(game.battle.event_cards) == ["w", "x", "y", "z"]
