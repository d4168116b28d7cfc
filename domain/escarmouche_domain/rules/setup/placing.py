"""Setting a figure down during set-up: one test serves the verdict, the suggestion and the region."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace

from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Figure
from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.geometry.regions import Region
from escarmouche_domain.geometry.terrain import Battlefield
from escarmouche_domain.packs.schema import Text
from escarmouche_domain.refusals import Fact, Refusal
from escarmouche_domain.terrain.placement import Room, objection, region, suggest
from escarmouche_domain.text.refusals.setup_refusals import REASONS

F = TypeVar("F", bound=Figure)

Facts = Callable[[], Mapping[str, Fact]]
"""Those of a refusal, worked out only if there is one."""


def scaled(field: Battlefield, percent: Point) -> Point:
    return Point(round(field.width * percent.x / 100, 4), round(field.depth * percent.y / 100, 4))


def middle(outline: tuple[Point, ...]) -> Point:
    return Point(sum(p.x for p in outline) / len(outline), sum(p.y for p in outline) / len(outline))


def on_floor(table: Table, figure: F, point: Point) -> F:
    return replace(figure, at=Position(point.x, point.y, table.relief.floor(point.x, point.y)))


def reason(key: str) -> Text:
    return Text(*REASONS[key])


class Placing(Generic[F]):
    def __init__(self, table: Table, figure: F, room: Room, rule: str, facts: Facts) -> None:
        self.table, self.figure, self.room, self.rule, self.facts = table, figure, room, rule, facts

    def at(self, point: Point, beside: Sequence[Body] = ()) -> F:
        """The figure set down there; `beside` are those that the same command has already set down."""
        table, figure = self.table, on_floor(self.table, self.figure, point)
        if cause := objection(
            table.relief, figure.body, table.gait(None), self.room, [*table.others(figure), *beside]
        ):
            raise Refusal(self.rule, reason=reason(cause), **self.facts())
        return figure

    def suggestion(self, toward: Point) -> Position | None:
        table, figure = self.table, self.figure
        return suggest(table.relief, figure.body, table.gait(None), self.room, table.others(figure), toward)

    def region(self) -> tuple[Region, ...]:
        table, figure = self.table, self.figure
        return region(table.relief, figure.body, table.gait(None), self.room, table.others(figure))
