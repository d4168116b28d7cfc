"""Before the first round: a briefing, then the best of a handful of legal places for each thing."""

from collections.abc import Iterable
from math import hypot
from random import Random

from escarmouche_domain import commands as c
from escarmouche_domain import decisions as d
from escarmouche_domain.bots.spots import deployment, foot, scattered, set_down
from escarmouche_domain.engine.table import Table, between, under
from escarmouche_domain.figures import Fighter, Figure
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.geometry.shapes import distance_to
from escarmouche_domain.rules.combat.fire import ranged_weapons
from escarmouche_domain.rules.setup.deployment import fighter_placing, sentinel_placing
from escarmouche_domain.rules.setup.mission import objective_placing

_SPOTS = 30


def choose_briefing(table: Table, rng: Random) -> c.ChooseBriefing:
    """By lot, the richer the likelier: a secret that can be guessed is none."""
    briefings = table.pack.briefings
    weights = [max(briefing.points, 0.01) for briefing in briefings.values()]
    return c.ChooseBriefing(rng.choices(list(briefings), weights)[0])


def _nearer_home(table: Table, seat: int, figure: Figure) -> float:
    """How much nearer it is to the seat's zone than to any other."""
    ways = {s.seat: distance_to(s.zone, figure.at.x, figure.at.y) for s in table.scene.sides if s.zone}
    own = ways.pop(seat, 0.0)
    return min(ways.values(), default=0.0) - own


def place_objective(table: Table, decision: d.ObjectiveDecision, rng: Random) -> c.Answer:
    """On the seat's own side of the table, where anybody can walk."""

    def worth(objective: Figure) -> float:
        awkward = objective.at.z != 0 or bool(table.relief.grounds(objective.body))
        return min(_nearer_home(table, decision.seat, objective), 25) - 100 * awkward

    best = max(set_down(objective_placing(table), scattered(table, rng, _SPOTS)), key=worth, default=None)
    return c.PlaceObjective(foot(best)) if best else decision.default


def place_sentinel(table: Table, decision: d.SentinelDecision, rng: Random) -> c.Answer:
    """In the others' way."""

    def worth(sentinel: Figure) -> float:
        return -_nearer_home(table, decision.seat, sentinel) - 2 * _way(sentinel, [_centre(table)])

    best = max(set_down(sentinel_placing(table), scattered(table, rng, _SPOTS)), key=worth, default=None)
    return c.PlaceSentinel(foot(best)) if best else decision.default


def deploy(table: Table, decision: d.DeploymentDecision, rng: Random) -> c.Answer:
    """The widest bases first, while there is room."""
    side, placed = table.scene.sides[decision.seat], list[Fighter]()
    for fighter in sorted(side.reserve, key=lambda fighter: -fighter.base):
        points, beside = scattered(table, rng, _SPOTS, side.zone), [friend.body for friend in placed]
        places = set_down(fighter_placing(table, fighter), points, beside)
        if best := max(places, key=lambda there: _post(table, there, placed), default=None):
            placed.append(best)
    return deployment(decision, side.reserve, placed)


def _post(table: Table, there: Fighter, friends: list[Fighter]) -> float:
    """Near the action and in open order, with shooters up high, and the leader and sorcerers behind."""
    goals = [foot(objective) for objective in table.scene.objectives.values()]
    way = (_way(there, [_centre(table)]) + _way(there, goals or [_centre(table)])) / 2
    worth = -way * (0.4 if there.leader or there.profile.spells else 1)
    worth -= sum([2 * max(0.0, 2.5 - between(there, friend)) for friend in friends], 0.0)
    worth -= sum(30 if ground == "dangerous" else 5 for ground in table.relief.grounds(there.body))
    if not under(abs(there.at.z), table.numbers.step):
        worth += 8 if there.at.z > 0 and ranged_weapons(there) else -30
    if any(
        between(there, sentinel) < table.numbers.watch_range for sentinel in table.scene.sentinels.values()
    ):
        worth -= 3
    return worth


def _centre(table: Table) -> Point:
    return Point(table.centre.x, table.centre.y)


def _way(figure: Figure, goals: Iterable[Point]) -> float:
    return min(hypot(goal.x - figure.at.x, goal.y - figure.at.y) for goal in goals)
