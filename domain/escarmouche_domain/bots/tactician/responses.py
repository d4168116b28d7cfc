"""The decisions of play other than orders: whom to activate, reactions, flight, sentinels and votes."""

from random import Random

from msgspec.structs import replace

from escarmouche_domain import commands as c
from escarmouche_domain import decisions as d
from escarmouche_domain.advice import candidates
from escarmouche_domain.advice.odds import test_odds
from escarmouche_domain.advice.outlook import reaction_odds
from escarmouche_domain.bots.tactician.actions import errand_worth
from escarmouche_domain.bots.tactician.appraisal import MARKER, POINT, Appraisal
from escarmouche_domain.bots.tactician.landmarks import stations
from escarmouche_domain.bots.tactician.prospects import Prospects
from escarmouche_domain.engine.table import at_most, between
from escarmouche_domain.figures import Fighter, Sentinel
from escarmouche_domain.rules.combat import fire, strike
from escarmouche_domain.rules.effects import Cause
from escarmouche_domain.rules.orders import improvise
from escarmouche_domain.rules.patrol import sentinels
from escarmouche_domain.rules.reactions.react import possible_offers, reaction_attack
from escarmouche_domain.rules.setup.placing import on_floor

_WORTH_A_MARKER = 0.3
_SPORTING = 1.5
"""The most that an opponent's improvised action may be expected to cost: about an ordinary attack."""


def activate(appraisal: Appraisal, decision: d.ActivateDecision, rng: Random) -> c.Activate:
    """The round can end on any patrol card, so whoever has most to do goes first."""
    fighters = appraisal.table.scene.fighters
    if len(decision.fighters) == 1:
        return c.Activate(decision.fighters[0])
    return c.Activate(
        max(decision.fighters, key=lambda id: _urgency(appraisal, fighters[id]) + rng.random() / 4)
    )


def _urgency(appraisal: Appraisal, fighter: Fighter) -> float:
    table, stakes, stride = appraisal.table, appraisal.stakes, fighter.rating("move")
    engaged = table.engaged_with(fighter)
    chances = [0.0]
    for charge in candidates.charges(table, fighter):
        enemy = table.target(fighter, charge.target)
        blows = 1 if engaged else 2
        chances.append(appraisal.attack(enemy, strike.blow(table, fighter, enemy).pool, blows))
    if fire.ranged_weapons(fighter) and not engaged:
        for enemy in sorted(table.enemies(fighter), key=lambda enemy: between(fighter, enemy))[:2]:
            if fire.can_shoot(table, fighter, enemy):
                chances.append(appraisal.attack(enemy, fire.aim(table, fighter, enemy).wounding))
    for objective in table.scene.objectives.values():
        if between(fighter, objective) <= stride:
            chances.append(errand_worth(appraisal, fighter, objective))
    if not stakes.later:
        for spot in stations(table, fighter, stakes.counted):
            there = on_floor(table, fighter, spot)
            if between(fighter, there) <= stride:
                chances.append(POINT * stakes.of_standing(fighter, there))
    exposed = 1.5 if engaged else 0.0
    return max(chances) + exposed + (1.0 if fighter.profile.spells else 0.0) - MARKER * fighter.reaction


def react(appraisal: Appraisal, decision: d.ReactDecision) -> c.Answer:
    against = appraisal.table.scene.fighters[decision.against]
    offers = possible_offers(appraisal.table, decision)
    offer = max(offers, key=lambda offer: _reaction(appraisal, offer, against), default=None)
    if offer is None or _reaction(appraisal, offer, against) <= 0:
        return c.Decline()
    return c.React(offer.fighter, offer.reaction)


def _reaction(appraisal: Appraisal, offer: d.Offer, against: Fighter) -> float:
    table = appraisal.table
    reactor = table.scene.fighters[offer.fighter]
    odds = reaction_odds(table, reactor, offer.reaction, against)
    worth = appraisal.hit(reactor, reaction_attack(table, reactor, offer.reaction, against))
    if offer.reaction == "parting_blow":
        return worth
    if offer.reaction == "intercept":
        # It robs the mover of the rest of its move, but stands within reach of its other order.
        worth += 1.0
        if table.scene.activation and table.scene.activation.may_act:
            riposte = appraisal.attack(reactor, strike.blow(table, against, reactor).pool)
            worth += 0.6 * (1 - (odds.kill or 0.0)) * riposte
        if any(relic.carrier == reactor.id for relic in table.scene.objectives.values()):
            worth -= 0.2 * appraisal.life(reactor)
    return worth - _WORTH_A_MARKER


def flee(appraisal: Appraisal, decision: d.FleeDecision) -> c.Flee:
    fighter = appraisal.table.scene.fighters[decision.fighter]
    prospects = Prospects(appraisal, fighter)
    hidden, full = [prospects.worth(replace(fighter, at=at)) for at in (decision.hidden, decision.full)]
    return c.Flee("full" if full > hidden else "hidden")


def move_sentinel(appraisal: Appraisal, decision: d.PatrolDecision) -> c.MoveSentinel:
    """The one that ends up watching more of the enemy, and less of the seat's own."""
    table = appraisal.table

    def watching(sentinel: Sentinel) -> float:
        near = [f for f in table.fighters() if at_most(between(sentinel, f), table.numbers.watch_range)]
        near = [fighter for fighter in near if not table.ability(fighter, "sentinels")]
        return sum([appraisal.attack(f, sentinels.watch_pool(table, sentinel, f)) for f in near], 0.0)

    def gain(choice: d.SentinelChoice) -> float:
        sentinel = table.scene.sentinels[choice.sentinel]
        at = sentinels.destination(table, sentinel, table.scene.fighters[choice.toward])
        return watching(replace(sentinel, at=at)) - watching(sentinel) if at else 0.0

    return c.MoveSentinel(max(decision.choices, key=gain).sentinel)


def vote(appraisal: Appraisal, decision: d.VoteDecision) -> c.Vote:
    table, action = appraisal.table, decision.improvisation
    actor = table.fighter(table.scene.activation.fighter) if table.scene.activation else None
    if action is None or actor is None:
        return c.Vote(accept=True)
    works = test_odds(table, improvise.pool(table, actor, action), action.successes).success or 0.0
    cause = Cause("", "", actor, table.combatant(action.target or actor.id))
    harms = [min(0.0, appraisal.effects(table, (effect,), cause)) for effect in action.effects]
    return c.Vote(accept=works * sum(harms, 0.0) >= -_SPORTING)
