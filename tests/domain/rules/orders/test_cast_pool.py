from tests.support.positions import fighter, sorcerer, start

BOLT = {"spell": "fire_bolt", "target": "b"}


def test_the_pool_is_will_less_the_gauge():
    game = start(sorcerer("a", 10, gauge=4), fighter("b", 30)).play("cast", **BOLT, rolls=[(3, 3)])
    assert game.terms == {"cast.pool.will": 7, "cast.gauge": -4}


def test_the_pool_must_be_more_than_the_spells_level():
    game = start(sorcerer("a", 10, gauge=5, health=3), fighter("b", 30))
    assert game.refusal("cast", **BOLT) == "cast.pool"
    assert game.play("cast", spell="mend", rolls=[(2, 2)])["a"].health == 5
