"""Reading a log that may come from anywhere."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from escarmouche_domain.documents.wording import paired, worded
from escarmouche_domain.engine.commits import Commit
from escarmouche_domain.events import Event
from escarmouche_domain.events.match import GameCreated, PlayerJoined, SecretCommitted, TokenReissued
from escarmouche_domain.evolve import Inconsistent, checkpointed, evolve
from escarmouche_domain.log.checks import InvalidLog
from escarmouche_domain.log.checks.command_checks import check_command
from escarmouche_domain.log.checks.event_checks import check_event
from escarmouche_domain.log.checks.pause_checks import check_pause
from escarmouche_domain.log.format import LogError
from escarmouche_domain.log.log_lines import Admission, LoggedCommit, as_saved_or_composed, entries
from escarmouche_domain.state import State
from escarmouche_domain.state.match import Keys

EventCheck = Callable[[State | None, Event], None]
"""Sees each event, not yet checked, with the state before it, and may raise `InvalidLog`."""


class Log(NamedTuple):
    commits: tuple[Commit, ...]
    state: State


def read_log(data: bytes, admit: Admission | None = None) -> Log:
    """Raises a `LogError` unless the whole file makes sense. It rolls no die and applies no rule."""
    return as_saved_or_composed(data, lambda form: _read(form, admit))


def _read(data: bytes, admit: Admission | None) -> Log:
    commits, state = [], None
    for entry in entries(data, admit):
        state = follow(state, entry)
        commits.append(entry.commit)
    assert state, "a log with no commit has been refused"
    return Log(tuple(commits), state)


def as_import(log: Log, *, id: str, keys: Keys) -> tuple[Commit, ...]:
    """The commits to store. Whatever key or secret the file may claim is dropped."""

    def adopted(event: Event) -> Event:
        match event:
            case GameCreated():
                return replace(event, id=id, imported=True, secret=None, keys=keys)
            case PlayerJoined() | TokenReissued():
                return replace(event, key=keys.spectator if event.seat is None else None)
            case SecretCommitted():
                return replace(event, secret=None)
        return event

    return tuple(replace(commit, events=tuple(map(adopted, commit.events))) for commit in log.commits)


def _blame(commit: Commit, event: Event | None, error: Exception, *, ended: bool) -> str:
    cause = (
        error.cause if isinstance(error, InvalidLog) else paired(str(error), "il ne cadre pas avec la partie")
    )
    if event is None:
        return worded("the {} command: {}", commit.command.type, cause)
    subject = worded("event {} ({}): {}", event.seq, event.type, cause)
    return worded("after {}", subject) if ended else subject


def follow(before: State | None, entry: LoggedCommit, extra_check: EventCheck | None = None) -> State:
    """The state after one more commit."""
    commit, state = entry.commit, before
    line, subject, ended = entry.line, None, False
    try:
        check_command(before, commit)
        for number, event in zip(entry.event_lines, commit.events, strict=True):
            line, subject = number, event
            if extra_check:
                extra_check(state, event)
            check_event(state, event)
            state = evolve(state, event)
        assert state
        ended = True
        check_pause(state)
    except (InvalidLog, Inconsistent) as error:
        raise LogError(line, _blame(commit, subject, error, ended=ended)) from None
    return checkpointed(before, state, commit.events, commit.sender, commit.time)
