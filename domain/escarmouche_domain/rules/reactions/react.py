"""Indirect orders: offering reactions, and resolving the one that is taken."""

from msgspec.structs import replace

from escarmouche_domain.commands import Decline, React, Reaction
from escarmouche_domain.decisions import Offer, ReactDecision
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table
from escarmouche_domain.events.play import MarkerLost, ReactionsDeclined, ReactionTaken
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.geometry.tracing.tracer import trace
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.combat import fire, strike
from escarmouche_domain.rules.movement.ground import walk
from escarmouche_domain.rules.reactions.interception import interception
from escarmouche_domain.rules.reactions.pauses import is_ready
from escarmouche_domain.state.steps import Advance, OfferReactions, OfferReturnFire
from escarmouche_domain.text.names import listed, reaction_name


def may_return_fire(table: Table, target: Fighter, shooter: Fighter) -> bool:
    return (
        is_ready(table, target)
        and not table.ability(target, "fire")
        and fire.can_shoot(table, target, shooter)
    )


def reaction_attack(
    table: Table, reactor: Combatant, reaction: Reaction, against: Fighter
) -> fire.Shot | strike.Blow:
    """The shot or the blow of a reaction, from where the reactor stands. An interception is a charge."""
    if isinstance(reactor, Fighter) and reaction in ("return_fire", "opportunity_fire"):
        return fire.aim(table, reactor, against, reacting=True)
    return strike.blow(table, reactor, against, charging=reaction == "intercept", reacting=True)


def _attack(referee: Referee, reactor: Combatant, reaction: Reaction, against: Fighter) -> None:
    made = reaction_attack(referee.table, reactor, reaction, against)
    if isinstance(made, fire.Shot):
        return fire.shoot(referee, reactor, made, reaction)
    return strike.deal(referee, reactor, made, reaction)


def offer_return_fire(referee: Referee, step: OfferReturnFire) -> None:
    table = referee.table
    shooter, target = table.fighter(step.shooter), table.fighter(step.target)
    if shooter and target and may_return_fire(table, target, shooter):
        referee.then(OfferReactions(shooter.id, (Offer(target.id, "return_fire"),)))


def offer_reactions(referee: Referee, step: OfferReactions) -> None:
    """Ask clockwise from the active player, each with all their options, until none is left."""
    table = referee.table
    against = table.fighter(step.against)
    offers = [offer for offer in step.offers if against and _still_open(table, offer, against)]
    if against is None or not offers:
        return None
    if hostile := table.scene.hostiles.get(offers[0].fighter):
        referee.then(replace(step, offers=tuple(offers[1:])))
        return _attack(referee, hostile, "parting_blow", against)
    seats = {offer: fighter.seat for offer in offers if (fighter := table.fighter(offer.fighter))}
    seat = next(seat for seat in table.clockwise() if seat in seats.values())
    own = tuple(offer for offer, owner in seats.items() if owner == seat)
    decision = ReactDecision(seat=seat, against=against.id, offers=own, default=Decline())
    referee.then(replace(step, offers=tuple(offers)))
    if referee.state.match.players[seat].decline_reactions:
        return decline(referee, decision, Decline())
    return referee.ask(decision)


def _still_open(table: Table, offer: Offer, against: Fighter) -> bool:
    """Nobody moves during a pause, so what was within reach still is."""
    if offer.reaction == "parting_blow":
        return table.combatant(offer.fighter) is not None
    reactor = table.fighter(offer.fighter)
    if reactor is None or not is_ready(table, reactor, against.id):
        return False
    return _has_its_shot(table, offer, against)


def _has_its_shot(table: Table, offer: Offer, against: Fighter) -> bool:
    """Always so for an offer made here, but a fork takes over those of an imported log as they are."""
    if offer.reaction in ("intercept", "parting_blow"):
        return True
    return fire.can_shoot(table, table.scene.fighters[offer.fighter], against)


def decline(referee: Referee, decision: ReactDecision, command: Decline) -> None:
    referee.record(ReactionsDeclined(decision.seat, decision.against))
    _strike_off(referee, *decision.offers)


def possible_offers(table: Table, decision: ReactDecision) -> list[Offer]:
    against = table.scene.fighters[decision.against]
    return [offer for offer in decision.offers if _has_its_shot(table, offer, against)]


def chosen(table: Table, decision: ReactDecision, command: React) -> Offer:
    offer, offers = Offer(command.fighter, command.reaction), possible_offers(table, decision)
    if offer not in offers:
        choices = listed(reaction_name(made.reaction, table.called(made.fighter)) for made in offers)
        raise Refusal("react.offer", choices=choices)
    return offer


def react(referee: Referee, decision: ReactDecision, command: React) -> None:
    table = referee.table
    offer = chosen(table, decision, command)
    reactor, against = table.scene.fighters[offer.fighter], table.scene.fighters[decision.against]
    _strike_off(referee, offer)
    referee.record(ReactionTaken(reactor.id, offer.reaction, against.id))
    if offer.reaction != "parting_blow":
        referee.record(MarkerLost(reactor.id, "spent"))
    if offer.reaction == "intercept":
        return _intercept(referee, reactor, against)
    return _attack(referee, reactor, offer.reaction, against)


def _strike_off(referee: Referee, *offers: Offer) -> None:
    step = referee.take(OfferReactions)
    referee.then(replace(step, offers=tuple(offer for offer in step.offers if offer not in offers)))


def _intercept(referee: Referee, reactor: Fighter, mover: Fighter) -> None:
    """The reactor charges. If it gets there, the offers end and the mover loses the rest of its move."""
    table = referee.table
    path = interception(table, reactor, mover) or ()
    course = trace(table.relief, reactor.body, path, table.gait(reactor), table.traffic(reactor).blockers)
    walk(referee, reactor.id, course, "intercept")
    # An ability may have slowed it since the offer was made, so that it does not get there.
    if (arrived := referee.table.fighter(reactor.id)) and table.touches(arrived, mover):
        referee.take(OfferReactions)
        referee.take(Advance)
        _attack(referee, arrived, "intercept", mover)
