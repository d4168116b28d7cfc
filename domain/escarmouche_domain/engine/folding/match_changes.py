"""What the events of the match change."""

from typing import Any, TypeVar, assert_never

from msgspec.structs import replace

from escarmouche_domain.decisions import BaseDecision, VoteDecision
from escarmouche_domain.engine.chance import mixed
from escarmouche_domain.engine.folding.corrections import corrected
from escarmouche_domain.engine.folding.edits import changed_chance, changed_player, changed_side, with_item
from escarmouche_domain.events import match as e
from escarmouche_domain.geometry.terrain import Battlefield
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Battle, Side
from escarmouche_domain.state.history import History
from escarmouche_domain.state.match import ChanceState, Keys, Match, Player, UndoRequest

D = TypeVar("D", bound=BaseDecision)


def created(event: e.GameCreated) -> State:
    numbers, seats = event.pack.numbers, range(event.settings.seats)
    match = Match(
        id=event.id,
        settings=event.settings,
        pack=event.pack,
        sandbox=event.sandbox,
        imported=event.imported,
        keys=event.keys or Keys(),
        chance_state=ChanceState(commitment=event.commitment, secret=event.secret or "", script=event.script),
    )
    battle = Battle(
        status="lobby",
        rounds=numbers.rounds,
        table=Battlefield(numbers.table_width, numbers.table_depth, ()),
        sides=tuple(Side(seat) for seat in seats),
        briefings=tuple(None for _ in seats),
    )
    return State(event.seq, match, battle, History())


def after_match_event(state: State, event: e.MatchEvent) -> tuple[Match, Battle]:
    match, battle = state.match, state.battle
    match event:
        case e.DecisionAsked():
            decision = event.decision
            if type(decision) is VoteDecision and decision.is_aside:
                match = replace(match, votes=(*match.votes, decision))
            else:
                battle = replace(battle, pending=(*battle.pending, decision), steps=event.steps)
        case e.DecisionAnswered() | e.DecisionTimedOut() | e.DefaultForced() | e.DecisionLapsed():
            match, battle = _closed(match, battle, event)
        case e.PlayerJoined():
            match, battle = _joined(match, event), changed_side(battle, event.seat, reserve=event.fighters)
        case e.BattleCopied():
            battle = event.battle
        case e.SecretRevealed():
            match = changed_chance(match, secret=event.secret, revealed=True)
        case e.SecretCommitted():
            secret = event.secret or ""
            match = changed_chance(match, commitment=event.commitment, secret=secret, revealed=False)
        case e.TimeAdded():
            match, battle = _extended(state, event)
        case e.ClockStopped():
            match, battle = _retimed(state, event.decision, deadline=None, time_left=event.time_left)
        case e.ClockRestarted():
            match, battle = _retimed(state, event.decision, deadline=event.deadline, time_left=None)
        case e.TimeCounted():
            match = changed_player(match, event.seat, time_left=event.time_left, since=event.since)
        case e.GamePaused() | e.GameResumed():
            match = replace(match, paused=isinstance(event, e.GamePaused))
        case e.SeatFreed():
            match, battle = _freed(match, event.seat), changed_side(battle, event.seat, reserve=())
        case e.ReservationLifted():
            match = _unreserved(match, event.seat)
        case e.TokenReissued():
            match = replace(match, keys=_reissued(match.keys, event))
        case e.StandingOrderSet():
            match = changed_player(
                match, event.seat, decline_reactions=event.decline_reactions, delegate=event.delegate
            )
            match = _noted(match, event.seat, answered=event.seq)
        case e.VoteCast() | e.CorrectionRequested() | e.CorrectionDropped() | e.TimeGivenBack():
            pass
        case e.Corrected():
            battle = corrected(battle, event)
        case e.UndoRequested():
            match = replace(match, undo=UndoRequest(event.seat, event.to_seq))
        case e.UndoDropped():
            match = replace(match, undo=None)
        case e.Undone():
            match, battle = replace(match, undo=None), _battle_at(state.history, event.to_seq)
            for seat, timeouts in enumerate(event.timeouts):
                match = changed_player(match, seat, timeouts=timeouts)
        case e.GameCreated():
            raise LookupError("a game is created only once")
        case _:
            assert_never(event)
    return match, battle


