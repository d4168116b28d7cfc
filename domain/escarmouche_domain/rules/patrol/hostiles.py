"""Hostiles: how they arrive, and how they hunt on a patrol card."""

from msgspec.structs import replace

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, by_id, nearest_first
from escarmouche_domain.events.play import HostileArrived
from escarmouche_domain.figures import Combatant, Hostile
from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.pathfinding.routes import approach
from escarmouche_domain.geometry.pathfinding.straight import nearest_free
from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.geometry.tracing.tracer import trace
from escarmouche_domain.packs.effects import Summon
from escarmouche_domain.rules.combat import strike
from escarmouche_domain.rules.movement.ground import walk
from escarmouche_domain.rules.setup.muster import new_hostile
from escarmouche_domain.rules.setup.placing import middle
from escarmouche_domain.state.steps import HostilesHunt


def summon(referee: Referee, effect: Summon, target: Combatant | None) -> None:
    """Each arrives unengaged on the nearest safe spot, while the table is not already overrun."""
    for place in _places(referee.table, effect, target) * effect.count:
        table = referee.table
        if len(table.hostiles()) >= table.numbers.max_hostiles:
            return
        at = Position(place.x, place.y, table.relief.floor(place.x, place.y))
        hostile = new_hostile(table.pack, table.new_id("h"), effect.hostile, at)
        margin = 2 * table.numbers.contact
        others = [Body(b.x, b.y, b.z, b.radius + margin, b.height) for b in table.others(hostile)]
        if spot := nearest_free(table.relief, hostile.body, table.gait(hostile), others, safe=True):
            referee.record(HostileArrived(replace(hostile, at=spot)))


def _places(table: Table, effect: Summon, target: Combatant | None) -> list[Point | Position]:
    scene = table.scene
    places: list[Point | Position] = []
    if effect.near == "target" and target:
        places = [target.at]
    elif effect.near == "objectives":
        places = [objective.at for objective in by_id(scene.objectives.values())]
    elif effect.near == "sentinels":
        places = [sentinel.at for sentinel in by_id(scene.sentinels.values())]
    elif effect.near == "zones":
        places = [middle(side.zone) for side in scene.sides if side.zone]
    return places or [Point(table.centre.x, table.centre.y)]


def hunt(referee: Referee, step: HostilesHunt) -> None:
    for hostile in by_id(referee.table.hostiles()):
        if not referee.table.engaged_with(hostile):
            _stalk(referee, hostile)
        table = referee.table
        hunter = table.combatant(hostile.id)
        if hunter and (prey := nearest_first(hunter, table.engaged_with(hunter))):
            strike.deal(referee, hunter, strike.blow(table, hunter, prey[0]), "hunt")


def _stalk(referee: Referee, hostile: Hostile) -> None:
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
