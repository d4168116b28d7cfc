"""Clocks: whose are running, what is left on them, and who forfeits."""

from datetime import timedelta

from escarmouche_domain.decisions import Decision
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.events.flow import PlayerResigned
from escarmouche_domain.events.match import (
    ClockRestarted,
    ClockStopped,
    DecisionTimedOut,
    TimeCounted,
    TimeGivenBack,
)
from escarmouche_domain.refusals import Conflict
from escarmouche_domain.rules.round.ending import out_of_time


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


def forfeits(referee: Referee) -> list[PlayerResigned]:
    """Nobody wins by a forfeit while absent: it waits until an opponent shows up, or all have run out."""
    match, standing = referee.state.match, referee.table.clockwise()
    spent = [seat for seat in standing if match.has_run_out(seat, referee.context.now)]
    others = [seat for seat in standing if seat not in spent]
    return [
        out_of_time(referee, seat)
        for seat in sorted(spent)
        if not others or any(_is_witness(referee, other, seat) for other in others)
    ]


def _is_witness(referee: Referee, opponent: int, seat: int) -> bool:
    """Whether the opponent is known to have been there while `seat` was running out."""
    match, now = referee.state.match, referee.context.now
    if match.players[opponent].bot:
        return True
    pending = referee.state.battle.pending
    overdue = any(d.seat == opponent and d.deadline and d.deadline <= now for d in pending)
    if match.players[opponent].timeouts or overdue:
        return False
    theirs, own = match.attendance[opponent], match.attendance[seat]
    if not own.answered:
        return theirs.answered > 0
    # As in chess, a total that is spent in play is lost there and then.
    in_play = match.players[seat].timeouts == 1 and match.players[seat].time_at(now) == 0
    return in_play or theirs.answered > own.missed
