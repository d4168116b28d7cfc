"""How hostiles hunt on a patrol card."""

from functools import partial

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, by_id, nearest_first
from escarmouche_domain.figures import Combatant
from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.pathfinding.routes import approach
from escarmouche_domain.geometry.pathfinding.straight import walk_away
from escarmouche_domain.geometry.tracing.courses import Course
from escarmouche_domain.geometry.tracing.tracer import trace
from escarmouche_domain.rules.combat import strike
from escarmouche_domain.rules.movement.ground import walk
from escarmouche_domain.state.steps import HostilesHunt


def hunt(referee: Referee, step: HostilesHunt) -> None:
    pack = by_id(referee.table.hostiles())
    for index, hostile in enumerate(pack):
        referee.unless_spent(partial(_hunt, referee, hostile.id, len(pack) - index))


def _hunt(referee: Referee, id: str, still_to_move: int) -> None:
    hostile = referee.table.combatant(id)
    charging = hostile is not None and not referee.table.engaged_with(hostile)
    if hostile and charging:
        _stalk(referee, hostile, referee.budget.left // (still_to_move + 1))
    table = referee.table
    hunter = table.combatant(id)
    if hunter and (prey := nearest_first(hunter, table.engaged_with(hunter))):
        strike.deal(referee, hunter, strike.blow(table, hunter, prey[0], charging=charging), "hunt")


def _stalk(referee: Referee, hostile: Combatant, share: int) -> None:
    """Toward the nearest fighter that it sees, by the shortest safe walk if its `share` of work finds it."""
    table = referee.table
    if prey := referee.measure(partial(_nearest_seen, table, hostile), share):
        course = referee.measure(partial(_shortest_walk, table, hostile, prey), share)
        if course := course or referee.measure(partial(_straight_walk, table, hostile, prey), share):
            walk(referee, hostile.id, course, "hunt")


def _nearest_seen(table: Table, hostile: Combatant) -> Combatant | None:
    return next((f for f in nearest_first(hostile, table.fighters()) if table.sees(hostile, f)), None)


def _shortest_walk(table: Table, hostile: Combatant, prey: Combatant) -> Course:
    traffic, gait = table.traffic(hostile), table.gait(hostile)
    path = approach(table.relief, hostile.body, prey.body, gait, traffic, hostile.rating("move"))
    return trace(table.relief, hostile.body, path, gait, traffic.blockers)


def _straight_walk(table: Table, hostile: Combatant, prey: Combatant) -> Course:
    body, goal = hostile.body, prey.body
    behind = Body(2 * body.x - goal.x, 2 * body.y - goal.y, body.z, 0.0, 0.0)
    allowance, traffic = float(hostile.rating("move")), table.traffic(hostile)
    return walk_away(table.relief, body, behind, allowance, table.gait(hostile), traffic, 0.0)
