import pytest

from tests.support.positions import BYSTANDER, A, entry, fighter, lay_out, pack_with, rectangle


@pytest.mark.parametrize(("x", "alive", "points"), [(30, 1, 4), (19, 1, 0), (30, 2, 0)])
def test_a_briefing_scores_if_all_its_conditions_hold_when_the_game_ends(x, alive, points):
    conditions = [
        {"count": "enemies_in_own_zone", "at_most": 0},
        {"count": "fighters_alive", "at_least": alive},
    ]
    pack = pack_with(briefings={"guard": entry(points=4, conditions=conditions)})
    game = lay_out(
        A, fighter("b", x), pack=pack, round=5, briefings=["guard"], zones=[rectangle(0, 20, 0, 90)]
    )
    (verdict,) = game.skip("a", "b").told("briefings_revealed")[0].verdicts
    assert (verdict.achieved, game.scores) == (bool(points), [points, 0])


def test_a_player_who_resigned_achieves_nothing():
    pack = pack_with(
        briefings={"idle": entry(points=4, conditions=[{"count": "enemies_slain", "at_most": 0}])}
    )
    assert lay_out(A, BYSTANDER, pack=pack, briefings=["idle", "idle"]).play("resign").scores == [0, 4]
