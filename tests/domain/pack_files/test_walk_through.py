"""The pack that docs/packs.md builds, read from that very page, and played."""

import random
import re
from pathlib import Path

import pytest

from escarmouche_domain.documents.mistakes import PackError
from escarmouche_domain.pack_files.pack_reader import read_pack
from tests.support.games import Game

PAGE = (Path(__file__).parents[3] / "docs" / "packs.md").read_text("utf-8")
CLUB = "\n".join(re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL))


@pytest.fixture(scope="module")
def pack():
    return read_pack(CLUB.encode())


@pytest.fixture
def game(pack):
    """A hurt witch beside a well, and an enemy 35 cm away."""
    position = {
        "fighters": [
            {"id": "witch", "seat": 0, "at": {"x": 24, "y": 45}, "profile": "hedge_witch", "health": 1},
            {"id": "foe", "seat": 1, "at": {"x": 24, "y": 83}, "profile": "halberdier"},
        ],
        "objectives": [{"id": "well", "at": {"x": 27, "y": 45}}],
    }
    script = {"cards": ["seat:0", "seat:1"], "dice": [6] * 12}
    game = Game.open(pack, scenario="two_wells", position=position, script=script)
    game.do(0, "activate", fighter="witch")
    return game


def test_the_changed_constant(game):
    game.do(0, "first_aid")
    assert game["witch"].health == 4


def test_the_new_spell(game):
    game.do(0, "cast", spell="hailstone", target="foe")
    foe = game["foe"]
    assert foe.health == foe.max_health - 1
    assert [(modifier.characteristic, modifier.by) for modifier in foe.modifiers] == [("move", -5)]


def test_the_new_scenario_scores_two_a_round_for_three_rounds(game):
    game.do(0, "interact", objective="well")
    game.play_defaults()
    assert (game.battle.status, game.battle.round) == ("finished", 3)
    assert [side.score for side in game.battle.sides] == [6, 0]


def test_a_whole_game_from_its_set_up(pack):
    game = Game.open(pack, scenario="two_wells")
    for _ in range(2):
        game.join(band={"fighters": [{"profile": "hedge_witch", "leader": True}, {"profile": "briar_hound"}]})
    game.play_at_random(random.Random(1))
    assert game.battle.status == "finished"
    assert [(well.at.x, well.at.y) for well in game.battle.objectives.values()] == [(27, 45), (63, 45)]


def test_the_mistakes_that_the_page_shows():
    with pytest.raises(PackError) as caught:
        read_pack(CLUB.replace("first_aid", "first_ade").replace('["hailstone"', '["hailston"').encode())
    assert "".join(f"  {mistake}\n" for mistake in caught.value.mistakes) in PAGE
