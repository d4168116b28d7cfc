"""Commands ready to send for a decision. Each has been judged by the rule that will resolve it."""

from collections.abc import Iterator
from functools import partial

from escarmouche_domain import commands as c
from escarmouche_domain import decisions as d
from escarmouche_domain.advice import candidates
from escarmouche_domain.advice.effort import PartBudgets
from escarmouche_domain.advice.labelling import labelled
from escarmouche_domain.advice.moves import ExampleMove, example_moves
from escarmouche_domain.advice.outlook import order_odds, reaction_odds
from escarmouche_domain.advice.risks import Passage
from escarmouche_domain.advice.shapes import Option, Options, Reach, Supposition, UnavailableOrder
from escarmouche_domain.advice.supposing import supposed
from escarmouche_domain.advice.unavailable import unavailable
from escarmouche_domain.engine.affording import affordable
from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.pathfinding.reach import Reachable
from escarmouche_domain.geometry.regions import Region
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.dispatch import still_open
from escarmouche_domain.rules.movement.move import Forward
from escarmouche_domain.rules.reactions.react import possible_offers
from escarmouche_domain.rules.round import activation
from escarmouche_domain.rules.setup import deployment, mission
from escarmouche_domain.text.narration.voice import Voice
from escarmouche_domain.values import Language
from escarmouche_domain.views import View
from escarmouche_domain.work.meter import charge


def options(
    view: View,
    pack: Pack,
    *,
    decision: int | None = None,
    areas: bool = True,
    narrate: Language | None = None,
    suppose: Supposition | None = None,
) -> Options:
    """For the viewer's first open decision, or the one named. The `areas` to draw are the costly part.

    With `suppose`, they are that fighter's orders, and answer no decision.
    """
    table, effort = Table(pack, view), PartBudgets()
    asked: d.Decision | None
    if suppose is None:
        own = [] if view.imported else [asked for asked in view.pending if asked.seat == view.seat]
        asked = next(iter(own), None) if decision is None else still_open(decision, own)
    else:
        table, asked = affordable(partial(supposed, table, suppose))
    if asked is None or (view.paused and suppose is None):
        return Options(seq=view.seq, decision=None)
    listed, moves = _listed(table, asked, effort)
    missing: tuple[UnavailableOrder, ...] = ()
    if narrate:
        voice = Voice(table.scene, pack, view.players, narrate)
        listed = labelled(voice, asked, listed, {example.move: example for example in moves})
        if isinstance(asked, d.OrderDecision):
            missing = unavailable(table, asked, [option.command for option in listed], effort, voice)
    return Options(
        seq=view.seq,
        decision=None if suppose else asked,
        options=tuple(listed),
        reach=_reach(table, asked, effort, areas=areas),
        region=effort.one(partial(_region, table, asked)) if areas else None,
        partial=effort.fell_short,
        unavailable=missing,
    )


def _listed(
    table: Table, decision: d.Decision, effort: PartBudgets
) -> tuple[list[Option], list[ExampleMove]]:
    if not isinstance(decision, d.OrderDecision):
        return [*_options(table, decision)], []
    fighter, left = table.scene.fighters[decision.fighter], table.scene.activation
    moves = example_moves(table, fighter, effort) if left and left.may_advance else []
    going = effort.each(partial(_forward, table, fighter, e.move, e.forward) for e in moves)
    return [*orders(table, fighter, effort), *going, Option(c.EndActivation())], moves


