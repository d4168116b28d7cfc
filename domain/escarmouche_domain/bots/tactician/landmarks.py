"""Points of the table that are worth a look, for the score, for height or for cover."""

from collections.abc import Iterator
from math import atan2, cos, hypot, sin, tau

from escarmouche_domain.bots.spots import foot, point
from escarmouche_domain.engine.table import Table, between, under
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.footprints import heading
from escarmouche_domain.geometry.pathfinding.routes import approach
from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.packs.schema import Tally
from escarmouche_domain.rules.combat.fire import ranged_weapons
from escarmouche_domain.rules.setup.placing import middle


def stations(table: Table, fighter: Fighter, counted: list[Tally]) -> Iterator[Point]:
    if "fighters_near_centre" in counted:
        yield Point(table.centre.x, table.centre.y)
    if "fighters_in_enemy_zones" in counted:
        for side in table.scene.sides:
            if side.zone and side.seat != fighter.seat:
                yield _inside(side.zone, fighter)
    if "fighters_on_high" in counted:
        yield from roofs(table, fighter)
    if "objectives_controlled" in counted:
        yield from (foot(objective) for objective in table.scene.objectives.values())


def _inside(zone: tuple[Point, ...], fighter: Fighter) -> Point:
    """Just inside a zone, on the fighter's side of it."""
    heart, at = middle(zone), fighter.at
    edges = [middle((a, b)) for a, b in zip(zone, (*zone[1:], zone[0]), strict=True)]
    door = min([*zone, *edges], key=lambda corner: hypot(corner.x - at.x, corner.y - at.y))
    return point(door.x + (heart.x - door.x) / 4, door.y + (heart.y - door.y) / 4)


def beside_objectives(table: Table, fighter: Fighter, stride: float) -> Iterator[Point]:
    """Touching each one within reach, from the near side and from both flanks."""
    for objective in table.scene.objectives.values():
        if not objective.carrier and between(fighter, objective) <= stride:
            at, touching = objective.at, (fighter.base + objective.base) / 2 - 0.1
            back = atan2(fighter.at.y - at.y, fighter.at.x - at.x)
            for turn in (0, tau / 4, -tau / 4):
                yield point(at.x + touching * cos(back + turn), at.y + touching * sin(back + turn))


def on_the_way(table: Table, fighter: Fighter, goal: Position, stride: float) -> Iterator[Point]:
    """One move along the shortest safe walk, which leads round a ravine where a straight line would not."""
    body = fighter.body
    walk = approach(table.relief, body, body.at(goal), table.gait(fighter), table.traffic(fighter), stride)
    yield from (point(last.x, last.y) for last in walk[-1:])


def roofs(table: Table, fighter: Fighter) -> Iterator[Point]:
    """The near side and the middle of the nearest high places that the fighter might get onto."""
    at, numbers = fighter.at, table.numbers
    climbs = table.gait(fighter).climbs
    tops = [
        solid for solid in table.relief.solids if solid.climbable and not under(solid.level, numbers.higher)
    ]
    storeys = table.relief.storeys(numbers.step)
    walkable = storeys[table.relief.under(at.x, at.y)]
    tops = [top for top in tops if climbs or storeys[top] == walkable]
    for top in sorted(tops, key=lambda top: top.shape.distance(at.x, at.y) + top.level)[:3]:
        ux, uy, apart = heading(at.x, at.y, top.shape.x, top.shape.y)
        for enters, leaves in top.shape.spans(at.x, at.y, ux, uy, 0)[:1]:
            for along in (enters + min(fighter.base / 2, (leaves - enters) / 2), apart):
                yield point(at.x + ux * along, at.y + uy * along)


def shelters(table: Table, fighter: Fighter) -> Iterator[Point]:
    """Just behind the nearest walls and woods, as seen from the nearest enemy that shoots."""
    at = fighter.at
    shooters = [enemy for enemy in table.enemies(fighter) if ranged_weapons(enemy)]
    for shooter in sorted(shooters, key=lambda enemy: between(fighter, enemy))[:1]:
        for screen in sorted(table.relief.screens, key=lambda screen: screen.shape.distance(at.x, at.y))[:2]:
            shape = screen.shape
            ux, uy, _ = heading(shooter.at.x, shooter.at.y, shape.x, shape.y)
            for _, leaves in shape.spans(shape.x, shape.y, ux, uy, fighter.base * 0.6)[-1:]:
                yield point(shape.x + ux * leaves, shape.y + uy * leaves)
