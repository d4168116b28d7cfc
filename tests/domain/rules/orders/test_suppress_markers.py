import pytest

from tests.support.positions import A, fighter, guard, mission, near, sorcerer, start


@pytest.mark.parametrize(("hits", "nerve", "kept"), [(0, 0, True), (3, 3, True), (2, 3, True), (4, 3, False)])
def test_more_successes_than_the_target_strip_its_marker(hits, nerve, kept):
    game = start(A, guard("b", 40)).play("suppress", target="b", rolls=[(9, hits), (7, nerve)])
    assert (game["b"].reaction, game.where("b")) == (kept, near(40))


def test_helpful_effects_go_before_the_flight_and_harmful_ones_stay():
    changes = [{"type": "modify", "on": "fighters", "characteristic": "move", "by": by} for by in (9, -5)]
    game = start(A, fighter("b", 40), **mission(opening=changes))
    game.play("suppress", target="b", rolls=[(9, 1), (7, 0)])
    assert ([modifier.by for modifier in game["b"].modifiers], game.where("b")) == ([-5], near(55))


def test_the_gauge_is_no_marker():
    game = start(A, sorcerer("b", 40, gauge=3)).play("suppress", target="b", rolls=[(9, 4), (7, 3)])
    assert game["b"].gauge == 3
