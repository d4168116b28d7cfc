"""Small games to analyse: short enough that a whole review costs a fraction of a second."""

import random

from escarmouche_domain.bots import choose
from tests.support.positions import area, entry, fighter, lay_out, objective, pack_with

AWARDS = [
    {"per": "objectives_controlled", "points": 1, "when": "round"},
    {"per": "enemies_slain", "points": 3, "when": "game"},
]
OBJECTIVES = {"action": "seize", "per_player": 1}
BRIEFINGS = {
    "survive": entry(points=3, conditions=[{"count": "fighters_alive", "at_least": 2}]),
    "hunt": entry(
        points=4,
        conditions=[
            {"count": "enemies_slain", "at_least": 1},
            {"count": "fighters_near_centre", "at_most": 0},
        ],
    ),
}
EVENTS = {
    "lull": entry(),
    "hail": entry(effects=[{"type": "blast", "dice": 5, "on": "fighters"}]),
}
BRAWL = pack_with(
    scenarios={"brawl": entry(awards=AWARDS, objectives=OBJECTIVES)}, briefings=BRIEFINGS, events=EVENTS
)
POOL = area(20, 24, "deadly", y=(30, 34))


def brawl(*things, round=4, briefings=("survive", "hunt"), **request):
    """By default two against two, within a shot of each other, with an objective between them."""
    things = things or (fighter("a", 25), fighter("a2", 25, 55), fighter("b", 60), fighter("b2", 60, 55))
    request = {"pack": BRAWL, "scenario": "brawl"} | request
    return lay_out(*things, objective("o1", 43), POOL, round=round, briefings=briefings, **request)


def unscripted(seed, *things, **request):
    """The same, with every card and die left to chance."""
    return brawl(*things, cards=["event:lull"], seed=seed, **request)


def played(game, *bots, seed=0, until=lambda game: False):
    rng, bots = random.Random(seed), bots or ("tactician",)
    while game.state.pending and not until(game):
        seat = game.state.pending[0].seat
        game.do(seat, choose(bots[seat % len(bots)], game.view(seat), game.pack, rng))
    return game
