"""The host's powers that do not answer a decision: time and tokens."""

from datetime import timedelta

from escarmouche_domain.commands import AddTime, ReissueToken
from escarmouche_domain.decisions import Decision
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.events.match import TimeAdded, TokenReissued
from escarmouche_domain.refusals import Conflict
from escarmouche_domain.state import State


def open_decisions(state: State, seat: int) -> list[Decision]:
    decisions = [decision for decision in state.pending if decision.seat == seat]
    if not decisions:
        raise Conflict("no_decision", seat=seat)
    return decisions


def add_time(referee: Referee, command: AddTime) -> None:
    for decision in open_decisions(referee.state, command.seat):
        if decision.deadline is None:
            raise Conflict("no_clock")
        deadline = decision.deadline + timedelta(seconds=command.seconds)
        referee.record(TimeAdded(decision.id, decision.seat, command.seconds, deadline))


def reissue_token(referee: Referee, command: ReissueToken) -> None:
    match = referee.state.match
    if not match.settings.refereed:
        raise Conflict("not_refereed")
    if command.seat >= len(match.players):
        raise Conflict("no_such_seat", seat=command.seat)
    referee.record(TokenReissued(command.seat, referee.context.key))


def replace_spectator_token(referee: Referee) -> None:
    referee.record(TokenReissued(None, referee.context.key))
