"""Logs whose accents an editor or a file system has written another way."""

import unicodedata

import pytest

from escarmouche_domain.log import LogError, read_log
from escarmouche_domain.log.verifying import verify_log
from tests.support.games import Game
from tests.support.logs import altered, file_of, lines_of, log_of


def decomposed(data):
    return unicodedata.normalize("NFD", data.decode()).encode()


def short_game(entropy):
    game = Game.open()
    game.join(name="Éloïse", entropy=entropy)
    game.join(name="é" * 60)
    game.do(0, "choose_briefing")
    game.do(0, "resign")
    return log_of(game)


@pytest.fixture(scope="module")
def log():
    return short_game("pile ou façe \\u00e9")


@pytest.mark.parametrize(
    "resave",
    [
        decomposed,
        lambda data: file_of(lines_of(decomposed(data))),
        lambda data: decomposed(data).decode().encode("utf-16"),
    ],
    ids=["UTF-8", "escaped", "UTF-16"],
)
def test_decomposed_accents_change_nothing(log, resave):
    assert read_log(resave(log)) == read_log(log)
    assert verify_log(resave(log)) == verify_log(log)


def test_accents_that_a_player_typed_decomposed_are_kept():
    log = short_game("fac\u0327e")

    assert "fac\u0327e" in [line.get("entropy") for line in lines_of(log)]
    assert read_log(log).commits[1].command.player.entropy == "fac\u0327e"
    assert verify_log(log)


def test_a_real_change_is_still_found_at_its_line(log):
    forged, line, _ = altered(decomposed(log), "player_joined", "name", "Someone else")

    with pytest.raises(LogError) as refusal:
        verify_log(forged)

    assert refusal.value.line == line
