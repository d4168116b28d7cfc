"""Legal places for what is set down during set-up, found by trying points."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from escarmouche_domain.commands import Answer, Deploy, Placement
from escarmouche_domain.decisions import DeploymentDecision
from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Fighter, Figure
from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.setup.placing import F, Placing


def point(x: float, y: float) -> Point:
    """To the millimetre, which reads better in a log."""
    return Point(round(x, 1), round(y, 1))


def foot(figure: Figure) -> Point:
    return Point(figure.at.x, figure.at.y)


def scattered(table: Table, rng: Random, count: int, around: Sequence[Point] = ()) -> list[Point]:
    """Anywhere on the table, or in the box around a polygon."""
    xs = [corner.x for corner in around] or [0, table.scene.table.width]
    ys = [corner.y for corner in around] or [0, table.scene.table.depth]
    return [point(rng.uniform(min(xs), max(xs)), rng.uniform(min(ys), max(ys))) for _ in range(count)]


def set_down(placing: Placing[F], points: Iterable[Point], beside: Sequence[Body] = ()) -> Iterator[F]:
    """The figure at each of the points where the rules allow it."""
    for spot in points:
        try:
            yield placing.at(spot, beside)
        except Refusal:
            continue


def deployment(decision: DeploymentDecision, band: Sequence[Fighter], placed: Sequence[Fighter]) -> Answer:
    """In a zone too tight for the bot's own idea, the default knows how to pack the band."""
    if len(placed) < len(band):
        return decision.default
    return Deploy(tuple(Placement(fighter.id, foot(fighter)) for fighter in placed))
