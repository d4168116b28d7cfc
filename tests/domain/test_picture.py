import re
from random import Random
from xml.etree.ElementTree import fromstring

import pytest

from escarmouche_domain.picture import draw_table
from tests.support.api import DUEL
from tests.support.games import Game


def drawn(game, seat=None, language="en"):
    return fromstring(draw_table(game.view(seat), game.pack, game.commits[-1].events, language))


def text_of(picture):
    return " ".join(picture.itertext())


def spots(picture):
    tokens = picture.iterfind(".//*[@data-figure]")
    return {t.get("data-figure"): [*map(float, re.findall(r"[\d.]+", t.get("transform")))] for t in tokens}


def marks(picture):
    return [mark.get("data-mark") for mark in picture.iterfind(".//*[@data-mark]")]


def duel(**request):
    game = Game.open(**DUEL | request)
    game.do(0, "activate", fighter="ada")
    return game


def test_it_is_to_scale_with_y_going_up():
    game = duel(width=80, depth=60)
    game.do(0, "move", to={"x": 20, "y": 40})
    (ada_x, ada_y, size), (bo_x, bo_y, _) = (spots(drawn(game))[id] for id in ("ada", "bo"))
    per_cm = (bo_x - ada_x) / 25
    assert per_cm == pytest.approx(564 / 80, abs=0.01)
    assert bo_y - ada_y == pytest.approx(10 * per_cm, abs=0.2)
    assert 20 * size == pytest.approx(game["ada"].base * per_cm, abs=0.2)


def test_only_the_last_command_is_drawn_and_told():
    game = duel(script={"cards": ["seat:0", "seat:1"], "dice": [6] * 20})
    game.do(0, "move", to={"x": 25, "y": 30})
    assert marks(drawn(game)) == ["move"]
    game.do(0, "fire", target="bo")
    assert marks(drawn(game)) == ["attack"]
    lost = game["bo"].max_health - game["bo"].health
    assert {f"−{lost}", f"{game['bo'].health}/9"} <= set(drawn(game).itertext())


def test_a_name_stays_text():
    picture = drawn(duel(name="<script>&\uffff</script>"))
    assert "<script>&\N{REPLACEMENT CHARACTER}</script>" in text_of(picture)
    assert not [element for element in picture.iter() if "script" in element.tag]


def test_a_player_gets_the_picture_that_a_spectator_gets():
    game = Game.seated()
    game.do(0, "choose_briefing", briefing=next(iter(game.pack.briefings)))
    assert text_of(drawn(game, 0)) == text_of(drawn(game))


def test_each_stage_of_a_game_is_drawn_with_all_that_stands_on_the_table():
    game, rng = Game.open(seats=4), Random(1)
    assert "En attente des joueurs" in text_of(drawn(game, language="fr"))
    for _ in range(4):
        game.join()
    for step in range(60):
        if step % 6 == 0:
            battle = game.battle
            alive = {id for id, figure in (battle.fighters | battle.hostiles).items() if figure.health}
            lying = {id for id, objective in battle.objectives.items() if not objective.carrier}
            assert set(spots(drawn(game))) == alive | lying | set(battle.sentinels)
        game.do(*game.pick(rng))
    for seat in (1, 2, 3):
        game.do(seat, "resign")
    assert "Wins with" in text_of(drawn(game))


def test_a_real_table_is_marked():
    assert "Real table" in text_of(drawn(duel(chance="table")))
    assert "Real table" not in text_of(drawn(duel()))


def test_a_long_name_leaves_room_for_the_opponents():
    game = Game.open(seed=1)
    for name in ("W" * 40, "Bo"):
        game.join(name=name)
    assert any(re.fullmatch("W+… vs Bo", text) for text in drawn(game).itertext())
