"""Undo: it appends an event and deletes nothing, and needs consent once others have a stake."""

from itertools import takewhile
from typing import Literal

from escarmouche_domain.commands import Undo, Vote
from escarmouche_domain.decisions import VoteDecision
from escarmouche_domain.engine.chance import digest
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table
from escarmouche_domain.events.match import (
    CorrectionDropped,
    SecretCommitted,
    TimeCounted,
    UndoDropped,
    Undone,
    UndoRequested,
    VoteCast,
)
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.round.ending import reveal_secret
from escarmouche_domain.state import State
from escarmouche_domain.state.history import Checkpoint, History

PATIENCE = 3
"""How often a player may ask in vain, or under a clock take back alone, before play has to move on."""

UNASKED = 20
"""How many undos a player has to sit through between two of their decisions, before they are asked."""


def undo(referee: Referee, seat: int, command: Undo) -> None:
    state = referee.state
    if state.match.settings.undo == "off":
        raise Refusal("undo.off")
    target = _target(state, seat, command.to_seq)
    if any(point.ruling for point in takewhile(lambda p: p.seq > target.seq, state.history.backwards())):
        raise Refusal("undo.ruling")
    voters = _voters(state, seat, target)
    if not voters:
        drop(referee, "lapsed")
        return _return_to(referee, seat, target)
    check_may_ask(state, seat)
    referee.record(UndoRequested(seat, target.seq))
    for voter in voters:
        referee.ask(VoteDecision(seat=voter, by=seat, to_seq=target.seq, default=Vote(accept=False)))
    return None


def check_may_ask(state: State, seat: int) -> None:
    """One request is open at a time, be it for an undo or a correction."""
    if state.match.votes:
        raise Refusal("undo.pending")
    if _asked_in_vain(state, seat) >= PATIENCE:
        raise Refusal("undo.patience", count=PATIENCE)


def _target(state: State, seat: int, to_seq: int | None) -> Checkpoint:
    history = state.history
    if to_seq is None:
        before = _before_last_move(history, seat)
        if before is None or before.battle.status == "lobby":
            raise Refusal("undo.nothing")
        return before
    target = history.at(to_seq)
    if target is None:
        raise Refusal("undo.point")
    if target.battle.status == "lobby":
        raise Refusal("undo.point.lobby")
    if target.line == history.latest.line:
        raise Refusal("undo.point.same")
    return target


def _before_last_move(history: History, seat: int) -> Checkpoint | None:
    """A resignation that another's undo upheld is still its author's last move."""
    for point in history.lineage():
        if point.kind == "play" and point.role != "bot" and point.seat == seat:
            return next((earlier for earlier in history.backwards() if earlier.seq < point.seq), None)
        if point.kind == "undo" and point.battle.sides[seat].resigned:
            target = history.at(point.previous)
            if target and not target.battle.sides[seat].resigned:
                return target
    return None


def _voters(state: State, seat: int, target: Checkpoint) -> list[int]:
    """The other humans, but for one who has resigned or is out of a running game, and would still be."""
    sides, upheld = state.battle.sides, resignations_upheld(state, seat, target)
    out = {side.seat for side in sides if side.resigned and target.battle.sides[side.seat].resigned}
    out.update(upheld)
    recalls = any(side.resigned and side.seat != seat and side.seat not in out for side in sides)
    over = state.battle.status == "finished"
    # The end reveals the briefings, so even a free undo does not cross it alone.
    free = state.match.settings.undo == "free" and not (over or recalls or target.battle.status == "finished")
    if (free or _own_affair(state, seat, target)) and not (_stalling(state, seat) or _tiring(state, seat)):
        return []
    now, then = Table(state.match.pack, state.battle), Table(state.match.pack, target.battle)
    return [
        player.seat
        for player in state.match.players
        if player.seat != seat and not player.bot and player.seat not in out
        if over or now.in_play(player.seat) or then.in_play(player.seat)
    ]


def resignations_upheld(state: State, asker: int, target: Checkpoint) -> list[int]:
    """The others who have resigned since the target, and stay out.

    If no game would be left without them, the undo is about their resignation, and they are asked.
    """
    then = target.battle
    gone = [s.seat for s in state.battle.sides if s.resigned and not then.sides[s.seat].resigned]
    upheld = [seat for seat in gone if seat != asker]
    left = set(Table(state.match.pack, then).clockwise()).difference(upheld)
    return upheld if len(left) > 1 and then.status != "finished" else []


