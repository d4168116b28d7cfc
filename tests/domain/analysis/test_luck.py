from math import comb
from random import Random
from statistics import fmean

import pytest

from escarmouche_domain.analysis.review import review
from escarmouche_domain.analysis.review.luck import average
from escarmouche_domain.analysis.winning import win_chances
from tests.support.analysis import brawl
from tests.support.positions import fighter, sorcerer

ODDS = (0.05, 0.1, 0.2, 0.3, 0.25, 0.1)


def three_rolls(calls):
    def worth(pick):
        first = pick(ODDS)
        total = first**2 + (pick(ODDS) * pick(ODDS) if first else 0)
        calls.append(total)
        return (total,)

    return worth


TRUE_MEAN = sum(p * n**2 for n, p in enumerate(ODDS)) + 0.95 * sum(p * n for n, p in enumerate(ODDS)) ** 2


def test_with_room_for_every_outcome_the_average_is_exact():
    assert average(three_rolls([]), 216, Random(0)) == pytest.approx((TRUE_MEAN,))


@pytest.mark.parametrize("room", [1, 4, 20])
def test_with_less_room_it_is_unbiased_and_keeps_to_the_room(room):
    estimates = []
    for seed in range(2000 // room):
        calls = []
        estimates += average(three_rolls(calls), room, Random(seed))
        assert len(calls) <= room
    assert fmean(estimates) == pytest.approx(TRUE_MEAN, rel=0.03)


def test_a_rolls_luck_is_the_chance_after_it_less_the_average_by_exact_odds():
    games = [brawl().activate("a").play("fire", target="b", rolls=[(6, hits)]) for hits in range(7)]
    after = [win_chances(game.view(), game.pack).shares[0] for game in games]
    usual = sum(comb(6, hits) / 64 * chance for hits, chance in enumerate(after))

    for hits in 0, 6:
        found = review(games[hits].commits)
        assert found.points[-1].luck[0] == pytest.approx(after[hits] - usual)
        assert found.sides[0].dice_luck == pytest.approx(after[hits] - usual)
    assert after[0] < usual < after[6]


def test_whose_card_comes_and_what_an_event_does_are_luck():
    things = fighter("a", 25), fighter("a2", 25, 55, health=2), fighter("b", 60), fighter("b2", 60, 55)

    def luck(*cards, rolls=()):
        game = brawl(*things, cards=[0, *cards], round=5).activate("a").end(rolls)
        return review(game.commits).points[-1].luck[0]

    own, other = luck("seat:0"), luck("seat:1")
    chances = [
        win_chances(brawl(*things, cards=[0, card], round=5).activate("a").end().view(), brawl().pack).shares[
            0
        ]
        for card in ("seat:0", "seat:1")
    ]
    assert own - other == pytest.approx(chances[0] - chances[1])
    assert own > other
    spared, struck = (luck("event:hail", 1, rolls=[(2, 0), (2, hits), (2, 0), (2, 0)]) for hits in (0, 2))
    assert struck < spared


def test_a_mishap_is_read_by_its_face():
    def luck(face):
        game = brawl(sorcerer("a", 25), fighter("a2", 25, 55), fighter("b", 45), fighter("b2", 60, 55))
        game.activate("a").play("cast", spell="fire_bolt", target="b", rolls=[(7, 0), [face]])
        found = review(game.commits)
        assert not found.unjudged
        return found.points[-1].luck[0]

    harmless, weakened, haunted = luck(1), luck(4), luck(6)
    assert max(weakened, haunted) < harmless < 0
    # Which of the two harms is the worse depends on the weights, and not on how a face is read.
    assert weakened != haunted
