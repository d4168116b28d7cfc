"""If any point of a course allows a reaction, it is offered, and at the right point.

The judge tries points a few tenths of a millimetre apart. `RANDOM_TABLES=0:2000` plays the full-size run.
"""

import math
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from escarmouche_domain.advice.options import judged
from escarmouche_domain.engine.table import Table, between
from escarmouche_domain.geometry.pathfinding.routes import route_to_contact
from escarmouche_domain.geometry.terrain import Solid
from escarmouche_domain.geometry.tracing.tracer import position_at, trace
from escarmouche_domain.rules.combat.fire import can_shoot
from escarmouche_domain.rules.movement.move import Forward
from escarmouche_domain.rules.reactions.interception import interception
from escarmouche_domain.rules.reactions.stops import standing_at
from escarmouche_domain.state.steps import Advance
from tests.support import positions as p
from tests.support.crowded import SIZE, crowded_pieces, seeds
from tests.support.games import as_command
from tests.support.terrain import box, random_figures, table

FIRE, INTERCEPT = "opportunity_fire", "intercept"
FINE, COARSE = 0.03, 0.15
"""Between the points tried for a shot, and for an interception, which costs a search each."""
NEAR_ENOUGH = {FIRE: 0.2, INTERCEPT: 1.0}
"""How far from the right point a pause may be."""
SHIFT = 20
"""The pieces are drawn round the origin, and a game wants them on its table."""


def shifted(value):
    if isinstance(value, dict):
        return {key: item + SHIFT if key in ("x", "y") else shifted(item) for key, item in value.items()}
    return [shifted(item) for item in value] if isinstance(value, list | tuple) else value


class Scene:
    """A mover and a friend; two archers and two guards among the pieces; an archer behind a slit."""

    def __init__(self, rng):
        self.rng, pieces = rng, crowded_pieces(rng)
        bodies = random_figures(rng, table(*pieces, size=SIZE), 6)
        self.figures = {
            id: {
                "x": b.x + SHIFT,
                "y": b.y + SHIFT,
                "base": 2 * b.radius,
                "height": rng.choice((1, b.height, b.height)),
            }
            for id, b in zip(("a", "a2", "b", "b2", "b3", "b4"), bodies, strict=True)
        }
        y, slit = bodies[0].y + rng.uniform(-4, 4), rng.uniform(0.03, 0.2)
        pieces += [
            box(Solid, 60, 63, y - 15, y, height=30),
            box(Solid, 60.1, 63, y + slit, y + 15, height=30),
        ]
        self.figures["b5"] = {"x": 66 + SHIFT, "y": y + slit / 2 + SHIFT}
        self.terrain = [("terrain", shifted(msgspec.to_builtins(piece))) for piece in pieces]
        self.ranges = {"b": 40, "b2": 40, "b5": 80}
        self.moves = {"b3": rng.uniform(4, 14), "b4": 0}

    def start(self):
        def lay(id, fields):
            if id in self.ranges:
                return p.archer(id, weapons=[p.SLING | {"range": self.ranges[id]}], **fields)
            if id in self.moves:
                return p.guard(id, move=self.moves[id], **fields)
            return p.fighter(id, maximum=60, move=25, **fields)

        return p.start(*[lay(id, fields) for id, fields in self.figures.items()], *self.terrain)

    def an_order(self, board, mover):
        """A legal move or charge that is routed, drawn, climbed or jumped, if a few tries find one."""
        rng = self.rng

        def leg(via):
            return {
                "x": mover.at.x + rng.uniform(-11, 11),
                "y": mover.at.y + rng.uniform(-11, 11),
                "via": via,
            }

        for kind in rng.sample(("to", "path", "heights", "heights", "charge", "dive"), 6):
            for _ in range(3 if kind == "charge" else 15):
                vias = ("walk",) if kind == "path" else ("climb", "jump")
                path = [leg(rng.choice(vias)) for _ in range(rng.randint(1, 2))]
                order = {"type": "move", "path": path}
                if kind == "to":
                    order = {"type": "move", "to": {"x": path[0]["x"], "y": path[0]["y"]}}
                elif kind in ("charge", "dive"):
                    lead = path[:1] if kind == "dive" else None
                    order = {"type": "charge", "target": rng.choice(("b", "b2")), "path": lead}
                plan = judged(board, mover, as_command(order))
                if isinstance(plan, Forward) and (
                    kind != "heights" or len({s.z for s in plan.course.stations}) > 1
                ):
                    return order, plan.course
        return None, None

    def leave_little_to_spare(self, board, mover, course):
        """One range, and one guard's M, are cut to what only just suffices somewhere."""
        stops = [there for _, there in points(board, mover, course, 0.7)]
        archer, guard = board.fighter("b2"), board.fighter("b4")
        distances = [between(archer, there) for there in stops if board.sees(archer, there)]
        self.ranges["b2"] = max(min(distances, default=40), 0.1)
        costs, gait = [20.0], board.gait(guard)
        for there in sorted(stops, key=lambda there: between(guard, there)):
            traffic = board.traffic(guard, there)
            path = route_to_contact(board.relief, guard.body, there.body, gait, traffic, min(costs))
            if path is not None:
                costs.append(trace(board.relief, guard.body, path, gait, traffic.blockers).cost)
        self.moves["b4"] = min(costs)


