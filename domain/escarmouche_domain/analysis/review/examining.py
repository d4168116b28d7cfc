"""One episode's findings: the chances after each command, the luck in them, and the loss of each choice."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from random import Random
from typing import NamedTuple

from escarmouche_domain.analysis.rehearsal import after_answer, after_card
from escarmouche_domain.analysis.review.episodes import Episode, Turn, knowing
from escarmouche_domain.analysis.review.findings import LANGUAGES, ChanceChange, Findings, Payment
from escarmouche_domain.analysis.review.loss import choices_in, judge
from escarmouche_domain.analysis.review.luck import Shares, luck_of, shares_of
from escarmouche_domain.commands import EndActivation
from escarmouche_domain.decisions import ActivateDecision, OrderDecision, ReactDecision
from escarmouche_domain.engine.commits import script_of
from escarmouche_domain.events import Event
from escarmouche_domain.events.flow import CardDrawn, PointsScored
from escarmouche_domain.evolve import evolve
from escarmouche_domain.state import State
from escarmouche_domain.text.analysis.review_lines import what_happened
from escarmouche_domain.text.narration.voice import Voice
from escarmouche_domain.work.meter import Budget

REVIEW_WORK = 300_000_000
_EPISODE_WORK = 20_000_000
_SMALLEST_STORY = 0.02
"""A smaller change is never a turning point, or a side's best or worst moment."""


class _CommandPart(NamedTuple):
    """A command's events up to its first card, or a card's up to the next."""

    before: State | None
    events: Sequence[Event]
    after: State


def examine(episode: Episode, spent: int = 0) -> Findings:
    """`spent` is the work of the episodes before it. What a budget cuts short is counted as unjudged."""
    return _examine(episode, min(_EPISODE_WORK, max(0, REVIEW_WORK - spent)))


def skim(episode: Episode) -> Findings:
    """The chances alone."""
    return _examine(episode, 0)


def _examine(episode: Episode, units: int) -> Findings:
    budget = Budget(units)
    changes, unjudged = changes_in(episode, budget)
    judgements = [budget.run(partial(judge, choice), _none) for choice in choices_in(episode)]
    payments = [
        Payment(event.seat, event.per, event.count, event.points)
        for turn in episode.turns
        for event in turn.commit.events
        if isinstance(event, PointsScored)
    ]
    unjudged += judgements.count(None)
    judged, work = tuple(filter(None, judgements)), units - budget.left
    return Findings(episode.id, tuple(changes), judged, tuple(payments), unjudged, work)


def changes_in(episode: Episode, budget: Budget) -> tuple[list[ChanceChange], int]:
    """With the number of commands whose luck could not be measured."""
    changes: list[ChanceChange] = []
    unjudged = 0
    for turn in episode.turns:
        parts = [*_parts(turn, episode.known)]
        if episode.opening and not changes:
            # A review starts with the bands on the table, unless the game was given up before that.
            given_up = parts[0].before if parts[0].after.battle.status == "finished" else None
            start = given_up or parts.pop(0).after
            changes.append(_change(start, start, (), {}))
        if parts and (before := parts[0].before):
            chancy = [part for part in parts if script_of(part.events) != script_of(())]
            lucks = {part.events[0].seq: budget.run(partial(_luck, turn, part), _none) for part in chancy}
            unjudged += None in lucks.values()
            events = [event for part in parts for event in part.events]
            changes.append(_change(before, parts[-1].after, events, lucks, _actor(turn)))
    return changes, unjudged


def _none() -> None:
    return None


def _actor(turn: Turn) -> int | None:
    """What follows a deployment, a patrol or the end of an activation comes of the cards and the rules."""
    decision, command = turn.answer() or (None, None)
    if isinstance(decision, ActivateDecision | OrderDecision | ReactDecision):
        return None if isinstance(command, EndActivation) else decision.seat
    return None


def _parts(turn: Turn, known: Sequence[int]) -> Iterator[_CommandPart]:
    events, state = turn.commit.events, turn.before and knowing(turn.before, known)
    cuts = [index for index, event in enumerate(events) if index and isinstance(event, CardDrawn)]
    for start, end in zip([0, *cuts], [*cuts, len(events)], strict=True):
        after = knowing(reduce(evolve, events[start + 1 : end], evolve(state, events[start])), known)
        yield _CommandPart(state, events[start:end], after)
        state = after


def _luck(turn: Turn, part: _CommandPart) -> Shares | None:
    before, came_up = part.before, script_of(part.events)
    assert before
    rng = Random(f"{before.match.chance_state.commitment}:{before.seq}")
    if came_up.cards:
        return luck_of(partial(after_card, before), came_up, rng)
    answer = turn.answer()
    return luck_of(partial(after_answer, before, *answer), came_up, rng) if answer else None


def _change(
    before: State,
    after: State,
    events: Sequence[Event],
    lucks: dict[int, Shares | None],
    actor: int | None = None,
) -> ChanceChange:
    """`lucks` has each part's, by the seq of its first event."""
    match, chances, story = after.match, shares_of(after), ("", "")
    dice, cards = [0.0] * len(chances), [0.0] * len(chances)
    for event in events:
        for seat, luck in enumerate(lucks.get(event.seq) or ()):
            (cards if isinstance(event, CardDrawn) else dice)[seat] += luck
    if any(abs(now - was) >= _SMALLEST_STORY for now, was in zip(chances, shares_of(before), strict=True)):
        mattered = max(cards) >= _SMALLEST_STORY
        english, french = (
            what_happened(
                Voice(after.battle, match.pack, match.players, language),
                before.battle,
                events,
                cards_mattered=mattered,
            )
            for language in LANGUAGES
        )
        story = english, french
    rolled, drawn = tuple(dice), tuple(cards)
    return ChanceChange(
        before.seq, after.seq, after.battle.round, chances, rolled, drawn, story, actor, before.battle.round
    )