def _joined(match: Match, event: e.PlayerJoined) -> Match:
    clock = match.settings.clock
    player = Player(event.seat, event.name, event.bot, event.band, time_left=clock.total if clock else None)
    return replace(
        changed_chance(match, entropy=mixed(match.chance_state.entropy, event.entropy)),
        players=tuple(sorted([*match.players, player], key=lambda each: each.seat)),
        keys=replace(match.keys, seats=_with_key(match.keys.seats, event.seat, event.key or "")),
    )


def _freed(match: Match, seat: int) -> Match:
    return replace(
        match,
        players=tuple([player for player in match.players if player.seat != seat]),
        keys=replace(match.keys, seats=_with_key(match.keys.seats, seat, "")),
    )


def _unreserved(match: Match, seat: int) -> Match:
    return replace(
        match,
        settings=replace(match.settings, reserved=with_item(match.settings.reserved, seat, None)),
        keys=replace(match.keys, invites=_with_key(match.keys.invites, seat, "")),
    )


def _with_key(keys: tuple[str, ...], seat: int, key: str) -> tuple[str, ...]:
    return with_item(keys + ("",) * (seat + 1 - len(keys)), seat, key)


def _closed(match: Match, battle: Battle, event: e.DecisionClosed) -> tuple[Match, Battle]:
    if match.votes and any(vote.id == event.decision for vote in match.votes):
        return replace(match, votes=_without(match.votes, event.decision)), battle
    timeouts = match.players[event.seat].timeouts
    if type(event) is e.DecisionTimedOut:
        match = changed_player(match, event.seat, timeouts=timeouts + 1)
        match = match if timeouts else _noted(match, event.seat, missed=event.seq)
    elif type(event) in (e.DecisionAnswered, e.DefaultForced):  # A delegated answer shows nobody to be there.
        match = _noted(match, event.seat, answered=event.seq)
        if timeouts and isinstance(event, e.DecisionAnswered):
            match = changed_player(match, event.seat, timeouts=0)
    return match, replace(battle, pending=_without(battle.pending, event.decision))


def _noted(match: Match, seat: int, **seqs: int) -> Match:
    if match.settings.clock is None:
        return match
    noted = replace(match.attendance[seat], **seqs)
    return replace(match, attendance=with_item(match.attendance, seat, noted))


def _without(decisions: tuple[D, ...], id: int) -> tuple[D, ...]:
    left = tuple([decision for decision in decisions if decision.id != id])
    if len(left) == len(decisions):
        raise KeyError(f"decision {id}")
    return left


def _extended(state: State, event: e.TimeAdded) -> tuple[Match, Battle]:
    left = {decision.id: decision.time_left for decision in state.pending}[event.decision]
    if left is None:
        return _retimed(state, event.decision, deadline=event.deadline)
    return _retimed(state, event.decision, time_left=left + event.seconds)


def _retimed(state: State, id: int, **changes: Any) -> tuple[Match, Battle]:
    votes = tuple([replace(d, **changes) if d.id == id else d for d in state.match.votes])
    pending = tuple([replace(d, **changes) if d.id == id else d for d in state.battle.pending])
    return replace(state.match, votes=votes), replace(state.battle, pending=pending)


def _reissued(keys: Keys, event: e.TokenReissued) -> Keys:
    if event.seat is None:
        return replace(keys, spectator=event.key or "")
    return replace(keys, seats=with_item(keys.seats, event.seat, event.key or ""))


def _battle_at(history: History, seq: int) -> Battle:
    checkpoint = history.at(seq)
    if checkpoint is None:
        raise KeyError(f"a command ending at {seq}")
    return replace(checkpoint.battle, pending=())
