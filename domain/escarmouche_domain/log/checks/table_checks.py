"""Whether a table, its figures and its deck could exist."""

from collections import Counter
from collections.abc import Iterable, Sequence

from escarmouche_domain.figures import Combatant, Figure
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.geometry.shapes import flaw, polygon_flaw
from escarmouche_domain.geometry.terrain import Battlefield
from escarmouche_domain.log.checks import require
from escarmouche_domain.log.checks.field_checks import World, cards
from escarmouche_domain.state.battle import Battle
from escarmouche_domain.values import MAX_VERTICES

# Far above what the rules now allow, for the games of releases that set no bound.
MOST_EFFECTS = 2000
_MOST_FIGURES = 2000
_NARROWEST = 30


def check_table(table: Battlefield, zones: Sequence[Sequence[Point]], world: World) -> None:
    require(min(table.width, table.depth) >= _NARROWEST, "a table is at least {} cm each way", _NARROWEST)
    _check_unique(piece.id for piece in table.terrain)
    for piece in table.terrain:
        require(not flaw(piece), "the footprint of {} is not one circle or one simple polygon", piece.id)
    require(len(zones) <= world.seats, "there are more zones than seats")
    for zone in filter(None, zones):
        require(len(zone) <= MAX_VERTICES and not polygon_flaw(zone), "a zone is not a simple polygon")


def check_deck(deck: dict[str, int], patrols_drawn: int, world: World) -> None:
    known, patrols = cards(world), world.pack.numbers.patrol_cards
    require(all(card in known for card in deck), "the deck holds a card that does not exist")
    require(deck.get("patrol", 0) + patrols_drawn == patrols, "a round has {} patrol cards", patrols)


def check_arrivals(battle: Battle, newcomers: Sequence[Figure], deploying: int | None = None) -> None:
    _check_figures([*_figures(battle, but_reserve=deploying), *newcomers], newcomers, battle.table)


def check_copy(battle: Battle, world: World) -> None:
    require([side.seat for side in battle.sides] == [*range(world.seats)], "its sides are not the seats")
    require(len(battle.briefings) == world.seats, "it needs one briefing, or null, for each seat")
    require(not battle.pending, "its decisions have to be asked by events of their own")
    check_table(battle.table, [side.zone for side in battle.sides], world)
    if battle.status == "playing":
        check_deck(battle.deck, battle.patrols, world)
    for group in (battle.fighters, battle.hostiles, battle.sentinels, battle.objectives):
        require(all(id == figure.id for id, figure in group.items()), "a figure is listed under another's id")
    for side in battle.sides:
        require(all(fighter.seat == side.seat for fighter in side.reserve), "a fighter is another's")
    figures = _figures(battle, but_reserve=None)
    _check_figures(figures, figures, battle.table)


def _figures(battle: Battle, but_reserve: int | None) -> list[Figure]:
    return [
        *(fighter for side in battle.sides if side.seat != but_reserve for fighter in side.reserve),
        *battle.fighters.values(),
        *battle.hostiles.values(),
        *battle.sentinels.values(),
        *battle.objectives.values(),
    ]


def _check_figures(everyone: Sequence[Figure], newcomers: Sequence[Figure], table: Battlefield) -> None:
    require(len(everyone) <= _MOST_FIGURES, "a log holds at most {} figures", _MOST_FIGURES)
    _check_unique(figure.id for figure in everyone)
    for figure in newcomers:
        at = figure.at
        require(0 <= at.x <= table.width and 0 <= at.y <= table.depth, "{} is off the table", figure.id)
        if isinstance(figure, Combatant):
            require(figure.health <= figure.max_health, "{} has more than its full health", figure.id)
            require(len(figure.modifiers) <= MOST_EFFECTS, "{} is under too many effects", figure.id)
            _check_unique(weapon.id for weapon in figure.profile.weapons)


def _check_unique(ids: Iterable[str]) -> None:
    for id, count in Counter(ids).items():
        require(count == 1, "the id {} is used twice", id)
