"""Places that a fighter might move to, the most promising first. Only the rules know if it can get there."""

from collections.abc import Iterator
from math import cos, hypot, radians, sin
from typing import Final

from escarmouche_domain.analysis.search.actions import may_take
from escarmouche_domain.engine.table import Table, between, nearest_first, under
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.footprints import heading
from escarmouche_domain.geometry.pathfinding.routes import approach
from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.packs.schema import Tally
from escarmouche_domain.rules.setup.placing import middle, on_floor

_ROSE: Final = (
    (0, 0.5), (180, 0.9), (45, 0.9), (-45, 0.9), (95, 0.85), (-95, 0.85), (180, 0.4), (140, 0.9), (-140, 0.9),
    (60, 0.45), (-60, 0.45), (0, 0.75), (20, 0.95), (-20, 0.95), (120, 0.5), (-120, 0.5), (0, 0.25),
    (70, 0.9), (-70, 0.9), (160, 0.65), (-160, 0.65), (90, 0.25), (-90, 0.25),
)  # fmt: skip
"""Degrees from the way to the nearest enemy, and shares of a move."""
_APART: Final = 2.0
"""Places nearer to each other than this are much the same."""


def places(table: Table, fighter: Fighter, count: int) -> list[Fighter]:
    """The fighter at each of them."""
    found: list[Fighter] = []
    gait, stride = table.gait(fighter), fighter.rating("move")
    for choices in _choices(table, fighter, routed=count > 6):
        for spot in choices:
            there = on_floor(table, fighter, Point(round(spot.x, 1), round(spot.y, 1)))
            length = hypot(spot.x - fighter.at.x, spot.y - fighter.at.y)
            if (
                1 < length <= stride
                and may_get_to(table, fighter, there.at)
                and all(hypot(spot.x - other.at.x, spot.y - other.at.y) > _APART for other in found)
                and table.relief.fits(there.body, gait)
                and table.relief.grounds(there.body) <= {"difficult", *gait.ignores}
                and not table.overlapped_by(there)
                and not table.engaged_with(there)
                and (under(-there.at.z, gait.step) or there.at.z >= fighter.at.z)
            ):
                found.append(there)
                break
        if len(found) == count:
            break
    return found


def may_get_to(table: Table, fighter: Fighter, to: Position) -> bool:
    """False if a move is too short for the way up, or it would have to climb and cannot."""
    gait, at = table.gait(fighter), fighter.at
    if under(to.z - at.z, gait.step):
        return True
    storeys = table.relief.storeys(gait.step)
    if storeys[table.relief.under(at.x, at.y)] == storeys[table.relief.under(to.x, to.y)]:
        return True
    least = hypot(to.x - at.x, to.y - at.y) - fighter.base + gait.climb_cost * (to.z - at.z)
    return gait.climbs and least <= fighter.rating("move")


def _choices(table: Table, fighter: Fighter, *, routed: bool) -> Iterator[list[Point]]:
    """Each is a few points, of which the first that has room will do."""
    at, stride, counted = fighter.at, fighter.rating("move") - 0.1, _counted(table, fighter.seat)
    goals: list[Point] = []
    for objective in nearest_first(fighter, table.scene.objectives.values()):
        if may_take(table, fighter, objective.id) or "objectives_controlled" in counted:
            spot = Point(objective.at.x, objective.at.y)
            if between(fighter, objective) <= stride:
                touching = (fighter.base + objective.base) / 2 - 0.1
                yield [_turned(spot, at, turn, touching) for turn in (0, 60, -60, 120, -120, 180)]
            else:
                goals.append(spot)
    centre = Point(table.centre.x, table.centre.y)
    stations = list(_stations(table, fighter, counted))
    goals = stations + goals if table.scene.round >= table.scene.rounds - 1 else goals[:2] + stations
    enemies = nearest_first(fighter, table.enemies(fighter))
    for number, goal in enumerate([*goals[:4], centre]):
        far = min(stride, hypot(goal.x - at.x, goal.y - at.y))
        straight = [_turned(at, goal, turn, far * share) for share in (1, 0.8) for turn in (0, 15, -15)]
        yield (
            [*_walk(table, fighter, goal), *straight] if routed and number < 2 and far == stride else straight
        )
    for enemy in enemies[:2]:
        clear = enemy.rating("move") * 1.02 + (enemy.base + fighter.base) / 2 + 0.3
        yield [_turned(enemy.at, at, turn, clear) for turn in (0, 15, -15)]
    if fighter.profile.spells or any(weapon.range for weapon in fighter.profile.weapons):
        yield from ([roof] for roof in _roofs(table, fighter)[:1])
    ahead = enemies[0].at if enemies else centre
    for turn, share in _ROSE:
        yield [_turned(at, ahead, turn, stride * share), _turned(at, ahead, turn + 12, stride * share * 0.75)]


