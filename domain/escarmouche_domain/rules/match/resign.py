"""Resigning: the player loses, and their fighters leave."""

from escarmouche_domain.decisions import Decision, OrderDecision, PatrolDecision, ReactDecision, VoteDecision
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.events.flow import PlayerResigned
from escarmouche_domain.events.play import ActivationEnded
from escarmouche_domain.rules.orders import improvise
from escarmouche_domain.rules.round.ending import finish, is_decided, take_out
from escarmouche_domain.rules.round.rounds import end_round
from escarmouche_domain.state.steps import AskAgain, AskOrder, FollowPatrol


def leave(referee: Referee, *departures: PlayerResigned) -> None:
    take_out(referee, *departures)
    table = referee.table
    if not is_decided(table):
        # The step that asked is still first of those left, and will ask again if there is still cause.
        return referee.lapse(*[decision for decision in table.scene.pending if _moot(referee, decision)])
    return end_early(referee)


def end_early(referee: Referee) -> None:
    """Fewer than two players have fighters left, and no order brought that about."""
    table = referee.table
    referee.lapse(*table.scene.pending)
    if table.scene.activation:
        referee.record(ActivationEnded(table.scene.activation.fighter))
    if table.scene.status == "playing":
        return end_round(referee, "last_standing")
    return finish(referee, "last_standing")


def ask_again(referee: Referee, step: AskAgain) -> None:
    """Someone may have resigned while a fork had these decisions set aside."""
    if any(isinstance(d, VoteDecision) and not referee.table.in_play(d.seat) for d in step.decisions):
        improvise.drop(referee, "refused")
        return
    for decision in step.decisions:
        if referee.table.in_play(decision.seat) and not _moot(referee, decision):
            referee.ask(decision)
        elif isinstance(decision, OrderDecision):
            referee.then(AskOrder())


def _moot(referee: Referee, decision: Decision) -> bool:
    """It is about fighters that have left, or about a melee that their leaving has ended."""
    table = referee.table
    match decision:
        case ReactDecision():
            return table.fighter(decision.against) is None
        case PatrolDecision():
            quarries = [table.fighter(choice.toward) for choice in decision.choices]
            seeks_melee = any(isinstance(step, FollowPatrol) for step in referee.steps_left)
            return any(q is None or (seeks_melee and not table.engaged_with(q)) for q in quarries)
        case VoteDecision():
            return not table.in_play(decision.by)
    return False
