import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

from escarmouche_domain.log import read_log
from tests.support.servers import Service, environment

SCRIPT = Path(__file__).parents[2] / "examples" / "swiss.py"
TINY = """
extends = "starter"
numbers = { rounds = 1, large_pieces = 0, small_pieces = 0, event_cards = 0 }
[bands.solo]
name = "Solo"
band.fighters = [{ profile = "watch_captain", leader = true }]
"""


def sockets_opened(service):
    lines = [json.loads(line) for line in service.output.splitlines() if "socket opened" in line]
    return [line.get("group") for line in lines]


def test_twelve_players_play_three_rounds_through_a_restart_and_a_no_show(tmp_path):
    (tmp_path / "tiny.toml").write_text(TINY)
    options = ["--band", "solo", "--absent", "Yew", "--grace", "0", "--logs", tmp_path / "games.zip"]
    with Service(tmp_path, "--pack", tmp_path / "tiny.toml") as service:
        command = [sys.executable, "-u", SCRIPT, service.url, *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment()) as tournament:
            try:
                lines = []
                # Until the second round has a result, and other games under way.
                while sum(" - " in line for line in lines) < 7:
                    lines.append(tournament.stdout.readline())
                    assert lines[-1], "".join(lines)
                before = sockets_opened(service)
                service.restart()
                output = "".join(lines) + tournament.stdout.read()
                assert tournament.wait() == 0
            finally:
                tournament.kill()
        assert len(before) == 1
        assert before[0]
        assert sockets_opened(service) == before

    with ZipFile(tmp_path / "games.zip") as archive:
        games = [read_log(archive.read(name)).state for name in archive.namelist()]
    points, pairs, tables = Counter(), set(), set()
    for game in games:
        names, result = [player.name for player in game.match.players], game.battle.result
        pairs.add(frozenset(names))
        tables.add((game.match.settings.labels, repr(game.battle.table)))
        points.update({names[seat]: 3 if len(result.winners) == 1 else 1 for seat in result.winners})
        assert (result.reason == "forfeit") == ("Yew" in names)
    standings = {name: int(total) for name, total in re.findall(r"\d+\. (\w+) +(\d+) +\d+\n", output)}
    assert (len(games), len(pairs), len(tables), len(standings)) == (18, 18, 3, 12)
    assert standings == {name: points[name] for name in standings}
    assert list(standings.values()) == sorted(standings.values(), reverse=True)
    assert standings["Yew"] == 0
