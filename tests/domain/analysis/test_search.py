"""The search's plans are legal, and their chances are those that the referee's own dice give."""

from math import comb

import pytest
from msgspec.structs import replace

from escarmouche_domain import commands as c
from escarmouche_domain.analysis.search import QUICK, THOROUGH, PlanSearch
from escarmouche_domain.analysis.search.judge import Judge
from escarmouche_domain.analysis.winning import win_chances
from escarmouche_domain.decide import play
from escarmouche_domain.engine.commits import CommandContext, Sender
from escarmouche_domain.engine.table import Table
from escarmouche_domain.geometry.points import Point, Waypoint
from escarmouche_domain.packs.effects import Wound
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.views import view
from tests.support.games import DAWN
from tests.support.skirmishes import BOW, SWORD, fighter, piece, played, position

EXACT = THOROUGH._replace(grain=0.0)
END = c.EndActivation()
SPARES = fighter("a9", 5, 5, SWORD), fighter("b9", 85, 85, SWORD)


def active(*fighters, **rest):
    game = position(*fighters, *SPARES, **rest)
    game.do(0, "activate", fighter="a")
    return game


def search(game, effort=THOROUGH):
    return PlanSearch(game.view(game.state.pending[0].seat), game.pack, effort=effort)


def mean_of_four_dice(before, rolling):
    """Seat 0's chance as the activation ends, in real games that roll each number of successes."""
    mean = 0
    for hits in range(5):
        fighters = rolling([6] * hits + [1] * (4 - hits)).battle.fighters
        settled = replace(before.view(0), fighters=fighters, activation=None, pending=())
        mean += comb(4, hits) / 16 * win_chances(settled, before.pack).shares[0]
    return mean


def test_a_plan_is_worth_the_mean_of_what_its_dice_can_bring():
    def game(dice=()):
        moved = active(fighter("a", 45, 10, BOW), fighter("b", 45, 55, SWORD, health=3), dice=dice)
        moved.do(0, "move", to={"x": 45, "y": 15})
        return moved

    def fired(dice):
        after = game(dice)
        after.do(0, "fire", target="b")
        return after

    before = game()
    mean = mean_of_four_dice(before, fired)
    assert search(before, EXACT).value([c.Fire("b")]) == pytest.approx(mean, abs=1e-4)
    assert search(before).value([END]) < mean


def test_in_real_games_plans_are_legal_in_order_and_worth_what_they_say():
    kinds = set()
    for state in [state for state in played(2) if state.pending][3::43]:
        decision = state.pending[0]
        seen, pack = view(state, decision.seat), state.match.pack
        plans = PlanSearch(seen, pack, effort=QUICK).best(3)
        assert [plan.chance for plan in plans] == sorted([plan.chance for plan in plans], reverse=True)
        for plan in plans:
            kinds.add(decision.kind)
            play(state, Sender("player", decision.seat), plan.commands[0], CommandContext(DAWN))
        for plan in plans[:1]:
            assert PlanSearch(seen, pack, effort=QUICK).value(plan.commands) == plan.chance
    assert kinds >= {"activate", "order"}


def test_an_order_left_open_is_given_as_well_as_can_be():
    found = search(active(fighter("a", 40, 40, SWORD), fighter("b", 40, 55, SWORD)))
    [best] = found.best(1)
    assert best.commands == (c.Charge("b"), c.Strike("b"))
    assert found.value([c.Charge("b")]) == best.chance > found.value([c.Charge("b"), END]) + 0.02


def test_wounding_a_bands_last_fighter_is_guessed_to_pay():
    game = position(fighter("a", 40, 40, BOW), fighter("b", 40, 65, BOW), scenario=None)
    judge = Judge(Table(game.pack, game.view(0)), 0)
    assert judge.attack(game["b"], 4) > 0.05
    assert judge.attack(game["a"], 4) < -0.05


def test_it_names_the_fighter_to_activate_with_its_orders():
    game = position(fighter("a", 40, 40, SWORD), fighter("b", 40, 55, SWORD, health=3), *SPARES)
    best, *others = search(game).best(3)
    assert best.commands[:2] == (c.Activate("a"), c.Charge("b"))
    assert len({best.commands, *[plan.commands for plan in others]}) == 3
    assert search(game).value([c.Activate("a9")]) < best.chance


def test_a_walk_into_deadly_ground_is_a_great_loss():
    lava = piece("area", 45, 30, 4, ground="deadly")
    found = search(active(fighter("a", 45, 15, SWORD), fighter("b", 45, 80, SWORD), terrain=[lava]))
    assert found.value([c.Move((Waypoint(45, 30),))]) < found.value([END]) - 0.15


def test_it_counts_the_fire_that_a_move_draws():
    def game(dice=()):
        return active(fighter("a", 45, 15, SWORD), fighter("b", 45, 70, BOW, reaction=True), dice=dice)

    def moved(dice):
        after = game(dice)
        after.do(0, "move", to={"x": 45, "y": 17})
        after.do(1, "react", fighter="b", reaction="opportunity_fire")
        return after

    value = search(game(), EXACT).value([c.Move(to=Point(45, 17)), END])
    assert value == pytest.approx(mean_of_four_dice(game(), moved), abs=1e-4)


def test_it_expects_an_interception_only_if_that_would_pay():
    def charge(*weapons, **numbers):
        guard = fighter("b2", 55, 45, *weapons, reaction=True, **numbers)
        watched, free = (
            search(
                active(fighter("a", 40, 40, SWORD), fighter("b", 40, 55, health=2), guard | {"reaction": on})
            )
            for on in (True, False)
        )
        return free.value([c.Charge("b")]) - watched.value([c.Charge("b")])

    assert charge(SWORD) > 0.1
    assert charge(health=1, leader=True, rank=3, combat=0) == pytest.approx(0, abs=0.02)


def test_it_weighs_a_reaction_from_the_view_alone():
    game = active(fighter("a", 45, 15, SWORD, health=1), fighter("b", 45, 70, BOW, reaction=True))
    game.do(0, "move", to={"x": 45, "y": 30})
    shoot, decline = search(game).best(3)
    assert (shoot.commands, decline.commands) == ((c.React("b", "opportunity_fire"),), (c.Decline(),))
    assert shoot.chance > decline.chance == search(game).value([c.Decline()])


def test_an_improvised_action_is_judged_as_if_accepted():
    found = search(active(fighter("a", 10, 40), fighter("b", 80, 40, SWORD)))
    stone = c.Improvise("Throw a stone", "will", 1, (Wound(2),), "b")
    assert found.value([stone, END]) > found.value([END])


def test_a_rivals_briefing_changes_no_plan():
    first, second = (
        search(
            active(fighter("a", 40, 40, BOW), fighter("b", 40, 70, leader=True), briefings=["reaper", id])
        ).best()
        for id in ("safe_return", "home_guard")
    )
    assert first == second


def test_it_refuses_what_the_rules_refuse():
    found = search(active(fighter("a", 10, 40), fighter("b", 80, 40)))
    with pytest.raises(Refusal, match=r"charge\.reach"):
        found.value([c.Charge("b")])
    with pytest.raises(Refusal):
        found.value([c.Decline()])


def test_with_no_work_allowed_it_still_has_a_plan():
    game = active(fighter("a", 40, 40, SWORD), fighter("b", 40, 55))
    assert [plan.commands for plan in search(game, QUICK._replace(work=1)).best()] == [(END,)]
