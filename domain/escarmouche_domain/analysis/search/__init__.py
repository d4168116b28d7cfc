"""The best plans for a decision, and the worth of any other. Hints, reviews and the strategist share it.

actions.py, places.py   first guesses at the orders to give, and the places to go
ideas.py                those, paired into whole activations
outcomes.py             an order played by the referee, through every roll and reaction
activation.py           the best ideas played out, and their positions judged (judge.py)
responses.py            the decisions that take one command
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from escarmouche_domain import commands as c
from escarmouche_domain import decisions as d
from escarmouche_domain.analysis.rehearsal import state_of
from escarmouche_domain.analysis.search.activation import ActivationSearch, Found, Step
from escarmouche_domain.analysis.search.judge import QUICK, THOROUGH, Effort, Judge, Worth
from escarmouche_domain.analysis.search.outcomes import Branch, rolled
from escarmouche_domain.analysis.search.responses import responses
from escarmouche_domain.engine.table import Table
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.refusals import Conflict, Refusal
from escarmouche_domain.state import State
from escarmouche_domain.views import View
from escarmouche_domain.work.meter import Budget

__all__ = ["QUICK", "THOROUGH", "VERSION", "Effort", "Plan", "PlanSearch"]

VERSION: Final = 2
"""Rises when the same position may give other plans, so that a kept review can be told from a new one."""

_GLANCE: Final = Effort(places=3, targets=2, plans=0, fighters=0, grain=1.0, work=0)


class Plan(NamedTuple):
    """`chance` is the seat's share of a win, on average over the dice that the commands will roll.

    `variance` is how much they can move it.
    """

    commands: tuple[c.Answer, ...]
    chance: float
    variance: float = 0.0


class PlanSearch:
    """For the viewer's first open decision, or the one given. It uses no chance and reads no clock."""

    def __init__(
        self, view: View, pack: Pack, decision: d.Decision | None = None, effort: Effort = THOROUGH
    ) -> None:
        decision = decision or next((asked for asked in view.pending if asked.seat == view.seat), None)
        if decision is None:
            raise Conflict("no_decision", seat=str(view.seat))
        state, others = (
            state_of(view, pack),
            [asked for asked in view.pending if asked.kind == "briefing" and asked != decision],
        )
        # With no steps left, play stops where the activation ends.
        self._state = replace(state, battle=replace(state.battle, pending=(decision, *others), steps=()))
        self._decision, self._effort, self._budget = decision, effort, Budget(effort.work)
        self._judge = Judge(Table(pack, self._state.battle), decision.seat)
        self._searches: dict[str, ActivationSearch] = {}

    def best(self, count: int = 3) -> list[Plan]:
        """Best first. There are none for a placement or a vote."""
        decision = self._decision
        found: Found = {}
        if isinstance(decision, d.OrderDecision):
            found = self._search(decision.fighter).plans(count, self._budget)
        elif isinstance(decision, d.ActivateDecision):
            fighters = self.fighters()[: max(count, self._effort.fighters)]
            for id in fighters:
                plans = self._search(id).plans(1 + (count - 1) // len(fighters), self._budget)
                found |= {(c.Activate(id), *orders): worth for orders, worth in plans.items()}
        else:
            answers = responses(self._judge, self._state, decision, self._effort.grain)
            found = {(answer,): worth for answer, worth in answers.items()}
        ranked = sorted(found, key=lambda commands: found[commands].rank, reverse=True)
        chosen = _varied(ranked)[:count]
        return [_plan(commands, found[commands]) for commands in ranked if commands in chosen]

    def best_with(self, first: c.Activate) -> Plan:
        """The best plan that begins by activating this fighter."""
        plans = self._search(first.fighter).plans(1, self._budget)
        orders = max(plans, key=lambda orders: plans[orders].rank)
        return _plan((first, *orders), plans[orders])

    def value(self, commands: Sequence[c.Answer]) -> float:
        return self.weigh(commands).chance

    def weigh(self, commands: Sequence[c.Answer]) -> Plan:
        """Any plan. Orders that it leaves open are given as well as the search can."""
        return _plan(tuple(commands), self._worth(commands))

    def _worth(self, commands: Sequence[c.Answer]) -> Worth:
        decision, first = self._decision, commands[0]
        if isinstance(decision, d.OrderDecision):
            fighter, orders = decision.fighter, commands
        elif isinstance(decision, d.ActivateDecision) and isinstance(first, c.Activate):
            fighter, orders = first.fighter, commands[1:]
        elif worth := responses(self._judge, self._state, decision, self._effort.grain).get(first):
            return worth
        else:
            raise Refusal("decisions.kind", decision.kind)
        search, steps = self._search(fighter), [order for order in orders if isinstance(order, Step)]
        if len(steps) < len(orders):
            raise Refusal("decisions.kind", "order")
        if not steps:
            return max(search.plans(1, self._budget).values(), key=lambda worth: worth.rank)
        return search.value(steps[0], steps[1] if len(steps) > 1 else None, self._budget)

    def fighters(self) -> list[str]:
        """Those that may be activated, the most promising first, from a glance at each."""
        assert isinstance(self._decision, d.ActivateDecision)
        ids, budget = self._decision.fighters, Budget(self._effort.work // 2)
        if len(ids) == 1:
            return list(ids)

        def guess(id: str) -> float:
            return budget.run(
                lambda: ActivationSearch(self._judge, self._activated(id), _GLANCE).guess(), lambda: -1e9
            )

        return sorted(ids, key=lambda id: -round(guess(id), 9))

    def _search(self, fighter: str) -> ActivationSearch:
        if fighter not in self._searches:
            state = self._state if isinstance(self._decision, d.OrderDecision) else self._activated(fighter)
            self._searches[fighter] = ActivationSearch(self._judge, state, self._effort)
        return self._searches[fighter]

    def _activated(self, fighter: str) -> State:
        return next(rolled(Branch(1.0, self._state), c.Activate(fighter), 1.0)).state


def _plan(commands: tuple[c.Answer, ...], worth: Worth) -> Plan:
    return Plan(commands, worth.rank[0], round(worth.variance, 9))


def _varied(ranked: list[tuple[c.Answer, ...]]) -> list[tuple[c.Answer, ...]]:
    """Of plans that differ only in where they move to, all but the best go to the end."""
    firsts: dict[frozenset[c.Answer | None], tuple[c.Answer, ...]] = {}
    for commands in ranked:
        firsts.setdefault(
            frozenset(None if isinstance(each, c.Move) else each for each in commands), commands
        )
    return list(dict.fromkeys([*firsts.values(), *ranked]))
