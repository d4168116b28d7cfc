"""Commands ready to send for a decision. Each has been judged by the rule that will resolve it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import TypeVar

from escarmouche_domain import commands as c
from escarmouche_domain import decisions as d
from escarmouche_domain.advice import candidates
from escarmouche_domain.advice.outlook import order_odds, reaction_odds
from escarmouche_domain.advice.shapes import Option, Options, Reach
from escarmouche_domain.engine.table import Table, under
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
from escarmouche_domain.views import View
from escarmouche_domain.work import bounds
from escarmouche_domain.work.meter import Budget, charge

T = TypeVar("T")


class _Effort:
    """Gives each part of the options its own budget, so that a costly one does not crowd out the others."""

    fell_short = False

    def one(self, work: Callable[[], T]) -> T | None:
        return Budget(bounds.OPTIONS).run(work, self._give_up)

    def each(self, pieces: Iterable[Callable[[], T | None]]) -> Iterator[T]:
        budget = Budget(bounds.OPTIONS)
        return filter(None, [budget.run(piece, self._give_up, bounds.OPTIONS // 2) for piece in pieces])

    def _give_up(self) -> None:
        self.fell_short = True


def options(view: View, pack: Pack, *, decision: int | None = None, areas: bool = True) -> Options:
    """For the viewer's first open decision, or the one named. The `areas` to draw are the costly part."""
    own = [] if view.imported else [asked for asked in view.pending if asked.seat == view.seat]
    asked = next(iter(own), None) if decision is None else still_open(decision, own)
    if asked is None:
        return Options(seq=view.seq, decision=None)
    table, effort = Table(pack, view), _Effort()
    return Options(
        seq=view.seq,
        decision=asked,
        options=tuple(_options(table, asked, effort)),
        reach=_reach(table, asked, effort, areas=areas),
        region=effort.one(partial(_region, table, asked)) if areas else None,
        partial=effort.fell_short,
    )


def _options(table: Table, decision: d.Decision, effort: _Effort) -> Iterator[Option]:
    fighters = table.scene.fighters
    match decision:
        case d.BriefingDecision():
            yield from (Option(c.ChooseBriefing(id)) for id in table.pack.briefings)
        case d.ActivateDecision():
            yield from (Option(c.Activate(id)) for id in decision.fighters)
        case d.OrderDecision():
            yield from _orders(table, fighters[decision.fighter], effort)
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


def _orders(table: Table, fighter: Fighter, effort: _Effort) -> Iterator[Option]:
    left = table.scene.activation
    if left and left.may_act:
        yield from effort.each(
            partial(_order, table, fighter, o) for o in candidates.other_orders(table, fighter)
        )
    if left and left.may_advance:
        charges = [partial(_charges, table, fighter, o) for o in candidates.charges(table, fighter)]
        yield from (option for ways in effort.each(charges) for option in ways)
        yield from dict.fromkeys(
            effort.each(partial(_move, table, fighter, h) for h in candidates.headings(table, fighter))
        )
        floors = effort.one(partial(candidates.other_floors, table, fighter)) or []
        yield from effort.each(partial(_move, table, fighter, moves) for moves in floors)
    yield Option(c.EndActivation())


def _order(table: Table, fighter: Fighter, order: c.Order) -> Option | None:
    plan = judged(table, fighter, order)
    if isinstance(plan, Refusal):
        return None
    charge(300)
    cost = plan.course.cost if isinstance(plan, Forward) else None
    return Option(order, order_odds(table, fighter, order, plan), cost)


def _charges(table: Table, fighter: Fighter, order: c.Charge) -> list[Option]:
    """On foot, and with a climb or a jump if that is the only way or makes it a dive."""
    walked = _order(table, fighter, order)
    found, target = [walked] if walked else [], table.target(fighter, order.target)
    allow = candidates.allowances(table, fighter, target.at)[-1]
    if allow and (not walked or target.at.z < fighter.at.z):
        other = _order(table, fighter, c.Charge(order.target, allow=allow))
        found += [other] if other and not (walked and walked.odds == other.odds) else []
    return found


def _move(table: Table, fighter: Fighter, heading: list[c.Move]) -> Option | None:
    for move in heading:
        plan = judged(table, fighter, move)
        if isinstance(plan, Forward) and _worth_showing(table, plan):
            return Option(move, cost=plan.course.cost)
    return None


def _worth_showing(table: Table, forward: Forward) -> bool:
    """No example is suicide, and one that climbs or jumps has something to climb or jump."""
    course, via = forward.course, forward.path[-1].via
    if any(hazard.ground == "deadly" for hazard in course.hazards):
        return False
    if via == "climb":
        return any(not under(abs(a.z - b.z), table.numbers.step) for a, b in pairwise(course.stations))
    return via == "walk" or bool(course.leaps)


def _reach(table: Table, decision: d.Decision, effort: _Effort, *, areas: bool) -> Reach | None:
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
