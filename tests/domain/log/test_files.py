"""Writing a log, and reading it back as it is, as people save it, and damaged."""

import codecs
import gzip
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from escarmouche_domain.engine import chance
from escarmouche_domain.engine.commits import FORMAT
from escarmouche_domain.evolve import apply, evolve, fold
from escarmouche_domain.log import LogError, as_import, log_lines, read_log, write_log
from escarmouche_domain.log.verifying import verify_log
from escarmouche_domain.state.battle import Battle
from escarmouche_domain.state.match import Keys
from escarmouche_domain.views import view
from tests.support.games import Game
from tests.support.logs import duel, file_of, lines_of, log_of, whole_game
from tests.support.packs import extending


@pytest.fixture(scope="module")
def short():
    game = duel(names=("Éloïse", "Ogre"))
    game.do(0, "fire", target="b")
    return log_of(game)


def refusal(data):
    with pytest.raises(LogError) as caught:
        read_log(data)
    return caught.value


def states(commits):
    """The state at every seq, in the middle of commands too."""
    state = None
    for commit in commits:
        between = state
        for event in commit.events[:-1]:
            yield (between := evolve(between, event))
        yield (state := apply(state, commit.events, commit.sender, commit.time))


def test_an_imported_finished_game_looks_like_the_original_at_every_seq_to_every_viewer():
    game = whole_game()
    commits = as_import(read_log(log_of(game)), id="copy", keys=Keys())
    for original, imported in zip(states(game.commits), states(commits), strict=True):
        for viewer in (None, 0, 1):
            assert view(imported, viewer) == replace(view(original, viewer), id="copy", imported=True)


def test_an_import_exports_the_same_log_again_and_that_verifies():
    data = log_of(whole_game())
    commits = as_import(read_log(data), id="copy", keys=Keys())
    again = b"".join(write_log(commits, None, finished=True))
    assert lines_of(again) == lines_of(data.replace(b'"imported":false', b'"imported":true'))
    assert verify_log(again).unchecked == ()


def test_a_log_cannot_bring_keys_or_a_secret_of_its_own():
    game = duel(refereed=True)
    game.do(None, "reissue_token", seat=0)
    game.do(None, "replace_spectator_token")
    planted = [
        line | {"key": "planted", "secret": "planted", "keys": {"host": "planted"}}
        for line in lines_of(log_of(game))
    ]
    match = fold(as_import(read_log(file_of(planted)), id="copy", keys=Keys("h", "i", "s"))).match
    assert (match.keys, match.chance_state.secret) == (Keys("h", "i", "s", ("", "")), "")


def test_a_live_log_holds_no_secret_but_the_exporters_own():
    game = Game.seated(secret="the dice secret", refereed=True)
    ours, theirs = list(game.pack.briefings)[:2]
    game.do(0, "choose_briefing", briefing=ours)
    game.do(1, "choose_briefing", briefing=theirs)
    game.do(None, "reissue_token", seat=1)
    for viewer, briefings in ((0, (ours, None)), (None, (None, None))):
        data = log_of(game, viewer)
        assert read_log(data).state.battle.briefings == briefings
        assert not re.search(rf'the dice secret|key\d|"briefing":"{theirs}"'.encode(), data)


@pytest.mark.parametrize(("visibility", "id"), [("public", "game"), ("unlisted", ""), ("private", "")])
def test_only_a_public_games_log_gives_its_id(visibility, id):
    assert read_log(log_of(duel(visibility=visibility))).state.match.id == id


def test_reading_draws_nothing_from_chance(monkeypatch):
    game = whole_game()
    data = log_of(game)
    monkeypatch.setattr(chance, "_keyed", None)
    with pytest.raises(TypeError):
        duel().do(0, "fire", target="b")
    assert read_log(data).state.battle == game.battle


