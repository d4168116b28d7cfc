from tests.support.positions import A, fighter, guard, solid, start


def test_the_pool_is_combat_and_power_less_defence_and_height_gives_nothing():
    game = start(A, fighter("b", 13), solid(0, 11, 2.9)).play("strike", target="b", rolls=[(7, 3)])
    assert game.terms == {"strike.pool.combat": 4, "strike.pool.power": 5, "strike.pool.defence": -2}
    assert game["b"].health == 3


def test_only_a_figure_engaged_with_the_striker_can_be_struck():
    game = start(A, fighter("b", 13.2), fighter("b2", 7))
    assert game.refusal("strike", target="b") == "strike.pool.engaged"


def test_a_ranged_weapon_does_not_strike():
    assert start(A, fighter("b", 13)).refusal("strike", target="b", weapon="sling") == "strike.pool.weapon"


def test_nobody_strikes_back():
    assert start(A, guard("b", 13)).play("strike", target="b", rolls=[(7, 1)]).asks == [(0, "order")]
