"""How hostiles arrive."""

from functools import partial

from msgspec.structs import replace

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, by_id
from escarmouche_domain.events.play import HostileArrived
from escarmouche_domain.figures import Combatant, Hostile
from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.pathfinding.straight import nearest_free
from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.packs.effects import Summon
from escarmouche_domain.rules.setup.muster import new_hostile
from escarmouche_domain.rules.setup.placing import middle
from escarmouche_domain.work import bounds


def summon(referee: Referee, effect: Summon, target: Combatant | None) -> None:
    """Each arrives unengaged on the nearest safe spot, while the table is not already overrun."""
    for place in _places(referee.table, effect, target) * effect.count:
        table = referee.table
        if referee.budget.left <= 0 or len(table.hostiles()) >= table.numbers.max_hostiles:
            return
        if len(table.scene.fighters) + len(table.scene.hostiles) >= bounds.FIGURES:
            return
        if hostile := referee.measure(partial(_arrival, table, effect, place)):
            referee.record(HostileArrived(hostile))


def _arrival(table: Table, effect: Summon, place: Point | Position) -> Hostile | None:
    at = Position(place.x, place.y, table.relief.floor(place.x, place.y))
    hostile = new_hostile(table.pack, table.new_id("h"), effect.hostile, at)
    margin = 2 * table.numbers.contact
    others = [Body(b.x, b.y, b.z, b.radius + margin, b.height) for b in table.others(hostile)]
    spot = nearest_free(table.relief, hostile.body, table.gait(None), others, safe=True)
    return replace(hostile, at=spot) if spot else None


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