def _counted(table: Table, seat: int) -> set[Tally]:
    briefing = table.pack.briefings.get(table.scene.briefings[seat] or "")
    counted = {award.per for award in table.scenario.awards} if table.scenario else set()
    return counted | {condition.count for condition in briefing.conditions} if briefing else counted


def _stations(table: Table, fighter: Fighter, counted: set[Tally]) -> Iterator[Point]:
    """Where merely standing may score."""
    at = fighter.at
    if "fighters_on_high" in counted:
        yield from _roofs(table, fighter)
    if "fighters_near_centre" in counted:
        yield _turned(Point(table.centre.x, table.centre.y), at, 0, table.numbers.centre_range - 1)
    if "fighters_in_enemy_zones" in counted:
        for zone in [side.zone for side in table.scene.sides if side.zone and side.seat != fighter.seat]:
            edges = [_nearest_on(a, b, at) for a, b in zip(zone, (*zone[1:], zone[0]), strict=True)]
            yield _turned(min(edges, key=lambda p: hypot(p.x - at.x, p.y - at.y)), middle(zone), 0, 2.5)


def _roofs(table: Table, fighter: Fighter) -> list[Point]:
    """The near side of the two nearest high places."""
    at, found = fighter.at, []
    tops = [
        top for top in table.relief.solids if top.climbable and not under(top.level, table.numbers.higher)
    ]
    for top in sorted(tops, key=lambda top: top.shape.distance(at.x, at.y) + 2 * top.level)[:2]:
        ux, uy, _ = heading(at.x, at.y, top.shape.x, top.shape.y)
        for enters, leaves in top.shape.spans(at.x, at.y, ux, uy, 0.0)[:1]:
            along = enters + min(0.6, (leaves - enters) / 2)
            found.append(Point(at.x + ux * along, at.y + uy * along))
    return found if table.gait(fighter).climbs else []


def _walk(table: Table, fighter: Fighter, goal: Point) -> list[Point]:
    """One move along the shortest safe walk, which leads round a ravine where a straight line would not."""
    body, gait = fighter.body, table.gait(fighter)
    there = on_floor(table, fighter, goal).body
    walk = approach(table.relief, body, there, gait, table.traffic(fighter), fighter.rating("move") - 0.3)
    return [Point(last.x, last.y) for last in walk[-1:]]


def _turned(origin: Point | Position, toward: Point | Position, degrees: float, length: float) -> Point:
    ux, uy, _ = heading(origin.x, origin.y, toward.x, toward.y)
    along, across = length * cos(radians(degrees)), length * sin(radians(degrees))
    return Point(origin.x + ux * along - uy * across, origin.y + uy * along + ux * across)


def _nearest_on(a: Point, b: Point, at: Position) -> Point:
    ux, uy, length = heading(a.x, a.y, b.x, b.y)
    along = max(0.0, min(length, (at.x - a.x) * ux + (at.y - a.y) * uy))
    return Point(a.x + ux * along, a.y + uy * along)
