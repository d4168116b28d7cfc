"""What if: the table with any fighter newly activated, wherever one likes."""

from msgspec.structs import replace

from escarmouche_domain.advice.shapes import Supposition
from escarmouche_domain.commands import EndActivation
from escarmouche_domain.decisions import OrderDecision
from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.refusals import Conflict
from escarmouche_domain.rules.setup.placing import reason
from escarmouche_domain.state.battle import Activation


def supposed(table: Table, supposition: Supposition) -> tuple[Table, OrderDecision]:
    """It has both its orders, and keeps its health, its gauge and what it carries."""
    fighter = table.fighter(supposition.fighter)
    if fighter is None:
        raise Conflict("no_such_fighter", fighter=table.called(supposition.fighter))
    # An activation gives up the marker.
    fighter = replace(fighter, reaction=False)
    if supposition.at is not None:
        fighter = _standing(table, fighter, supposition.at)
    scene = table.supposing(fighter).scene
    carried = {id: replace(o, at=fighter.at) for id, o in scene.objectives.items() if o.carrier == fighter.id}
    scene = replace(scene, activation=Activation(fighter.id), objectives=scene.objectives | carried)
    return table.then(scene), OrderDecision(seat=fighter.seat, fighter=fighter.id, default=EndActivation())


def _standing(table: Table, fighter: Fighter, at: Point) -> Fighter:
    """Anywhere that a move or a charge could leave it alive, however far."""
    relief, gait = table.relief, table.gait(fighter)
    if (at.x, at.y) == (fighter.at.x, fighter.at.y):
        return fighter
    there = replace(fighter, at=Position(at.x, at.y, relief.floor(at.x, at.y)))
    if not relief.on_table(there.body):
        cause = "edge"
    elif not relief.fits(there.body, gait):
        cause = "wall"
    elif "deadly" in relief.met_by(gait).grounds(there.body):
        cause = "ground"
    elif table.overlapped_by(there):
        cause = "figure"
    else:
        return there
    raise Conflict("bad_place", "supposed", fighter=table.name(fighter), reason=reason(cause))
