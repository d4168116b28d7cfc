"""The decisions that take one command: reactions, flight, sentinels and the briefing."""

from msgspec.structs import replace

from escarmouche_domain import commands as c
from escarmouche_domain import decisions as d
from escarmouche_domain.analysis.search.judge import Judge, Worth, averaged
from escarmouche_domain.analysis.search.outcomes import Branch, rolled
from escarmouche_domain.engine.folding.edits import changed_figure, changed_side, with_item
from escarmouche_domain.engine.table import Table
from escarmouche_domain.geometry.tracing.tracer import trace
from escarmouche_domain.rules.patrol import sentinels
from escarmouche_domain.rules.reactions.react import possible_offers
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Battle
from escarmouche_domain.state.steps import Advance, OfferReactions


def responses(judge: Judge, state: State, decision: d.Decision, grain: float) -> dict[c.Answer, Worth]:
    """Every answer, with its worth; none for a placement or a vote."""
    table, idle = Table(state.match.pack, state.battle), replace(state.battle, pending=())
    match decision:
        case d.ReactDecision():
            offers = [c.React(offer.fighter, offer.reaction) for offer in possible_offers(table, decision)]
            answers: list[c.Answer] = [*offers, c.Decline()]
            return {answer: _reaction(judge, state, decision, answer, grain) for answer in answers}
        case d.FleeDecision():
            stops = {c.Flee("hidden"): decision.hidden, c.Flee("full"): decision.full}
            return {
                stop: judge.worth(changed_figure(idle, decision.fighter, at=at)) for stop, at in stops.items()
            }
        case d.PatrolDecision():
            return {
                c.MoveSentinel(each.sentinel): judge.worth(_patrolled(table, idle, each))
                for each in decision.choices
            }
        case d.BriefingDecision():
            briefed = changed_side(state.battle, decision.seat, briefed=True)
            return {
                c.ChooseBriefing(id): judge.worth(
                    replace(briefed, briefings=with_item(idle.briefings, decision.seat, id))
                )
                for id in table.pack.briefings
            }
    return {}


def _patrolled(table: Table, battle: Battle, choice: d.SentinelChoice) -> Battle:
    at = sentinels.destination(table, battle.sentinels[choice.sentinel], battle.fighters[choice.toward])
    return changed_figure(battle, choice.sentinel, at=at) if at else battle


def _reaction(judge: Judge, state: State, decision: d.ReactDecision, answer: c.Answer, grain: float) -> Worth:
    """A view does not say where a mover is going. It is as likely to charge as to stop where it is."""
    battle, mover = state.battle, state.battle.fighters[decision.against]
    table = Table(state.match.pack, battle)
    nowhere = trace(table.relief, mover.body, (), table.gait(mover), [])
    everyone = tuple(d.Offer(id, how) for id in battle.fighters for how in ("opportunity_fire", "intercept"))
    taken = tuple(o for o in decision.offers if answer == c.React(o.fighter, o.reaction)) or decision.offers
    steps = OfferReactions(mover.id, taken), Advance(mover.id, nowhere, offered=everyone)
    stopped = isinstance(answer, c.React) and answer.reaction == "intercept"
    goes_on = not stopped and all(offer.reaction != "return_fire" for offer in decision.offers)
    parts = []
    for chance, after in rolled(
        Branch(1.0, replace(state, battle=replace(battle, steps=steps))), answer, grain
    ):
        scene = after.battle
        parts.append((chance, judge.worth(scene)))
        if goes_on and scene.activation:
            parts.append(
                (chance, judge.worth(replace(scene, activation=replace(scene.activation, may_advance=True))))
            )
    return averaged(parts)
