"""Games as log files, and log files to tamper with."""

import gzip
import json
import random
from functools import cache, reduce
from operator import getitem
from pathlib import Path

from escarmouche_domain.bots import choose
from escarmouche_domain.log import read_log, write_log
from tests.support.games import Game

FROZEN = Path(__file__).parents[1] / "frozen"


def log_of(game, viewer=None):
    return b"".join(write_log(game.commits, viewer, finished=game.battle.status == "finished"))


def lines_of(data):
    return [json.loads(line) for line in data.splitlines()]


def file_of(lines):
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def frozen(name, folder="format-1"):
    return gzip.decompress((FROZEN / folder / f"{name}.jsonl.gz").read_bytes())


def resumed(data):
    """The game of a log, to be forked or looked at."""
    log = read_log(data)
    game = Game((log.state, log.commits[0].events), log.commits[0].command)
    game.commits = list(log.commits)
    return game


def bots_play(game, seed=0, until=lambda game: False):
    rng = random.Random(seed)
    while game.state.pending and not until(game):
        seat = game.state.pending[0].seat
        game.do(seat, choose("random", game.view(seat), game.pack, rng))
    return game


@cache
def whole_game():
    """Shared: look at it, but do not play on."""
    game = Game.open(secret="the secret of the whole game")
    game.join(name="North", entropy="heads")
    game.join(name="Sud", entropy="pile ou façe")
    game.do(0, "choose_briefing")
    return bots_play(game)


def duel_request(names=("Archer", "Ogre"), **request):
    """Two fighters within bowshot, and seat 0 to activate."""
    bow = {"id": "bow", "range": 60, "burst": 2, "power": 4}
    numbers = {"kind": "infantry", "rank": 1, "move": 20, "combat": 5, "endurance": 4, "will": 5}
    fighters = [
        {
            "id": id,
            "seat": seat,
            "at": {"x": x, "y": 45},
            "profile": {"name": name, **numbers, "weapons": [bow]},
        }
        for seat, (id, x, name) in enumerate(zip("ab", (10, 28), names, strict=True))
    ]
    script = {"cards": ["seat:0", "seat:1"], **request.pop("script", {})}
    return {"position": {"fighters": fighters}, "script": script, **request}


def duel(**request):
    """The same in memory, with seat 0 to give an order."""
    game = Game.open(**duel_request(**request))
    game.do(0, "activate", fighter="a")
    return game


def altered(data, kind, path, value, which=max):
    """The log with one field changed in the last line of a type, or the first; its number; that line."""
    lines = lines_of(data)
    index = which(index for index, line in enumerate(lines) if line["type"] == kind)
    *parents, last = [int(key) if key.isdecimal() else key for key in path.split(".")]
    holder = reduce(getitem, parents, lines[index])
    holder[last] = value(holder[last]) if callable(value) else value
    return file_of(lines), index + 1, lines[index]
