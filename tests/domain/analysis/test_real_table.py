"""The analysis of a game whose dice were the players'."""

import pytest

from escarmouche_domain.analysis.review import review
from tests.support.positions import A, fighter, lay_out


def test_a_review_counts_the_players_dice_as_luck_and_a_correction_as_nobodys():
    game = lay_out(A, fighter("b", 40), chance="table").activate("a")
    game.by_hand(0, {"type": "fire", "target": "b"}, dice=[6, 6, 6, 6, 6, 1])
    shot = game.state.seq
    game.by_hand(1, {"type": "correct", "reason": "It was in cover", "figure": "b", "health": 6})
    game.by_hand(0, {"type": "vote", "accept": True})
    corrected = game.state.seq
    game.by_hand(0, {"type": "end_activation"}, cards=["seat:1"])

    found = review(game.commits)

    luck = {point.seq: point.luck[0] for point in found.points}
    assert (luck[shot] > 0, luck[corrected], found.unjudged) == (True, 0, 0)
    assert all(side.start + side.play + side.luck == pytest.approx(side.result) for side in found.sides)
