"""The `random` bot. It is there to reach every corner of the rules, so it has no care for its fighters."""

from collections.abc import Callable, Iterable, Iterator
from math import cos, sin, tau
from random import Random
from typing import TypeVar, get_args

from msgspec.structs import replace

from escarmouche_domain import commands as c
from escarmouche_domain import decisions as d
from escarmouche_domain.advice import candidates
from escarmouche_domain.advice.options import judged
from escarmouche_domain.advice.outlook import route
from escarmouche_domain.bots.spots import deployment, foot, point, scattered, set_down
from escarmouche_domain.engine.table import Table, between, under
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.footprints import heading
from escarmouche_domain.geometry.points import Via, Waypoint
from escarmouche_domain.packs import effects as e
from escarmouche_domain.profiles import Characteristic
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.combat.fire import ranged_weapons
from escarmouche_domain.rules.movement.move import Forward
from escarmouche_domain.rules.reactions.react import possible_offers
from escarmouche_domain.rules.setup.deployment import fighter_placing, sentinel_placing
from escarmouche_domain.rules.setup.mission import objective_placing

T = TypeVar("T")
Ideas = Callable[[Table, Fighter, Random], Iterable[c.Order]]

_TRIES = 5
_SPOTS = 40
_IDLES = 0.04
_VIAS: tuple[Via, ...] = ("walk", "walk", "climb", "jump")
_CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)


def answer(table: Table, decision: d.Decision, rng: Random) -> c.Answer:
    match decision:
        case d.BriefingDecision():
            return c.ChooseBriefing(rng.choice([None, *table.pack.briefings]))
        case d.ObjectiveDecision():
            objective = next(set_down(objective_placing(table), scattered(table, rng, _SPOTS)), None)
            return c.PlaceObjective(foot(objective)) if objective else decision.default
        case d.SentinelDecision():
            sentinel = next(set_down(sentinel_placing(table), scattered(table, rng, _SPOTS)), None)
            return c.PlaceSentinel(foot(sentinel)) if sentinel else decision.default
        case d.DeploymentDecision():
            return _deploy(table, decision, rng)
        case d.ActivateDecision():
            return c.Activate(rng.choice(decision.fighters))
        case d.OrderDecision():
            return _order(table, table.scene.fighters[decision.fighter], rng)
        case d.ReactDecision():
            offer = rng.choice([None, *possible_offers(table, decision)])
            return c.React(offer.fighter, offer.reaction) if offer else c.Decline()
        case d.FleeDecision():
            return rng.choice([c.Flee("hidden"), c.Flee("full")])
        case d.PatrolDecision():
            return c.MoveSentinel(rng.choice(decision.choices).sentinel)
        case d.VoteDecision():
            return c.Vote(accept=rng.random() < 0.7)


def _deploy(table: Table, decision: d.DeploymentDecision, rng: Random) -> c.Answer:
    side, placed = table.scene.sides[decision.seat], list[Fighter]()
    for fighter in side.reserve:
        points, beside = scattered(table, rng, _SPOTS, side.zone), [friend.body for friend in placed]
        if there := next(set_down(fighter_placing(table, fighter), points, beside), None):
            placed.append(there)
    return deployment(decision, side.reserve, placed)


def _order(table: Table, fighter: Fighter, rng: Random) -> c.Answer:
    """A kind of order first and then one of its kind, so that a rare chance is not drowned among moves."""
    left = table.scene.activation
    if left is None or rng.random() < _IDLES:
        return c.EndActivation()
    kinds = [*(_FORWARD if left.may_advance else ()), *(_OTHER if left.may_act else ())]
    for _, ideas in sorted(kinds, key=lambda kind: rng.expovariate(kind[0])):
        for order in ideas(table, fighter, rng):
            if not isinstance(judged(table, fighter, order), Refusal):
                return order
    return c.EndActivation()


def _some(things: Iterable[T], rng: Random) -> list[T]:
    listed = list(things)
    return rng.sample(listed, min(len(listed), _TRIES))


def _legs(fighter: Fighter, rng: Random, count: int, share: float = 1) -> tuple[Waypoint, ...]:
    x, y, angle, legs = fighter.at.x, fighter.at.y, rng.uniform(0, tau), []
    for _ in range(count):
        length = rng.uniform(0.1, 1) * share * fighter.rating("move") / count
        x, y, angle = x + length * cos(angle), y + length * sin(angle), angle + rng.uniform(-1.5, 1.5)
        legs.append(Waypoint(round(x, 1), round(y, 1), rng.choice(_VIAS)))
    return tuple(legs)


def _paths(table: Table, fighter: Fighter, rng: Random) -> Iterator[c.Order]:
    for _ in range(_TRIES):
        yield c.Move(path=_legs(fighter, rng, rng.randint(1, 3)))


def _routes(table: Table, fighter: Fighter, rng: Random) -> Iterator[c.Order]:
    """Roughly toward somebody, or bands would seldom meet."""
    for goal in _some([*table.enemies(fighter), *table.scene.objectives.values()], rng)[:2]:
        at, far = fighter.at, rng.uniform(0.3, 0.9) * fighter.rating("move")
        share = min(0.9, far / max(between(fighter, goal), 1))
        x, y = at.x + (goal.at.x - at.x) * share, at.y + (goal.at.y - at.y) * share
        yield c.Move(to=point(x + rng.uniform(-1, 1), y + rng.uniform(-1, 1)))


