"""From a command to its events."""

from collections.abc import Callable
from typing import cast, get_args

from escarmouche_domain import commands as c
from escarmouche_domain.decisions import Decision, ReactDecision, VoteDecision
from escarmouche_domain.engine.by_hand import ChanceNeeded
from escarmouche_domain.engine.chance import Chance, keyed_chance
from escarmouche_domain.engine.commits import CommandContext, InternalCommand, Join, Outage, Sender, TimeOut
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.events import Event
from escarmouche_domain.events.flow import PlayerResigned
from escarmouche_domain.events.match import (
    DecisionAnswered,
    DecisionDelegated,
    DecisionLapsed,
    DecisionTimedOut,
    DefaultForced,
    StandingOrderSet,
    Undone,
)
from escarmouche_domain.evolve import checkpointed
from escarmouche_domain.refusals import Conflict, Forbidden, Refusal
from escarmouche_domain.rules.dispatch import ANSWERS, answered_by, check_running, still_open, work_through
from escarmouche_domain.rules.match import adjudication, clocks, correction, host, resign, seats, undo
from escarmouche_domain.rules.orders import improvise
from escarmouche_domain.rules.setup import joining
from escarmouche_domain.state import State
from escarmouche_domain.text.narration import narrate
from escarmouche_domain.values import Language
from escarmouche_domain.views import shown

Closing = Callable[[int, int], DecisionAnswered | DecisionTimedOut | DefaultForced | DecisionLapsed]

_ASIDES = 20
_HOST_ASIDES = 100
"""Without a bound, standing orders, time, pauses and tokens could fill the log."""


def decide(
    state: State,
    sender: Sender,
    command: c.Command | InternalCommand,
    context: CommandContext,
    chance: Chance = keyed_chance,
) -> tuple[Event, ...]:
    """All the rules. Raises a Refusal that names the rule, having changed and rolled nothing."""
    return play(state, sender, command, context, chance)[1]


def play(
    state: State,
    sender: Sender,
    command: c.Command | InternalCommand,
    context: CommandContext,
    chance: Chance = keyed_chance,
) -> tuple[State, tuple[Event, ...]]:
    """`decide`, with the state that its events fold to, which the referee has had to work out anyway."""
    if state.match.imported:
        raise Conflict("game_imported")
    if context.supplied and state.match.settings.chance != "table":
        raise Conflict("not_a_real_table")
    referee = Referee(state, context, chance)
    try:
        _carry_out(referee, sender, command)
        _uphold_resignations(referee, state)
        work_through(referee)
        _apply_waiting_forfeits(referee)
        clocks.settle(referee)
    except ChanceNeeded as error:
        _show_attempt(referee, sender, error)
        raise
    if referee.supply:
        referee.supply.check_spent()
    events = tuple(referee.events)
    return checkpointed(state, referee.state, events, sender, context.now), events


def _show_attempt(referee: Referee, sender: Sender, error: ChanceNeeded) -> None:
    """What would have happened so far, as the sender may see it."""
    match, scene = referee.state.match, referee.state.battle
    error.events = tuple(shown(event, sender.seat) for event in referee.events)
    error.lines = {
        language: tuple(narrate(event, scene, match.pack, match.players, language) for event in error.events)
        for language in get_args(Language)
    }


def _carry_out(referee: Referee, sender: Sender, command: c.Command | InternalCommand) -> None:
    if sender.seat is not None and type(command) in ANSWERS:
        _player_answer(referee, sender.seat, cast("c.Answer", command), by_bot=sender.role == "bot")
    elif isinstance(command, Join):
        joining.join(referee, sender, command.player, command.seat)
        seats.start_if_full(referee)
    elif isinstance(command, TimeOut):
        _time_out(referee, command)
    elif isinstance(command, Outage):
        clocks.give_back(referee, command.seconds)
    elif isinstance(command, c.Adjudicate):
        adjudication.check_sender(referee, sender)
        check_running(referee.state.battle)
        adjudication.score_as_it_stands(referee)
    elif isinstance(command, c.HostCommand):
        if sender.role != "host":
            raise Forbidden("host_only")
        _host_command(referee, command)
    elif sender.seat is None or isinstance(command, c.Answer):
        raise Forbidden("players_only")
    else:
        _player_command(referee, sender.seat, command)


def _player_answer(referee: Referee, seat: int, command: c.Answer, *, by_bot: bool) -> None:
    state, wanted = referee.state, referee.context.decision
    pending = state.pending if wanted is None else (still_open(wanted, state.pending),)
    host.check_not_paused(state)
    players = state.match.players
    decision = answered_by(
        command, seat, pack=state.match.pack, scene=state.battle, pending=pending, players=players
    )
    delegated = by_bot and not players[seat].bot and players[seat].bot_for(decision)
    _answer(referee, decision, command, DecisionDelegated if delegated else DecisionAnswered)


def _player_command(
    referee: Referee,
    seat: int,
    command: c.Undo | c.Correct | c.Withdraw | c.Resign | c.Leave | c.SetStandingOrder,
) -> None:
    state, wanted = referee.state, referee.context.decision
    if wanted is not None:
        still_open(wanted, state.pending)
    if isinstance(command, c.Undo | c.Correct):
        host.check_not_paused(state)
    match command:
        case c.Leave():
            seats.free(referee, seat, by_host=False)
        case c.Undo():
            undo.undo(referee, seat, command)
        case c.Correct():
            correction.correct(referee, seat, command)
        case c.Withdraw():
            _withdraw(referee, seat)
        case c.Resign():
            check_running(state.battle)
            if state.battle.sides[seat].resigned:
                raise Refusal("decisions.resigned")
            _resign(referee, PlayerResigned(seat, False))
        case c.SetStandingOrder():
            _set_standing_order(referee, seat, command)


