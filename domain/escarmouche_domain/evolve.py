"""From events to state."""

from collections.abc import Iterable, Sequence

from escarmouche_domain.engine.commits import Commit, Sender
from escarmouche_domain.engine.folding import flow_changes, match_changes, play_changes  # noqa: F401  (they fill the registry)
from escarmouche_domain.engine.folding.registry import BATTLE, STATE
from escarmouche_domain.events import Event
from escarmouche_domain.events.match import (
    DecisionClosed,
    GameCreated,
    TimeAdded,
    Undone,
    UndoRequested,
    VoteCast,
)
from escarmouche_domain.state import State
from escarmouche_domain.state.history import Checkpoint, CheckpointKind


class Inconsistent(ValueError):
    """An event makes no sense after those before it."""


def evolve(state: State | None, event: Event) -> State:
    if state is None:
        if isinstance(event, GameCreated) and event.seq == 1:
            return match_changes.created(event)
        raise Inconsistent(f"a game begins with game_created as event 1, not {event.type} as {event.seq}")
    if event.seq != state.seq + 1:
        raise Inconsistent(f"event {event.seq} follows event {state.seq}")
    try:
        if change := BATTLE.get(type(event)):
            return State(event.seq, state.match, change(state.battle, event), state.history)
        return State(event.seq, *STATE[type(event)](state, event), state.history)
    except (LookupError, TypeError) as error:
        raise Inconsistent(f"event {event.seq} ({event.type}) does not fit the game: {error}") from error


def apply(state: State | None, events: Sequence[Event], sender: Sender) -> State:
    """The state after one whole command."""
    after = state
    for event in events:
        after = evolve(after, event)
    if after is None or after is state:
        raise Inconsistent("a command has no event")
    return checkpointed(state, after, events, sender)


def fold(commits: Iterable[Commit], state: State | None = None) -> State:
    for commit in commits:
        state = apply(state, commit.events, commit.sender)
    if state is None:
        raise Inconsistent("a game has no event")
    return state


def state_at(commits: Iterable[Commit], seq: int) -> State:
    """The state after event `seq`, even in the middle of a command."""
    state = None
    for commit in commits:
        if commit.seq <= seq:
            state = apply(state, commit.events, commit.sender)
            continue
        for event in commit.events:
            if event.seq <= seq:
                state = evolve(state, event)
        break
    if state is None or state.seq != seq:
        raise LookupError(f"the game has no event {seq}")
    return state


def checkpointed(before: State | None, after: State, events: Sequence[Event], sender: Sender) -> State:
    """Mark the end of a command as a point that the game can return to."""
    first, kinds = events[0], set(map(type, events))
    previous = before.history.latest.line if before else 0
    kind: CheckpointKind = "aside"
    line, binding = previous, TimeAdded in kinds
    if Undone in kinds:
        target = after.history.at(next(event.to_seq for event in events if isinstance(event, Undone)))
        kind, line, binding = "undo", target.line if target else previous, VoteCast in kinds
    elif UndoRequested in kinds:
        kind = "request"
    elif before is None or (after.battle is not before.battle and TimeAdded not in kinds):
        kind, line, binding = "play", after.seq, sender.role in ("clock", "host")
    if before and not binding:
        was, now = before.match.chance_state, after.match.chance_state
        binding = now.dice != was.dice or now.cards != was.cards or now.revealed != was.revealed
    seat = first.seat if sender.seat is None and isinstance(first, DecisionClosed) else sender.seat
    checkpoint = Checkpoint(
        seq=after.seq,
        battle=after.battle,
        kind=kind,
        seat=seat,
        binding=binding,
        line=line,
        previous=previous,
    )
    return State(after.seq, after.match, after.battle, after.history.plus(checkpoint))
