"""How hostiles hunt on a patrol card."""

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import by_id, nearest_first
from escarmouche_domain.figures import Combatant
from escarmouche_domain.geometry.pathfinding.routes import approach
from escarmouche_domain.geometry.tracing.tracer import trace
from escarmouche_domain.rules.combat import strike
from escarmouche_domain.rules.movement.ground import walk
from escarmouche_domain.state.steps import HostilesHunt


def hunt(referee: Referee, step: HostilesHunt) -> None:
    for listed in by_id(referee.table.hostiles()):
        hostile = referee.table.combatant(listed.id)
        charging = hostile is not None and not referee.table.engaged_with(hostile)
        if hostile and charging:
            _stalk(referee, hostile)
        table = referee.table
        hunter = table.combatant(listed.id)
        if hunter and (prey := nearest_first(hunter, table.engaged_with(hunter))):
            strike.deal(referee, hunter, strike.blow(table, hunter, prey[0], charging=charging), "hunt")


def _stalk(referee: Referee, hostile: Combatant) -> None:
    """Toward the nearest fighter that it sees, by the shortest safe walk."""
    table = referee.table
    prey = next((f for f in nearest_first(hostile, table.fighters()) if table.sees(hostile, f)), None)
    if prey:
        traffic = table.traffic(hostile)
        path = approach(
            table.relief, hostile.body, prey.body, table.gait(hostile), traffic, hostile.rating("move")
        )
        walk(
            referee,
            hostile.id,
            trace(table.relief, hostile.body, path, table.gait(hostile), traffic.blockers),
            "hunt",
        )
