from unicodedata import normalize

import msgspec
import pytest

from escarmouche_domain.engine.commits import Join, Sender
from escarmouche_domain.lobby import NewPlayer
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.text.narration.voice import Voice
from tests.support.duels import duel, step
from tests.support.games import Game
from tests.support.hosting import assert_sound, told


def accept(game, seat, **player):
    """Join with a reserved seat's own invite."""
    return game.send(Sender("guest"), Join(msgspec.convert(player, NewPlayer), seat))


def names(game):
    return {player.seat: player.name for player in game.view().players}


def test_a_reserved_seat_waits_for_its_invite_and_fixes_the_name_and_the_band():
    game = Game.open(reserved=[{"name": "Ada", "band": "kettle_guild"}, None, {}])
    game.join(name="Walk-in")
    with pytest.raises(Refusal, match="seats_reserved"):
        game.join()
    accept(game, 2, name="Cy", band="bramble_hunt")
    with pytest.raises(Refusal, match="seat_taken"):
        accept(game, 2)
    accept(game, 0, name="Not Ada", band="drowned_court")
    assert names(game) == {0: "Ada", 1: "Walk-in", 2: "Cy"}
    assert [player.band for player in game.view().players][::2] == ["kettle_guild", "bramble_hunt"]
    assert game.battle.status == "setup"
    assert_sound(game)


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        ({"reserved": [{"band": "nobody"}]}, "not_in_pack"),
        ({"seats": 2, "reserved": [{}, {}, {}]}, "too_many_for_seats"),
        ({"reserved": [{}], "position": {"fighters": []}}, "needs_lobby"),
    ],
)
def test_a_reservation_that_could_never_be_taken_is_refused_at_once(request_, code):
    with pytest.raises(Refusal, match=code):
        Game.open(**request_)


@pytest.mark.parametrize("seed", [7, "round 2"])
def test_games_with_one_table_seed_have_the_same_table_and_their_own_dice(seed):
    first, second = (Game.open(secret=secret, table_seed=seed) for secret in ("one", "two"))
    assert first.battle == second.battle
    assert first.battle.table != Game.open(secret="one", table_seed=8).battle.table
    assert first.view().commitment != second.view().commitment
    assert not first.view().sandbox
    assert_sound(first)


def test_a_pause_stops_play_bots_and_clocks_until_the_host_resumes():
    game = duel(clock={"seconds": 60, "total": 100}, bots=[None, "random"])
    step(game)
    game.wait(20)
    game.do(None, "pause")
    game.wait(9000)
    assert (game.view().paused, game.options(0).options) == (True, ())
    assert {game.refused(0, "hold"), game.refused(0, "undo"), game.refused(None, "pause")} == {"game_paused"}
    game.do(None, "resume")
    assert game.refused(None, "resume") == "not_paused"
    assert (game.state.pending[0].deadline - game.now).total_seconds() == 40
    assert game.view().players[0].time_at(game.now) == 80
    game.do(0, "undo")
    assert game["a"].at.y == 10
    game.do(0, "end_activation")
    game.do(None, "pause")
    assert game.state.bot_turn is None
    game.do(None, "resume")
    assert game.state.bot_turn
    assert_sound(game)


def test_a_standing_order_given_in_a_pause_declines_the_open_reaction_when_play_resumes():
    game = duel(ready=True)
    step(game)
    game.do(None, "pause")
    game.do(1, "set_standing_order", decline_reactions=True)
    assert game.asks == [(1, "react")]
    game.do(None, "resume")
    assert (game.asks, game["b"].reaction) == ([(0, "order")], True)
    assert_sound(game)


def test_a_game_paused_in_its_lobby_starts_with_its_clocks_stopped():
    game = Game.open(clock={"seconds": 60})
    game.do(None, "pause")
    game.join()
    game.join()
    assert [(d.deadline, d.time_left) for d in game.state.pending] == [(None, 60)] * 2
    game.do(0, "resign")
    assert (game.view().paused, game.battle.result.winners) == (False, (1,))
    assert_sound(game)


@pytest.mark.parametrize(
    "command",
    [{"type": "pause"}, {"type": "resume"}, {"type": "adjudicate"}]
    + [{"type": type, "seat": 1} for type in ("forfeit", "free_seat")],
)
def test_no_player_has_the_hosts_commands(command):
    assert duel().refused(0, command) == "host_only"


def test_a_forfeit_takes_one_seat_out_and_the_others_play_on():
    game = duel(seats=3)
    assert "The host rules that Player 1 forfeits." in told(game, game.do(None, "forfeit", seat=0))
    assert (game.battle.status, game.asks) == ("playing", [(1, "activate")])
    assert game.refused(None, "forfeit", seat=0) == "seat_out"
    assert game.refused(None, "forfeit", seat=3) == "no_such_seat"
    assert game.refused(None, "free_seat", seat=1) == game.refused(1, "leave") == "already_started"
    assert_sound(game)
    assert game.refused(None, "forfeit", seat=1) == game.refused(None, "pause") == "game.end"


