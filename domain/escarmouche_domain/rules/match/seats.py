"""The lobby's seats: giving one up, forfeiting one, and starting when the last is filled."""

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.events.flow import PlayerResigned
from escarmouche_domain.events.match import PlayerJoined, ReservationLifted, SeatFreed
from escarmouche_domain.lobby import Reservation
from escarmouche_domain.refusals import Conflict
from escarmouche_domain.rules.round.ending import finish
from escarmouche_domain.rules.setup import mission
from escarmouche_domain.rules.setup.joining import default_name, distinct

_LOBBY_EVENTS = 200
"""Whoever holds the invite could otherwise fill the log by coming and going."""


def free(referee: Referee, seat: int, *, by_host: bool) -> None:
    state = referee.state
    if state.battle.status != "lobby":
        raise Conflict("already_started")
    if player := state.match.player(seat):
        if state.battle.sides[seat].resigned:
            raise Conflict("seat_out", seat=seat)
        if state.seq >= _LOBBY_EVENTS and not by_host:
            raise Conflict("too_often", count=_LOBBY_EVENTS)
        referee.record(SeatFreed(seat, player.name, by_host))
    elif state.match.settings.reservation(seat):
        referee.record(ReservationLifted(seat))
    else:
        raise Conflict("no_such_seat", seat=seat)


def forfeit(referee: Referee, seat: int) -> None:
    """A seat that nobody took is filled in name only, so that the game can start or end."""
    match = referee.state.match
    if match.player(seat) is None:
        fixed = match.settings.reservation(seat) or Reservation()
        name = distinct(fixed.name or default_name(seat, None), seat, match)
        referee.record(PlayerJoined(seat=seat, name=name, key="", absent=True))
    referee.record(PlayerResigned(seat, True, "host"))
    start_if_full(referee)


def start_if_full(referee: Referee) -> None:
    match, sides = referee.state.match, referee.state.battle.sides
    if len(match.players) < match.settings.seats:
        return
    if sum([not side.resigned for side in sides]) > 1:
        mission.begin(referee)
    else:
        finish(referee, "last_standing", scored=False)
