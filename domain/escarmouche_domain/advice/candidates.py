"""Orders worth judging for a fighter. Nothing here knows what is legal: the rules say that."""

from collections.abc import Iterator
from math import cos, hypot, radians, sin

from escarmouche_domain import commands as c
from escarmouche_domain.engine.table import Table, nearest_first
from escarmouche_domain.figures import Fighter, Figure
from escarmouche_domain.geometry.footprints import heading
from escarmouche_domain.geometry.pathfinding.reach import footholds
from escarmouche_domain.geometry.points import Point, Position, Via, Waypoint
from escarmouche_domain.geometry.relief import is_face
from escarmouche_domain.packs.effects import Modify
from escarmouche_domain.rules.combat.fire import ranged_weapons
from escarmouche_domain.rules.combat.strike import melee_weapons
from escarmouche_domain.text.names import BRACE

_COMPASS = [(cos(radians(degrees)), sin(radians(degrees))) for degrees in range(0, 360, 45)]
_SHARES = (0.99, 0.6, 0.35, 0.2)
_APPROACHED = 3
_FLOORS = 6

BRACING = c.Improvise(BRACE.en, "will", 3, (Modify("defence", 1, on="self"),))


def other_orders(table: Table, fighter: Fighter) -> Iterator[c.Order]:
    """Every order but Forward!, with one example of an improvised action."""
    ranged, melee = ranged_weapons(fighter), melee_weapons(fighter)
    for enemy in table.enemies(fighter):
        for weapon in ranged:
            named = weapon.id if len(ranged) > 1 else None
            yield c.Fire(enemy.id, named)
            yield c.Suppress(enemy.id, named)
    for enemy in table.engaged_with(fighter):
        for named in [weapon.id for weapon in melee] if len(melee) > 1 else [None]:
            yield c.Strike(enemy.id, named)
    for spell in dict.fromkeys(fighter.profile.spells):
        for target in (*table.fighters(), *table.hostiles()):
            yield c.Cast(spell, None if target.id == fighter.id else target.id)
    for objective in table.scene.objectives:
        yield c.Interact(objective)
    yield from (c.FirstAid(), c.Hold(), BRACING)


def charges(table: Table, fighter: Fighter) -> Iterator[c.Charge]:
    reach = fighter.rating("move") + fighter.base / 2 + table.numbers.contact + 1
    for enemy in table.enemies(fighter):
        if _apart(fighter, enemy) <= reach + enemy.base / 2:
            yield c.Charge(enemy.id)


def allowances(table: Table, fighter: Fighter, to: Position) -> list[c.Allow]:
    """What is worth allowing on the way to a spot, the plainest first."""
    relief, at, step = table.relief, fighter.at, table.numbers.step
    everything = every_means(table, fighter)
    storeys = relief.storeys(step)
    if storeys[relief.under(at.x, at.y)] != storeys[relief.under(to.x, to.y)]:
        return [everything]
    ux, uy, length = heading(at.x, at.y, to.x, to.y)
    floors = [at.z, *[floor for _, _, floor in relief.profile(at.x, at.y, ux, uy, length)]]
    return [(), everything] if is_face(min(floors), max(floors), step) else [()]


def every_means(table: Table, fighter: Fighter) -> c.Allow:
    return ("climb", "jump") if table.gait(fighter).climbs else ("jump",)


def headings(table: Table, fighter: Fighter) -> Iterator[list[c.Move]]:
    """Moves in straight lines, a list per direction and way of going, longest first."""
    for objective in table.scene.objectives.values():
        if not objective.carrier and 0 < _apart(fighter, objective) <= fighter.rating("move"):
            yield [c.Move(to=Point(objective.at.x, objective.at.y))]
    goals = [*table.scene.objectives.values(), *nearest_first(fighter, table.enemies(fighter))[:_APPROACHED]]
    toward = [
        ((goal.at.x - fighter.at.x) / apart, (goal.at.y - fighter.at.y) / apart)
        for goal in goals
        if (apart := _apart(fighter, goal))
    ]
    for direction in toward:
        yield _along(fighter, direction, "walk")
    vias: list[Via] = ["walk", "climb", "jump"] if table.scene.table.terrain else ["walk"]
    for via in vias:
        for direction in _COMPASS:
            yield _along(fighter, direction, via)


def other_floors(table: Table, fighter: Fighter) -> list[list[c.Move]]:
    """Example moves to the nearest floors that no walk leads to, a list per floor."""
    allowance, gait, allow = float(fighter.rating("move")), table.gait(fighter), every_means(table, fighter)
    floors = footholds(table.relief, fighter.body, allowance, gait, table.traffic(fighter))[:_FLOORS]
    return [[c.Move(to=Point(x, y), allow=allow) for x, y in spots] for spots in floors]


def _apart(a: Figure, b: Figure) -> float:
    return hypot(a.at.x - b.at.x, a.at.y - b.at.y)


def _along(fighter: Fighter, direction: tuple[float, float], via: Via) -> list[c.Move]:
    at, (dx, dy) = fighter.at, direction
    lengths = [fighter.rating("move") * share for share in _SHARES]
    return [c.Move((Waypoint(round(at.x + dx * far, 2), round(at.y + dy * far, 2), via),)) for far in lengths]
