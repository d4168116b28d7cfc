"""Which rule takes each answer and each step, and the loop that resolves steps until a player is needed."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from escarmouche_domain import commands as c
from escarmouche_domain import decisions as d
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.refusals import Conflict, Refusal
from escarmouche_domain.rules.match import correction, resign, undo
from escarmouche_domain.rules.orders import advance, improvise, suppress
from escarmouche_domain.rules.patrol import hostiles, patrol_card, sentinels
from escarmouche_domain.rules.reactions import react
from escarmouche_domain.rules.round import activation, rounds
from escarmouche_domain.rules.setup import deployment, mission
from escarmouche_domain.state import steps as s
from escarmouche_domain.state.battle import Scene
from escarmouche_domain.state.match import Player
from escarmouche_domain.text.names import listed, player_name


def _vote(referee: Referee, decision: d.VoteDecision, command: c.Vote) -> None:
    if decision.correction:
        return correction.vote(referee, decision, command)
    return (improvise.vote if decision.to_seq is None else undo.vote)(referee, decision, command)


ANSWERS: dict[type, tuple[type, Callable[[Referee, Any, Any], None]]] = {
    c.ChooseBriefing: (d.BriefingDecision, mission.choose_briefing),
    c.PlaceObjective: (d.ObjectiveDecision, mission.place_objective),
    c.PlaceSentinel: (d.SentinelDecision, deployment.place_sentinel),
    c.Deploy: (d.DeploymentDecision, deployment.deploy),
    c.Activate: (d.ActivateDecision, activation.activate),
    **dict.fromkeys(get_args(c.Order), (d.OrderDecision, activation.give_order)),
    c.EndActivation: (d.OrderDecision, activation.end_activation),
    c.React: (d.ReactDecision, react.react),
    c.Decline: (d.ReactDecision, react.decline),
    c.Flee: (d.FleeDecision, suppress.flee),
    c.MoveSentinel: (d.PatrolDecision, patrol_card.move_sentinel),
    c.Vote: (d.VoteDecision, _vote),
}

STEPS: dict[type, Callable[[Referee, Any], None]] = {
    s.PlaceObjectives: mission.place_objectives,
    s.RollForDeployment: deployment.roll_for_deployment,
    s.AskSentinel: deployment.ask_sentinel,
    s.AskDeployment: deployment.ask_deployment,
    s.StartRound: rounds.start_round,
    s.Draw: rounds.draw,
    s.AskOrder: activation.ask_order,
    s.Advance: advance.advance,
    s.OfferReactions: react.offer_reactions,
    s.OfferReturnFire: react.offer_return_fire,
    s.TakeFlight: suppress.take_flight,
    s.SentinelWatch: sentinels.watch,
    s.AttemptImprovisation: improvise.attempt,
    s.LeadPatrol: patrol_card.lead,
    s.HostilesHunt: hostiles.hunt,
    s.FollowPatrol: patrol_card.follow,
    s.AskAgain: resign.ask_again,
}


def work_through(referee: Referee) -> None:
    while referee.steps_left and not referee.state.battle.pending:
        step = referee.steps_left.pop(0)
        STEPS[type(step)](referee, step)


def check_running(scene: Scene) -> None:
    if scene.status == "lobby":
        raise Refusal("decisions.lobby")
    if scene.status == "finished":
        raise Refusal("game.end")


def still_open(id: int, pending: Sequence[d.Decision]) -> d.Decision:
    for decision in pending:
        if decision.id == id:
            return decision
    raise Conflict("stale_decision")


def answered_by(
    command: c.Answer,
    seat: int | None,
    *,
    pack: Pack,
    scene: Scene,
    pending: Sequence[d.Decision],
    players: Sequence[Player],
) -> d.Decision:
    """The seat's open decision that this command answers."""
    own = [decision for decision in pending if decision.seat == seat]
    for decision in own:
        if type(decision) is ANSWERS[type(command)][0]:
            return decision
    check_running(scene)
    if own:
        raise Refusal("decisions.kind", own[0].kind)
    waited_for = dict.fromkeys(player_name(pack, players, asked.seat) for asked in pending)
    raise Refusal("decisions.turn", names=listed(waited_for))
