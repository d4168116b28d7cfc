"""A sandbox's starting position. It skips the set-up and its rules, but must be physically possible."""

from typing import TypeVar

from msgspec.structs import replace

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table
from escarmouche_domain.events.flow import (
    BandDeployed,
    BriefingChosen,
    ObjectivePlaced,
    SentinelPlaced,
    TableLaid,
)
from escarmouche_domain.events.play import HostileArrived
from escarmouche_domain.figures import Combatant, Fighter, Figure
from escarmouche_domain.geometry.bodies import overlap
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.geometry.shapes import polygon_flaw
from escarmouche_domain.lobby import NewGame, PlacedFighter, StartingPosition
from escarmouche_domain.refusals import Conflict
from escarmouche_domain.rules.setup.battlefield import battlefield, check_unique, rounds_of, zones_of
from escarmouche_domain.rules.setup.deployment import new_sentinel
from escarmouche_domain.rules.setup.mission import new_objective
from escarmouche_domain.rules.setup.muster import OFF_TABLE, look_up, new_fighter, new_hostile
from escarmouche_domain.rules.setup.placing import on_floor, reason
from escarmouche_domain.state.steps import StartRound
from escarmouche_domain.work.meter import charge

F = TypeVar("F", bound=Figure)
C = TypeVar("C", bound=Combatant)


def set_position(referee: Referee, game: NewGame, position: StartingPosition) -> None:
    _check_request(game, position)
    _lay_table(referee, game, position)
    table = referee.table
    fighters = [_fighter(table, placed) for placed in position.fighters]
    hostiles = [
        _hurt(_stood(table, new_hostile(table.pack, h.id, h.profile, OFF_TABLE), h.at), h.health)
        for h in position.hostiles
    ]
    sentinels = [_stood(table, new_sentinel(table, s.id), s.at) for s in position.sentinels]
    _check_apart([*[figure for figure in (*fighters, *hostiles) if figure.health], *sentinels])

    for seat, briefing in enumerate(position.briefings):
        if briefing:
            look_up(table.pack.briefings, briefing, "briefings")
            referee.record(BriefingChosen(seat, briefing))
    for marker in position.objectives:
        referee.record(ObjectivePlaced(_stood(table, new_objective(table, marker.id), marker.at)))
    for sentinel in sentinels:
        referee.record(SentinelPlaced(sentinel))
    for seat in range(position.seats):
        referee.record(BandDeployed(seat, tuple(fighter for fighter in fighters if fighter.seat == seat)))
    for hostile in hostiles:
        referee.record(HostileArrived(hostile))
    referee.then(StartRound(position.round))


def _check_request(game: NewGame, position: StartingPosition) -> None:
    seats = position.seats
    clashes = {
        "terrain": game.terrain is not None,
        "seats": game.seats not in (None, seats),
        "territory": game.territory and position.zones,
    }
    if field := next((field for field, clash in clashes.items() if clash), None):
        raise Conflict("not_with_position", field=field)
    if field := next((f for f in ("zones", "briefings") if len(getattr(position, f)) > seats), None):
        raise Conflict("too_many_for_seats", field=field, seats=seats)
    markers = (*position.fighters, *position.hostiles, *position.sentinels, *position.objectives)
    check_unique(marker.id for marker in markers)
    for fighter in position.fighters:
        if fighter.seat >= seats:
            raise Conflict("bad_seat", id=fighter.id, seat=fighter.seat, seats=seats)
    for seat in range(seats):
        if not any(fighter.seat == seat and fighter.health != 0 for fighter in position.fighters):
            raise Conflict("empty_seat", seat=seat)


def _lay_table(referee: Referee, game: NewGame, position: StartingPosition) -> None:
    pack = referee.table.pack
    field, rounds = battlefield(pack.numbers, game, position.terrain), rounds_of(pack, game.scenario)
    if position.round > rounds:
        raise Conflict("bad_round", round=position.round, rounds=rounds)
    for seat, zone in enumerate(position.zones):
        if cause := polygon_flaw(zone):
            raise Conflict("bad_footprint", id=f"zones[{seat}]", reason=reason(cause))
    zones = zones_of(pack, field, game.territory, position.seats) if game.territory else position.zones
    referee.record(
        TableLaid(
            table=field, territory=game.territory, scenario=game.scenario, zones=zones, rounds=rounds, lots=0
        )
    )


def _fighter(table: Table, placed: PlacedFighter) -> Fighter:
    fighter = _stood(
        table, new_fighter(table.pack, placed.id, placed.profile, OFF_TABLE, placed.seat), placed.at
    )
    name = placed.name or fighter.name
    fighter = replace(fighter, name=name, leader=placed.leader, reaction=placed.reaction, gauge=placed.gauge)
    return _hurt(fighter, placed.health)


def _stood(table: Table, figure: F, at: Point) -> F:
    figure = on_floor(table, figure, at)
    if not table.relief.on_table(figure.body):
        raise Conflict("bad_place", id=figure.id, reason=reason("edge"))
    if not table.relief.fits(figure.body, table.gait(figure)):
        raise Conflict("bad_place", id=figure.id, reason=reason("wall"))
    return figure


def _hurt(figure: C, health: int | None) -> C:
    if health is not None and health > figure.max_health:
        raise Conflict("bad_health", id=figure.id, health=health, maximum=figure.max_health)
    return figure if health is None else replace(figure, health=health)


def _check_apart(figures: list[Figure]) -> None:
    bodies = [figure.body for figure in figures]
    for index, body in enumerate(bodies):
        charge(200 + 2 * index)
        if any(overlap(body, other) for other in bodies[:index]):
            raise Conflict("bad_place", id=figures[index].id, reason=reason("figure"))
