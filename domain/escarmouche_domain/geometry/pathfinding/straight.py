"""Moves that the referee makes: flight, floating, and settling on a free spot."""

from collections.abc import Sequence
from math import inf
from typing import Final

from escarmouche_domain.geometry.bodies import Body, gap
from escarmouche_domain.geometry.borders import candidates
from escarmouche_domain.geometry.footprints import XY, heading, hypot, rounded, snapped
from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.pathfinding.rays import advance
from escarmouche_domain.geometry.pathfinding.walker import Traffic, Walker
from escarmouche_domain.geometry.points import EPSILON, TOLERANCE, Position, Waypoint
from escarmouche_domain.geometry.relief import Relief, is_face
from escarmouche_domain.geometry.tracing.courses import Course
from escarmouche_domain.geometry.tracing.tracer import Obstructed, trace

_STOREY_WEIGHT: Final = 4.0
"""When looking for a free spot, a centimetre up or down a face counts as this many across the table."""

_RETREATS: Final = (0.0, EPSILON, 10 * EPSILON, 1.0)
"""Rounding can tip a spot that only just fits; it is then tried this much further back."""


def walk_away(
    relief: Relief, body: Body, origin: Body, allowance: float, gait: Gait, traffic: Traffic, margin: float
) -> Course:
    """A straight walk directly away from `origin`, as far as it can go. It may have no length."""
    walker = Walker(relief, body, gait, traffic)
    line = (body.x, body.y, *heading(origin.x, origin.y, body.x, body.y)[:2])
    furthest = advance(walker, line, inf, allowance, margin)
    for retreat in _RETREATS:
        along = walker.back_off(*line, furthest - retreat)
        x, y = rounded(body.x + line[2] * along, body.y + line[3] * along)
        if along > TOLERANCE and walker.stand(x, y) is not None:
            try:
                return trace(relief, body, [Waypoint(x, y)], gait, traffic.blockers)
            except Obstructed:
                continue
    return trace(relief, body, (), gait, ())


def float_toward(
    relief: Relief, body: Body, target: Body, reach: float, stop: float, gait: Gait, others: Sequence[Body]
) -> Position | None:
    """Where a floating figure lands, at most `reach` nearer and `stop` short of its target; None to stay."""
    walker = Walker(relief, body, gait, Traffic(others=others))
    ux, uy, _ = heading(body.x, body.y, target.x, target.y)
    furthest = min(reach, gap(body, target) - stop)
    for retreat in _RETREATS:
        along = walker.back_off(body.x, body.y, ux, uy, furthest - retreat)
        if along <= TOLERANCE:
            break
        x, y = rounded(body.x + ux * along, body.y + uy * along)
        if (z := walker.stand(x, y)) is not None:
            return Position(x, y, z)
    return None


def nearest_free(
    relief: Relief, body: Body, gait: Gait, others: Sequence[Body], *, safe: bool = False
) -> Position | None:
    """The nearest spot where `body` fits, on its own floor if one is near; `safe` avoids hazards too."""
    walker = Walker(relief, body, gait, Traffic(others=others))

    def best(spots: list[XY]) -> tuple[float, Position | None]:
        least, found = inf, None
        for away, x, y in sorted([(hypot(x - body.x, y - body.y), snapped(x), snapped(y)) for x, y in spots]):
            if away >= least:
                break
            z = walker.stand(x, y)
            if z is None or (
                safe
                and relief.has_hazards
                and relief.grounds(Body(x, y, z, body.radius, body.height)) - {"difficult"}
            ):
                continue
            score = away + (_STOREY_WEIGHT * abs(z - body.z) if is_face(z, body.z, gait.step) else 0.0)
            if score < least:
                least, found = score, Position(x, y, z)
        return least, found

    score, spot = best([(body.x, body.y)])
    within, diagonal = 0.0, hypot(relief.width, relief.depth)
    while score > within and within < diagonal:
        within = min(max(3 * within, 3 * body.radius), score)
        borders = walker.borders(body.x, body.y, within, safe=safe)
        found = best(list(candidates(borders, body.x, body.y, within, most=60)))
        if found[0] < score:
            score, spot = found
    if spot is None:  # So cluttered that the nearest borders say nothing: comb the table.
        xs = [relief.width * (i + 0.5) / 48 for i in range(48)]
        spot = best([(x, relief.depth * (j + 0.5) / 48) for x in xs for j in range(48)])[1]
    return spot
