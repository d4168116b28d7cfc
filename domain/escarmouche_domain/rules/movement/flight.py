"""Running straight away, whether routed or pushed."""

from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Combatant
from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.pathfinding.straight import walk_away
from escarmouche_domain.geometry.tracing.courses import Course


def flight(table: Table, figure: Combatant, origin: Body, allowance: float) -> Course:
    """Straight away from the origin, as far as it can walk. An engaged figure stays put."""
    allowance = 0 if table.engaged_with(figure) else allowance
    traffic, margin = table.traffic(figure), table.numbers.flight_margin
    return walk_away(table.relief, figure.body, origin, allowance, table.gait(figure), traffic, margin)
