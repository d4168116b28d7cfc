"""The best plans for a decision, worked out from a view, so that they can use no secret."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, repeat

from escarmouche_domain.advice.options import judged
from escarmouche_domain.advice.outlook import route
from escarmouche_domain.analysis.rehearsal import after_answer, state_of
from escarmouche_domain.analysis.search import PlanSearch
from escarmouche_domain.analysis.shapes import Hint, Hints
from escarmouche_domain.commands import Answer, Cast, Charge, Move
from escarmouche_domain.decisions import Decision, OrderDecision, VoteDecision
from escarmouche_domain.engine.affording import affordable
from escarmouche_domain.engine.table import Table
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.movement.move import Forward
from escarmouche_domain.state import State
from escarmouche_domain.text.analysis.plan_lines import hint_line, plan_labels
from escarmouche_domain.text.narration.voice import Voice
from escarmouche_domain.values import Language
from escarmouche_domain.views import View
from escarmouche_domain.work import bounds

_PLANS = 3
_EXTREMES = ((0.0, 0.0), (1.0, 1.0), (1.0, 0.0), (0.0, 1.0))
"""The share of the dice that succeed in a command's first roll, and in its others."""
_MISHAPS = ((0.0, 0.2), (0.0, 0.4), (0.0, 0.6), (0.0, 0.8))
"""A failed spell, and the middle faces of its mishap's die, each of which has an effect of its own."""


def hints(view: View, pack: Pack, language: Language = "en") -> Hints:
    """For the viewer's open decision, or else for the first of anyone's."""
    return affordable(partial(_hints, view, pack, language), bounds.HINTS)


def _hints(view: View, pack: Pack, language: Language) -> Hints:
    of_play = [d for d in view.pending if not isinstance(d, VoteDecision)]
    decision = min(of_play, key=lambda asked: asked.seat != view.seat, default=None)
    if decision is None:
        return Hints(seq=view.seq, decision=None, hints=())
    voice, found = Voice(view, pack, view.players, language), []
    plans = PlanSearch(view, pack, decision).best(_PLANS)
    labels = plan_labels(voice, decision, [plan.commands for plan in plans])
    for plan, label in zip(plans, labels, strict=True):
        sure, then = split_plan(view, pack, plan.commands)
        hint = Hint(
            commands=sure,
            then=then,
            track=track_of(view, pack, plan.commands),
            win_chance=plan.chance,
            label=label,
            sentence=hint_line(voice, decision.seat, label, plan.chance),
        )
        found.append(hint)
    return Hints(seq=view.seq, decision=decision, hints=tuple(found))


def split_plan(
    view: View, pack: Pack, plan: Sequence[Answer]
) -> tuple[tuple[Answer, ...], tuple[Answer, ...]]:
    """The commands that can be sent one after the other, and those that dice or a reaction may forestall."""
    sure = len(plan)
    if sure > 1:
        state = state_of(view, pack)
        casts = any(isinstance(command, Cast) for command in plan[:-1])
        for first, others in _EXTREMES + (_MISHAPS if casts else ()):
            sure = _accepted(state, plan[:sure], first, others)
    return tuple(plan[:sure]), tuple(plan[sure:])


def track_of(view: View, pack: Pack, plan: Sequence[Answer]) -> tuple[Position, ...]:
    """The way that the plan's move or charge takes, under the first dice that allow it."""
    for count, order in enumerate(plan):
        if isinstance(order, Move | Charge):
            ways = (_track(state_of(view, pack), plan[:count], order, *dice) for dice in _EXTREMES)
            return next(filter(None, ways), ())
    return ()


def _track(
    state: State, earlier: Sequence[Answer], order: Move | Charge, first: float, others: float
) -> tuple[Position, ...]:
    with suppress(Refusal):
        for command in earlier:
            state = _rolling(state, state.pending[0], command, first, others)
    if not state.battle.activation:
        return ()
    table, fighter = (
        Table(state.match.pack, state.battle),
        state.battle.fighters[state.battle.activation.fighter],
    )
    forward = judged(table, fighter, order)
    return route(table, fighter, forward).track if isinstance(forward, Forward) else ()


def _accepted(state: State, plan: Sequence[Answer], first: float, others: float) -> int:
    decision: Decision = state.pending[0]
    for count, command in enumerate(plan):
        try:
            state = _rolling(state, decision, command, first, others)
        except Refusal:
            return count
        if not state.pending or not isinstance(state.pending[0], OrderDecision):
            return count + 1
        decision = state.pending[0]
    return len(plan)


def _rolling(state: State, decision: Decision, command: Answer, first: float, others: float) -> State:
    shares = chain([first], repeat(others))
    return after_answer(state, decision, command, lambda odds: round(next(shares) * (len(odds) - 1)))
