"""The scenario's own action on an objective in contact: seize, pick up or search."""

from escarmouche_domain.commands import Interact
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, between
from escarmouche_domain.events.play import ObjectiveTaken
from escarmouche_domain.figures import Fighter, Objective
from escarmouche_domain.packs.schema import Objectives
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.effects import Cause, take_effect
from escarmouche_domain.values import Transient


class Interaction(Transient, frozen=True):
    objective: Objective
    terms: Objectives


def plan(table: Table, fighter: Fighter, order: Interact) -> Interaction:
    objective = table.scene.objectives.get(order.objective)
    terms = table.scenario.objectives if table.scenario else None
    if terms is None:
        raise Refusal("interact.objective", "none")
    if objective is None:
        raise Refusal("interact.objective", objective=table.called(order.objective))
    if not table.touches(fighter, objective):
        raise Refusal("interact.contact", fighter=table.name(fighter), distance=between(fighter, objective))
    if terms.action == "seize" and objective.holder == fighter.seat:
        raise Refusal("interact.seized")
    if terms.action == "search" and objective.holder is not None:
        raise Refusal("interact.searched")
    if objective.carrier:
        raise Refusal("interact.carried")
    if any(relic.carrier == fighter.id for relic in table.scene.objectives.values()):
        raise Refusal("interact.laden", fighter=table.name(fighter))
    return Interaction(objective, terms)


def resolve(referee: Referee, fighter: Fighter, interaction: Interaction) -> None:
    referee.record(ObjectiveTaken(interaction.objective.id, fighter.id, interaction.terms.action))
    cause = Cause("interact", referee.table.scene.scenario or "", fighter, fighter)
    take_effect(referee, interaction.terms.effects, cause)
