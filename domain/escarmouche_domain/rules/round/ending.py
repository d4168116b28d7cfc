"""The end of the game: reveal, score, and name the winner."""

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table
from escarmouche_domain.events.flow import (
    BriefingsRevealed,
    GameAdjudicated,
    GameFinished,
    PlayerResigned,
    Verdict,
)
from escarmouche_domain.events.match import DecisionTimedOut, SecretRevealed
from escarmouche_domain.rules.round.scoring import award, verdict
from escarmouche_domain.rules.wounds import drop_relics
from escarmouche_domain.state.battle import Ending, Reason, Result

_AWAY = 3
"""So many time-outs in a row show that a player has gone, even if the host allows more."""


def is_decided(table: Table) -> bool:
    """At most one player is left with fighters."""
    survivor = -1
    for fighter in table.scene.fighters.values():
        if fighter.seat != survivor and fighter.health:
            if survivor >= 0:
                return False
            survivor = fighter.seat
    return len(table.clockwise()) <= 1


def finish(referee: Referee, ending: Ending, *, scored: bool = True) -> None:
    """Most points wins and equal points draw, among those who have not resigned."""
    referee.steps_left.clear()
    if scored:
        award(referee, "game")
    table = referee.table
    verdicts = tuple(verdict(table, seat, id) for seat, id in enumerate(table.scene.briefings) if id)
    if not scored:
        verdicts = tuple(Verdict(told.seat, told.briefing, False, 0) for told in verdicts)
    reason = _reason(referee, ending)
    if reason != "abandoned":
        _forfeit_those_run_out(referee)
    referee.record(BriefingsRevealed(verdicts))
    sides = referee.table.scene.sides
    best = max((side.score for side in sides if not side.resigned), default=0)
    winners = tuple(side.seat for side in sides if not side.resigned and side.score == best)
    scores = tuple(side.score for side in sides)
    referee.record(GameFinished(Result(() if reason == "abandoned" else winners, scores, ending, reason)))
    reveal_secret(referee)


def take_out(referee: Referee, *departures: PlayerResigned) -> None:
    """Their fighters leave the table, and drop what they carry."""
    seats = [departure.seat for departure in departures]
    band = [fighter for fighter in referee.table.fighters() if fighter.seat in seats]
    for departure in departures:
        referee.record(departure)
    for fighter in band:
        drop_relics(referee, fighter)


def out_of_time(referee: Referee, seat: int) -> PlayerResigned:
    spent = referee.state.match.players[seat].time_at(referee.context.now) == 0
    return PlayerResigned(seat, True, "total_time" if spent else None)


def _forfeit_those_run_out(referee: Referee) -> None:
    """One whose forfeit was still waiting does not win on points."""
    left = [side.seat for side in referee.state.battle.sides if not side.resigned]
    spent = [seat for seat in left if referee.state.match.has_run_out(seat, referee.context.now)]
    if spent and spent != left:
        take_out(referee, *[out_of_time(referee, seat) for seat in spent])


def _reason(referee: Referee, ending: Ending) -> Reason:
    events, scene = referee.events, referee.table.scene
    if any(isinstance(event, GameAdjudicated) for event in events):
        return "adjudicated"
    if all(side.resigned for side in scene.sides):
        return "abandoned"
    if scene.status == "lobby":
        return "forfeit"
    leavers = [event for event in events if isinstance(event, PlayerResigned)]
    standing = referee.table.clockwise()
    by_the_clock = isinstance(events[0], DecisionTimedOut) and bool(standing or leavers)
    if by_the_clock and (_nobody_came(referee) or all(_has_gone(referee, seat) for seat in standing)):
        return "abandoned"
    if ending == "rounds":
        return "rounds"
    if leavers:
        return "forfeit" if leavers[-1].forfeit else "resigned"
    return "wiped_out"


def _nobody_came(referee: Referee) -> bool:
    match = referee.state.match
    return not any(player.bot or match.attendance[player.seat].answered for player in match.players)


def _has_gone(referee: Referee, seat: int) -> bool:
    match = referee.state.match
    player = match.players[seat]
    return not player.bot and (player.timeouts >= _AWAY or match.has_run_out(seat, referee.context.now))


def reveal_secret(referee: Referee) -> None:
    referee.record(SecretRevealed(referee.state.match.chance_state.secret))
