"""Small positions for tests of judgement, and positions taken from games between bots."""

from functools import cache

from escarmouche_domain.bots.playout import draw_setup, turns
from tests.support.bots import batch
from tests.support.games import Game

SWORD, BOW = {"id": "sword", "power": 6}, {"id": "bow", "power": 5, "range": 60}


def fighter(id, x, y, *weapons, health=None, reaction=False, leader=False, **numbers):
    """Those whose id starts with "a" are seat 0's, and the others seat 1's."""
    profile = {"name": id, "kind": "infantry", "rank": 2, "move": 20, "combat": 5, "endurance": 6, "will": 7}
    return {
        "id": id,
        "seat": 0 if id.startswith("a") else 1,
        "at": {"x": x, "y": y},
        "profile": profile | {"weapons": list(weapons)} | numbers,
        "health": health,
        "reaction": reaction,
        "leader": leader,
    }


def piece(kind, x, y, radius, **fields):
    return {"id": f"{kind}{x}", "kind": kind, "circle": {"x": x, "y": y, "radius": radius}, **fields}


def marker(id, x, y):
    return {"id": id, "at": {"x": x, "y": y}}


def position(*fighters, scenario="old_grudge", pack=None, cards=("seat:0",), dice=(), **rest):
    script = {"cards": [*cards, "seat:1"], "dice": list(dice)}
    return Game.open(pack, scenario=scenario, position={"fighters": list(fighters), **rest}, script=script)


@cache
def played(seed, players=2, bot="tactician"):
    """The state after each command of a game with the starter pack."""
    games = batch(bot, players=(players,))
    return [state for state, _ in turns(games, draw_setup(games, seed))]
