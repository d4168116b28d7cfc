"""How far a figure gets by walking straight ahead."""

from math import inf

from escarmouche_domain.geometry.features import along_line
from escarmouche_domain.geometry.footprints import Disc, Span, hypot, merged
from escarmouche_domain.geometry.pathfinding.walker import CLEAR_OF_DEATH, Walker, level_with
from escarmouche_domain.geometry.points import HAIR, NUDGE, TOLERANCE
from escarmouche_domain.geometry.relief import is_face

Ray = tuple[float, float, float, float]


def advance(
    walker: Walker, line: Ray, length: float, allowance: float | None, margin: float | None = None
) -> float:
    """How far along `line` a safe walk gets, up to `length`, before it is stopped or has spent `allowance`.

    With no `allowance` it stops at the first difficult ground.
    With a `margin` the figure is fleeing: it runs through dangerous ground, and stops that far from
    blockers and from deadly ground. The spot that it reaches may be taken.
    """
    x, y, ux, uy = line
    relief, gait = walker.relief, walker.gait
    length = min(length, inf if allowance is None else allowance, walker.to_table_edge(x, y, ux, uy))
    z, slow = relief.floor(x, y), list[Span]()
    for start, end, floor in relief.profile(x, y, ux, uy, length + 2 * NUDGE):
        stop = (
            start if is_face(z, floor, gait.step) else _stop(walker, line, (start, end), floor, margin, slow)
        )
        if stop < end:
            length = min(length, stop if stop > start else start - 2 * NUDGE)
            break
        z = floor
    if allowance is None:
        return max(min([length, *(low for low, _ in slow)]), 0.0)
    return max(min(length, _afforded(merged(slow), allowance, gait.difficult_cost)), 0.0)


def _stop(walker: Walker, line: Ray, part: Span, z: float, margin: float | None, slow: list[Span]) -> float:
    """Where a stretch over one floor is stopped, or else its end. Adds its difficult ground to `slow`."""
    x, y, ux, uy = line
    start, stop = part
    relief, radius = walker.relief, walker.radius
    walls = along_line(relief.walls(z, walker.gait.step), x, y, ux, uy, start, stop, radius + HAIR)
    barriers = [(wall.shape, radius) for wall in walls]
    for other in walker.traffic.blockers:
        keep = radius + (margin or 0.0)
        if abs((other.y - y) * ux - (other.x - x) * uy) >= keep + other.radius:
            continue
        engaging = margin is not None and abs(other.z - z) < walker.gait.contact_height - TOLERANCE
        if engaging or level_with(other, z, walker.body.height):
            # A figure that is already nearer than the margin may leave, but not come nearer still.
            keep = max(min(keep, hypot(other.x - x, other.y - y) - other.radius), radius)
            barriers.append((Disc(other.x, other.y, other.radius), keep))
    for patch in along_line(
        relief.patches, x, y, ux, uy, start, stop, radius + (margin or 0.0) + CLEAR_OF_DEATH
    ):
        level = abs(patch.level - z) <= TOLERANCE
        if margin is not None and patch.ground == "deadly":
            keep = min(radius + margin, patch.shape.distance(x, y))
            if level:
                barriers.append((patch.shape, max(keep, radius + CLEAR_OF_DEATH)))
            elif keep > 2 * TOLERANCE and _lies_ahead(patch.level, z, walker.gait.step):
                barriers.append((patch.shape, keep))
        elif level and patch.ground == "difficult":
            slow += patch.shape.overlaps(x, y, ux, uy, radius, part)
        elif level and margin is None:
            entry = walker.entry(patch, x, y, ux, uy, part)
            stop = min(stop, max(entry - 2 * TOLERANCE, start))
    for shape, keep in barriers:
        for low, _ in shape.overlaps(x, y, ux, uy, keep, part)[:1]:
            stop = min(stop, low)
    return stop


def _lies_ahead(level: float, z: float, step: float) -> bool:
    """Whether ground is within a hop of the feet, or in a pit whose rim is."""
    return not is_face(level, z, step) or (level < z and (z < 0 or not is_face(0.0, z, step)))


def _afforded(slow: list[Span], allowance: float, rate: float) -> float:
    along = 0.0
    for low, high in slow:
        if allowance <= low - along:
            break
        allowance -= low - along
        if allowance <= (high - low) * rate:
            return low + allowance / rate
        allowance -= (high - low) * rate
        along = high
    return along + allowance
