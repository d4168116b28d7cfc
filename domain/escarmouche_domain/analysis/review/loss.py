"""Loss: what the best plan found was worth before the dice, less what was played."""

from typing import NamedTuple

from escarmouche_domain.analysis.hints import split_plan, track_of
from escarmouche_domain.analysis.review.episodes import Episode, knowing
from escarmouche_domain.analysis.review.findings import LANGUAGES, Judgement
from escarmouche_domain.analysis.search import QUICK, PlanSearch
from escarmouche_domain.analysis.shapes import Misplay
from escarmouche_domain.commands import Answer
from escarmouche_domain.decisions import ActivateDecision, Decision, OrderDecision, ReactDecision
from escarmouche_domain.engine.commits import script_of
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.state import State
from escarmouche_domain.text.analysis.plan_lines import mistake_line
from escarmouche_domain.text.narration.voice import Voice
from escarmouche_domain.views import view

SMALLEST_MISTAKE = 0.02


class Choice(NamedTuple):
    """Commands that a player sent without learning anything in between, up to the event `until`."""

    before: State
    decision: Decision
    commands: tuple[Answer, ...]
    until: int


def choices_in(episode: Episode) -> list[Choice]:
    """An order given after a roll, or after someone else has decided, begins a new choice."""
    choices: list[Choice] = []
    unbroken = False
    for turn in episode.turns:
        decision, command = turn.answer() or (None, None)
        judged = isinstance(decision, ActivateDecision | OrderDecision | ReactDecision)
        if command and unbroken and isinstance(decision, OrderDecision):
            last = choices[-1]
            choices[-1] = last._replace(commands=(*last.commands, command), until=turn.commit.seq)
        elif judged and turn.before and decision and command:
            choices.append(Choice(knowing(turn.before, episode.known), decision, (command,), turn.commit.seq))
        unbroken = (
            judged and not isinstance(decision, ReactDecision) and not script_of(turn.commit.events).dice
        )
    return choices


def judge(choice: Choice) -> Judgement | None:
    """On the player's own view. None if today's rules refuse what was played."""
    state, decision, played, until = choice
    seen, pack = view(state, decision.seat), state.match.pack
    # A game has about a hundred choices, which is too many for the search that hints use.
    search = PlanSearch(seen, pack, decision, QUICK)
    try:
        best, worth = search.best(1), search.value(played)
    except Refusal:
        return None
    loss = max(0.0, best[0].chance - worth) if best else 0.0
    if loss < SMALLEST_MISTAKE:
        return Judgement(decision.seat, loss)
    plan = best[0].commands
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
