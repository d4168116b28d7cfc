"""The referee of one command: records what happens, rolls dice, and keeps the steps left."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeVar

from msgspec.structs import force_setattr, replace

from escarmouche_domain.decisions import Decision, VoteDecision
from escarmouche_domain.engine.by_hand import DiceNeeded, Supply
from escarmouche_domain.engine.chance import Chance, next_faces
from escarmouche_domain.engine.commits import CommandContext
from escarmouche_domain.engine.folding.changes import Inconsistent, evolve
from escarmouche_domain.engine.table import Table
from escarmouche_domain.events import Event
from escarmouche_domain.events.match import DecisionAsked, DecisionLapsed
from escarmouche_domain.events.play import DiceRolled
from escarmouche_domain.pools import Pool
from escarmouche_domain.state import State
from escarmouche_domain.state.steps import Step
from escarmouche_domain.work import bounds
from escarmouche_domain.work.meter import Budget, charge

S = TypeVar("S", bound=Step)
T = TypeVar("T")


class Referee:
    """It lives for one command. If a rule refuses, it is thrown away with all that it recorded."""

    __slots__ = (
        "_table",
        "budget",
        "chance",
        "context",
        "events",
        "rolling",
        "state",
        "steps_left",
        "supply",
    )

    def __init__(self, state: State, context: CommandContext, chance: Chance) -> None:
        self.state = state
        self.context = context
        self.chance = chance
        self.events: list[Event] = []
        self.steps_left: list[Step] = list(state.battle.steps)
        self.rolling: tuple[str, Pool] | None = None  # For a chance that needs to know the rule and the pool.
        self.budget = Budget(bounds.RESOLVING)
        self.supply = Supply(context.supplied) if context.supplied else None
        self._table = Table(state.match.pack, state.battle)

    @property
    def table(self) -> Table:
        """The table as it stands after all that has been recorded."""
        if self._table.scene is not self.state.battle:
            self._table = self._table.then(self.state.battle)
        return self._table

    def record(self, event: Event) -> None:
        charge(100)
        force_setattr(event, "seq", self.state.seq + 1)  # Nobody else has seen it yet.
        self.state = evolve(self.state, event)
        self.events.append(event)

    def roll(self, rule: str, pool: Pool, figure: str | None = None, seat: int | None = None) -> DiceRolled:
        match, self.rolling = self.state.match, (rule, pool)
        faces = next_faces(match.chance_state, self.chance, pool.size)
        given = self._supplied_faces(rule, pool, figure, seat) if self.supply else ()
        faces = given + faces[len(given) :]
        successes = sum([face >= match.pack.numbers.success for face in faces])
        roll = DiceRolled(
            rule=rule,
            figure=figure,
            seat=seat,
            pool=pool.terms,
            faces=faces,
            successes=successes,
            by_hand=len(given),
        )
        self.record(roll)
        return roll

    def measure(self, work: Callable[[], T], most: int = bounds.RESOLVING) -> T | None:
        """What `work` gives, or None if the command cannot afford it. It must record and roll nothing."""
        return self.budget.run(work, _nothing, most) if len(self.events) < bounds.EVENTS else None

    def unless_spent(self, act: Callable[[], object]) -> None:
        """Do what a game can go on without, unless this command has had its fill of work or of events."""
        if self.budget.left > 0 and len(self.events) < bounds.EVENTS:
            self.budget.count(act)

    def _supplied_faces(self, rule: str, pool: Pool, figure: str | None, seat: int | None) -> tuple[int, ...]:
        assert self.supply
        owner = self.state.battle.fighters.get(figure or "")
        wanted = DiceNeeded(
            count=pool.size,
            rule=rule,
            figure=figure,
            seat=owner.seat if owner else seat,
            pool=pool.terms,
            success=None if rule.endswith("mishap") else self.state.match.pack.numbers.success,
        )
        return self.supply.faces(wanted)

    def then(self, *steps: Step) -> None:
        """Have these resolved next, before the steps that were already waiting."""
        self.steps_left[:0] = steps

    def take(self, kind: type[S]) -> S:
        """Remove the step that asked the decision now being answered."""
        step = self.steps_left.pop(0) if self.steps_left else None
        if not isinstance(step, kind):
            raise Inconsistent(f"the open decision was not asked by a {kind.__name__} step")
        return step

    def ask(self, decision: Decision) -> None:
        """Stop for a player. The steps left go into the event, so set them first."""
        decision = replace(decision, id=self.state.seq + 1, deadline=self._deadline(decision), time_left=None)
        self.record(DecisionAsked(decision, tuple(self.steps_left)))

    def _deadline(self, decision: Decision) -> datetime | None:
        match, now = self.state.match, self.context.now
        clock = match.settings.clock
        if clock is None:
            return None
        aside = isinstance(decision, VoteDecision) and decision.is_aside
        if not aside and match.has_run_out(decision.seat, now):  # Their forfeit waits for a witness.
            return now
        total = None if aside else match.players[decision.seat].time_at(now)
        if aside and clock.total:  # A vote uses none of it, but may not outlast it.
            total = clock.total
        return now + timedelta(seconds=clock.seconds if total is None else min(clock.seconds, total))

    def lapse(self, *decisions: Decision) -> None:
        for decision in decisions:
            self.record(DecisionLapsed(decision.id, decision.seat))


def _nothing() -> None:
    return None
