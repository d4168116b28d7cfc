"""A log that is well formed, but makes no sense."""

import pytest
from msgspec.structs import replace

from escarmouche_domain.log import LogError, read_log
from escarmouche_domain.packs.identity import pack_id
from tests.support.games import Game
from tests.support.logs import altered, duel, file_of, frozen, lines_of, log_of

BOW_TIE = [{"x": 0, "y": 0}, {"x": 9, "y": 9}, {"x": 9, "y": 0}, {"x": 0, "y": 9}]


@pytest.fixture(scope="module")
def shot():
    game = duel(script={"dice": [6, 6, 1, 1, 1, 1, 1]})
    game.do(0, "fire", target="b")
    game.do(0, "move", to={"x": 5, "y": 45})
    game.do(1, "resign")
    return log_of(game)


@pytest.mark.parametrize(
    ("kind", "path", "value", "cause"),
    [
        ("game_created", "pack.numbers.success", 2, "its pack has been altered"),
        ("game_created", "settings.seats", 10**9, "2 to 4 seats"),
        ("game_created", "commitment", "tails", "not a SHA-256 digest"),
        ("player_joined", "seat", 0, "that seat is taken"),
        ("table_laid", "scenario", "picnic", "names 'picnic', but there is no such scenario"),
        ("table_laid", "table.terrain", [{"id": "w", "kind": "area", "polygon": BOW_TIE}], "footprint of w"),
        ("band_deployed", "fighters.0.profile.spells", ["doom"], "no such spell"),
        ("band_deployed", "fighters.0.id", "a", "the id a is used twice"),
        ("band_deployed", "fighters.0.base", 0, "`fighters.base` is 0.0, which is not between 1 and 15"),
        ("round_started", "deck", {"seat:0": 1, "seat:1": 1}, "patrol cards"),
        ("card_drawn", "active_seat", -1, "not between 0 and 1"),
        ("attack_made", "target", "c", "no such fighter or hostile"),
        ("dice_rolled", "faces.0", 7, "not between 1 and 6"),
        ("figure_wounded", "health", 6, "b had 6 health of 6, so 2 cannot make it 6"),
        ("figure_moved", "path.1.x", 500, "off the table"),
        ("decision_answered", "decision", 1, "no open decision 1"),
        ("decision_asked", "steps", [], "bring the game to a halt"),
        ("decision_asked", "steps.0", {"step": "sentinel_watch", "fighter": "z"}, "no such fighter"),
        ("decision_asked", "decision.fighters", ["a"], "does not fit the table"),
        ("decision_asked", "decision.default", {"type": "hold"}, "default does not answer it"),
        ("game_finished", "result.scores", [9, 9], "add up to [0, 0]"),
        ("secret_revealed", "secret", "another", "does not match its commitment"),
        ("commit", "sender", {"role": "host"}, "sent by a player or a bot, not by a host"),
        ("commit", "sender.seat", 3, "cannot have seat 3"),
        ("commit", "command", {"type": "undo"}, "its events are not those of such a command"),
    ],
)
def test_nonsense_is_refused_at_its_line(shot, kind, path, value, cause):
    data, line, _ = altered(shot, kind, path, value)
    with pytest.raises(LogError) as caught:
        read_log(data)
    assert caught.value.line == line
    assert cause in caught.value.cause


def test_a_reaction_needs_the_step_that_offered_it():
    data, line, _ = altered(frozen("return_fire"), "decision_asked", "steps", [{"step": "draw"}])
    with pytest.raises(LogError, match=f"line {line}: .* react decision does not fit"):
        read_log(data)


def test_every_seat_needs_a_zone_before_anyone_joins():
    data, line, _ = altered(frozen("lobby"), "table_laid", "zones", lambda zones: zones[1:])
    with pytest.raises(LogError, match=f"line {line}: .* no zone"):
        read_log(data)


def test_a_pack_that_matches_its_id_must_still_pass_the_pack_checks():
    pack = Game.open().pack
    broken = replace(pack, hostiles={})
    lines = lines_of(log_of(duel()))
    lines[2]["pack"]["hostiles"], lines[2]["settings"]["pack"] = {}, pack_id(broken)
    with pytest.raises(LogError, match=r"line 3: .*its pack cannot be played"):
        read_log(file_of(lines))