def test_a_no_show_forfeits_to_the_player_who_came():
    game = Game.open(reserved=[{"name": "Ada"}, {"name": "Bo"}])
    accept(game, 1)
    assert told(game, game.do(None, "forfeit", seat=0)).startswith("Ada has not come.")
    assert (game.battle.result.winners, game.battle.result.reason) == ((1,), "forfeit")
    assert_sound(game)


def test_when_nobody_comes_nobody_wins():
    game = Game.open()
    game.do(None, "forfeit", seat=0)
    game.do(None, "forfeit", seat=1)
    assert (game.battle.result.winners, game.battle.result.reason) == ((), "abandoned")
    assert_sound(game)


def test_two_of_three_play_a_whole_game_without_the_no_show():
    game = Game.open(seats=3)
    game.do(None, "forfeit", seat=1)
    game.join()
    game.join()
    game.play_defaults(until=lambda game: game.battle.round == 2)
    assert {fighter.seat for fighter in game.battle.fighters.values()} == {0, 2}
    assert_sound(game)
    assert 1 not in game.battle.result.winners


def test_a_seat_that_is_left_or_freed_goes_to_the_next_who_joins():
    game = Game.open(seats=3)
    game.join(name="Ada")
    game.join(name="Bo")
    assert told(game, game.do(0, "leave")) == "Ada leaves the lobby."
    assert (names(game), game.battle.sides[0].reserve) == ({1: "Bo"}, ())
    game.do(1, "set_standing_order", decline_reactions=True)
    assert told(game, game.do(None, "free_seat", seat=1), "fr") == "L’hôte libère le siège de Bo."
    assert game.refused(None, "free_seat", seat=1) == "no_such_seat"
    for name in ("Cy", "Bo", "Di"):
        game.join(name=name)
    assert (names(game), game.view().players[1].decline_reactions) == ({0: "Cy", 1: "Bo", 2: "Di"}, False)
    assert_sound(game)


def test_freeing_an_empty_reserved_seat_opens_it_to_anyone():
    game = Game.open(reserved=[{"name": "Ada"}])
    game.do(None, "free_seat", seat=0)
    game.join(name="Walk-in")
    assert names(game) == {0: "Walk-in"}
    assert_sound(game)


def test_a_fork_can_choose_its_undo_policy_visibility_and_name():
    game = duel(undo="off", visibility="private", name="Final")
    kept, chosen = game.fork(), game.fork(undo="free", visibility="public", name="Study")
    settings = [(s.undo, s.visibility, s.name) for s in (kept.view().settings, chosen.view().settings)]
    assert settings == [("off", "unlisted", None), ("free", "public", "Study")]
    step(chosen)
    chosen.do(0, "undo")
    assert chosen["a"].at.y == 10


WATCH, GUET = "The Lantern Watch", "Le Guet des Lanternes"


@pytest.mark.parametrize(
    "players",
    [
        [{"name": "Robin"}] * 3,
        [{"name": "Robin (2)"}, {"name": "Robin"}, {"name": "robin "}],
        [{"name": "Player 2"}, {}],
        [{"name": "Joueur 2"}, {}],
        [{"name": "Zoé"}, {"name": "Zoe\N{COMBINING ACUTE ACCENT}"}],
        [{"name": "x" * 60}] * 2,
        [{"name": WATCH, "bot": "random"}, {"name": GUET, "bot": "random"}, {"name": GUET}],
        [{"name": GUET}, {"name": WATCH, "bot": "random"}, {"name": f"{GUET} (2)"}],
    ],
)
def test_namesakes_all_join_and_read_differently_in_both_languages(players):
    game = Game.open(seats=4)
    for player in players:
        game.join(**player)
    for language in ("en", "fr"):
        voice = Voice(game.battle, game.pack, game.view().players, language)
        read = {normalize("NFC", voice.player(seat)).casefold().strip() for seat in range(len(players))}
        assert len(read) == len(players)
    assert max(map(len, names(game).values())) <= 60


def test_the_expected_player_keeps_their_name_and_the_result_tells_the_two_apart():
    game = Game.open(reserved=[None, {"name": "Robin"}])
    game.join(name="Robin")
    accept(game, 1)
    story = told(game, game.do(0, "resign"))
    assert "Robin (2) resigns" in story
    assert "Robin wins!" in story


def test_a_second_bot_of_a_faction_follows_the_language_too():
    game = Game.open()
    game.join(name=WATCH, bot="random")
    game.join(name=WATCH, bot="random")
    assert f"{GUET} (2) l’emporte" in told(game, game.do(None, "forfeit", seat=0), "fr")
