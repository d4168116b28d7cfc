import json
import re

import pytest
from click.testing import CliRunner

from escarmouche_api.cli import main
from tests.support.analysis import brawl
from tests.support.games import Game
from tests.support.logs import log_of
from tests.support.positions import fighter


def run(data, *arguments):
    return CliRunner().invoke(main, ["review", "-", *arguments], input=data, catch_exceptions=False)


@pytest.fixture(scope="module")
def drowning():
    game = brawl(
        fighter("a", 25, name="[red]Ada"), fighter("a2", 5, 5), fighter("b", 60), fighter("b2", 85, 5)
    )
    game.activate("a").play("move", path=[{"x": 22, "y": 32}])
    game.do(0, "resign")
    return log_of(game)


def test_a_review_has_its_graph_totals_and_mistakes(drowning):
    report = run(drowning).stdout

    assert "Player 1: win chance, as estimated between bots" in report
    assert "█" in report
    assert "└┬R4" in report
    assert "with [red]Ada" in " ".join(report.split()) or "[red]Ada is slain" in " ".join(report.split())
    assert report.index("Turning points") < report.index("Worst mistakes") < report.index("Points by source")
    start, *changes, result = map(int, re.findall(r"[+-]?\d+", re.search(r"Player 1 +(\d+%.*%)", report)[1]))
    assert start + sum(changes) == result == 0
    assert report.index("Best and worst moments") < report.index("replay FILE --at EVENT")
    assert "Pires erreurs" in run(drowning, "--lang", "fr").stdout


def test_as_json_it_is_what_the_api_gives(drowning):
    found = json.loads(run(drowning, "--json").stdout)

    assert found["mistakes"][0]["played"][1]["type"] == "move"
    assert [side["result"] for side in found["sides"]] == [0, 1]


def test_a_lobby_and_a_broken_file_get_one_clear_line(drowning):
    assert run(log_of(Game.open())).stdout == "There is no play to review yet.\n"
    broken = run(drowning[:-40])
    assert (broken.exit_code, broken.stdout, broken.stderr.count("\n")) == (1, "", 1)
