import random
from collections import Counter
from itertools import product
from math import isclose

import pytest

from escarmouche_domain.commands import Charge, Fire, Move, Suppress
from escarmouche_domain.geometry.points import Point, Waypoint
from escarmouche_domain.refusals import Refusal
from tests.support.duels import ARCHER, duel
from tests.support.games import Game
from tests.support.recorded import branch, stages, whole_game


def wild_orders(game, rng):
    """Orders made with no regard for the rules."""
    at = game[game.state.pending[0].fighter].at
    targets = list(game.battle.fighters)

    def near():
        return at.x + rng.uniform(-18, 18), at.y + rng.uniform(-18, 18)

    yield Move(to=Point(*near()))
    yield Move((Waypoint(*near(), rng.choice(["walk", "climb", "jump"])),))
    yield from (order(rng.choice(targets)) for order in (Fire, Suppress, Charge))


def check_outcome(game, seat, order, foreseen):
    """Everyone declines, so that the order runs its course."""
    fighter = game.state.pending[0].fighter
    events, offered = list(game.do(seat, order)), set()
    while game.asks and game.asks[0][1] == "react":
        decision = game.state.pending[0]
        offered.update((offer.fighter, offer.reaction) for offer in decision.offers)
        events += game.do(decision.seat, "decline")
    events = events[: next((n for n, event in enumerate(events) if event.type == "activation_ended"), None)]
    threats = {(threat.figure, threat.reaction) for threat in foreseen.reactions}
    assert offered <= threats
    rolls = [
        e for e in events if e.type == "dice_rolled" and e.figure == fighter and e.rule.endswith(".pool")
    ]
    if rolls:
        assert (rolls[0].pool, len(rolls[0].faces)) == (foreseen.odds.pool, foreseen.odds.dice)
    if foreseen.route and game[fighter].health and not any(e.type == "fighter_fell" for e in events):
        moves = [event for event in events if event.type == "figure_moved" and event.figure == fighter]
        assert moves[-1].path[-1] == foreseen.route.track[-1]
        assert {threat for threat in threats if threat[1] in ("opportunity_fire", "intercept")} <= offered
        burns = [e for e in events if e.type == "figure_wounded" and e.rule == "terrain.dangerous"]
        assert len(burns) == len(foreseen.route.hazards)
        assert sum(event.type == "jump_tested" for event in events) == len(foreseen.route.tests)
        assert bool(rolls) == (foreseen.odds is not None)
    return offered


@pytest.mark.parametrize("seed", range(3))
def test_previews_agree_with_what_then_happens(seed):
    rng, tally = random.Random(seed), Counter()
    for stage in stages(whole_game(seed)):
        if stage.asks[:1] and stage.asks[0][1] == "order" and rng.random() < 0.5:
            seat = stage.asks[0][0]
            for order in (*wild_orders(stage, rng), stage.pick(rng)[1]):
                foreseen = stage.preview(seat, order)
                tally[foreseen.legal] += 1
                if not foreseen.legal:
                    with pytest.raises(Refusal) as caught:
                        branch(stage).do(seat, order)
                    assert (foreseen.rule, foreseen.detail) == (caught.value.rule, caught.value.detail())
                elif order.type != "end_activation":
                    tally["reactions"] += len(check_outcome(branch(stage), seat, order, foreseen))
    assert min(tally[True], tally[False]) > 50
    assert tally["reactions"]


def skirmish(dice=()):
    """A sorcerer with 3 dice to shoot or strike, 4 to suppress and 5 to cast, against 2 health and V 2."""
    weapons = [{"id": "sling", "range": 30, "power": 2}, {"id": "staff", "power": 2}]
    a = ARCHER | {"combat": 2, "weapons": weapons, "spells": ["fire_bolt"]}
    b = ARCHER | {"endurance": 1, "will": 2, "health": 2}
    fighters = [
        {"id": "a", "seat": 0, "at": {"x": 10, "y": 10}, "profile": a},
        {"id": "b", "seat": 1, "at": {"x": 30, "y": 10}, "profile": b},
    ]
    game = Game.open(position={"fighters": fighters}, script={"cards": ["seat:0"], "dice": [*dice, 1]})
    game.do(0, "activate", fighter="a")
    return game


def enumerated(dice, command):
    """The share of all equally likely rolls that give each outcome."""
    shares = Counter()
    for faces in product((3, 4), repeat=dice):
        game = skirmish(faces)
        events = game.do(0, command)
        outcomes = {event.type for event in events} | {getattr(event, "outcome", None) for event in events}
        outcomes.add(2 - game["b"].health)
        outcomes.update(["backlash"] * (game["a"].health < 30))
        outcomes.update("worked" for event in events if getattr(event, "worked", False))
        shares.update(dict.fromkeys(outcomes, 0.5**dice))
    return shares


@pytest.mark.parametrize("order", ["fire", "charge"])
def test_the_odds_of_an_attack_agree_with_enumeration(order):
    command = {"type": order, "target": "b"}
    odds, shares = skirmish().preview(0, command).odds, enumerated(3, command)
    assert odds.wounds == (shares[0], shares[1], shares[2])
    assert (odds.kill, odds.expected_wounds) == (shares["figure_slain"], shares[1] + 2 * shares[2])


def test_the_odds_of_suppression_agree_with_enumeration():
    command = {"type": "suppress", "target": "b"}
    odds, shares = skirmish().preview(0, command).odds, enumerated(6, command)
    assert (odds.suppress, odds.flight) == (1 - shares["steady"], shares["routed"])


def test_the_odds_of_a_spell_agree_with_enumeration():
    command = {"type": "cast", "spell": "fire_bolt", "target": "b"}
    odds, shares = skirmish().preview(0, command).odds, enumerated(5, command)
    assert (odds.success, odds.backlash) == (shares["worked"], shares["backlash"])
    assert (odds.mishap, odds.kill) == (shares["mishap_suffered"], shares["figure_slain"])
    assert isclose(sum(odds.wounds), 1)


def test_a_forbidden_order_still_shows_what_can_be_drawn():
    game = duel()
    too_far = game.preview(0, "move", path=[{"x": 10, "y": 35}])
    assert (too_far.rule, too_far.route.cost, too_far.route.allowance) == ("move.allowance", 25, 20)
    at_a_friend = game.preview(0, "fire", target="z")
    assert (at_a_friend.rule, at_a_friend.aim.sight) == ("target", True)
    assert game.preview(1, "hold").rule == "decisions.turn"


def test_set_up_answers_can_be_previewed():
    game, kinds = Game.seated(), set()
    while game.battle.status == "setup":
        decision = game.state.pending[0]
        assert game.preview(decision.seat, decision.default).legal
        if decision.kind in ("objective", "sentinel"):
            assert game.preview(decision.seat, decision.default.type, at={"x": 0, "y": 0}).rule.startswith(
                "setup"
            )
        kinds.add(decision.kind)
        game.do(decision.seat, decision.default)
    assert kinds >= {"briefing", "sentinel", "deployment"}
