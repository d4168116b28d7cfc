"""Cutting pieces, reordering them or hiding one under a solid changes nothing that a player can notice."""

import itertools
from math import inf
from random import Random

import msgspec
import pytest

from escarmouche_domain.geometry.pathfinding.routes import Traffic, approach, route_to, route_to_contact
from escarmouche_domain.geometry.pathfinding.straight import walk_away
from escarmouche_domain.geometry.sight import covers, sees
from escarmouche_domain.geometry.tracing.tracer import Obstructed, trace
from escarmouche_domain.refusals import Refusal
from tests.support.crowded import SIZE, crowded_pieces, redrawn, seeds
from tests.support.oracle import Oracle
from tests.support.positions import before_patrol, fighter, hostile
from tests.support.terrain import GAIT, climb, jump, random_figures, table, walk


def leaves(value):
    """Every number and word in a value, but for the ids of pieces."""
    if isinstance(value, dict):
        return [leaf for key, part in value.items() if key != "piece" for leaf in leaves(part)]
    return [leaf for part in value for leaf in leaves(part)] if isinstance(value, list | tuple) else [value]


def traced(relief, body, path):
    try:
        return trace(relief, body, path, GAIT, ())
    except Obstructed as obstruction:
        return obstruction.reason


def played(pieces, figures, goal):
    """The events of a move past an enemy who could shoot or intercept, and then of a hostile's hunt."""
    a, b, h = [{"x": figure.x, "y": figure.y, "base": 2 * figure.radius} for figure in figures]
    things = [fighter("a", **a), fighter("b", **b, reaction=True, move=8), hostile("h", **h, move=12)]
    terrain = [("terrain", msgspec.to_builtins(piece)) for piece in pieces]
    try:
        game = before_patrol(*things, *terrain)
        events = game.do(0, "move", to={"x": goal.x, "y": goal.y})
        while game.state.pending[0].kind == "react":
            events += game.do(1, "decline")
        events += game.do(0, "end_activation")
    except Refusal as refusal:
        return refusal.key
    asked = [event.decision for event in events if event.type == "decision_asked"]
    return [e for e in events if e.type == "figure_moved"], [getattr(d, "offers", ()) for d in asked]


def rulings(pieces, figures, paths):
    relief = table(*pieces, size=SIZE)
    for index, (body, other) in enumerate(itertools.pairwise(figures)):
        for path in paths[index]:
            yield "course", traced(relief, body, path)
        for target in figures[index + 1 :]:
            yield "sight", sees(relief, body, target, 0.5)
            yield "cover", [len(covers(relief, *pair, 0.5, 1)) for pair in ((body, target), (target, body))]
        yield "flight", walk_away(relief, body, other, 20, GAIT, Traffic([other]), 1)
    a, b, c, d = figures[:4]
    yield "route", route_to(relief, a, walk(d.x, d.y), GAIT, Traffic([b]), 30)
    yield "charge", route_to_contact(relief, b, c, GAIT, Traffic([c]), 20)
    yield "hunt", approach(relief, c, d, GAIT, Traffic([d]), 12)
    yield "game", played(pieces, (a, b, c), d)


def compare_drawings(seed):
    """Gives the kind of each ruling that was compared."""
    rng = Random(seed)
    pieces = crowded_pieces(rng)
    figures = random_figures(rng, table(*pieces, size=SIZE), 6)

    def leg():
        return rng.choice((walk, walk, climb, jump))(rng.randint(2, SIZE - 2), rng.randint(2, SIZE - 2))

    paths = [[[leg()], [leg()], [leg(), leg()]] for _ in figures]
    drawn, again = (list(rulings(way, figures, paths)) for way in (pieces, redrawn(rng, pieces)))
    for (kind, ruling), (_, other) in zip(drawn, again, strict=True):
        expected = pytest.approx(leaves(msgspec.to_builtins(ruling)), abs=0.001)
        assert leaves(msgspec.to_builtins(other)) == expected, kind
    return [kind for kind, _ in drawn]


@pytest.mark.parametrize("seed", seeds(12))
def test_no_ruling_depends_on_how_the_terrain_is_drawn(seed):
    compare_drawings(seed)


HARD_TO_WELD = {
    "a cut that runs along another piece's edge": 14,
    "a hidden corner beside a crossing": 1488,
    "a cut that ends beside a corner": 1820,
}


@pytest.mark.parametrize("table", HARD_TO_WELD)
def test_a_point_that_shapes_nothing_moves_no_corner(table):
    compare_drawings(HARD_TO_WELD[table])


@pytest.mark.parametrize("seed", seeds(6))
def test_the_merged_floors_and_grounds_agree_with_shapely(seed):
    rng = Random(seed)
    pieces = redrawn(rng, crowded_pieces(rng))
    relief, oracle = table(*pieces, size=SIZE), Oracle(pieces)
    for _ in range(60):
        x, y = rng.uniform(0, SIZE), rng.uniform(0, SIZE)
        z = oracle.floor(x, y)
        if all(floor.shape.to_edge(x, y) > 0.02 for floor in relief.floors):
            assert relief.floor(x, y) == z
        for ground in ("difficult", "dangerous", "deadly"):
            patches = [patch for patch in relief.patches if (patch.ground, patch.level) == (ground, z)]
            away = min([patch.shape.distance(x, y) for patch in patches], default=inf)
            assert (
                oracle.to_ground(x, y, z, ground, 0) - 0.02 <= away <= oracle.to_ground(x, y, z, ground, 0.02)
            )
