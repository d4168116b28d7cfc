"""What a move puts at stake, against every way that the referee can play it out."""

from collections import Counter
from copy import copy
from math import comb

import pytest

from escarmouche_domain.engine.by_hand import CardNeeded, ChanceNeeded
from tests.support.positions import (
    BYSTANDER,
    SPARE,
    A,
    archer,
    area,
    fighter,
    guard,
    hostile,
    jump,
    lay_out,
    pit,
    solid,
    walk,
)

TARGET = fighter("b", 27, health=3)


def at_a_real_table(*things):
    """Where the test, and not a seed, says what each die shows."""
    game = lay_out(*things, SPARE, fighter("b9", 87, 3), chance="table")
    game.by_hand(0, {"type": "activate", "fighter": "a"})
    return game


def endings(game, seat, command, react, dice=(), chance=1.0, cards=()):
    """Each way that the order can end, with its chance. Every roll is split by its number of successes."""
    twin = copy(game)
    twin.commits = [*game.commits]
    try:
        twin.by_hand(seat, command, dice, cards)
    except ChanceNeeded as needed:
        if isinstance(needed.needed, CardNeeded):
            yield from endings(game, seat, command, react, dice, chance, (*cards, "seat:1"))
            return
        count = needed.needed.count
        for hits in range(count + 1):
            more = (*dice, *[6] * hits, *[1] * (count - hits))
            yield from endings(game, seat, command, react, more, chance * comb(count, hits) / 2**count)
        return
    asked = twin.state.pending[0]
    if asked.kind != "react":
        yield twin, chance
    elif react:
        offer = asked.offers[0]
        answer = {"type": "react", "fighter": offer.fighter, "reaction": offer.reaction}
        yield from endings(twin, asked.seat, answer, react, (), chance)
    else:
        yield from endings(twin, asked.seat, {"type": "decline"}, react, (), chance)


def played_out(game, order, *, react):
    arrival, lost, dealt = 0.0, Counter(), Counter()
    for end, chance in endings(game, 0, order, react):
        arrival += chance * any(attack.manner == "charge" for attack in end.told("attack_made"))
        lost[game["a"].health - end["a"].health] += chance
        dealt[game["b"].health - end["b"].health] += chance
    return arrival, lost, dealt


def spread(counter, like):
    assert max(counter) < len(like)
    return pytest.approx([counter[amount] for amount in range(len(like))])


FRAIL = fighter("a", 10, health=3)
CHARGES = {
    "through brambles": ([FRAIL, area(14, 16, "dangerous"), area(20, 21, "dangerous")], [walk(23.5)]),
    "over a ditch of thorns": ([FRAIL, pit(14, 19, 5, ground="dangerous")], [walk(12), jump(22)]),
    "over lava": ([FRAIL, pit(14, 19, 5, ground="deadly")], [walk(12), jump(22)]),
    "off a tower": ([fighter("a", 10, health=4, defence=16), solid(0, 14, 20)], [walk(13), jump(20)]),
    "away from a beast": ([FRAIL, hostile("h1", 7)], None),
    "away from an enemy": ([FRAIL, fighter("b2", 7, combat=3)], None),
    "under fire, over a ditch": (
        [FRAIL, archer("b2", 20, 80, combat=1), pit(14, 19, 4)],
        [walk(12), jump(22)],
    ),
    "past a guard": ([FRAIL, guard("b2", 22, 66, combat=0)], None),
}


@pytest.mark.parametrize("name", CHARGES)
def test_the_risk_and_the_odds_of_a_charge_are_what_the_referee_plays_out(name):
    things, path = CHARGES[name]
    game, order = at_a_real_table(*things, TARGET), {"type": "charge", "target": "b", "path": path}
    foreseen = game.preview(0, order)
    assert bool(foreseen.risk_if_opposed) == ("b2" in game.battle.fighters)
    for risk, react in ((foreseen.risk, False), (foreseen.risk_if_opposed, True)):
        if risk:
            arrival, lost, dealt = played_out(game, order, react=react)
            assert (risk.arrival, risk.death) == pytest.approx((arrival, lost[game["a"].health]))
            assert risk.wounds == spread(lost, risk.wounds)
            assert react or foreseen.odds.wounds == spread(dealt, foreseen.odds.wounds)
    assert (foreseen.risk_if_opposed or foreseen.risk).expected_wounds > 0


def test_a_charge_across_lava_kills_nobody_but_the_charger():
    game = at_a_real_table(A, TARGET, area(14, 16, "deadly"))
    foreseen = game.preview(0, "charge", target="b", path=[walk(22)])
    assert (foreseen.legal, foreseen.odds.dice, foreseen.odds.kill) == (True, 7, 0)
    assert (foreseen.risk.arrival, foreseen.risk.death, foreseen.risk.expected_wounds) == (0, 1, 6)


def test_an_option_has_the_odds_and_the_risk_of_its_preview_and_its_label_tells_them():
    game = at_a_real_table(A, TARGET, pit(14, 19, 30))
    (option,) = [
        option for option in game.options(0, narrate="en").options if option.command.type == "charge"
    ]
    foreseen = game.preview(0, option.command)
    assert (option.odds, option.risk) == (foreseen.odds, foreseen.risk)
    assert option.label == (
        "Charge B with a climb or a jump: 7 dice, 68% to kill, 88% to arrive, 12% to die on the way"
    )


def test_a_plain_walk_risks_nothing():
    foreseen = at_a_real_table(A, BYSTANDER).preview(0, "move", path=[walk(20)])
    assert (foreseen.risk.arrival, foreseen.risk.wounds, foreseen.risk_if_opposed) == (1, (1,), None)
