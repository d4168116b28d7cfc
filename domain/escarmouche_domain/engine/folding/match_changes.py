"""What the events of the match change."""

from typing import Any, TypeVar

from msgspec.structs import replace

from escarmouche_domain.decisions import BaseDecision, VoteDecision
from escarmouche_domain.engine.chance import ChanceState, mixed
from escarmouche_domain.engine.folding.flow_changes import changed_side
from escarmouche_domain.engine.folding.registry import on_battle, on_state, with_item
from escarmouche_domain.events import match as e
from escarmouche_domain.geometry.terrain import Battlefield
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Battle, Side
from escarmouche_domain.state.history import History
from escarmouche_domain.state.match import Keys, Match, Player, UndoRequest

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


def _changed_player(match: Match, seat: int, **changes: Any) -> Match:
    return replace(match, players=with_item(match.players, seat, replace(match.players[seat], **changes)))


def _without(decisions: tuple[D, ...], id: int) -> tuple[D, ...]:
    left = tuple([decision for decision in decisions if decision.id != id])
    if len(left) == len(decisions):
        raise KeyError(f"decision {id}")
    return left


@on_state(e.PlayerJoined)
def _joined(state: State, event: e.PlayerJoined) -> tuple[Match, Battle]:
    match = state.match
    match = replace(
        match,
        players=(*match.players, Player(event.seat, event.name, event.bot, event.band)),
        keys=replace(match.keys, seats=(*match.keys.seats, event.key or "")),
        chance_state=replace(match.chance_state, entropy=mixed(match.chance_state.entropy, event.entropy)),
    )
    return match, changed_side(state.battle, event.seat, reserve=event.fighters)


@on_battle(e.BattleCopied)
def _copied(battle: Battle, event: e.BattleCopied) -> Battle:
    return event.battle


@on_state(e.SecretRevealed)
def _secret_revealed(state: State, event: e.SecretRevealed) -> tuple[Match, Battle]:
    chance_state = replace(state.match.chance_state, secret=event.secret, revealed=True)
    return replace(state.match, chance_state=chance_state), state.battle


@on_state(e.SecretCommitted)
def _secret_committed(state: State, event: e.SecretCommitted) -> tuple[Match, Battle]:
    chance_state = replace(
        state.match.chance_state, commitment=event.commitment, secret=event.secret or "", revealed=False
    )
    return replace(state.match, chance_state=chance_state), state.battle


@on_state(e.DecisionAsked)
def _asked(state: State, event: e.DecisionAsked) -> tuple[Match, Battle]:
    match, battle, decision = state.match, state.battle, event.decision
    if isinstance(decision, VoteDecision) and decision.to_seq is not None:
        return replace(match, votes=(*match.votes, decision)), battle
    return match, replace(battle, pending=(*battle.pending, decision), steps=event.steps)


@on_state(e.DecisionAnswered, e.DecisionTimedOut, e.DefaultForced, e.DecisionLapsed)
def _closed(state: State, event: e.DecisionClosed) -> tuple[Match, Battle]:
    match, battle = state.match, state.battle
    if match.votes and any(vote.id == event.decision for vote in match.votes):
        return replace(match, votes=_without(match.votes, event.decision)), battle
    timeouts = match.players[event.seat].timeouts
    if isinstance(event, e.DecisionTimedOut):
        match = _changed_player(match, event.seat, timeouts=timeouts + 1)
    elif timeouts and isinstance(event, e.DecisionAnswered):
        match = _changed_player(match, event.seat, timeouts=0)
    return match, replace(battle, pending=_without(battle.pending, event.decision))


@on_state(e.TimeAdded)
def _time_added(state: State, event: e.TimeAdded) -> tuple[Match, Battle]:
    def extended(decisions: tuple[D, ...]) -> tuple[D, ...]:
        return tuple(replace(d, deadline=event.deadline) if d.id == event.decision else d for d in decisions)

    match, battle = state.match, state.battle
    return replace(match, votes=extended(match.votes)), replace(battle, pending=extended(battle.pending))


@on_state(e.TokenReissued)
def _token_reissued(state: State, event: e.TokenReissued) -> tuple[Match, Battle]:
    keys, key = state.match.keys, event.key or ""
    if event.seat is None:
        keys = replace(keys, spectator=key)
    else:
        keys = replace(keys, seats=with_item(keys.seats, event.seat, key))
    return replace(state.match, keys=keys), state.battle


@on_state(e.StandingOrderSet)
def _standing_order_set(state: State, event: e.StandingOrderSet) -> tuple[Match, Battle]:
    return _changed_player(state.match, event.seat, decline_reactions=event.decline_reactions), state.battle


@on_battle(e.VoteCast)
def _vote_cast(battle: Battle, event: e.VoteCast) -> Battle:
    return battle


@on_state(e.UndoRequested)
def _undo_requested(state: State, event: e.UndoRequested) -> tuple[Match, Battle]:
    return replace(state.match, undo=UndoRequest(event.seat, event.to_seq)), state.battle


@on_state(e.UndoDropped)
def _undo_dropped(state: State, event: e.UndoDropped) -> tuple[Match, Battle]:
    return replace(state.match, undo=None), state.battle


@on_state(e.Undone)
def _undone(state: State, event: e.Undone) -> tuple[Match, Battle]:
    checkpoint = state.history.at(event.to_seq)
    if checkpoint is None:
        raise KeyError(f"a command ending at {event.to_seq}")
    return replace(state.match, undo=None), replace(checkpoint.battle, pending=())
