import pytest

from tests.support.positions import SLING, A, archer, area, fighter, solid, start


def test_the_target_of_a_shot_may_fire_back_once_it_is_resolved():
    game = start(A, archer("b", 30), archer("b2", 40, 50)).play("fire", target="b", rolls=[(8, 2)])
    assert (game["b"].health, game.offers) == (4, [("b", "return_fire")])
    game.react("b", "return_fire", [(8, 3)])
    assert (game["a"].health, game["b"].reaction, game.asks) == (3, False, [(0, "order")])


def test_suppressive_fire_that_fails_is_answered_with_a_normal_shot():
    game = start(A, archer("b", 40)).play("suppress", target="b", rolls=[(9, 2), (7, 2)])
    assert game.react("b", "return_fire", [(6, 1)])["a"].health == 5


def test_suppressive_fire_that_strips_the_marker_is_not():
    game = start(A, archer("b", 40)).play("suppress", target="b", rolls=[(9, 3), (7, 2)])
    assert game.asks == [(0, "order")]


@pytest.mark.parametrize(
    "things",
    [
        [archer("b", 40, health=1), fighter("b2", 80, 80)],
        [archer("b", 40, weapons=[SLING | {"range": 26}])],
        [archer("b", 40), fighter("a2", 43)],
    ],
)
def test_it_must_be_alive_in_range_and_unengaged(things):
    assert start(A, *things).play("fire", target="b", rolls=[(6, 1)]).asks == [(0, "order")]


def test_it_has_its_own_cover_and_height():
    game = start(A, archer("b", 40), solid(39, 50, 4), area(5, 15, height=6)).play(
        "fire", target="b", rolls=[(6, 0)]
    )
    assert {"fire.pool.higher", "cover"} < game.react("b", "return_fire", [(6, 0)]).terms.keys()
