import json

import httpx
import pytest
from click.testing import CliRunner

from escarmouche_api.cli import main
from escarmouche_api.cli.input.sources import Address, address
from tests.support.logs import FROZEN, altered, duel, duel_request, log_of, whole_game
from tests.support.servers import free_port


def run(*arguments, **options):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)
    return result.exit_code, result.output


@pytest.fixture
def shot(tmp_path):
    game = duel(names=("[bold]Archer\x1b[2J", "Ogre :smile:"), script={"dice": [6, 6, 6, 1, 1, 1, 1]})
    game.do(0, "fire", target="b")
    path = tmp_path / "a shot.jsonl"
    path.write_bytes(log_of(game))
    return path


def test_replay_tells_a_whole_game_from_a_compressed_file_with_no_server():
    status, story = run("replay", FROZEN / "format-1" / "finished.jsonl.gz")
    assert status == 0
    assert "Round 1 of 5" in story
    assert "Final score" in story
    assert "has decided" not in story


def test_replay_keeps_names_as_text_and_can_tell_everything_in_french(shot):
    assert "[bold]Archer\ufffd[2J fires at Ogre :smile: (bow)." in run("replay", shot)[1]
    french = run("replay", "-", "--lang", "fr", "--all", input=shot.read_bytes())[1]
    assert "Ogre :smile: perd 3 PV" in french
    assert "Joueur 1 a décidé." in french


def test_replay_shows_the_game_at_any_event(shot):
    wound = next(line["seq"] for line in map(json.loads, shot.read_text().splitlines()) if "amount" in line)
    before, after = run("replay", shot, "--at", wound - 1)[1], run("replay", shot, "--at", wound)[1]
    assert ("3/6" in before, "3/6" in after) == (False, True)
    assert "[bold]Archer\ufffd[2J" in after
    assert json.loads(run("replay", shot, "--at", wound, "--json")[1])["fighters"]["b"]["health"] == 3
    assert run("replay", shot, "--at", 999) == (
        1,
        f"Error: There is no event 999: this game's run from 1 to {wound + 1}.\n",
    )


def test_replay_takes_a_games_address_and_a_token(service):
    created = httpx.post(f"{service.url}/v1/games", json={"visibility": "private", "name": "Hush"}).json()
    page = f"{service.url}/#/games/{created['id']}"
    assert "--token" in run("replay", page)[1]
    assert "“Hush” opens" in run("replay", page, env={"ESCARMOUCHE_TOKEN": created["spectator_token"]})[1]


def test_verify_takes_a_games_address(service):
    created = httpx.post(f"{service.url}/v1/games", json=duel_request(clock={"seconds": 600})).json()
    url, token = f"{service.url}/v1/games/{created['id']}", created["seat_tokens"][0]
    for command in (
        {"type": "activate", "fighter": "a"},
        {"type": "fire", "target": "b"},
        {"type": "resign"},
    ):
        httpx.post(f"{url}/commands", json={"command": command}, headers={"Authorization": f"Bearer {token}"})
    status, report = run("verify", f"{url}/log")
    assert status == 0, report
    assert "the same 7 dice" in report


@pytest.mark.parametrize(
    "url",
    [
        "https://example.org/play/#/games/abc?at=12",
        "https://example.org/play/v1/games/abc/",
        "wss://example.org/play/v1/games/abc/live?after=3",
    ],
)
def test_any_of_a_games_addresses_will_do(url):
    assert address(url) == Address("https://example.org/play", "abc")


@pytest.mark.parametrize("command", ["replay", "verify", "watch"])
def test_what_cannot_be_read_gets_one_clear_line(command, shot, service, monkeypatch):
    monkeypatch.setattr(
        f"escarmouche_api.cli.{'watch' if command == 'watch' else 'input.sources'}.PATIENCE", 0
    )
    shot.write_bytes(shot.read_bytes()[:-30])
    causes = {
        f"{service.url}/v1/games/{'a' * 24}": "There is no game with this id",
        f"http://127.0.0.1:{free_port()}/#/games/abc": "Cannot reach",
        "http://127.0.0.1:port/#/games/abc": "is not a game's address",
        service.url: "is not a game's address",
    }
    if command != "watch":
        causes |= {shot: "this line is truncated", shot.parent: "Cannot read", "nowhere": "No such file"}
    for source, cause in causes.items():
        status, output = run(command, source)
        assert (status, output.count("\n")) == (1, 1)
        assert cause in output


def test_verify_passes_an_honest_game_and_names_an_altered_event():
    data = log_of(whole_game())
    status, report = run("verify", "-", "--strict", input=data)
    assert (status, report.splitlines()[-1]) == (0, "The log holds.")
    data, number, line = altered(data, "dice_rolled", "successes", lambda count: count + 1)
    status, report = run("verify", "-", input=data)
    assert status == 1
    assert f"line {number}: event {line['seq']} (dice_rolled)" in report


def test_verify_says_what_it_could_not_check_and_strict_fails_on_it(shot):
    status, report = run("verify", shot)
    assert (status, run("verify", shot, "--strict")[0]) == (0, 3)
    assert "not checked  The secret is sealed" in report
