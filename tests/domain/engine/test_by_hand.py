"""A real table: the players roll and draw, and the service keeps the rest."""

import pickle
import random
from functools import cache

import pytest
from msgspec.structs import replace

from escarmouche_domain.bots import choose
from escarmouche_domain.engine.by_hand import CardNeeded, ChanceNeeded, DiceNeeded
from escarmouche_domain.evolve import fold
from escarmouche_domain.log import read_log
from escarmouche_domain.log.format import LogError
from escarmouche_domain.log.verifying import verify_log
from escarmouche_domain.log.writing import write_log
from escarmouche_domain.pools import Term
from escarmouche_domain.text.narration import narrate
from tests.support.games import Game
from tests.support.positions import A, entry, fighter, lay_out, pack_with, refusal_of, seated, sorcerer

FIRE, END = {"type": "fire", "target": "b"}, {"type": "end_activation"}
B = fighter("b", 40)


def real_table(*things, **request):
    return lay_out(*things or (A, B), chance="table", **request).activate("a")


def lack(game, seat, command, **supplied):
    before = game.state
    with pytest.raises(ChanceNeeded) as caught:
        game.by_hand(seat, command, **supplied)
    assert game.state is before
    return pickle.loads(pickle.dumps(caught.value))  # As it comes back from a helper process.


def verified(game, commits=None):
    finished = game.battle.status == "finished"
    return verify_log(b"".join(write_log(commits or game.commits, None, finished=finished)))


def test_a_command_says_what_it_needs_until_it_has_it_all():
    game = real_table()
    error = lack(game, 0, FIRE)
    pool = Term("fire.pool.combat", 4), Term("fire.pool.power", 5), Term("fire.pool.endurance", -3)
    assert error.needed == DiceNeeded(count=6, rule="fire.pool", figure="a", seat=0, pool=pool, success=4)
    assert [event.type for event in error.events] == ["decision_answered", "order_issued", "attack_made"]
    assert (error.code, error.rule, error.lines["fr"][-1]) == ("chance_needed", None, "A tire sur B (sling).")
    assert lack(game, 0, FIRE, dice=[6, 5, 4, 3]).needed.count == 2

    game.by_hand(0, FIRE, dice=[6, 5, 4, 3, 2, 1])
    assert (game["b"].health, game.told("dice_rolled")[0].by_hand) == (3, 6)
    assert lack(game, 0, END).needed == CardNeeded(choices=("event", "patrol", "seat:1", "event:lull"))


def test_the_story_opens_by_saying_whose_dice_they_are():
    game = real_table()
    line = narrate(game.events[0], game.battle, game.pack, game.state.match.players, "en")
    assert "who roll and draw on a real table" in line


def test_the_face_of_a_mishap_is_read_and_is_no_success_or_failure():
    game = real_table(sorcerer("a", 10), B)
    needed = lack(game, 0, {"type": "cast", "spell": "mend"}, dice=[1] * 7).needed
    assert (needed.count, needed.rule, needed.success) == (1, "cast.backlash.mishap", None)


def test_what_is_left_over_or_impossible_is_refused():
    game = real_table(pack=pack_with(events={"lull": entry(), "calm": entry()}))
    assert refusal_of(game.by_hand, 0, FIRE, dice=[1] * 7) == "chance_left_over"
    assert refusal_of(game.by_hand, 0, FIRE, dice=[1] * 6, cards=["patrol"]) == "chance_left_over"
    assert refusal_of(game.by_hand, 0, END, cards=["seat:1", "patrol"], roll_rest=True) == "chance_left_over"
    for cards in (["seat:0"], ["seat:2"], ["event:flood"], ["event:lull"] * 2, ["event"] * 3):
        assert refusal_of(game.by_hand, 0, END, cards=cards) == "impossible_card"
    assert refusal_of(lay_out(A, B).activate("a").by_hand, 0, FIRE, dice=[1] * 6) == "not_a_real_table"


def test_a_player_names_an_event_card_or_leaves_that_to_the_service():
    game = real_table(pack=pack_with(events={"lull": entry(), "calm": entry()}))
    game.by_hand(0, END, cards=["event:lull", "event", "seat:1"])
    assert [(e.event, e.by_hand) for e in game.told("event_card_played")] == [("lull", True), ("calm", False)]
    assert game.asks == [(1, "activate")]
    assert "0 dice and 3 cards were the players' own" in " ".join(verified(game).unchecked)


