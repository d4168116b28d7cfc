"""What a command would do, judged by the very rules that would resolve it, from a view alone."""

from functools import partial

from msgspec.structs import replace

from escarmouche_domain import commands as c
from escarmouche_domain import decisions as d
from escarmouche_domain.advice import outlook
from escarmouche_domain.advice.risks import Passage
from escarmouche_domain.advice.shapes import Aim, Preview, Route, Supposition
from escarmouche_domain.advice.supposing import supposed
from escarmouche_domain.engine.affording import affordable
from escarmouche_domain.engine.table import Table, between
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.tracing.tracer import Obstructed, trace
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.refusals import Conflict, Refusal
from escarmouche_domain.rules.combat.fire import Shot
from escarmouche_domain.rules.combat.strike import Blow
from escarmouche_domain.rules.dispatch import answered_by
from escarmouche_domain.rules.movement.move import Forward
from escarmouche_domain.rules.orders.advance import holders
from escarmouche_domain.rules.patrol import patrol_card
from escarmouche_domain.rules.reactions import react
from escarmouche_domain.rules.round import activation
from escarmouche_domain.rules.setup import deployment, mission
from escarmouche_domain.values import Language
from escarmouche_domain.views import View
from escarmouche_domain.work import bounds

_LEGAL = Preview(legal=True)


def preview(
    view: View,
    pack: Pack,
    command: c.Command,
    language: Language = "en",
    *,
    suppose: Supposition | None = None,
) -> Preview:
    """With `suppose`, an order is judged as that fighter's, whoever asks and whoever's turn it is."""
    if not isinstance(command, c.Answer):
        raise Conflict("no_preview")
    if suppose is None:
        return affordable(partial(_preview, view, pack, command, language), bounds.PREVIEW)
    if not isinstance(command, c.Order):
        raise Conflict("no_preview", "supposed")
    return affordable(partial(_what_if, Table(pack, view), suppose, command, language), bounds.PREVIEW)


def _what_if(table: Table, supposition: Supposition, order: c.Order, language: Language) -> Preview:
    table, decision = supposed(table, supposition)
    return _order(table, table.scene.fighters[decision.fighter], order, language)


def _preview(view: View, pack: Pack, command: c.Answer, language: Language) -> Preview:
    table = Table(pack, view)
    try:
        decision = answered_by(
            command, view.seat, pack=pack, scene=view, pending=view.pending, players=view.players
        )
        if isinstance(decision, d.OrderDecision) and isinstance(command, c.Order):
            return _order(table, view.fighters[decision.fighter], command, language)
        return _other(table, decision, command)
    except Refusal as refusal:
        return _illegal(refusal, language)


def _illegal(refusal: Refusal, language: Language) -> Preview:
    return Preview(legal=False, rule=refusal.rule, detail=refusal.detail(language))


def _order(table: Table, fighter: Fighter, order: c.Order, language: Language) -> Preview:
    try:
        plan = affordable(partial(activation.plan, table, fighter, order))
    except Refusal as refusal:
        aim, route = _aim(table, fighter, order, None), _attempted_route(table, fighter, order)
        return replace(_illegal(refusal, language), aim=aim, route=route)
    if isinstance(plan, Forward):
        found = _forward(table, fighter, plan)
    else:
        odds, threats = outlook.order_odds(table, fighter, order, plan), outlook.threats(table, fighter, plan)
        found = Preview(legal=True, odds=odds, reactions=threats)
    abilities = outlook.abilities(table, fighter, order, plan, found.odds)
    return replace(found, aim=_aim(table, fighter, order, plan), abilities=abilities)


def _forward(table: Table, fighter: Fighter, forward: Forward) -> Preview:
    met, passage = outlook.encounters(table, fighter, forward), Passage(table, fighter, forward)
    opposed = met or any(isinstance(holder, Fighter) for holder in holders(table, fighter))
    return Preview(
        legal=True,
        route=outlook.route(table, fighter, forward),
        odds=passage.charge_odds(forward.target) if forward.target else None,
        reactions=outlook.threats(table, fighter, forward, met),
        risk=passage.risk(),
        risk_if_opposed=Passage(table, fighter, forward, met).risk() if opposed else None,
    )


def _aim(table: Table, fighter: Fighter, order: c.Order, plan: object) -> Aim | None:
    target = table.combatant(getattr(order, "target", None))
    if target is None or target.id == fighter.id:
        return None
    sight = table.sees(fighter, target)
    return Aim(
        target=target.id,
        distance=between(fighter, target),
        sight=sight,
        covers=table.covers(fighter, target) if sight else (),
        weapon=plan.weapon.id if isinstance(plan, Shot | Blow) and plan.weapon else None,
    )


def _attempted_route(table: Table, fighter: Fighter, order: c.Order) -> Route | None:
    """A path that is too long or ends badly can still be drawn, with what it would cost."""
    if not isinstance(order, c.Move | c.Charge) or not order.path:
        return None
    try:
        course = trace(table.relief, fighter.body, order.path, table.gait(fighter), ())
    except Obstructed:
        return None
    return outlook.route(table, fighter, Forward(order.path, course))


def _other(table: Table, decision: d.Decision, command: c.Answer) -> Preview:
    match decision, command:
        case _, c.ChooseBriefing() as choice:
            mission.check_briefing(table, choice)
        case _, c.PlaceObjective(at=at):
            mission.objective_placing(table).at(at)
        case _, c.PlaceSentinel(at=at):
            deployment.sentinel_placing(table).at(at)
        case d.DeploymentDecision() as asked, c.Deploy() as deploy:
            deployment.deployed(table, asked, deploy)
        case d.ActivateDecision() as activate, c.Activate() as pick:
            activation.check_choice(table, activate, pick)
        case d.PatrolDecision() as patrolling, c.MoveSentinel() as move:
            patrol_card.chosen(table, patrolling, move)
        case d.ReactDecision() as offered, c.React() as reaction:
            offer, fighters = react.chosen(table, offered, reaction), table.scene.fighters
            odds = outlook.reaction_odds(
                table, fighters[offer.fighter], offer.reaction, fighters[offered.against]
            )
            return replace(_LEGAL, odds=odds)
    return _LEGAL
