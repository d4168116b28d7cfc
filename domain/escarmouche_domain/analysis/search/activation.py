"""The search of one activation: its best ideas are played out, through every roll and every reaction."""

from typing import Final

from escarmouche_domain import commands as c
from escarmouche_domain.analysis.search.ideas import Idea, Ideas, legal_way, written_out
from escarmouche_domain.analysis.search.judge import Effort, Judge, Worth, averaged
from escarmouche_domain.analysis.search.outcomes import Branch, outcomes
from escarmouche_domain.engine.table import Table
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.movement.move import Forward
from escarmouche_domain.rules.round import activation
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Activation
from escarmouche_domain.work.meter import Budget

Step = c.Order | c.EndActivation
Found = dict[tuple[c.Answer, ...], Worth]

_END: Final = c.EndActivation()
_SLACK: Final = 0.3
"""The points by which a guess may fall short. An idea that is farther behind the best plan is not tried."""
_REFUSALS: Final = 6
"""Finding that there is no route is costly, so only so many ideas may be refused."""


class ActivationSearch:
    """`state` is waiting for an order."""

    def __init__(self, judge: Judge, state: State, effort: Effort) -> None:
        self._judge, self._state, self._effort = judge, state, effort
        self._table = table = Table(state.match.pack, state.battle)
        assert table.scene.activation
        self._left: Activation = table.scene.activation
        self._fighter = table.scene.fighters[self._left.fighter]
        self._ideas = Ideas(judge, table, self._fighter, effort)
        self._found: Found = {}
        self._searched = 0
        self._follow_ups: dict[tuple[object, ...], Step] = {}

    def guess(self) -> float:
        """The lead that its best legal idea is guessed to bring."""
        ideas = self._ideas.ranked()
        for idea in ideas[:2]:
            if not idea.going or legal_way(self._table, self._fighter, idea.going):
                return idea.lead
        return ideas[2].lead

    def plans(self, count: int, budget: Budget) -> Found:
        """At least `count` if there are so many, and always one."""
        if count > self._searched:
            budget.run(lambda: self._search(count), lambda: None)
            self._searched = count
        return self._found or {(_END,): self.worth(_END, None)}

    def value(self, first: Step, second: Step | None, budget: Budget) -> Worth:
        """With no `second`, the best that is found for the order that is left."""
        if isinstance(first, c.EndActivation):
            return self.worth(first, None)
        plan = activation.plan(self._table, self._fighter, first)
        quick = written_out(plan) if isinstance(plan, Forward) else first
        if second is not None or not any(activation.orders_left(self._table, self._fighter, first)):
            return self.worth(quick, second)
        worths = [worth for commands, worth in self.plans(1, budget).items() if commands[0] == first]
        if not worths:
            seconds: list[Step] = [_END]
            for branch in outcomes(Branch(1.0, self._state), quick, 1.0)[-1]:
                if branch.state.battle.pending:
                    seconds += self._ideas.next_orders(Table(self._table.pack, branch.state.battle), 2)
            if isinstance(first, c.Charge):
                seconds = [c.Strike(first.target), *seconds[1:]]
            worths = [self.worth(quick, second) for second in dict.fromkeys(seconds)]
        return max(worths, key=lambda worth: worth.rank)

    def worth(self, first: Step, second: Step | None) -> Worth:
        """The rivals answer in whichever way is worst for the seat."""
        return self._played(Branch(1.0, self._state), first, second)

    def _search(self, count: int) -> None:
        found, refused, tried = self._found, 0, 0
        ideas = self._ideas.ranked()
        staying = next(idea for idea in ideas if not idea.going)
        for idea in ideas:
            best = max([worth.lead for worth in found.values()], default=None)
            if best is not None and len(found) >= count and idea.lead + _SLACK < best:
                break
            if (tried >= max(count, self._effort.plans) or refused >= _REFUSALS) and idea is not staying:
                continue
            if self._try(idea):
                tried += 1
            elif idea.going:
                refused += 1

    def _try(self, idea: Idea) -> bool:
        way = legal_way(self._table, self._fighter, idea.going) if idea.going else None
        if idea.going and not way:
            return False
        said, quick = [
            [order for order in (idea.before, forward, idea.after) if order]
            for forward in way or (None, None)
        ]
        orders_left = self._left.may_advance + self._left.may_act
        spare = (_END,) if len(said) < orders_left and said != [c.FirstAid()] else ()
        commands, steps = (*said, *spare), [*quick, *spare, None]
        if commands not in self._found:
            assert steps[0]
            self._found[commands] = self.worth(steps[0], steps[1])
        return True

    def _played(self, start: Branch, order: Step, second: Step | None) -> Worth:
        replies = outcomes(start, order, self._effort.grain)
        worths = [averaged([(b.chance, self._finished(b, second)) for b in branches]) for branches in replies]
        return min(worths, key=lambda worth: worth.rank)

    def _finished(self, branch: Branch, second: Step | None) -> Worth:
        """The second order is chosen again if the first has slain an enemy, or has made it impossible."""
        scene = branch.state.battle
        if not scene.pending:
            return self._judge.worth(scene)
        table = Table(self._table.pack, scene)
        enemies = tuple([enemy.id for enemy in table.enemies(self._fighter)])
        if second and len(enemies) >= len(self._table.enemies(self._fighter)):
            try:
                return self._played(branch, second, None)
            except Refusal:
                pass
        key = enemies, scene.fighters[self._fighter.id].at, scene.activation
        if key not in self._follow_ups:
            self._follow_ups[key] = next(iter(self._ideas.next_orders(table)), _END)
        try:
            return self._played(branch, self._follow_ups[key], None)
        except Refusal:
            return self._played(branch, _END, None)
