"""The state after any one event."""

from collections.abc import Callable
from typing import Any, Final, get_args

from escarmouche_domain.engine.folding.flow_changes import after_flow_event
from escarmouche_domain.engine.folding.match_changes import after_match_event, created
from escarmouche_domain.engine.folding.play_changes import after_play_event
from escarmouche_domain.events import Event
from escarmouche_domain.events.flow import FlowEvent
from escarmouche_domain.events.match import GameCreated, MatchEvent
from escarmouche_domain.events.play import PlayEvent
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Battle
from escarmouche_domain.state.match import Match

_CHANGES: Final[dict[type, Callable[[State, Any], tuple[Match, Battle]]]] = {
    **dict.fromkeys(get_args(PlayEvent), after_play_event),
    **dict.fromkeys(get_args(MatchEvent), after_match_event),
    **dict.fromkeys(get_args(FlowEvent), after_flow_event),
}


class Inconsistent(ValueError):
    """An event makes no sense after those before it."""


def evolve(state: State | None, event: Event) -> State:
    if state is None:
        if isinstance(event, GameCreated) and event.seq == 1:
            return created(event)
        raise Inconsistent(f"a game begins with game_created as event 1, not {event.type} as {event.seq}")
    if event.seq != state.seq + 1:
        raise Inconsistent(f"event {event.seq} follows event {state.seq}")
    try:
        match, battle = _CHANGES[type(event)](state, event)
    except (LookupError, TypeError) as error:
        raise Inconsistent(f"event {event.seq} ({event.type}) does not fit the game: {error}") from error
    return State(event.seq, match, battle, state.history)
