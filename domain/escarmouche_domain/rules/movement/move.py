"""Forward! (En avant): which moves and charges are legal. The whole path is checked before the first step."""

from collections.abc import Sequence

from msgspec.structs import replace

from escarmouche_domain.commands import Allow, Charge, Move
from escarmouche_domain.engine.table import Table, at_most, between, under
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.geometry.footprints import hypot
from escarmouche_domain.geometry.pathfinding.routes import Traffic, route_to, route_to_contact
from escarmouche_domain.geometry.points import Point, Position, Waypoint
from escarmouche_domain.geometry.tracing.courses import Course
from escarmouche_domain.geometry.tracing.tracer import Obstructed, trace
from escarmouche_domain.packs.schema import Text
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.text.names import piece_name
from escarmouche_domain.text.refusals.order_refusals import MEANS
from escarmouche_domain.values import Transient

_OBSTRUCTIONS = {
    "edge": "move.edge",
    "wall": "move.blocked",
    "enemy": "move.blocked.enemy",
    "no_room": "move.blocked.end",
    "ledge": "height.hop",
    "unclimbable": "height.climb.face",
    "too_high": "height.jump",
}


class Forward(Transient, frozen=True):
    """A legal move or, with a `target`, charge."""

    path: tuple[Waypoint, ...]
    course: Course
    target: Combatant | None = None


def plan_move(table: Table, fighter: Fighter, order: Move) -> Forward:
    traffic = table.traffic(fighter)
    if order.to is not None and order.path is None:
        path = _route(table, fighter, order.to, order.allow, traffic)
    elif order.path is not None and order.to is None:
        path = order.path
    else:
        raise Refusal("move.path")
    course = _legal_course(table, fighter, path, traffic)
    if at_most(course.length, 0):
        raise Refusal("move.length", fighter=table.name(fighter))
    _check_end(table, fighter, course.end)
    return Forward(path, course)


def plan_charge(table: Table, fighter: Fighter, order: Charge) -> Forward:
    target = table.target(fighter, order.target)
    if table.touches(fighter, target):
        raise Refusal("charge.engaged", fighter=table.name(fighter), target=table.name(target))
    traffic, path = table.traffic(fighter), order.path or ()
    lead = _legal_course(table, fighter, path, traffic)
    there, left = replace(fighter, at=lead.end), max(0.0, fighter.rating("move") - lead.cost)
    rest = route_to_contact(
        table.relief, there.body, target.body, table.gait(fighter), traffic, left, order.allow
    )
    if rest is None:
        raise Refusal(
            "charge.reach",
            None if at_most(between(there, target), left + table.numbers.contact) else "far",
            fighter=table.name(fighter),
            target=table.name(target),
            distance=between(there, target),
            allowance=float(left),
            means=_means(table, there, order.allow),
        )
    course = _legal_course(table, fighter, (*path, *rest), traffic) if rest else lead
    return Forward((*path, *rest), course, target)


def _route(table: Table, fighter: Fighter, to: Point, allow: Allow, traffic: Traffic) -> tuple[Waypoint, ...]:
    relief, allowance = table.relief, float(fighter.rating("move"))
    path = route_to(relief, fighter.body, to, table.gait(fighter), traffic, allowance, allow)
    if path is not None:
        return path
    # Name the plainest cause.
    end = Position(to.x, to.y, relief.floor(to.x, to.y))
    if not relief.on_table(fighter.body.at(end)):
        raise Refusal("move.edge", fighter=table.name(fighter))
    _check_end(table, fighter, end)
    if not at_most(distance := hypot(to.x - fighter.at.x, to.y - fighter.at.y), allowance):
        raise Refusal(
            "move.route", "far", fighter=table.name(fighter), distance=distance, allowance=allowance
        )
    means = _means(table, fighter, allow)
    raise Refusal("move.route", fighter=table.name(fighter), allowance=allowance, means=means)


def _means(table: Table, fighter: Fighter, allow: Allow) -> Text:
    """How a route was looked for, if there is anything near to climb or jump."""
    at, reach = fighter.at, fighter.rating("move") + fighter.base
    if not any(
        not under(abs(floor.level), table.numbers.step)
        and floor.x0 - reach < at.x < floor.x1 + reach
        and floor.y0 - reach < at.y < floor.y1 + reach
        for floor in table.relief.floors
    ):
        return Text("")
    climb = "no" if "climb" not in allow else "yes" if table.gait(fighter).climbs else "cannot"
    return Text(*MEANS[climb, "jump" in allow])


def _legal_course(table: Table, fighter: Fighter, path: Sequence[Waypoint], traffic: Traffic) -> Course:
    numbers, allowance = table.numbers, float(fighter.rating("move"))
    if not table.gait(fighter).climbs and any(leg.via == "climb" for leg in path):
        raise Refusal("height.climb", fighter=table.name(fighter))
    try:
        course = trace(table.relief, fighter.body, path, table.gait(fighter), traffic.blockers)
    except Obstructed as obstruction:
        rule, piece = _OBSTRUCTIONS[obstruction.reason], piece_name(table.scene.table, obstruction.piece)
        raise Refusal(rule, fighter=table.name(fighter), piece=piece, step=numbers.step) from None
    for leap in course.leaps:
        if not under(leap.airborne, numbers.gap):
            raise Refusal("height.gap", fighter=table.name(fighter), airborne=leap.airborne, gap=numbers.gap)
    if not at_most(course.cost, allowance):
        raise Refusal("move.allowance", fighter=table.name(fighter), cost=course.cost, allowance=allowance)
    return course


def _check_end(table: Table, fighter: Fighter, end: Position) -> None:
    there = replace(fighter, at=end)
    if other := table.overlapped_by(there):
        raise Refusal("move.overlap", fighter=table.name(fighter), other=table.called(other.id))
    if enemies := table.engaged_with(there):
        raise Refusal("move.engaged", fighter=table.name(fighter), other=table.name(enemies[0]))
