"""The `tactician` bot."""

from random import Random

from escarmouche_domain import commands as c
from escarmouche_domain import decisions as d
from escarmouche_domain.advice import candidates
from escarmouche_domain.advice.options import judged
from escarmouche_domain.advice.outlook import order_odds
from escarmouche_domain.bots import random
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.table import Table


def answer(table: Table, decision: d.Decision, rng: Random) -> c.Answer:
    if isinstance(decision, d.OrderDecision):
        fighter, best = table.scene.fighters[decision.fighter], list[tuple[float, c.Order]]()
        for order in (*candidates.other_orders(table, fighter), *candidates.charges(table, fighter)):
            plan = judged(table, fighter, order)
            if not isinstance(plan, Refusal) and (odds := order_odds(table, fighter, order, plan)):
                best += [(odds.expected_wounds, order)] if odds.expected_wounds else []
        if best:
            return max(best, key=lambda found: found[0])[1]
    return random.answer(table, decision, rng)
