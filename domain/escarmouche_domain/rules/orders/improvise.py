"""An action that the players imagine, which every opponent must accept."""

from typing import Literal

from escarmouche_domain.commands import Improvise, Vote
from escarmouche_domain.decisions import VoteDecision
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table
from escarmouche_domain.events.match import VoteCast
from escarmouche_domain.events.play import ImprovisationDropped, ImprovisationResolved
from escarmouche_domain.figures import Fighter
from escarmouche_domain.packs.effects import Summon
from escarmouche_domain.pools import Pool
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.abilities import ability_terms
from escarmouche_domain.rules.effects import Cause, take_effect
from escarmouche_domain.state.steps import AttemptImprovisation


def pool(table: Table, fighter: Fighter, action: Improvise) -> Pool:
    special = ability_terms(table, "improvise", fighter, table.enemy(fighter, action.target))
    return Pool().plus("improvise", fighter.dice(action.characteristic)).including(special)


def plan(table: Table, fighter: Fighter, order: Improvise) -> Improvise:
    activation = table.scene.activation
    if activation and not activation.may_improvise:
        raise Refusal("improvise.again", fighter=table.name(fighter))
    if order.target and table.combatant(order.target) is None:
        raise Refusal("improvise.target", target=table.called(order.target))
    for effect in order.effects:
        if isinstance(effect, Summon) and effect.hostile not in table.pack.hostiles:
            raise Refusal("improvise.effect", hostile=effect.hostile)
    return order


def resolve(referee: Referee, fighter: Fighter, action: Improvise) -> None:
    referee.then(AttemptImprovisation(fighter.id, action))
    for seat in referee.table.clockwise(fighter.seat)[1:]:
        referee.ask(
            VoteDecision(seat=seat, by=fighter.seat, improvisation=action, default=Vote(accept=False))
        )


def vote(referee: Referee, decision: VoteDecision, command: Vote) -> None:
    referee.record(VoteCast(decision.seat, command.accept, "improvisation"))
    if not command.accept:
        drop(referee, "refused")


def drop(referee: Referee, reason: Literal["refused", "withdrawn"]) -> None:
    referee.lapse(*referee.state.battle.pending)
    referee.record(ImprovisationDropped(referee.take(AttemptImprovisation).fighter, reason))


def attempt(referee: Referee, step: AttemptImprovisation) -> None:
    table, action = referee.table, step.action
    if fighter := table.fighter(step.fighter):
        worked = (
            referee.roll("improvise", pool(table, fighter, action), fighter.id).successes >= action.successes
        )
        referee.record(ImprovisationResolved(fighter.id, worked))
        if worked:
            target = table.combatant(action.target or fighter.id)
            take_effect(referee, action.effects, Cause("improvise", "improvise", fighter, target))
