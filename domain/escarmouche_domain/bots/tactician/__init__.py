"""The `tactician` bot. It looks one activation ahead, and puts points, wounds and danger on one scale."""

from random import Random

from escarmouche_domain import decisions as d
from escarmouche_domain.bots.tactician import orders, responses, setup
from escarmouche_domain.bots.tactician.appraisal import Appraisal
from escarmouche_domain.commands import Answer
from escarmouche_domain.engine.table import Table


def answer(table: Table, decision: d.Decision, rng: Random) -> Answer:
    match decision:
        case d.BriefingDecision():
            return setup.choose_briefing(table, rng)
        case d.ObjectiveDecision():
            return setup.place_objective(table, decision, rng)
        case d.SentinelDecision():
            return setup.place_sentinel(table, decision, rng)
        case d.DeploymentDecision():
            return setup.deploy(table, decision, rng)
        case d.OrderDecision():
            return orders.best_order(table, table.scene.fighters[decision.fighter], rng)
        case d.ActivateDecision():
            return responses.activate(Appraisal(table, decision.seat), decision, rng)
        case d.ReactDecision():
            return responses.react(Appraisal(table, decision.seat), decision)
        case d.FleeDecision():
            return responses.flee(Appraisal(table, decision.seat), decision)
        case d.PatrolDecision():
            return responses.move_sentinel(Appraisal(table, decision.seat), decision)
        case d.VoteDecision():
            return responses.vote(Appraisal(table, decision.seat), decision)
