"""Set-up: the terrain, the territory and the scenario. What the host does not choose is drawn."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from escarmouche_domain.engine.chance import digest
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, at_most, under
from escarmouche_domain.events.flow import TableLaid
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.geometry.shapes import across, flaw
from escarmouche_domain.geometry.terrain import Battlefield, Piece
from escarmouche_domain.lobby import NewGame
from escarmouche_domain.packs.numbers import Numbers
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.refusals import Conflict, Refusal
from escarmouche_domain.rules.setup.deployment import check_room
from escarmouche_domain.rules.setup.muster import look_up, muster
from escarmouche_domain.rules.setup.placing import reason, scaled
from escarmouche_domain.terrain.generation import generate_terrain
from escarmouche_domain.work.meter import charge

PieceSize = Literal["large", "small", "either"]
Zones = tuple[tuple[Point, ...], ...]

# The counter of each lot that laying a table draws.
_SCENARIO, _TERRITORY, _TERRAIN = _LOTS = range(3)


def check_unique(ids: Iterable[str]) -> None:
    for id, count in Counter(ids).items():
        if count > 1:
            raise Conflict("duplicate_id", id=id)


def battlefield(numbers: Numbers, game: NewGame, terrain: tuple[Piece, ...]) -> Battlefield:
    check_unique(piece.id for piece in terrain)
    for piece in terrain:
        charge(50 + 8 * len(piece.polygon or ()) ** 2)
        if cause := flaw(piece):
            raise Conflict("bad_footprint", id=piece.id, reason=reason(cause))
    return Battlefield(game.width or numbers.table_width, game.depth or numbers.table_depth, terrain)


def size_of(numbers: Numbers, piece: Piece) -> PieceSize:
    width = across(piece)
    return (
        "small"
        if under(width, numbers.large_across)
        else "either"
        if at_most(width, numbers.large_across)
        else "large"
    )


def check_terrain(numbers: Numbers, terrain: tuple[Piece, ...]) -> None:
    """3 large pieces and 5 small; one of exactly 15 cm counts once, as either."""
    sizes = Counter(size_of(numbers, piece) for piece in terrain)
    wider, narrower, exact = sizes["large"], sizes["small"], sizes["either"]
    if max(0, numbers.large_pieces - wider) + max(0, numbers.small_pieces - narrower) > exact:
        raise Refusal(
            "setup.terrain",
            large=numbers.large_pieces,
            small=numbers.small_pieces,
            across=numbers.large_across,
            wider=wider,
            narrower=narrower,
            exact=exact,
        )


def zones_of(pack: Pack, field: Battlefield, territory: str, seats: int) -> Zones:
    zones = look_up(pack.territories, territory, "territories").zones
    if len(zones) != seats:
        raise Refusal("setup.mission.territory", territory=territory, zones=len(zones), seats=seats)
    return tuple(tuple(scaled(field, corner) for corner in zone) for zone in zones)


def rounds_of(pack: Pack, scenario: str | None) -> int:
    return (scenario and look_up(pack.scenarios, scenario, "scenarios").rounds) or pack.numbers.rounds


def lay_table(referee: Referee, game: NewGame) -> None:
    pack, seats = referee.table.pack, referee.state.match.settings.seats
    numbers = pack.numbers

    def lot(counter: int, size: int) -> int:
        if game.table_seed is not None:
            return int(digest(f"table:{game.table_seed}:{counter}"), 16) % size
        return referee.chance(referee.state.match.chance_state, "lot", counter, size)

    field = battlefield(numbers, game, game.terrain or ())
    if game.terrain is not None:
        check_terrain(numbers, game.terrain)
    scenario = game.scenario or sorted(pack.scenarios)[lot(_SCENARIO, len(pack.scenarios))]
    rounds = rounds_of(pack, scenario)
    territories = _territories(referee.table, game, field, seats)
    territory = territories[lot(_TERRITORY, len(territories))]
    zones = zones_of(pack, field, territory, seats)
    if game.terrain is None:
        objectives = pack.scenarios[scenario].objectives
        clear = [scaled(field, point) for point in (Point(50, 50), *(objectives.fixed if objectives else ()))]
        terrain = generate_terrain(
            lot(_TERRAIN, 1 << 32),
            field.width,
            field.depth,
            zones,
            clear,
            large=numbers.large_pieces,
            small=numbers.small_pieces,
            across=numbers.large_across,
        )
        field = Battlefield(field.width, field.depth, terrain)
    referee.record(
        TableLaid(
            table=field, territory=territory, scenario=scenario, zones=zones, rounds=rounds, lots=len(_LOTS)
        )
    )


def _territories(table: Table, game: NewGame, field: Battlefield, seats: int) -> list[str]:
    """Those that suit the seats and whose zones can hold a band on this table."""
    pack = table.pack
    suited = sorted(id for id, territory in pack.territories.items() if len(territory.zones) == seats)
    candidates = [game.territory] if game.territory else suited
    if game.terrain is None and game.width is None and game.depth is None and candidates:
        return candidates
    smallest = min((ready.band for ready in pack.bands.values()), key=lambda band: len(band.fighters))
    refusal, roomy = Refusal("setup.mission.seats", seats=seats), []
    for territory in candidates:
        zones = zones_of(pack, field, territory, seats)
        sides = tuple(replace(side, zone=zone) for side, zone in zip(table.scene.sides, zones, strict=True))
        laid = Table(pack, replace(table.scene, table=field, sides=sides))
        try:
            for seat in range(seats):
                check_room(laid, seat, muster(pack, smallest, seat))
        except Refusal as cramped:
            refusal = cramped
        else:
            roomy.append(territory)
    if not roomy:
        raise refusal
    return roomy
