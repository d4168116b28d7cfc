"""An activation: one Forward! order and one other, in either sequence, each optional."""

from collections.abc import Callable
from functools import partial
from typing import Any

from escarmouche_domain import commands
from escarmouche_domain.commands import Activate, Charge, EndActivation, FirstAid, Move, Order
from escarmouche_domain.decisions import ActivateDecision, OrderDecision
from escarmouche_domain.engine.affording import affordable
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table
from escarmouche_domain.events.play import ActivationEnded, FighterActivated, MarkerLost, OrderIssued
from escarmouche_domain.figures import Fighter
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.abilities import check_allowed
from escarmouche_domain.rules.combat import fire, strike
from escarmouche_domain.rules.movement import move
from escarmouche_domain.rules.orders import advance, cast, first_aid, hold, improvise, interact, suppress
from escarmouche_domain.rules.round.ending import is_decided
from escarmouche_domain.state.battle import Activation
from escarmouche_domain.state.steps import AskOrder
from escarmouche_domain.text.names import listed
from escarmouche_domain.work.meter import charge

Plan = Callable[[Table, Fighter, Any], Any]
Resolve = Callable[[Referee, Fighter, Any], None]

# A plan judges an order and rolls nothing, so previews, options and bots call the very same one.
_ORDERS: dict[type, tuple[Plan, Resolve]] = {
    commands.Move: (move.plan_move, advance.resolve),
    commands.Charge: (move.plan_charge, advance.resolve),
    commands.Fire: (fire.plan, fire.resolve),
    commands.Suppress: (suppress.plan, suppress.resolve),
    commands.Strike: (strike.plan, strike.resolve),
    commands.Cast: (cast.plan, cast.resolve),
    commands.FirstAid: (first_aid.plan, first_aid.resolve),
    commands.Hold: (hold.plan, hold.resolve),
    commands.Interact: (interact.plan, interact.resolve),
    commands.Improvise: (improvise.plan, improvise.resolve),
}


def check_choice(table: Table, decision: ActivateDecision, command: Activate) -> None:
    if command.fighter not in decision.fighters:
        choices = listed(map(table.called, decision.fighters))
        raise Refusal("round.draw", fighter=table.called(command.fighter), choices=choices)


def activate(referee: Referee, decision: ActivateDecision, command: Activate) -> None:
    check_choice(referee.table, decision, command)
    referee.record(FighterActivated(command.fighter))
    if referee.state.battle.fighters[command.fighter].reaction:
        referee.record(MarkerLost(command.fighter, "activated"))
    referee.then(AskOrder())


def ask_order(referee: Referee, step: AskOrder) -> None:
    """The activation ends by itself when no order is left, the fighter dies or the game is decided."""
    table = referee.table
    activation = table.scene.activation
    if activation is None:
        return
    fighter = table.fighter(activation.fighter)
    if fighter and (activation.may_advance or activation.may_act) and not is_decided(table):
        referee.ask(OrderDecision(seat=fighter.seat, fighter=fighter.id, default=EndActivation()))
    else:
        referee.record(ActivationEnded(activation.fighter))


def orders_left(table: Table, fighter: Fighter, order: Order) -> tuple[bool, bool]:
    """Whether the fighter may still advance, and still act, after this order."""
    check_allowed(table, fighter, order)
    now = table.scene.activation or Activation(fighter.id)
    if isinstance(order, (Move, Charge)):
        if not now.may_advance:
            raise Refusal("activation.forward", fighter=table.name(fighter))
        return False, now.may_act
    if not now.may_act:
        raise Refusal("activation.other", fighter=table.name(fighter))
    if not isinstance(order, FirstAid):
        return now.may_advance, False
    if not now.may_advance:
        raise Refusal("first_aid.only", fighter=table.name(fighter))
    return False, False


def plan(table: Table, fighter: Fighter, order: Order) -> object:
    """What the order would do, or the refusal that it would meet."""
    orders_left(table, fighter, order)
    charge(100)
    return _ORDERS[type(order)][0](table, fighter, order)


def give_order(referee: Referee, decision: OrderDecision, order: Order) -> None:
    table = referee.table
    fighter = table.scene.fighters[decision.fighter]
    may_advance, may_act = orders_left(table, fighter, order)
    judge, resolve = _ORDERS[type(order)]
    planned = affordable(partial(judge, table, fighter, order))
    referee.record(OrderIssued(fighter.id, order, may_advance, may_act))
    referee.then(AskOrder())
    resolve(referee, fighter, planned)


def end_activation(referee: Referee, decision: OrderDecision, command: EndActivation) -> None:
    referee.record(ActivationEnded(decision.fighter))
