"""Whether a game can go on from the end of a command, as a fork or an undo may ask it to."""

from collections.abc import Sequence
from itertools import pairwise

from escarmouche_domain import decisions as d
from escarmouche_domain.geometry.tracing.courses import Course
from escarmouche_domain.log.checks import require
from escarmouche_domain.rules.dispatch import ANSWERS
from escarmouche_domain.state import State
from escarmouche_domain.state import steps as s
from escarmouche_domain.state.battle import Battle

_MOST_STEPS = 32
_SETUP_STEPS = (s.PlaceObjectives, s.RollForDeployment, s.AskSentinel, s.AskDeployment, s.StartRound)
_SETUP_DECISIONS = (d.ObjectiveDecision, d.SentinelDecision, d.DeploymentDecision)


def check_pause(state: State) -> None:
    battle, match = state.battle, state.match
    full = len(match.players) == match.settings.seats
    require(full == (battle.status != "lobby"), "a game leaves the lobby when its last seat is taken")
    require(
        match.chance_state.revealed == (battle.status == "finished"),
        "the secret is revealed when the game ends",
    )
    require((battle.result is not None) == (battle.status == "finished"), "only a finished game has a result")
    undoing = any(vote.to_seq is not None for vote in match.votes)
    require(bool(match.undo) == undoing, "an undo request needs somebody's vote")
    asked = {(vote.by, vote.to_seq, vote.correction) for vote in match.votes}
    require(len(asked) <= 1, "several requests are being voted on")
    for vote in match.votes:
        _check_default(vote)
    if battle.status in ("lobby", "setup"):
        require(all(side.zone for side in battle.sides), "a seat has no zone to deploy in")
    if battle.status in ("lobby", "finished"):
        require(not battle.pending, "a decision is open although the status is {}", battle.status)
        require(not battle.result or len(battle.result.scores) == len(battle.sides), "a score is missing")
        return
    require(battle.pending, "the game is not over, and waits for nobody")
    decisions, steps = battle.pending, battle.steps
    if all(isinstance(decision, d.BriefingDecision) for decision in decisions):
        for decision in decisions:
            _check_default(decision)
        decisions = ()
        if steps and isinstance(steps[0], s.AskAgain):
            decisions, steps = steps[0].decisions, steps[1:]
    votes = all(isinstance(decision, d.VoteDecision) for decision in decisions)
    require(
        len(decisions) <= (len(battle.sides) if votes else 1), "decisions are open that cannot be together"
    )
    fleeing = any(isinstance(decision, d.FleeDecision) for decision in decisions)
    _check_steps(battle, steps, fleeing=fleeing)
    for decision in decisions:
        _check_default(decision)
        # One that a fork has set aside is dropped if its player resigns meanwhile.
        if decision in battle.pending or not battle.sides[decision.seat].resigned:
            _check_decision(battle, decision, steps[0])


def _check_default(decision: d.Decision) -> None:
    require(ANSWERS[type(decision.default)][0] is type(decision), "a decision's default does not answer it")


def _check_steps(battle: Battle, steps: Sequence[s.Step], *, fleeing: bool) -> None:
    setup = battle.status == "setup"
    last = (s.RollForDeployment, s.StartRound) if setup else (s.Draw,)
    require(steps and isinstance(steps[-1], last), "the steps left would bring the game to a halt")
    require(len(steps) <= _MOST_STEPS, "too many steps are left")
    for index, (step, following) in enumerate(pairwise(steps)):
        misplaced = isinstance(step, (*last, s.AskAgain)) or isinstance(step, _SETUP_STEPS) != setup
        stray_flight = isinstance(step, s.TakeFlight) and (index or not fleeing)
        require(not misplaced and not stray_flight, "a {} step is out of place", step.__struct_config__.tag)
        if isinstance(step, s.Advance | s.TakeFlight):
            _check_course(battle, step.course, step.along if isinstance(step, s.Advance) else step.hidden)
        if isinstance(step, s.OfferReactions):
            _check_offers(battle, step, following)


def _check_course(battle: Battle, course: Course, along: float) -> None:
    distances = [station.along for station in course.stations]
    require(distances and distances == sorted(distances) and not distances[0], "a course is out of order")
    marks = [along, *(hazard.along for hazard in course.hazards), *(leap.lands for leap in course.leaps)]
    require(max(marks) <= course.length + 1, "a step points beyond the end of its course")
    width, depth = battle.table.width, battle.table.depth
    require(
        all(0 <= at.x <= width and 0 <= at.y <= depth for at in course.stations), "a course leaves the table"
    )


def _check_offers(battle: Battle, step: s.OfferReactions, following: s.Step) -> None:
    for offer in step.offers:
        require(offer.fighter != step.against, "a fighter cannot react to itself")
        require(offer.fighter in battle.fighters or offer.reaction == "parting_blow", "hostiles do not react")
        require(
            offer.reaction != "intercept" or isinstance(following, s.Advance), "no move is there to intercept"
        )


def _check_decision(battle: Battle, decision: d.Decision, step: s.Step) -> None:
    def owned(id: str) -> bool:
        fighter = battle.fighters.get(id)
        return fighter is not None and fighter.seat == decision.seat and fighter.health > 0

    fits = isinstance(decision, _SETUP_DECISIONS) == (battle.status == "setup")
    match decision:
        case d.BriefingDecision():
            fits = False
        case d.DeploymentDecision():
            fits &= bool(battle.sides[decision.seat].reserve)
        case d.ActivateDecision():
            fits &= bool(decision.fighters) and all(map(owned, decision.fighters))
        case d.OrderDecision():
            active = battle.activation.fighter if battle.activation else None
            fits &= owned(decision.fighter) and decision.fighter == active
        case d.ReactDecision():
            fits &= isinstance(step, s.OfferReactions) and step.against == decision.against
            fits &= all(owned(o.fighter) and o in getattr(step, "offers", ()) for o in decision.offers)
        case d.FleeDecision():
            fits &= (
                isinstance(step, s.TakeFlight) and owned(step.fighter) and step.fighter == decision.fighter
            )
        case d.PatrolDecision():
            fits &= isinstance(step, s.LeadPatrol | s.FollowPatrol) and bool(decision.choices)
        case d.VoteDecision():
            fits &= isinstance(step, s.AttemptImprovisation) and not decision.is_aside
    require(fits, "the open {} decision does not fit the table or the steps left", decision.kind)