def test_a_log_replays_the_same_in_a_release_whose_starter_pack_has_other_numbers(tmp_path):
    game = whole_game()
    (tmp_path / "game.jsonl").write_bytes(log_of(game))
    release = shutil.copytree(Path(chance.__file__).parents[1], tmp_path / "escarmouche_domain")
    numbers = release / "packs" / "starter" / "numbers.toml"
    numbers.write_text(re.sub(r"(?m)^(success|health|patrol_cards) = \d", r"\1 = 5", numbers.read_text()))
    program = """
import sys, msgspec
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.log import read_log, verifying
data = open("game.jsonl", "rb").read()
assert starter_pack().numbers.success == 5 and not verifying.verify_log(data).unchecked
sys.stdout.buffer.write(msgspec.json.encode(read_log(data).state.battle))
"""
    replayed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)
    assert msgspec.json.decode(replayed, type=Battle) == game.battle


def test_a_game_of_another_pack_carries_it():
    pack = extending("numbers.success = 6")
    game = duel(pack=pack)
    game.do(0, "fire", target="b")
    game.do(1, "resign")
    assert read_log(log_of(game)).state.match.pack == pack
    assert verify_log(log_of(game)).dice == 7


SAVED = {
    "with a BOM": lambda data: codecs.BOM_UTF8 + data,
    "with CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "with CR": lambda data: data.replace(b"\n", b"\r"),
    "with blank lines": lambda data: b"\n" + data.replace(b"\n", b"\n \t\n\n"),
    "without the last newline": lambda data: data.rstrip(),
    "as UTF-16": lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
    "by another JSON library": lambda data: "\n".join(
        json.dumps(line, sort_keys=True) for line in lines_of(data)
    ).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_log_reads_the_same_when_saved(how, short):
    assert read_log(SAVED[how](short)).commits == read_log(short).commits


def test_a_log_cut_at_any_line_or_within_one_is_truncated(short):
    lines = short.splitlines(keepends=True)
    for count in range(1, len(lines)):
        error = refusal(b"".join(lines[:count]))
        assert (error.line, "truncated" in error.cause) == (count, True)
        error = refusal(b"".join(lines[:count]) + lines[count][:12])
        assert (error.line, "truncated" in error.cause) == (count + 1, True)


def test_a_line_dropped_repeated_or_swapped_is_noticed_there(short):
    lines = short.splitlines(keepends=True)
    for index in range(1, len(lines) - 1):
        before, line, following, after = lines[:index], lines[index], lines[index + 1], lines[index + 2 :]
        assert refusal(b"".join([*before, following, *after])).line == index + 1
        assert refusal(b"".join([*before, following, line, *after])).line == index + 1
        assert refusal(b"".join([*before, line, line, following, *after])).line == index + 2


def test_blank_lines_count_in_a_line_number(short):
    assert refusal(b"\r\n\r\n" + short.replace(b"\n", b"\r\n\r\n{oops\r\n", 1)).line == 5


@pytest.mark.parametrize(
    ("damage", "line", "cause"),
    [
        (lambda data: b" \n", 1, "the file is empty"),
        (lambda data: b"name;move\nArcher;20\n", 1, "not the start of an Escarmouche log"),
        (gzip.compress, 1, "compressed"),
        (lambda data: data.replace(b'"version":%d' % FORMAT, b'"version":99,"new":1'), 1, "in format 99"),
        (lambda data: data.replace("Éloïse".encode(), "Éloïse".encode("cp1252")), 2, "not UTF-8"),
        (lambda data: data.replace(b'"table_laid"', b'"table_flipped"'), 6, "table_flipped"),
        (lambda data: data.replace(b"\n", b'\n{"x":' + b"[" * 100_000 + b"\n", 1), 2, "nested too deeply"),
        (lambda data: data.splitlines()[0] + b'\n{"type":"end","seq":0}', 2, "holds no game"),
    ],
)
def test_what_is_no_log_of_this_format_is_refused_with_its_line_and_cause(short, damage, line, cause):
    error = refusal(damage(short))
    assert (error.line, error.too_large) == (line, False)
    assert cause in str(error)


def test_two_logs_in_one_file_are_refused(short):
    assert refusal(short * 2).line == len(short.splitlines()) + 1


def test_an_endless_input_is_refused_as_too_large(short, monkeypatch):
    monkeypatch.setattr(log_lines, "MAX_LOG_BYTES", len(short))
    assert read_log(short)
    assert refusal(short + b" ").too_large
