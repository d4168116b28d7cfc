"""The `novice` bot. It has the tactician's aims, with a beginner's habits, and does nothing absurd."""

from random import Random

from msgspec.structs import replace

from escarmouche_domain import commands as c
from escarmouche_domain import decisions as d
from escarmouche_domain.bots import tactician
from escarmouche_domain.engine.table import Table
from escarmouche_domain.rules.reactions.react import possible_offers

_REMEMBERS = 0.4
"""The chance that it thinks of the order that is left after its first."""


def answer(table: Table, decision: d.Decision, rng: Random) -> c.Answer:
    """It activates anyone, forgets its briefing, often gives one order only, and reacts only to attacks."""
    scene, left = table.scene, table.scene.activation
    if isinstance(decision, d.ActivateDecision):
        return c.Activate(rng.choice(decision.fighters))
    if isinstance(decision, d.ReactDecision):
        offers = [
            o for o in possible_offers(table, decision) if o.reaction in ("return_fire", "parting_blow")
        ]
        return c.React(offers[0].fighter, offers[0].reaction) if offers else c.Decline()
    command = tactician.answer(
        Table(table.pack, replace(scene, briefings=(None,) * len(scene.sides))), decision, rng
    )
    second = isinstance(decision, d.OrderDecision) and left and not (left.may_advance and left.may_act)
    if second and not isinstance(command, c.Interact) and rng.random() > _REMEMBERS:
        return c.EndActivation()
    return command
