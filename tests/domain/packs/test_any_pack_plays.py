"""No pack that passes its check can make a game loop, stall or crash."""

import json
import random

import msgspec
import pytest

from escarmouche_domain.bots import choose
from escarmouche_domain.documents.conforming import shape_of
from escarmouche_domain.documents.mistakes import PackError
from escarmouche_domain.engine.commits import Commit
from escarmouche_domain.evolve import fold
from escarmouche_domain.pack_files.pack_reader import read_pack
from escarmouche_domain.packs.numbers import Numbers
from escarmouche_domain.packs.schema import Briefing, Happening, Scenario, Spell
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.profiles import Profile
from tests.support.games import Game
from tests.support.invention import invented

MOST_COMMANDS = 2000
BOTS = ("random", "tactician", "random", "random")


def wild_pack(rng):
    def some(kind):
        return invented(shape_of(kind), rng)

    def for_nobody(effects):
        for effect in effects:
            if effect["type"] == "summon":
                effect["near"] = rng.choice(("centre", "objectives", "sentinels", "zones"))
            else:
                effect["on"] = rng.choice(("fighters", "hostiles"))

    events, scenario = [some(Happening) for _ in range(2)], some(Scenario)
    for effects in (scenario["opening"], scenario["each_round"], *(event["effects"] for event in events)):
        for_nobody(effects)
    scenario["awards"] = scenario["awards"][:1]
    briefing = some(Briefing)
    for condition in briefing["conditions"]:
        condition |= {"at_least": rng.randint(0, 1), "at_most": rng.randint(1, 100)}
    numbers = dict(rng.sample(sorted(some(Numbers).items()), 20))
    fighters = [
        {"profile": some(Profile) | {"base": rng.choice((None, 1, 6))}, "leader": n == 0} for n in range(2)
    ]
    document = {
        "extends": "starter",
        "remove": dict.fromkeys(("profiles", "bands", "events", "scenarios", "briefings", "weapons"), "all"),
        "numbers": numbers | {"band_points": 200, "max_hostiles": rng.choice((0, 3))},
        "hostiles": {"beast": {"name": "Beast", "profile": some(Profile)}},
        "bands": {"few": {"name": "Few", "band": {"fighters": fighters}}},
        "spells": {"a": some(Spell), "b": some(Spell)},
        "mishaps": [some(Happening) for _ in range(6)],
        "events": dict(zip("ab", events, strict=True)),
        "scenarios": {"a": scenario | {"rounds": rng.randint(1, 3)}},
        "briefings": {"a": briefing},
    }
    return json.dumps(document).encode()


def accepted_pack(rng):
    for _ in range(500):
        try:
            return read_pack(wild_pack(rng))
        except PackError:
            continue
    raise AssertionError("no invented pack passes the check")


@pytest.mark.parametrize("seed", range(6))
def test_a_pack_of_extreme_numbers_and_effects_plays_to_its_end(seed):
    rng = random.Random(seed)
    pack = accepted_pack(rng)
    assert pack.numbers != starter_pack().numbers
    game = Game.seated(2 + seed % 3, pack=pack, secret=str(seed))
    while game.state.pending and len(game.commits) < MOST_COMMANDS:
        seat = game.state.pending[0].seat
        game.do(seat, choose(BOTS[seat], game.view(seat), pack, rng))
    assert game.battle.status == "finished"
    stored = msgspec.json.decode(msgspec.json.encode(game.commits), type=list[Commit])
    assert fold(stored).battle == game.battle
