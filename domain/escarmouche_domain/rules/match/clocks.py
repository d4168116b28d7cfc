"""Clocks: whose are running, what is left on them, and who is late."""

from datetime import timedelta

from escarmouche_domain.decisions import Decision
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.events.match import (
    ClockRestarted,
    ClockStopped,
    DecisionTimedOut,
    TimeCounted,
    TimeGivenBack,
)
from escarmouche_domain.refusals import Conflict


def settle(referee: Referee) -> None:
    """After each command, stop the clocks that should wait and start the others.

    A voter's turn waits for their vote. The asker's does not, so asking gains no time.
    """
    match, now = referee.state.match, referee.context.now
    if match.settings.clock is None:
        return
    voters = {vote.seat for vote in match.votes}
    for decision in referee.state.pending:
        waits = match.paused or (decision.seat in voters and decision not in match.votes)
        if waits and decision.deadline:
            left = max(0.0, (decision.deadline - now).total_seconds())
            referee.record(ClockStopped(decision.id, decision.seat, left))
        elif not waits and decision.time_left is not None:
            deadline = now + timedelta(seconds=decision.time_left)
            referee.record(ClockRestarted(decision.id, decision.seat, deadline))
    thinking = {decision.seat for decision in referee.state.battle.pending if decision.deadline}
    for player in match.players:
        total, runs = player.time_at(now), player.seat in thinking
        if total is not None and runs != (player.since is not None):
            referee.record(TimeCounted(player.seat, total, now if runs else None))


def give_back(referee: Referee, seconds: float) -> None:
    state = referee.state
    if not any(decision.deadline for decision in state.pending):
        raise Conflict("no_clock")
    referee.record(TimeGivenBack(seconds))
    lost = timedelta(seconds=seconds)
    for decision in state.pending:
        if decision.deadline:
            referee.record(ClockRestarted(decision.id, decision.seat, decision.deadline + lost))
    for player in state.match.players:
        if player.time_left is not None and player.since:
            referee.record(TimeCounted(player.seat, player.time_left, player.since + lost))


def timed_out(referee: Referee, decision: Decision) -> DecisionTimedOut:
    match, now = referee.state.match, referee.context.now
    clock, player = match.settings.clock, match.players[decision.seat]
    if clock is None or decision.deadline is None or decision.deadline > now:
        raise Conflict("not_due", decision=decision.id)
    if decision in match.votes:
        return DecisionTimedOut(decision.id, decision.seat)
    left = 0 if player.time_at(now) == 0 else max(0, clock.timeouts - player.timeouts - 1)
    return DecisionTimedOut(decision.id, decision.seat, left)


def is_late(referee: Referee, seat: int) -> bool:
    """A person who missed their last decision, or is missing one now."""
    player, now = referee.state.match.players[seat], referee.context.now
    overdue = any(d.seat == seat and d.deadline and d.deadline <= now for d in referee.state.battle.pending)
    return not player.bot and (player.timeouts > 0 or overdue)
