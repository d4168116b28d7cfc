"""From events to state."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec.structs import replace

from escarmouche_domain.engine.commits import Commit, Sender
from escarmouche_domain.engine.folding.changes import Inconsistent, evolve
from escarmouche_domain.events import Event
from escarmouche_domain.events.flow import GameAdjudicated, PlayerResigned
from escarmouche_domain.events.match import (
    ClockRestarted,
    ClockStopped,
    Corrected,
    CorrectionRequested,
    DecisionClosed,
    TimeAdded,
    Undone,
    UndoRequested,
    VoteCast,
)
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Battle
from escarmouche_domain.state.history import Checkpoint, CheckpointKind
from escarmouche_domain.state.match import ChanceState

__all__ = ["Inconsistent", "apply", "checkpointed", "evolve", "fold", "state_at"]


def apply(state: State | None, events: Sequence[Event], sender: Sender, time: datetime) -> State:
    """The state after one whole command."""
    after = state
    for event in events:
        after = evolve(after, event)
    if after is None or after is state:
        raise Inconsistent("a command has no event")
    return checkpointed(state, after, events, sender, time)


def fold(commits: Iterable[Commit], state: State | None = None) -> State:
    for commit in commits:
        state = apply(state, commit.events, commit.sender, commit.time)
    if state is None:
        raise Inconsistent("a game has no event")
    return state


def state_at(commits: Iterable[Commit], seq: int) -> State:
    """The state after event `seq`, even in the middle of a command."""
    state = None
    for commit in commits:
        if commit.seq <= seq:
            state = apply(state, commit.events, commit.sender, commit.time)
            continue
        for event in commit.events:
            if event.seq <= seq:
                state = evolve(state, event)
        break
    if state is None or state.seq != seq:
        raise LookupError(f"the game has no event {seq}")
    return state


def checkpointed(
    before: State | None, after: State, events: Sequence[Event], sender: Sender, time: datetime
) -> State:
    """Mark the end of a command as a point that the game can return to, and note what the command did."""
    first, kinds = events[0], set(map(type, events))
    previous = before.history.latest.line if before else 0
    kind: CheckpointKind = "aside"
    line = previous
    if Undone in kinds:
        target = after.history.at(next(event.to_seq for event in events if isinstance(event, Undone)))
        kind, line = "undo", target.line if target else previous
        if PlayerResigned in kinds:
            previous, line = line, after.seq
    elif UndoRequested in kinds or CorrectionRequested in kinds:
        kind = "request"
    elif before is None or _moved(before.battle, after.battle, kinds):
        kind, line = "play", after.seq
    seat = first.seat if sender.seat is None and isinstance(first, DecisionClosed) else sender.seat
    if Corrected in kinds:
        seat = next(event.seat for event in events if isinstance(event, Corrected))
    checkpoint = Checkpoint(
        seq=after.seq,
        time=time,
        battle=after.battle,
        kind=kind,
        role=sender.role,
        seat=seat,
        disclosed=before is not None and _disclosed(before.match.chance_state, after.match.chance_state),
        voted=VoteCast in kinds,
        added_time=TimeAdded in kinds,
        corrected=Corrected in kinds,
        ruling=sender.role == "host" and any(map(_is_ruling, events)),
        players=after.match.players,
        line=line,
        previous=previous,
    )
    return State(after.seq, after.match, after.battle, after.history.plus(checkpoint))


def _moved(was: Battle, now: Battle, kinds: set[type[Event]]) -> bool:
    """Whether more has changed than the clocks."""
    if now is was or TimeAdded in kinds:
        return False
    if ClockStopped not in kinds and ClockRestarted not in kinds:
        return True
    same_decisions = [d.id for d in was.pending] == [d.id for d in now.pending]
    return not same_decisions or replace(now, pending=was.pending) != was


def _is_ruling(event: Event) -> bool:
    return isinstance(event, GameAdjudicated) or (isinstance(event, PlayerResigned) and event.cause == "host")


def _disclosed(was: ChanceState, now: ChanceState) -> bool:
    return now.dice != was.dice or now.cards != was.cards or now.revealed != was.revealed
