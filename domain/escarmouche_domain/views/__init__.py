"""The only way out of the domain: views and events, with secrets hidden field by field.

A viewer is a seat, or None for a spectator or the host.
"""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from escarmouche_domain.commands import ChooseBriefing
from escarmouche_domain.engine.commits import Commit, Create
from escarmouche_domain.events import Event
from escarmouche_domain.events.flow import BriefingChosen
from escarmouche_domain.events.match import (
    BattleCopied,
    DecisionAsked,
    GameCreated,
    PlayerJoined,
    SecretCommitted,
    TokenReissued,
)
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Scene
from escarmouche_domain.state.match import Player, Settings, UndoRequest


class View(Scene, frozen=True, kw_only=True):
    """A game as one viewer may know it. `seat` is the viewer's; `secret` is shown once the game is over."""

    id: str
    seq: int
    seat: int | None
    sandbox: bool
    imported: bool
    settings: Settings
    players: tuple[Player, ...]
    undo: UndoRequest | None
    commitment: str
    secret: str | None
    paused: bool = False


def view(state: State, viewer: int | None) -> View:
    """It shares its parts with the state, so comparing two views is mostly a matter of identity."""
    match, battle, chance_state = state.match, state.battle, state.match.chance_state
    scene = asdict(battle)
    del scene["steps"]
    scene["pending"] = state.pending
    if battle.status != "finished":
        scene["briefings"] = tuple(b if seat == viewer else None for seat, b in enumerate(battle.briefings))
    return View(
        id=match.id,
        seq=state.seq,
        seat=viewer,
        sandbox=match.sandbox,
        imported=match.imported,
        settings=match.settings,
        players=match.players,
        undo=match.undo,
        commitment=chance_state.commitment,
        secret=chance_state.secret if chance_state.revealed else None,
        paused=match.paused,
        **scene,
    )


def alike_for_all(before: State, after: State) -> bool:
    """Whether a command gives every seat the same events and patch as it gives a spectator."""
    return after.battle.briefings is before.battle.briefings and after.battle.status == before.battle.status


def shown(event: Event, viewer: int | None) -> Event:
    """An event as a client gets it. It depends on nothing later, so a past event never changes."""
    if type(event) is DecisionAsked:
        return DecisionAsked(event.decision, seq=event.seq)
    if type(event) is BattleCopied:
        return replace(event, battle=replace(event.battle, steps=()))
    return _without_secrets(event, viewer) if type(event) in _SECRETIVE else event


def all_shown(events: Iterable[Event], viewer: int | None) -> tuple[Event, ...]:
    return tuple([shown(event, viewer) if type(event) in _ALTERED else event for event in events])


def exported(commit: Commit, viewer: int | None, *, finished: bool) -> Commit:
    """A commit as it may leave the service: with its steps, and with the briefings once they are revealed."""
    events = tuple(
        event if finished and isinstance(event, BriefingChosen) else _without_secrets(event, viewer)
        for event in commit.events
    )
    command = commit.command
    if not finished and isinstance(command, ChooseBriefing) and commit.sender.seat != viewer:
        command = ChooseBriefing()
    if isinstance(command, Create) and command.game.group:
        command = Create(replace(command.game, group=None))
    if not finished and isinstance(command, Create):
        position = command.game.position and replace(command.game.position, briefings=())
        command = Create(replace(command.game, position=position, seed=None))
    first = events[0]
    if isinstance(first, GameCreated) and first.settings.visibility != "public":
        events = (replace(first, id=""), *events[1:])
    return replace(commit, command=command, events=events)


_SECRETIVE = (GameCreated, PlayerJoined, TokenReissued, SecretCommitted, BriefingChosen)
_ALTERED = frozenset({DecisionAsked, BattleCopied, *_SECRETIVE})


def _without_secrets(event: Event, viewer: int | None) -> Event:
    match event:
        case GameCreated():
            return replace(event, secret=None, keys=None)
        case PlayerJoined() | TokenReissued():
            return replace(event, key=None)
        case SecretCommitted():
            return replace(event, secret=None)
        case BriefingChosen() if event.seat != viewer:
            return replace(event, briefing=None)
    return event
