"""Loss: what the best plan found was worth before the dice, less what was played, as far as that is sure."""

from math import sqrt
from typing import NamedTuple

from escarmouche_domain.analysis.hints import split_plan, track_of
from escarmouche_domain.analysis.review.episodes import Episode, knowing
from escarmouche_domain.analysis.review.findings import LANGUAGES, Judgement
from escarmouche_domain.analysis.search import QUICK, Plan, PlanSearch
from escarmouche_domain.analysis.shapes import Misplay
from escarmouche_domain.commands import Activate, Answer, Decline, EndActivation, Move
from escarmouche_domain.decisions import ActivateDecision, Decision, OrderDecision, ReactDecision
from escarmouche_domain.engine.commits import script_of
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.state import State
from escarmouche_domain.text.analysis.plan_lines import mistake_line
from escarmouche_domain.text.narration.voice import Voice
from escarmouche_domain.views import view

SMALLEST_MISTAKE = 0.02
_PUT_OFF = 0.25
"""The share that counts of what another fighter's plan would have gained: it can mostly be played later."""
_LEAST_SURE = 0.25
"""However much of a difference is in doubt, this share of it counts."""


class Choice(NamedTuple):
    """Commands that a player sent without learning anything in between, up to the event `until`.

    If they are a move and another order, `after_move` is that order, as a choice of its own.
    """

    before: State
    decision: Decision
    commands: tuple[Answer, ...]
    until: int
    after_move: "Choice | None" = None


def choices_in(episode: Episode) -> list[Choice]:
    """An order given after a roll, or after someone else has decided, begins a new choice."""
    choices: list[Choice] = []
    unbroken = False
    for turn in episode.turns:
        decision, command = turn.answer() or (None, None)
        judged = isinstance(decision, ActivateDecision | OrderDecision | ReactDecision)
        if judged and turn.before and decision and command:
            choice = Choice(knowing(turn.before, episode.known), decision, (command,), turn.commit.seq)
            if unbroken and isinstance(decision, OrderDecision):
                before, first, commands, _, _ = choices.pop()
                after_move = choice if isinstance(commands[-1], Move) else None
                choice = Choice(before, first, (*commands, command), choice.until, after_move)
            choices.append(choice)
        unbroken = (
            judged and not isinstance(decision, ReactDecision) and not script_of(turn.commit.events).dice
        )
    return choices


def judge(choice: Choice) -> Judgement | None:
    """On the player's own view. None if today's rules refuse what was played.

    The search may not try the place that was moved to, and so miss what could be done from there.
    """
    whole = _judged(choice)
    part = _judged(choice.after_move) if whole and choice.after_move else None
    return part if whole and part and part.loss > whole.loss else whole


def _judged(choice: Choice) -> Judgement | None:
    state, decision, played, until, _ = choice
    seen, pack = view(state, decision.seat), state.match.pack
    # A game has about a hundred choices, which is too many for the search that hints use.
    search = PlanSearch(seen, pack, decision, QUICK)
    try:
        loss, plan = _worst_loss(search, choice)
    except Refusal:
        return None
    if loss < SMALLEST_MISTAKE:
        return Judgement(decision.seat, loss)
    english, french = (
        mistake_line(Voice(seen, pack, seen.players, language), decision, plan, played, loss)
        for language in LANGUAGES
    )
    better, then = split_plan(seen, pack, plan)
    mistake = Misplay(
        at=state.seq,
        until=until,
        round=seen.round,
        seat=decision.seat,
        loss=loss,
        played=played,
        better=better,
        then=then,
        track=track_of(seen, pack, plan),
        played_track=track_of(seen, pack, played),
        sentence=english,
    )
    return Judgement(decision.seat, loss, mistake, french)


def _worst_loss(search: PlanSearch, choice: Choice) -> tuple[float, tuple[Answer, ...]]:
    """With the plan that shows it: the best of the fighter that was played, or another's that was put off."""
    plans, played, first = search.best(1), search.weigh(choice.commands), choice.commands[0]
    best = plans[0] if plans else played
    if not isinstance(first, Activate) or first == best.commands[0]:
        return _sure_loss(search, choice, best, played), best.commands
    put_off = _PUT_OFF * max(0.0, best.chance - played.chance)
    if best.chance - played.chance < SMALLEST_MISTAKE:
        return put_off, best.commands
    own = search.best_with(first)
    loss = _sure_loss(search, choice, own, played)
    return (loss, own.commands) if loss >= put_off else (put_off, best.commands)


def _sure_loss(search: PlanSearch, choice: Choice, better: Plan, played: Plan) -> float:
    """The model errs in weighing one deed against another, and the best of many is one that it overrates.

    So the lesser of the two plans' effects is taken off their difference. An effect is how far a plan moves
    the chance from that of doing nothing, as a root mean square over its dice. Nothing is taken off if a
    gain was passed up for nothing, or if harm was done when there was nothing else to do.
    """
    difference = better.chance - played.chance
    if difference <= 0:
        return 0.0
    idle = search.value(_nothing(choice))
    doubt = min(sqrt((plan.chance - idle) ** 2 + plan.variance) for plan in (better, played))
    return round(max(difference - doubt, _LEAST_SURE * difference), 6)


def _nothing(choice: Choice) -> tuple[Answer, ...]:
    if isinstance(choice.decision, ReactDecision):
        return (Decline(),)
    first = choice.commands[0]
    return (first, EndActivation()) if isinstance(first, Activate) else (EndActivation(),)