def points(board, mover, course, stride):
    """Where the mover could stop."""
    alongs = {stride * i for i in range(math.ceil(course.length / stride))} | {
        s.along for s in course.stations
    }
    stops = [(along, standing_at(board, mover, course, along)) for along in sorted(alongs)]
    return [(along, there) for along, there in stops if there]


def played(game, order):
    """Where each reaction is offered to one who declines them all."""
    offered = {}
    game.do(0, order)
    while game.asks == [(1, "react")]:
        advance = next(step for step in game.battle.steps if isinstance(step, Advance))
        assert not offered.keys() & set(game.offers)
        offered |= {offer: advance.along for offer in game.offers if offer[1] != "parting_blow"}
        game.do(1, "decline")
    return offered


def check_charged(board, mover, course, target, offered, stops, shared):
    """A pause that is `shared` with another reaction may be a millimetre late."""
    usual = max(0, course.length - 1)
    if (there := standing_at(board, mover, course, usual)) and can_shoot(board, target, there):
        assert offered == usual or (shared and usual < offered <= usual + 0.1)
        return
    chances = [
        along
        for along, there in stops
        if not board.touches(target, there) and can_shoot(board, target, there)
    ]
    take_offs = [
        pytest.approx(leap.along, abs=0.011) for leap in course.leaps if leap.along < usual < leap.lands
    ]
    if chances:
        assert offered is not None
        assert offered >= chances[-1] - NEAR_ENOUGH[FIRE] or offered in take_offs


@pytest.mark.parametrize("seed", seeds(16))
def test_every_reaction_that_some_point_allows_is_offered_there(seed):
    check_reactions(seed)


HARD_TO_CATCH = {
    "a guard a hair inside a wall": 272,
    "contact on the rim of a bog": 293,
    "one guard whose search is too costly, and another": 630,
    "a free spot only where the course ends": 843,
    "a nook between a friend and a pit": 1544,
    "a way through a bog that polishing brings within M": 788,
}


@pytest.mark.parametrize("table", HARD_TO_CATCH)
def test_interceptions_that_are_hard_to_find(table):
    check_reactions(HARD_TO_CATCH[table])


def check_reactions(seed):
    scene = Scene(Random(f"reactions:{seed}"))
    game = scene.start()
    board, mover = Table(game.pack, game.battle), game["a"]
    order, course = scene.an_order(board, mover)
    if order is None:
        pytest.skip("the mover is hemmed in")
    scene.leave_little_to_spare(board, mover, course)
    game = scene.start()
    board = Table(game.pack, game.battle)

    offered = played(game, order)

    stopped = game.told("fighter_fell") or not game["a"].health
    marks = [hazard for hazard in course.hazards if hazard.ground == "deadly"] + list(course.leaps)
    got_to = min(mark.along for mark in marks) if stopped else math.inf
    stops = {FIRE: points(board, mover, course, FINE), INTERCEPT: points(board, mover, course, COARSE)}
    for id, reaction in [*[(id, FIRE) for id in scene.ranges], *[(id, INTERCEPT) for id in scene.moves]]:
        reactor, at = board.fighter(id), offered.get((id, reaction))
        allows = can_shoot if reaction == FIRE else lambda *pair: interception(*pair) is not None
        if at is not None:
            assert allows(board, reactor, replace(mover, at=position_at(course, at)))
        if board.engaged_with(reactor):
            assert at is None
        elif id != order.get("target"):
            before = min(got_to, math.inf if at is None else at - NEAR_ENOUGH[reaction])
            missed = (
                along for along, there in stops[reaction] if along < before and allows(board, reactor, there)
            )
            assert next(missed, None) is None, f"{id} could {reaction} there, and is asked at {at}"
        elif not stopped:
            check_charged(board, mover, course, reactor, at, stops[FIRE], [*offered.values()].count(at) > 1)
