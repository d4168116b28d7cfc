import json
import os
import pty
import re
import signal
import subprocess
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from escarmouche_api.cli import main, simulation_batch
from tests.support.servers import ESCARMOUCHE, PATIENCE, environment, escarmouche

QUICK = ["simulate", "--pack", "quick.toml", "--bot", "random"]


@pytest.fixture(autouse=True)
def with_a_pack_of_short_games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("quick.toml").write_text('extends = "starter"\nname.en = "[red]Quick"\nnumbers.rounds = 1\n')


def simulate(line, status=0):
    result = CliRunner().invoke(main, [*QUICK, "--jobs", "1", *line.split()], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def test_it_reports_win_rates_with_intervals():
    report = simulate("-n 4 --seed 7 --bot tactician --scenario wolf_bounty --territory two_banks").stdout
    assert report.startswith("[red]Quick: 4 games from seed 7")
    for label in ("tactician", "two_banks 1", r"  \(first to deploy\)"):
        assert re.search(rf"^{label} +4 +\d +\d +[\d.]+% +\d+–\d+%", report, re.MULTILINE), label
    assert all(re.search(f"^{title} ", report, re.MULTILINE) for title in ("Band", "Scenario", "Briefing"))


def test_the_results_do_not_depend_on_the_number_of_processes():
    options = "--games 5 --players 2 --players 3 --bot tactician --json"
    shared = escarmouche(*QUICK, *options.split(), "--jobs", 2)
    assert (shared.returncode, shared.stderr) == (0, "")
    assert shared.stdout == simulate(options).stdout
    assert json.loads(shared.stdout)["played"] == 5


def test_a_band_may_come_from_a_file():
    Path("mine.json").write_text(json.dumps({"fighters": [{"profile": "bog_knight", "leader": True}]}))
    found = json.loads(simulate("-n 2 --band mine.json --band kettle_guild --json").stdout)
    assert {id: band["played"] for id, band in found["bands"].items()} == {"kettle_guild": 2, "mine.json": 2}


def test_an_illegal_band_is_refused_before_any_game():
    Path("mine.json").write_text(json.dumps({"fighters": [{"profile": "bog_knight"}]}))
    assert re.search("mine.json: .*leader", simulate("--band mine.json", status=1).stderr)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--scenario picnic", "the pack has no 'picnic'. It has: boundary_stones"),
        ("--territory moon", "the pack has no 'moon'"),
        ("--band pirates", "'pirates' is neither a file nor one of: bramble_hunt"),
        ("--territory two_banks --players 3", "no territory for 3 players: two_banks is for 2"),
        ("--games 0", "0 is not in the range"),
    ],
)
def test_a_wrong_option_is_named(line, message):
    assert message in simulate(line, status=2).stderr


def test_a_game_that_fails_gives_its_seed_and_spares_the_others(monkeypatch):
    play_out = simulation_batch.play_out
    monkeypatch.setattr(simulation_batch, "play_out", lambda p, f: 1 / 0 if f.seed == 12 else play_out(p, f))
    result = simulate("--games 3 --seed 11 --json", status=1)
    found = json.loads(result.stdout)
    assert (found["played"], [failure["seed"] for failure in found["failures"]]) == (2, [12])
    assert "seed 12 failed: ZeroDivisionError" in result.stderr
    assert "--seed 12 --games 1" in result.stderr


def test_ctrl_c_stops_the_progress_bar_and_reports_the_games_so_far():
    screen, terminal = pty.openpty()
    command = [*ESCARMOUCHE, *QUICK, "--games", "2000", "--jobs", "2", "--json"]
    # A shell that runs the tests in the background makes them, and their children, ignore Ctrl-C.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipes = {"stdout": subprocess.PIPE, "stderr": terminal, "preexec_fn": heed}
    with subprocess.Popen(command, **pipes, env=environment(TERM="xterm"), start_new_session=True) as child:
        os.close(terminal)
        shown = b""
        while not re.search(rb"[1-9]\d*/2000", shown):
            shown += os.read(screen, 4096)
        os.killpg(child.pid, signal.SIGINT)
        while b"Interrupted after" not in shown:
            shown += os.read(screen, 4096)
        output, _ = child.communicate(timeout=PATIENCE)
    os.close(screen)
    assert child.returncode == 130
    assert 0 < json.loads(output)["played"] < 2000
    assert b"Traceback" not in shown
