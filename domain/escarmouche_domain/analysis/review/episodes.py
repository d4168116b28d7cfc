"""Cutting a game into episodes: an activation each, with its reactions and the cards that follow it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from escarmouche_domain.commands import Answer
from escarmouche_domain.decisions import ActivateDecision, Decision
from escarmouche_domain.engine.commits import Commit
from escarmouche_domain.events.flow import GameFinished, RoundStarted
from escarmouche_domain.events.match import BattleCopied, DecisionClosed, DecisionLapsed
from escarmouche_domain.evolve import apply
from escarmouche_domain.state import State
from escarmouche_domain.state.history import History

_LONGEST = 16
"""Commands in an episode."""


class Turn(NamedTuple):
    """A command, and the state that it was sent in."""

    before: State | None
    commit: Commit

    def answer(self) -> tuple[Decision, Answer] | None:
        """The decision of play that it settled, and how: the clock and the host give the default."""
        first, command = self.commit.events[0], self.commit.command
        if self.before is None or not isinstance(first, DecisionClosed) or isinstance(first, DecisionLapsed):
            return None
        for decision in self.before.battle.pending:
            if decision.id == first.decision:
                return decision, command if isinstance(command, Answer) else decision.default
        return None


class Episode(NamedTuple):
    turns: tuple[Turn, ...]
    known: tuple[int, ...]
    """The seats whose briefings the review may use."""
    opening: bool

    @property
    def id(self) -> str:
        last = self.turns[-1].commit
        return f"{last.seq}.{last.id}"


def turns_of(commits: Iterable[Commit]) -> tuple[list[Turn], State]:
    turns, state = [], None
    for commit in commits:
        turns.append(Turn(state, commit))
        state = apply(state, commit.events, commit.sender, commit.time)
    assert state, "a game has a first command"
    return turns, state


def episodes_of(turns: Sequence[Turn], final: State, viewer: int | None) -> Iterator[Episode]:
    """From the first round, leaving out what was undone and what changed nothing on the table."""
    over = final.battle.status == "finished"
    known = tuple(side.seat for side in final.battle.sides if over or side.seat == viewer)
    standing = {point.seq for point in final.history.lineage() if point.kind == "play"}
    run: list[Turn] = []
    opening = True
    for turn in _from_the_first_round(turn for turn in turns if turn.commit.seq in standing):
        answer = turn.answer()
        if len(run) >= _LONGEST or (run and answer and isinstance(answer[0], ActivateDecision)):
            yield Episode(tuple(run), known, opening)
            run, opening = [], False
        # An episode may go to another process, and needs none of the history.
        run.append(Turn(turn.before and replace(turn.before, history=History()), turn.commit))
    if run:
        yield Episode(tuple(run), known, opening)


def knowing(state: State, seats: Sequence[int]) -> State:
    """The state without the other seats' briefings."""
    shown = tuple(id if seat in seats else None for seat, id in enumerate(state.battle.briefings))
    return replace(state, battle=replace(state.battle, briefings=shown))


def _from_the_first_round(turns: Iterator[Turn]) -> Iterator[Turn]:
    for turn in turns:
        for event in turn.commit.events:
            copied = isinstance(event, BattleCopied) and event.battle.status != "setup"
            if copied or isinstance(event, RoundStarted | GameFinished):
                yield turn
                yield from turns
                return
