"""The host's powers that do not answer a decision: time, pauses and tokens."""

from datetime import timedelta

from escarmouche_domain.commands import AddTime, ReissueToken
from escarmouche_domain.decisions import Decision
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.events.match import GamePaused, GameResumed, TimeAdded, TimeCounted, TokenReissued
from escarmouche_domain.refusals import Conflict, Refusal
from escarmouche_domain.state import State


def open_decisions(state: State, seat: int) -> list[Decision]:
    decisions = [decision for decision in state.pending if decision.seat == seat]
    if not decisions:
        raise Conflict("no_decision", seat=seat)
    return decisions


def add_time(referee: Referee, command: AddTime) -> None:
    for decision in open_decisions(referee.state, command.seat):
        if referee.state.match.settings.clock is None:
            raise Conflict("no_clock")
        deadline = decision.deadline or referee.context.now + timedelta(seconds=decision.time_left or 0)
        deadline += timedelta(seconds=command.seconds)
        referee.record(TimeAdded(decision.id, decision.seat, command.seconds, deadline))
    player = referee.state.match.players[command.seat]
    if player.time_left is not None:
        referee.record(TimeCounted(player.seat, player.time_left + command.seconds, player.since))


def pause(referee: Referee) -> None:
    """In the lobby too, so that all the games of a round can start together."""
    if referee.state.battle.status == "finished":
        raise Refusal("game.end")
    check_not_paused(referee.state)
    referee.record(GamePaused())


def resume(referee: Referee) -> None:
    if not referee.state.match.paused:
        raise Conflict("not_paused")
    referee.record(GameResumed())


def check_not_paused(state: State) -> None:
    if state.match.paused:
        raise Conflict("game_paused")


def reissue_token(referee: Referee, command: ReissueToken) -> None:
    match = referee.state.match
    if not match.settings.refereed:
        raise Conflict("not_refereed")
    if match.player(command.seat) is None:
        raise Conflict("no_such_seat", seat=command.seat)
    referee.record(TokenReissued(command.seat, referee.context.key))


def replace_spectator_token(referee: Referee) -> None:
    referee.record(TokenReissued(None, referee.context.key))
