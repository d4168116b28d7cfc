import random
import re
from pathlib import Path

import msgspec
import pytest

from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.rules.setup.recruitment import band_problems
from tests.support.games import Game
from tests.support.sheets import GRID, as_text, read

PAGE = (Path(__file__).parents[3] / "docs" / "bands.md").read_text("utf-8")


def test_a_band_from_a_french_sheet_is_seen_by_its_opponent_and_plays_to_the_end():
    band = read(as_text(GRID, ";").replace("27.5", "27,5 cm").encode("cp1252"))
    game = Game.open()
    game.join(band=msgspec.json.decode(msgspec.json.encode(band)))
    game.join(band={"fighters": [{"profile": "halberdier", "leader": True}]})
    assert [fighter.profile.move for fighter in game.view(1).sides[0].reserve].count(27.5) == 2
    assert game.play_at_random(random.Random(1)).battle.status == "finished"


@pytest.mark.parametrize(("form", "size"), [("csv", 5), ("json", 2)])
def test_the_manuals_examples_are_legal_bands(form, size):
    band = read(re.search(rf"```{form}\n(.*?)```", PAGE, re.DOTALL)[1])
    assert len(band.fighters) == size
    assert band_problems(starter_pack(), band, own_numbers=True) == []