def _own_affair(state: State, seat: int, target: Checkpoint) -> bool:
    """Since the target, undone stretches included, only the caller has decided and nothing was revealed."""
    since = takewhile(lambda point: point.seq > target.seq, state.history.backwards())
    return not any(_is_binding(point) or _decided_by_another(point, seat) for point in since)


def _is_binding(point: Checkpoint) -> bool:
    """It rolled, drew or revealed, was agreed, or was the doing of the host or the clock."""
    agreed = (point.kind == "undo" or point.corrected) and point.voted
    imposed = point.added_time or (point.kind == "play" and point.role in ("clock", "host"))
    return point.disclosed or agreed or imposed


def _stalling(state: State, seat: int) -> bool:
    """Each undo restarts the clock, so taking back again and again would hold up a timed game for ever."""
    if not state.match.settings.clock:
        return False
    own = takewhile(lambda point: not _decided_by_another(point, seat), state.history.backwards())
    return sum(point.kind == "undo" for point in own) >= PATIENCE


def _tiring(state: State, seat: int) -> bool:
    """Taking back without end would fill the log. Each person counts apart, so a third seat cannot help."""
    table = Table(state.match.pack, state.battle)
    others = [p.seat for p in state.match.players if p.seat != seat and not p.bot and table.in_play(p.seat)]
    return any(_undos_sat_through(state, other) >= UNASKED for other in others)


def _undos_sat_through(state: State, seat: int) -> int:
    count = 0
    for point in state.history.backwards():
        agreed = point.kind == "undo" and point.voted
        if agreed or count >= UNASKED or (point.seat == seat and point.kind in ("play", "undo")):
            break
        count += point.kind == "undo"
    return count


def _asked_in_vain(state: State, seat: int) -> int:
    """The seat's requests since play last moved, but for those that were granted."""
    count, granted = 0, False
    for point in takewhile(lambda point: point.kind != "play", state.history.backwards()):
        if point.kind == "request":
            count += point.seat == seat and not granted
            granted = False
        elif point.kind == "undo" and point.voted:
            granted = True
    return count


def _decided_by_another(point: Checkpoint, seat: int) -> bool:
    return point.seat != seat and point.kind in ("play", "undo")


def vote(referee: Referee, decision: VoteDecision, command: Vote) -> None:
    referee.record(VoteCast(decision.seat, command.accept, "undo"))
    if not command.accept:
        drop(referee, "refused")
    elif not referee.state.match.votes and (target := referee.state.history.at(decision.to_seq or 0)):
        _return_to(referee, decision.by, target)


def drop(referee: Referee, reason: Literal["refused", "withdrawn", "lapsed"]) -> None:
    """Close the request that is being voted on, if there is one."""
    request, votes = referee.state.match.undo, referee.state.match.votes
    referee.lapse(*votes)
    if request:
        referee.record(UndoDropped(request.seat, reason))
    elif votes:
        referee.record(CorrectionDropped(votes[0].by, reason))


def _return_to(referee: Referee, seat: int, target: Checkpoint) -> None:
    """The decisions open there are asked afresh: new ids, new deadlines, and dice yet unseen."""
    players = list(zip(referee.state.match.players, target.players, strict=True))
    clock = referee.state.match.settings.clock
    most = clock.timeouts - 1 if clock else 0  # Or a forfeit that was waiting there would apply again.
    timeouts = tuple([min(now.timeouts, then.timeouts, most) for now, then in players])
    taken_back = timeouts != tuple([now.timeouts for now, _ in players])
    referee.record(Undone(seat, target.seq, timeouts if taken_back else ()))
    for now, then in players:
        if now.time_left == 0 and then.time_left:  # Time spent stays spent, unless it ran out.
            referee.record(TimeCounted(now.seat, then.time_left, None))
    referee.steps_left = list(target.battle.steps)
    finished, revealed = target.battle.status == "finished", referee.state.match.chance_state.revealed
    if revealed and not finished:
        secret = referee.context.secret
        if not secret:
            raise ValueError("reopening a game needs a fresh secret")
        referee.record(SecretCommitted(digest(secret), secret))
    elif finished and not revealed:
        reveal_secret(referee)
    for decision in target.battle.pending:
        referee.ask(decision)
