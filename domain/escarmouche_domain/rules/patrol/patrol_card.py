"""A patrol card: the active player's sentinel, the hostiles, then the other players' sentinels."""

from functools import partial

from escarmouche_domain.commands import MoveSentinel
from escarmouche_domain.decisions import PatrolDecision, SentinelChoice
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, by_id, nearest_first
from escarmouche_domain.figures import Sentinel
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.patrol.sentinels import float_to
from escarmouche_domain.state.steps import FollowPatrol, HostilesHunt, LeadPatrol
from escarmouche_domain.text.names import listed


def lead(referee: Referee, step: LeadPatrol) -> None:
    """Any sentinel goes toward the last fighter that moved, shot, cast or struck, if it is alive."""
    table = referee.table
    seats, quarry = table.clockwise(), table.fighter(table.scene.last_actor)
    if quarry and table.scene.sentinels:
        choices = [SentinelChoice(s.id, quarry.id) for s in by_id(table.scene.sentinels.values())]
        _ask(referee, step, seats[0], choices)
    else:
        referee.then(HostilesHunt(), FollowPatrol(tuple(seats[1:])))


def follow(referee: Referee, step: FollowPatrol) -> None:
    """A sentinel not yet moved goes toward the nearest engaged fighter that it sees."""
    table = referee.table
    seats = tuple(seat for seat in step.seats if table.in_play(seat))
    idle = by_id(s for s in table.scene.sentinels.values() if s.id not in step.moved)
    if not seats or not idle:
        return
    if choices := referee.measure(partial(_melees_seen, table, idle)):
        _ask(referee, FollowPatrol(seats, step.moved), seats[0], choices)


def _melees_seen(table: Table, sentinels: list[Sentinel]) -> list[SentinelChoice]:
    engaged = [fighter for fighter in table.fighters() if table.engaged_with(fighter)]
    choices = []
    for sentinel in sentinels:
        if seen := next((f for f in nearest_first(sentinel, engaged) if table.sees(sentinel, f)), None):
            choices.append(SentinelChoice(sentinel.id, seen.id))
    return choices


def _ask(referee: Referee, step: LeadPatrol | FollowPatrol, seat: int, choices: list[SentinelChoice]) -> None:
    referee.then(step)
    referee.ask(PatrolDecision(seat=seat, choices=tuple(choices), default=MoveSentinel(choices[0].sentinel)))


def chosen(table: Table, decision: PatrolDecision, command: MoveSentinel) -> SentinelChoice:
    for choice in decision.choices:
        if choice.sentinel == command.sentinel:
            return choice
    rule = "patrol.others" if command.sentinel in table.scene.sentinels else "patrol.active"
    choices = listed(table.called(choice.sentinel) for choice in decision.choices)
    raise Refusal(rule, sentinel=table.called(command.sentinel), choices=choices)


def move_sentinel(referee: Referee, decision: PatrolDecision, command: MoveSentinel) -> None:
    table = referee.table
    choice = chosen(table, decision, command)
    if referee.steps_left and isinstance(referee.steps_left[0], LeadPatrol):
        referee.take(LeadPatrol)
        others = tuple(table.clockwise(decision.seat)[1:])
        referee.then(HostilesHunt(), FollowPatrol(others, (choice.sentinel,)))
    else:
        step = referee.take(FollowPatrol)
        referee.then(FollowPatrol(step.seats[1:], (*step.moved, choice.sentinel)))
    float_to(referee, table.scene.sentinels[choice.sentinel], table.scene.fighters[choice.toward])
