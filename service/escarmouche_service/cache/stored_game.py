"""A game at the end of one commit, and what the indexes say about it."""

from datetime import UTC, datetime, timedelta
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from escarmouche_domain.decisions import Decision
from escarmouche_domain.engine.commits import Commit
from escarmouche_domain.state import State
from escarmouche_messages.answers import ListedGame, ListedPlayer
from escarmouche_service.auth.tokens import group_id
from escarmouche_service.store.groups.listing import GroupLines, GroupRow
from escarmouche_service.store.groups.notices import Progress
from escarmouche_service.store.indexes import Idle, Indexed
from escarmouche_service.store.keys import IdleKind

_LINE_BYTES = 64
"""What a commit's line in a log has beyond its stored header. Each event adds a line break."""


class StoredGame(Struct, frozen=True):
    state: State
    commit: str
    time: datetime
    created: datetime
    size: int
    """In bytes; its export is no larger."""
    deadline: datetime | None
    """When the first of its running clocks runs out."""
    summaries: tuple[tuple[datetime, ListedGame], ...] = ()
    """Under a delay: one that spectators may see, then each change, with the time from which they may."""


def following(before: StoredGame | None, commit: Commit, stored_bytes: int, state: State) -> StoredGame:
    size = (before.size if before else 0) + stored_bytes + len(commit.events) + _LINE_BYTES
    deadlines = [d.deadline for d in state.pending if d.deadline and not state.match.imported]
    created = before.created if before else commit.time
    game = StoredGame(state, commit.id, commit.time, created, size, min(deadlines) if deadlines else None)
    if not (delay := delay_of(state)):
        return game
    summaries, summary = _summaries_from(before, commit.time) if before else (), _summary(game)
    if not summaries or summary != summaries[-1][1]:
        summaries += ((commit.time + timedelta(seconds=delay), summary),)
    return replace(game, summaries=summaries)


def delay_of(state: State) -> float:
    """In seconds. An import is a file that its reader already has."""
    return 0 if state.match.imported else state.match.settings.delay


def overdue(state: State, now: datetime) -> Decision | None:
    late = [(d.deadline, d.id, d) for d in state.pending if d.deadline and d.deadline <= now]
    return min(late)[2] if late else None


def bot_due(game: StoredGame) -> datetime:
    return game.time + timedelta(seconds=game.state.match.settings.pace)


def due(game: StoredGame, now: datetime | None = None) -> datetime | None:
    """When the service must next act by itself: for a clock, a bot, or to list what a delay held back."""
    state = game.state
    if state.match.imported:
        return None
    moments = [game.deadline] if game.deadline else []
    if state.bot_turn:
        moments.append(bot_due(game))
    if game.summaries:
        moments += [moment for moment, _ in _summaries_from(game, now or datetime.now(UTC))[1:2]]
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
    match, kind = game.state.match, idle_kind(game.state)
    idle = None if before and kind == idle_kind(before.state) else Idle(kind, game.time)
    public = match.settings.visibility == "public" and not match.imported
    if not public and not match.keys.group:
        return Indexed(due(game), None, idle)
    summary, now = _summary(game), datetime.now(UTC)
    delayed = _summaries_from(game, now)[0][1] if game.summaries else None
    # What a delay shows depends on the time too, and so on whether anyone has listed it yet.
    relist = delayed is not None or before is None or summary != _summary(before)
    group = None
    if match.keys.group:
        row = GroupRow(group_id(match.keys.group), summary, delayed)
        group = GroupLines(row, relist)
    return Indexed(due(game, now), (delayed or summary) if public and relist else None, idle, group)


def indexed_with_notice(game: StoredGame, before: StoredGame | None) -> Indexed:
    """All that is written along with a command, its notice included."""
    lines = indexed(game, before)
    if lines.group is None:
        return lines
    progress = progress_of(game.state)
    return lines.telling(replace(progress, changed=not before or progress != progress_of(before.state)))


def progress_of(state: State) -> Progress:
    match = state.match
    asked = {d.seat for d in state.pending if not match.players[d.seat].bot_for(d)}
    waiting_for = () if match.paused else tuple(sorted(asked))
    return Progress(state.battle.status, waiting_for, paused=match.paused, result=state.battle.result)


def _summaries_from(game: StoredGame, now: datetime) -> tuple[tuple[datetime, ListedGame], ...]:
    """The one that spectators may see at that time, and those still held back."""
    passed = len(list(takewhile(lambda change: change[0] <= now, game.summaries[1:])))
    return game.summaries[passed:]


def _summary(game: StoredGame) -> ListedGame:
    match, battle = game.state.match, game.state.battle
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
        delay=match.settings.delay,
        labels=match.settings.labels,
    )
