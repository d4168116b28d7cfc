"""A game at the end of one commit, and what the indexes say about it."""

from datetime import datetime, timedelta

from msgspec import Struct, json

from escarmouche_domain.decisions import Decision
from escarmouche_domain.engine.commits import Commit
from escarmouche_domain.state import State
from escarmouche_messages.answers import ListedGame, ListedPlayer
from escarmouche_service.store.indexes import Idle, Indexed
from escarmouche_service.store.keys import IdleKind

_LINE_BYTES = 64
"""What a commit's line in a log has beyond the commit's own fields."""


class StoredGame(Struct, frozen=True):
    state: State
    commit: str
    time: datetime
    created: datetime
    size: int
    """In bytes; its export is no larger."""


def following(before: StoredGame | None, commit: Commit, state: State) -> StoredGame:
    size = (before.size if before else 0) + len(json.encode(commit)) + _LINE_BYTES
    return StoredGame(state, commit.id, commit.time, before.created if before else commit.time, size)


def overdue(state: State, now: datetime) -> Decision | None:
    late = [(d.deadline, d.id, d) for d in state.pending if d.deadline and d.deadline <= now]
    return min(late)[2] if late else None


def bot_due(game: StoredGame) -> datetime:
    return game.time + timedelta(seconds=game.state.match.settings.pace)


def due(game: StoredGame) -> datetime | None:
    """When the service must next act by itself, for a clock or a bot."""
    state = game.state
    if state.match.imported:
        return None
    moments = [decision.deadline for decision in state.pending if decision.deadline]
    if state.bot_turn:
        moments.append(bot_due(game))
    return min(moments) if moments else None


def idle_kind(state: State) -> IdleKind | None:
    """What the game counts as once it is left alone. None for a real game under way, which stays."""
    if state.match.imported or state.battle.status == "finished":
        return "finished"
    if state.battle.status == "lobby":
        return "lobby"
    return "sandbox" if state.match.sandbox else None


def indexed(game: StoredGame, before: StoredGame | None = None) -> Indexed:
    """With `before`, the indexes that have not changed are left out."""
    summary, kind = _summary(game), idle_kind(game.state)
    return Indexed(
        due(game),
        None if summary and before and summary == _summary(before) else summary,
        None if before and kind == idle_kind(before.state) else Idle(kind, game.time),
    )


def _summary(game: StoredGame) -> ListedGame | None:
    match, battle = game.state.match, game.state.battle
    if match.settings.visibility != "public" or match.imported:
        return None
    return ListedGame(
        id=match.id,
        name=match.settings.name,
        created=game.created,
        status=battle.status,
        round=battle.round,
        rounds=battle.rounds,
        seats=match.settings.seats,
        players=tuple(ListedPlayer(player.seat, player.name, player.bot) for player in match.players),
        scenario=battle.scenario,
        sandbox=match.sandbox,
        result=battle.result,
        chance=match.settings.chance,
    )
