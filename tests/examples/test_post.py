"""The play-by-post front end, run as two players would run it."""

import json
import re
import subprocess
import sys
from pathlib import Path

from tests.support.api import DUEL, RemoteGame, client_of
from tests.support.servers import PATIENCE

SCRIPT = Path(__file__).parents[2] / "examples" / "post.py"


def post(file, *arguments, typed="", status=0):
    command = [sys.executable, "-X", "utf8", SCRIPT, file, *arguments]
    run = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=PATIENCE)
    assert run.returncode == status, run.stderr
    return run.stdout + run.stderr


def test_two_players_open_a_game_and_each_is_asked_in_their_language(service, tmp_path):
    ada, bo = tmp_path / "ada.json", tmp_path / "bo.json"
    opening = post(ada, "--url", service.url, "--name", "Ada")
    invitation = re.search(r"--join (\S+) (\S+)", opening).groups()
    joining = post(bo, "--url", service.url, "--lang", "fr", "--join", *invitation, typed="1\n")
    assert re.search(r"Joueur 2 doit choisir un briefing\.\n +1  Choisir «", joining)
    assert "Joueur 2 prend un briefing secret" in joining
    assert joining.endswith("Ada doit choisir un briefing.\n")
    assert sys.platform == "win32" or bo.stat().st_mode & 0o077 == 0
    assert "prend un briefing" not in post(bo)
    assert (tmp_path / "bo.png").read_bytes().startswith(b"\x89PNG")


def test_a_game_is_played_to_its_end_against_a_bot(service, tmp_path):
    with client_of(service) as http:
        game = RemoteGame.create(http, **DUEL, bots=[None, "random"], seed=1)
        file = tmp_path / "ada.json"
        seat = {"url": service.url, "game": game.id, "token": game.seats[0], "lang": "en"}
        file.write_text(json.dumps(seat))
        output = post(file, "--delegate", "react", typed="1\n?\nnonsense\n" + "1\n" * 200)
        assert game.view()["status"] == "finished"
    assert re.search(r"1  Fire at Slinger \(Random 2\): 4 dice", output)
    assert "Take first aid — Slinger is not hurt." in output
    assert output.count("Round 1 of") == output.count("The dice secret is revealed") == 1
