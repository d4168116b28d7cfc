"""The checks of `benchmarks.reviews`, on games small enough for every run."""

from functools import cache
from statistics import fmean

from benchmarks.reviews import trials
from benchmarks.reviews.blunders import drown_the_leader
from benchmarks.reviews.games import BotGame
from benchmarks.reviews.report import mean_and_margin
from escarmouche_domain.analysis.review import review
from tests.support.analysis import unscripted
from tests.support.positions import fighter

POND = (
    "terrain",
    {"id": "pond", "kind": "area", "ground": "deadly", "circle": {"x": 15, "y": 45, "radius": 2}},
)
BANDS = (
    fighter("a", 25, leader=True, maximum=9),
    fighter("a2", 25, 55, maximum=9),
    fighter("b", 60, leader=True, maximum=9),
    fighter("b2", 60, 55, maximum=9),
)


def opened(seed, bots):
    game = unscripted(seed, *BANDS, POND, briefings=("survive", "survive"))
    return BotGame((game.state, game.commits[0].events), game.commits[0].command, bots, str(seed))


@cache
def reviewed():
    games = [opened(seed, trials.UNEQUAL).play_on() for seed in range(12)]
    return [(game, review(game.commits)) for game in games]


def test_mean_luck_is_nothing_even_between_unequal_bots_and_the_weaker_has_the_loss():
    sides = [found.sides for _, found in reviewed()]
    mean, margin = mean_and_margin([tactician.luck for tactician, _ in sides])

    # Wider than the 95% interval, which one change of the weights in twenty would fail by chance.
    assert abs(mean) < 1.8 * margin < 0.5
    assert fmean(random.loss for _, random in sides) > 2 * fmean(tactician.loss for tactician, _ in sides)


def test_games_played_on_from_the_better_plan_win_more():
    followed = [trials.follow(game, found.mistakes[0], 4) for game, found in reviewed() if found.mistakes]

    assert len(followed) >= 8
    assert fmean(row["better"] for row in followed) > fmean(row["played"] for row in followed)


def test_a_planted_blunder_is_among_the_three_worst():
    rows = [trials.plant(opened(seed, trials.TACTICIANS), drown_the_leader) for seed in range(6)]
    ranks = [row["rank"] for row in rows if row]

    assert len(ranks) >= 3
    assert sum(rank in (1, 2, 3) for rank in ranks) >= 0.8 * len(ranks)
