"""Whatever the pack or the position, a bot's command is accepted and the game ends."""

from random import Random
from typing import get_args

import pytest

from escarmouche_domain.bots import choose
from escarmouche_domain.bots.playout import draw_setup, play_out
from escarmouche_domain.lobby import BotName
from escarmouche_domain.packs.schema import Tally
from escarmouche_domain.profiles import Kind
from escarmouche_domain.refusals import Conflict, Refusal
from tests.support.bots import batch, let_play
from tests.support.games import Game
from tests.support.packs import extending

each_bot = pytest.mark.parametrize("bot", get_args(BotName))


OWN_TALLIES = {"seize": "objectives_seized", "pick_up": "relics_carried", "search": "objectives_searched"}


def odd_pack(rng):
    action = rng.choice(sorted(OWN_TALLIES))
    tallies = [
        OWN_TALLIES[action],
        *[tally for tally in get_args(Tally) if tally not in OWN_TALLIES.values()],
    ]
    awards = ", ".join(
        f'{{ per = "{tally}", points = {rng.choice([-9, 0, 4])}, when = "{rng.choice(["round", "game"])}" }}'
        for tally in rng.sample(tallies, 8)
    )
    return extending(f"""
        numbers.rounds = {rng.choice([1, 2, 4])}
        numbers.success = {rng.choice([2, 4, 6])}
        numbers.step = {rng.choice([0.5, 3, 30])}
        numbers.higher = {rng.choice([0.5, 3, 30])}
        numbers.contact = {rng.choice([0.05, 0.1, 3])}
        numbers.climbers = {rng.choice(["[]", '["machine", "infantry"]'])}
        [scenarios.odd]
        name.en = "Odd"
        objectives.action = "{action}"
        objectives.per_player = 1
        objectives.effects = [{{ type = "wound", amount = 1 }}, {{ type = "summon", hostile = "cinder_imp" }}]
        awards = [{awards}]
        [briefings.odd]
        name.en = "Odd"
        points = {rng.choice([-3, 0, 9])}
        conditions = [{{ count = "{rng.choice(get_args(Tally))}", at_least = 1, at_most = 1 }}]
    """)


def odd_position(rng, pack):
    def at():
        return {"x": rng.uniform(8, 52), "y": rng.uniform(8, 52)}

    def profile():
        weapons = [{"id": "club", "power": rng.choice([0, 30])}, {"id": "dart", "power": 4, "range": 0.5}]
        weapons.append({"id": "gun", "power": 6, "range": 200, "burst": 9})
        return {
            "name": "Oddity",
            "kind": rng.choice(get_args(Kind)),
            "rank": rng.randint(1, 3),
            "move": rng.choice([0, 0.3, 20, 150]),
            **{name: rng.choice([0, 6, 20]) for name in ("combat", "endurance", "will")},
            "health": rng.choice([1, 6, 60]),
            "base": rng.choice([1, 3, 9]),
            "weapons": rng.sample(weapons, rng.randint(0, 3)),
            "spells": rng.sample(sorted(pack.spells), rng.choice([0, 3])),
        }

    kinds = [{"kind": "solid", "height": 4}, {"kind": "solid", "height": 25}, {"kind": "pit", "depth": 6}]
    kinds += [{"kind": "area", "ground": ground} for ground in ("difficult", "dangerous", "deadly")]
    seats = rng.randint(2, 4)
    return {
        "seats": seats,
        "terrain": [{"id": f"t{n}", "circle": at() | {"radius": 4}} | rng.choice(kinds) for n in range(4)],
        "fighters": [{"id": f"f{n}", "seat": n % seats, "at": at(), "profile": profile()} for n in range(5)],
        "hostiles": [{"id": "h", "at": at(), "profile": profile() | {"spells": []}}],
        "objectives": [{"id": f"o{n}", "at": at()} for n in range(rng.randint(0, 2))],
        "briefings": [rng.choice([None, "odd", *pack.briefings]) for _ in range(seats)],
    }


def odd_game(seed):
    rng = Random(seed)
    pack = odd_pack(rng)
    while True:
        try:
            return Game.open(
                pack, position=odd_position(rng, pack), scenario=rng.choice([None, "odd", "odd"])
            )
        except Refusal:
            continue


@each_bot
@pytest.mark.parametrize("seed", range(15))
def test_it_finishes_an_odd_position_of_an_odd_pack(bot, seed):
    game = odd_game(seed)
    let_play(game, bot, seed)
    assert game.battle.status == "finished"


@each_bot
def test_it_deploys_in_a_zone_with_hardly_any_room(bot):
    strips = [[(0, y), (62, y), (62, y + 3.4), (0, y + 3.4)] for y in (0, 96)]
    zones = str([[f"{{ x = {x}, y = {y} }}" for x, y in strip] for strip in strips]).replace("'", "")
    game = Game.seated(
        pack=extending(f'[territories.new]\nname.en = "New"\nzones = {zones}'), territory="new"
    )
    let_play(game, bot, until=lambda game: game.battle.status == "playing")
    assert len(game.battle.fighters) >= 18


def test_a_seed_settles_a_whole_game_of_four():
    games = batch("tactician", "random", pack=extending("numbers.rounds = 1"), players=(4,))
    first, again, other = [play_out(games, draw_setup(games, seed)) for seed in (1, 1, 2)]
    assert first == again
    assert first.events != other.events


@each_bot
def test_it_says_so_when_it_has_nothing_to_answer(bot):
    game = Game.open()
    with pytest.raises(Conflict, match="That seat has no open decision"):
        choose(bot, game.view(0), game.pack, Random(0))