def test_the_service_rolls_the_rest_and_is_held_to_its_secret_for_those():
    game = real_table()
    game.by_hand(0, FIRE, dice=[1, 1], roll_rest=True)
    game.by_hand(0, END, roll_rest=True)
    game.by_hand(1, {"type": "resign"})
    [roll] = game.told("dice_rolled")
    assert (roll.faces[:2], len(roll.faces), roll.by_hand) == ((1, 1), 6, 2)
    report = verified(game)
    assert report.dice == 4
    assert "2 dice and 0 cards were the players' own" in " ".join(report.unchecked)

    def forged(**changes):
        def changed(commit):
            return replace(
                commit, events=tuple(replace(e, **changes) if e is roll else e for e in commit.events)
            )

        return verified(game, [changed(commit) for commit in game.commits])

    assert forged(faces=(2, *roll.faces[1:]))
    twin = {1: 2, 2: 1, 3: 1, 4: 5, 5: 4, 6: 4}[roll.faces[-1]]
    with pytest.raises(LogError, match="die 6 shows"):
        forged(faces=(*roll.faces[:-1], twin))


def test_a_log_cannot_pass_off_the_services_dice_as_the_players():
    game = lay_out(A, B).activate("a")
    game.do(0, FIRE)
    last = game.commits[-1]
    events = tuple(replace(e, by_hand=6) if e.type == "dice_rolled" else e for e in last.events)
    with pytest.raises(LogError, match="real table"):
        read_log(
            b"".join(write_log([*game.commits[:-1], replace(last, events=events)], None, finished=False))
        )


def test_the_attempt_shows_no_secret():
    game = seated(chance="table")
    game.by_hand(0, {"type": "choose_briefing"})
    error = lack(game, None, {"type": "force_default", "seat": 1})
    assert [event.briefing for event in error.events if event.type == "briefing_chosen"] == [None]
    assert (error.needed.rule, error.needed.figure, error.needed.seat) == ("setup.deployment", None, 0)
    assert "Entry" not in " ".join(error.lines["en"])


def test_a_clock_uses_the_services_chance():
    game = real_table(clock={"seconds": 5})
    game.time_out()
    assert (game.asks, game.told("card_drawn")[-1].by_hand) == ([(1, "activate")], False)
    assert verified(game)


def test_an_undo_and_a_fork_work_as_ever():
    game = real_table(undo="free")
    game.by_hand(0, FIRE, dice=[6] * 3 + [1] * 3)
    game.by_hand(0, {"type": "undo"})
    assert (game["b"].health, lack(game, 0, FIRE).needed.count) == (6, 6)
    assert game.fork().view().settings.chance == "service"
    assert lack(game.fork(chance="table"), 0, FIRE).needed.count == 6


@cache
def seeded_game(seed):
    rng, game = random.Random(seed), Game.seated(2 + seed % 2, seed=seed)
    battles = []
    while game.state.pending:
        seat = game.state.pending[0].seat
        game.do(seat, choose("random", game.view(seat), game.pack, rng))
        battles.append((game.commits[-1], game.battle))
    return battles


@pytest.mark.parametrize("seed", [1, 2])
def test_a_seeded_game_typed_in_reaches_the_same_battle_after_every_command(seed):
    table, asked = Game.seated(2 + seed % 2, seed=seed, chance="table"), 0
    for commit, battle in seeded_game(seed):
        rolls = [event.faces for event in commit.events if event.type == "dice_rolled" and event.faces]
        events = iter([event.event for event in commit.events if event.type == "event_card_played"])
        drawn = [event.card for event in commit.events if event.type == "card_drawn"]
        drawn = [f"event:{next(events)}" if card == "event" else card for card in drawn]
        dice, cards = [], []
        while rolls or drawn:
            needed, asked = (
                lack(table, commit.sender.seat, commit.command, dice=dice, cards=cards).needed,
                asked + 1,
            )
            if isinstance(needed, DiceNeeded):
                assert needed.count == len(rolls[0])
                dice += rolls.pop(0)
            else:
                assert drawn[0] in needed.choices
                cards.append(drawn.pop(0))
        table.by_hand(commit.sender.seat, commit.command, dice, cards)
        assert table.battle == battle
    assert (table.battle.status, asked > 100) == ("finished", True)
    assert fold(table.commits) == table.state
    report = verified(table)
    assert (report.dice, report.cards) == (0, 0)
    assert "Refereed again" in report.checked[-1]