def _errands(table: Table, fighter: Fighter, rng: Random) -> Iterator[c.Order]:
    for objective in _some(table.scene.objectives.values(), rng):
        if not objective.carrier and between(fighter, objective) < fighter.rating("move"):
            yield c.Move(to=foot(objective))


def _stunts(table: Table, fighter: Fighter, rng: Random) -> Iterator[c.Order]:
    """Straight at a piece of terrain: up it, over it, or into whatever it holds."""
    at, reach = fighter.at, fighter.rating("move")
    shapes = [feature.shape for feature in (*table.relief.floors, *table.relief.patches)]
    for shape in _some([shape for shape in shapes if shape.distance(at.x, at.y) < reach], rng):
        share = rng.uniform(0.5, 1.6)
        to = point(at.x + (shape.x - at.x) * share, at.y + (shape.y - at.y) * share)
        yield c.Move(path=(Waypoint(to.x, to.y, rng.choice(("jump", "climb", "climb"))),))


def _leaps(table: Table, fighter: Fighter, rng: Random) -> Iterator[c.Order]:
    """Only jumps that take a test: few places offer one, so the bot has to look."""
    at, reach = fighter.at, fighter.rating("move")
    beyond = table.relief.pits if under(at.z, table.numbers.step) else table.relief.floors
    for shape in _some([f.shape for f in beyond if f.shape.distance(at.x, at.y) < reach], rng):
        ux, uy, apart = heading(at.x, at.y, shape.x, shape.y)
        far = min(reach - 0.1, apart + rng.uniform(0, 8))
        jump = c.Move(path=(Waypoint(round(at.x + ux * far, 1), round(at.y + uy * far, 1), "jump"),))
        plan = judged(table, fighter, jump)
        if isinstance(plan, Forward) and route(table, fighter, plan).tests:
            yield jump


def _charges(table: Table, fighter: Fighter, rng: Random) -> Iterator[c.Order]:
    for charge in _some(candidates.charges(table, fighter), rng)[:2]:
        if rng.random() < 0.4:
            yield replace(charge, path=_legs(fighter, rng, 1, share=0.4))
        yield charge


def _listed(kind: type) -> Ideas:
    def ideas(table: Table, fighter: Fighter, rng: Random) -> Iterator[c.Order]:
        for order in _some([o for o in candidates.other_orders(table, fighter) if type(o) is kind], rng):
            if isinstance(order, c.Fire | c.Suppress | c.Strike) and rng.random() < 0.3:
                yield replace(order, weapon=rng.choice([None, *[w.id for w in fighter.profile.weapons]]))
            yield order

    return ideas


def _provocations(table: Table, fighter: Fighter, rng: Random) -> Iterator[c.Order]:
    """A shot at someone who could shoot back, which would otherwise be rare."""
    waiting = [
        e for e in table.enemies(fighter) if isinstance(e, Fighter) and e.reaction and ranged_weapons(e)
    ]
    yield from (c.Fire(enemy.id) for enemy in _some(waiting, rng))


def _improvisations(table: Table, fighter: Fighter, rng: Random) -> Iterator[c.Order]:
    amount, by = rng.randint(1, 2), rng.choice((-2, -1, 1, 2))
    tricks: list[tuple[str, e.Effect]] = [
        ("Throw a stone", e.Wound(amount)),
        ("Share a flask", e.Heal(amount, on="friends", within=10, only="hurt")),
        ("Kick over a brazier", e.Blast(8 + amount, on="fighters", within=4)),
        ("Shout advice", e.Modify(rng.choice(_CHARACTERISTICS), by, rounds=amount)),
        ("Whistle out of tune", e.ShiftGauge(by, on="fighters", only="sorcerers")),
        ("Cry alarm", e.SetMarker(gain=by > 0, on="fighters", within=15)),
        ("Roll a barrel", e.Push(5 * amount)),
        *[
            ("Make tempting noises", e.Summon(id, near="target"))
            for id in _some(table.pack.hostiles, rng)[:1]
        ],
    ]
    description, effect = rng.choice(tricks)
    target = rng.choice([None, *[enemy.id for enemy in table.enemies(fighter)]])
    yield c.Improvise(description, rng.choice(_CHARACTERISTICS), rng.randint(1, 5), (effect,), target)


_FORWARD: tuple[tuple[float, Ideas], ...] = (
    (2, _paths),
    (3, _routes),
    (2, _errands),
    (2, _stunts),
    (5, _leaps),
    (4, _charges),
)
_OTHER: tuple[tuple[float, Ideas], ...] = (
    (3, _listed(c.Fire)),
    (6, _provocations),
    (2, _listed(c.Suppress)),
    (6, _listed(c.Strike)),
    (4, _listed(c.Cast)),
    (9, _listed(c.Interact)),
    (1, _listed(c.FirstAid)),
    (1, _listed(c.Hold)),
    (0.25, _improvisations),
)