def _set_standing_order(referee: Referee, seat: int, command: c.SetStandingOrder) -> None:
    state = referee.state
    if state.history.idle(seat, "aside") >= _ASIDES:
        raise Conflict("too_often", count=_ASIDES)
    referee.record(StandingOrderSet(seat, command.decline_reactions, tuple(dict.fromkeys(command.delegate))))
    if not state.match.paused:
        _decline_by_standing_order(referee, seat)


def _decline_by_standing_order(referee: Referee, *whose: int) -> None:
    players = referee.state.match.players
    for decision in referee.state.battle.pending:
        declines = decision.seat in whose and players[decision.seat].decline_reactions
        if declines and isinstance(decision, ReactDecision):
            _answer(referee, decision, c.Decline(), DecisionAnswered)


def _host_command(referee: Referee, command: c.HostCommand) -> None:
    repeatable = isinstance(command, c.AddTime | c.Pause | c.ReissueToken | c.ReplaceSpectatorToken)
    if repeatable and referee.state.history.idle(None, "aside") >= _HOST_ASIDES:
        raise Conflict("too_often", count=_HOST_ASIDES)
    match command:
        case c.AddTime():
            host.add_time(referee, command)
        case c.ReissueToken():
            host.reissue_token(referee, command)
        case c.ReplaceSpectatorToken():
            host.replace_spectator_token(referee)
        case c.Pause():
            host.pause(referee)
        case c.Resume():
            host.resume(referee)
            if not referee.supply:  # At a real table, the host would be asked for the dice that follow.
                _decline_by_standing_order(referee, *range(referee.state.match.settings.seats))
        case c.FreeSeat():
            seats.free(referee, command.seat, by_host=True)
        case c.Forfeit():
            _forfeit(referee, command.seat)
        case c.ForceDefault():
            decisions, wanted = host.open_decisions(referee.state, command.seat), referee.context.decision
            decision = decisions[0] if wanted is None else still_open(wanted, decisions)
            _answer(referee, decision, decision.default, DefaultForced)


def _answer(referee: Referee, decision: Decision, command: c.Answer, closing: Closing) -> None:
    match = referee.state.match
    referee.record(closing(decision.id, decision.seat))
    if (match.undo or match.votes) and decision not in match.votes:
        undo.drop(referee, "lapsed")
    ANSWERS[type(command)][1](referee, decision, command)


def _time_out(referee: Referee, command: TimeOut) -> None:
    decision = still_open(command.decision, referee.state.pending)
    event = clocks.timed_out(referee, decision)
    _answer(referee, decision, decision.default, lambda *_: event)
    if event.to_forfeit == 0 and (departures := clocks.forfeits(referee)):
        _resign(referee, *departures)


def _apply_waiting_forfeits(referee: Referee) -> None:
    """Once the command has been resolved, since it may be what shows that an opponent is there."""
    state = referee.state
    if not state.match.settings.clock or state.match.paused or not state.battle.pending:
        return
    if departures := clocks.forfeits(referee):
        _resign(referee, *departures)
        work_through(referee)


def _forfeit(referee: Referee, seat: int) -> None:
    battle = referee.state.battle
    if battle.status == "finished":
        raise Refusal("game.end")
    if seat >= len(battle.sides):
        raise Conflict("no_such_seat", seat=seat)
    if battle.sides[seat].resigned:
        raise Conflict("seat_out", seat=seat)
    if battle.status == "lobby":
        seats.forfeit(referee, seat)
    else:
        _resign(referee, PlayerResigned(seat, True, "host"))


def _resign(referee: Referee, *departures: PlayerResigned) -> None:
    """Their open decisions take the default, and then they leave."""
    undo.drop(referee, "lapsed")
    leaving = [departure.seat for departure in departures]
    for decision in referee.state.battle.pending:
        if decision.seat in leaving and decision in referee.state.battle.pending:
            _answer(referee, decision, decision.default, DecisionLapsed)
    resign.leave(referee, *departures)


def _uphold_resignations(referee: Referee, before: State) -> None:
    """An undo brings back nobody who has not asked for it or agreed to it."""
    undone = next((event for event in referee.events if type(event) is Undone), None)
    target = before.history.at(undone.to_seq) if undone else None
    if undone and target and (gone := undo.resignations_upheld(before, undone.seat, target)):
        sides = before.battle.sides
        _resign(referee, *[PlayerResigned(seat, sides[seat].forfeited, upheld=True) for seat in gone])


def _withdraw(referee: Referee, seat: int) -> None:
    state = referee.state
    if state.match.votes and state.match.votes[0].by == seat:
        undo.drop(referee, "withdrawn")
    elif any(isinstance(decision, VoteDecision) and decision.by == seat for decision in state.battle.pending):
        undo.drop(referee, "lapsed")
        improvise.drop(referee, "withdrawn")
    else:
        raise Refusal("undo.withdraw")
