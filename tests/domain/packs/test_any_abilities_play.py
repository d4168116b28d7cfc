"""Random packs of random abilities play to the end, and every invariant holds on the way.

Set ABILITY_PACKS to play more of them.
"""

import json
import os
import random
from itertools import combinations

import msgspec
import pytest

from escarmouche_domain.bots import choose
from escarmouche_domain.documents.conforming import shape_of
from escarmouche_domain.engine.table import Table
from escarmouche_domain.evolve import evolve, fold
from escarmouche_domain.geometry.bodies import overlap
from escarmouche_domain.log.verifying import verify_log
from escarmouche_domain.log.writing import write_log
from escarmouche_domain.pack_files.ability_checks import idle_abilities
from escarmouche_domain.pack_files.pack_reader import read_pack
from escarmouche_domain.packs.schema import Ability
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.text.narration import narrate
from tests.support.games import Game
from tests.support.invention import invented

IDS = [f"a{n}" for n in range(10)]
BOTS = ("random", "tactician", "novice")
SPARSE = ("dice", "ignores", "may", "immune", "forbids", "on_wounding", "each_round")


def ability(rng):
    """Small amounts, so that fighters live to use it, and no condition that `pack check` refuses."""
    while True:
        fields = invented(shape_of(Ability), rng) | {"cost": 0}
        for name in rng.sample(SPARSE, 4):
            fields[name] = []
        fields["forbids"] = fields["forbids"][:1]
        for change in fields["dice"]:
            near = (
                {"near": rng.choice(IDS), "within": 15}
                if rng.random() < 0.3
                else {"near": None, "within": None}
            )
            change |= near | {"by": rng.choice((-3, -1, 1, 2)), "when": change["when"][: rng.randint(0, 1)]}
            change["against"] *= rng.random() < 0.3
            change["pool"] = rng.choice((change["pool"], "fire", "strike"))
        for effect in (*fields["on_wounding"], *fields["each_round"]):
            small = {
                "amount": 1,
                "dice": 7,
                "count": 1,
                "distance": rng.choice((2, 12)),
                "by": rng.choice((-9, 2)),
            }
            effect |= {name: value for name, value in small.items() if name in effect}
        alone = {"abilities": {"it": msgspec.convert(fields, Ability)}, "profiles": {}, "hostiles": {}}
        if not any(idle_abilities(msgspec.structs.replace(starter_pack(), **alone))):
            return fields


def random_pack(rng):
    abilities = {id: ability(rng) for id in IDS}
    armed = [id for id, fields in abilities.items() if fields["on_wounding"]]

    def gifted(entry):
        profile = msgspec.to_builtins(entry.profile) | {"abilities": rng.sample(IDS, rng.randint(1, 3))}
        for weapon in profile["weapons"]:
            weapon["abilities"] = rng.sample(armed, min(len(armed), rng.randint(0, 1)))
        return profile

    starter = starter_pack()
    profiles = list(starter.profiles.values())
    bands = {
        f"b{n}": {"name": "Few", "band": {"fighters": [
            {"profile": gifted(entry), "leader": not m} for m, entry in enumerate(rng.sample(profiles, 5))
        ]}}
        for n in range(3)
    }  # fmt: skip
    document = {
        "extends": "starter",
        "remove": {"bands": "all"},
        "numbers": {"table_width": 70, "table_depth": 70, "rounds": 3, "max_hostiles": 3, "health": 9},
        "abilities": abilities,
        "hostiles": {"beast": {"name": "Beast", "profile": gifted(rng.choice(profiles))}},
        "bands": bands,
    }
    return read_pack(json.dumps(document).encode())


def check_table(table):
    figures = table.figures()
    assert all(table.relief.fits(figure.body, table.gait(figure)) for figure in figures)
    assert not any(overlap(a.body, b.body) for a, b in combinations(figures, 2))
    assert all(0 < figure.health <= figure.max_health for figure in (*table.fighters(), *table.hostiles()))
    assert bool(table.scene.pending) == (table.scene.status != "finished")
    assert all(table.in_play(decision.seat) for decision in table.scene.pending)


def check_events(game):
    """Nobody breaks a ban, strikes from afar or moves on from somewhere else, and all can be told."""
    state = None
    for event in game.events:
        state = evolve(state, event)
        table = Table(game.pack, state.battle)
        assert narrate(event, game.battle, game.pack, game.state.match.players, "fr")
        if event.type == "order_issued":
            assert not table.ability(table.fighter(event.fighter), event.order.type)
        elif event.type == "attack_made" and event.manner in ("strike", "charge", "intercept", "hunt"):
            assert table.touches(table.combatant(event.attacker), table.combatant(event.target))
        elif event.type == "attack_made" and event.manner == "watch":
            assert not table.ability(table.combatant(event.target), "sentinels")


@pytest.mark.parametrize("seed", range(int(os.environ.get("ABILITY_PACKS", 5))))
def test_a_pack_of_random_abilities_plays_to_its_end(seed):
    rng = random.Random(seed)
    pack = random_pack(rng)
    game = Game.seated(2 + seed % 2, pack=pack, secret=str(seed))
    while game.state.pending and len(game.commits) < 2000:
        seat = game.state.pending[0].seat
        command = choose(BOTS[seat], game.view(seat), pack, rng)
        odds = (
            game.preview(seat, command).odds
            if command.type in ("fire", "suppress", "strike", "cast")
            else None
        )
        events = game.do(seat, command)
        if odds:
            assert next(event.pool for event in events if event.type == "dice_rolled") == odds.pool
        check_table(Table(pack, game.battle))
    assert game.battle.status == "finished"
    check_events(game)
    assert fold(game.commits) == game.state
    assert verify_log(b"".join(write_log(game.commits, None, finished=True))).checked