def _options(table: Table, decision: d.Decision) -> Iterator[Option]:
    fighters = table.scene.fighters
    match decision:
        case d.BriefingDecision():
            yield from (Option(c.ChooseBriefing(id)) for id in table.pack.briefings)
        case d.ActivateDecision():
            yield from (Option(c.Activate(id)) for id in decision.fighters)
        case d.ReactDecision():
            for offer in possible_offers(table, decision):
                odds = reaction_odds(
                    table, fighters[offer.fighter], offer.reaction, fighters[decision.against]
                )
                yield Option(c.React(offer.fighter, offer.reaction), odds)
            yield Option(c.Decline())
        case d.FleeDecision():
            yield from (Option(c.Flee("hidden")), Option(c.Flee("full")))
        case d.PatrolDecision():
            yield from (Option(c.MoveSentinel(choice.sentinel)) for choice in decision.choices)
        case d.VoteDecision():
            yield from (Option(c.Vote(accept=True)), Option(c.Vote(accept=False)))
        case _:
            yield Option(decision.default)


def judged(table: Table, fighter: Fighter, order: c.Order) -> object | Refusal:
    """The order's plan, or the refusal that it would meet."""
    try:
        return activation.plan(table, fighter, order)
    except Refusal as refusal:
        return refusal


def orders(table: Table, fighter: Fighter, effort: PartBudgets) -> Iterator[Option]:
    """All but the moves, of which there can only be examples."""
    left = table.scene.activation
    if left and left.may_act:
        yield from effort.each(
            partial(_order, table, fighter, o) for o in candidates.other_orders(table, fighter)
        )
    if left and left.may_advance:
        charges = [partial(_charges, table, fighter, o) for o in candidates.charges(table, fighter)]
        yield from (option for ways in effort.each(charges) for option in ways)


def _order(table: Table, fighter: Fighter, order: c.Order) -> Option | None:
    plan = judged(table, fighter, order)
    if isinstance(plan, Refusal):
        return None
    charge(300)
    if isinstance(plan, Forward):
        return _forward(table, fighter, order, plan)
    return Option(order, order_odds(table, fighter, order, plan))


def _forward(table: Table, fighter: Fighter, order: c.Order, forward: Forward) -> Option:
    passage = Passage(table, fighter, forward)
    odds = passage.charge_odds(forward.target) if forward.target else None
    return Option(order, odds, forward.course.cost, passage.risk())


def _charges(table: Table, fighter: Fighter, order: c.Charge) -> list[Option]:
    """On foot, and with a climb or a jump if that is the only way or makes it a dive."""
    walked = _order(table, fighter, order)
    found, target = [walked] if walked else [], table.target(fighter, order.target)
    allow = candidates.allowances(table, fighter, target.at)[-1]
    if allow and (not walked or target.at.z < fighter.at.z):
        other = _order(table, fighter, c.Charge(order.target, allow=allow))
        found += [other] if other and not (walked and walked.odds == other.odds) else []
    return found


def _reach(table: Table, decision: d.Decision, effort: PartBudgets, *, areas: bool) -> Reach | None:
    left = table.scene.activation
    if not isinstance(decision, d.OrderDecision) or left is None or not left.may_advance:
        return None
    fighter = table.scene.fighters[decision.fighter]
    allowance, allow = float(fighter.rating("move")), candidates.every_means(table, fighter)
    if not areas or not allowance:
        return Reach(fighter.id, allowance, (), allow)
    gait, traffic = table.gait(fighter), table.traffic(fighter)
    reach = effort.one(partial(Reachable, table.relief, fighter.body, allowance, gait, traffic))
    area = effort.one(reach.on_foot) if reach else None
    if reach is None or area is None:
        return Reach(fighter.id, allowance, (), allow)
    further = effort.one(partial(reach.with_heights, tested=False))
    risky = None if further is None else effort.one(partial(reach.with_heights, tested=True))
    return Reach(fighter.id, allowance, area, allow, further or (), risky or ())


def _region(table: Table, decision: d.Decision) -> tuple[Region, ...] | None:
    match decision:
        case d.ObjectiveDecision():
            return mission.objective_placing(table).region()
        case d.SentinelDecision():
            return deployment.sentinel_placing(table).region()
        case d.DeploymentDecision():
            widest = max(table.scene.sides[decision.seat].reserve, key=lambda fighter: fighter.base)
            return deployment.fighter_placing(table, widest).region()
    return None
