"""Example moves: each has a purpose, and no two end in the same place."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from math import atan2, cos, dist, radians, sin
from typing import NamedTuple

from msgspec.structs import replace

from escarmouche_domain.advice import candidates
from escarmouche_domain.advice.effort import PartBudgets
from escarmouche_domain.commands import Move
from escarmouche_domain.engine.table import Table, between, nearest_first, under
from escarmouche_domain.figures import Combatant, Fighter, Objective
from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.features import Feature
from escarmouche_domain.geometry.footprints import heading
from escarmouche_domain.geometry.pathfinding.routes import approach
from escarmouche_domain.geometry.points import Point, Position, Waypoint
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.combat.fire import can_shoot, ranged_weapons
from escarmouche_domain.rules.movement.move import Forward
from escarmouche_domain.rules.round import activation
from escarmouche_domain.text.labels import Purpose
from escarmouche_domain.work.meter import charge

_OBJECTIVES, _ENEMIES, _SHELTERS = 3, 2, 3
_TRIES = 4
_SHORT_OF_CONTACT = 3.0
_STRIDES = (1.0, 0.7, 0.4)
_HASTE = 0.5


class ExampleMove(NamedTuple):
    move: Move
    forward: Forward
    purpose: Purpose


Reason = Callable[[Fighter], Purpose | None]
"""Given the fighter where a move ends, what that achieves."""


def example_moves(table: Table, fighter: Fighter, effort: PartBudgets) -> list[ExampleMove]:
    """If any move is legal, there is nearly always one here: front ends take none to mean that none is."""
    finder = _Finder(table, fighter)
    floors = effort.one(partial(candidates.other_floors, table, fighter)) or []
    found = [*effort.each(finder.ideas(floors))]
    return found or [*effort.each([finder.anywhere])]


class _Finder:
    def __init__(self, table: Table, fighter: Fighter) -> None:
        self.table, self.fighter = table, fighter
        self.stride = float(fighter.rating("move"))
        self.enemies = nearest_first(fighter, table.enemies(fighter))
        self.ends = [fighter.at]

    def ideas(self, floors: list[list[Move]]) -> Iterator[Callable[[], ExampleMove | None]]:
        """The most particular first, since a later one is dropped if it ends near an earlier."""
        table, fighter = self.table, self.fighter
        yield from (partial(self.objective, objective) for objective in self._objectives())
        for moves in floors:
            yield partial(self.first, moves, self._floor, spacing=fighter.base / 2, close=True)
        if not self.enemies:
            return
        threat = next((enemy for enemy in self.enemies if ranged_weapons(enemy)), self.enemies[0])
        screens = sorted(table.relief.screens, key=self._apart)[:_SHELTERS]
        yield from (partial(self.shelter, s, threat) for s in screens if self._apart(s) < self.stride)
        yield self.shot
        yield from (partial(self.toward, enemy) for enemy in self.enemies[:_ENEMIES])
        yield self.away
        yield self.centre

    def first(
        self, moves: Iterable[Move], reason: Reason, *, spacing: float = 0, close: bool = False
    ) -> ExampleMove | None:
        """The first of these that is legal, serves its purpose, and ends somewhere new.

        If they end `close` together, the nearest first, one that has no route speaks for the rest.
        """
        spacing = spacing or max(min(self.fighter.base, self.stride / 2), self.stride / 5)
        for move in moves:
            # Finding the route is the costly part, so its end is judged first.
            there = self._standing(move.to or (move.path or ())[-1])
            end = there.at
            if any(dist((end.x, end.y, end.z), (at.x, at.y, at.z)) < spacing for at in self.ends):
                continue
            if not (purpose := reason(there)):
                continue
            try:
                forward = activation.plan(self.table, self.fighter, move)
            except Refusal as refusal:
                if close and refusal.key == "move.route":
                    return None
                continue
            assert isinstance(forward, Forward)
            if not any(hazard.ground == "deadly" for hazard in forward.course.hazards):
                self.ends.append(end)
                return ExampleMove(move, forward, purpose)
        return None

    def objective(self, objective: Objective) -> ExampleMove | None:
        table, fighter = self.table, self.fighter

        def touching(there: Fighter) -> Purpose | None:
            return Purpose("objective", objective.id) if table.touches(there, objective) else None

        if between(fighter, objective) <= self.stride + table.numbers.contact:
            moves = self._up_to(objective)
            if found := self.first(moves, touching, spacing=table.numbers.contact / 2 or 0.01):
                return found
        nearer = Purpose("near_objective", objective.id)
        return self.first(self._approaches(objective.body), lambda there: touching(there) or nearer)

    def shelter(self, screen: Feature, threat: Combatant) -> ExampleMove | None:
        table = self.table

        def sheltered(there: Fighter) -> Purpose | None:
            x, y = there.at.x, there.at.y
            if table.sees(threat, there) and screen.id not in table.covers(threat, there):
                return None
            inside = screen.shape.contains(x, y)
            if inside and screen in table.relief.solids:
                return None
            return Purpose("inside" if inside else "behind", screen.piece_at(x, y))

        return self.first(self._behind(screen, threat), sheltered)

    def shot(self) -> ExampleMove | None:
        """For a shooter that still has its other order, and nobody to shoot at."""
        now = self.table.scene.activation
        if not (now and now.may_act and ranged_weapons(self.fighter)) or self._shot_from(self.fighter):
            return None
        enemy = self.enemies[0]
        spots = self._around(enemy.at, (0, 30, -30, 60, -60, 90, -90), (0.35, 0.65, 0.98))
        promising = (spot for spot in spots if self._shot_from(self._standing(spot)))
        return self.first((Move(to=spot) for spot in islice(promising, _TRIES)), self._shot_from)

    def toward(self, enemy: Combatant) -> ExampleMove | None:
        if between(self.fighter, enemy) < 2 * _SHORT_OF_CONTACT:
            return None
        body = enemy.body
        wider = Body(body.x, body.y, body.z, body.radius + _SHORT_OF_CONTACT, body.height)
        return self.first(self._approaches(wider), lambda _: Purpose("enemy", enemy.id))

    def away(self) -> ExampleMove | None:
        fighter, enemy = self.fighter, self.enemies[0]
        purpose = Purpose("break_away" if self.table.touches(fighter, enemy) else "away", enemy.id)

        def safer(there: Fighter) -> Purpose | None:
            gained = min(between(there, other) for other in self.enemies) - between(fighter, enemy)
            return purpose if gained >= self.stride / 4 else None

        spots = self._around(enemy.at, (180, 140, -140), (0.98, 0.5))
        return self.first((Move(to=spot) for spot in spots), safer)

    def centre(self) -> ExampleMove | None:
        centre, at = self.table.centre, self.fighter.at
        if dist((at.x, at.y), (centre.x, centre.y)) <= self.table.numbers.centre_range:
            return None
        return self.first(self._approaches(centre), lambda _: Purpose("centre"))

    def anywhere(self) -> ExampleMove | None:
        """For a fighter that is hemmed in."""
        moves = (move for heading in candidates.headings(self.table, self.fighter) for move in heading)
        return self.first(moves, lambda _: Purpose("bearing"), spacing=0.01)

    def _objectives(self) -> list[Objective]:
        table, fighter = self.table, self.fighter
        terms = table.scenario.objectives if table.scenario else None
        spent = [o.id for o in table.scene.objectives.values() if o.holder is not None]
        spent = spent if terms and terms.action == "search" else []
        lying = [o for o in table.scene.objectives.values() if not o.carrier and o.id not in spent]
        return [o for o in nearest_first(fighter, lying) if not table.touches(fighter, o)][:_OBJECTIVES]

    def _floor(self, there: Fighter) -> Purpose:
        at, rise = there.at, there.at.z - self.fighter.at.z
        if floor := self.table.relief.under(at.x, at.y):
            return Purpose("into" if floor.level < 0 else "onto", floor.piece_at(at.x, at.y))
        if under(abs(rise), self.table.numbers.step):
            return Purpose("across")
        return Purpose("up" if rise > 0 else "down")

    def _shot_from(self, there: Fighter) -> Purpose | None:
        seen = (enemy for enemy in self.enemies[:_TRIES] if can_shoot(self.table, there, enemy))
        return next((Purpose("shot", enemy.id) for enemy in seen), None)

    def _up_to(self, objective: Objective) -> Iterator[Move]:
        """Onto it, or against it from the near side or a flank."""
        fighter, at = self.fighter, objective.at
        allow = candidates.allowances(self.table, fighter, at)
        back, touching = atan2(fighter.at.y - at.y, fighter.at.x - at.x), (fighter.base + objective.base) / 2
        turns = [back + radians(degrees) for degrees in (0, 90, -90)]
        spots = [
            _point(at.x, at.y),
            *(_point(at.x + touching * cos(t), at.y + touching * sin(t)) for t in turns),
        ]
        return (Move(to=spot, allow=means) for means in allow for spot in spots)

    def _approaches(self, goal: Body) -> Iterator[Move]:
        """Along a short safe walk; and less far, in case that ends engaged."""
        table, fighter = self.table, self.fighter
        gait, traffic = table.gait(fighter), table.traffic(fighter)
        for share in _STRIDES:
            path = approach(table.relief, fighter.body, goal, gait, traffic, self.stride * share, _HASTE)
            if not path:
                return
            yield Move(path)
            if not table.engaged_with(self._standing(path[-1])):
                return

    def _behind(self, screen: Feature, threat: Combatant) -> Iterator[Move]:
        """Past its middle or its nearest part, as the threat sees it. A wood is first tried from within."""
        shape, at = screen.shape, self.fighter.at
        ux, uy, apart = heading(at.x, at.y, shape.x, shape.y)
        enters = next((max(0.0, start) for start, _ in shape.spans(at.x, at.y, ux, uy, 0)), apart)
        depth = min(apart, enters + self.fighter.base)
        within = [(at.x + ux * depth, at.y + uy * depth), (shape.x, shape.y)]
        if screen not in self.table.relief.solids:
            yield from (Move(to=_point(x, y)) for x, y in within)
        for x, y in reversed(within):
            ux, uy, _ = heading(threat.at.x, threat.at.y, x, y)
            for _, leaves in shape.spans(x, y, ux, uy, self.fighter.base * 0.6)[-1:]:
                yield Move(to=_point(x + ux * leaves, y + uy * leaves))

    def _around(self, ahead: Position, turns: Iterable[int], shares: Iterable[float]) -> Iterator[Point]:
        """Spots on the table, so many degrees off the way `ahead`."""
        at, table = self.fighter.at, self.table.scene.table
        angles = [atan2(ahead.y - at.y, ahead.x - at.x) + radians(turn) for turn in turns]
        margin = self.fighter.base / 2 + 0.01
        for share in shares:
            for angle in angles:
                x, y = at.x + cos(angle) * self.stride * share, at.y + sin(angle) * self.stride * share
                yield _point(
                    min(max(x, margin), table.width - margin), min(max(y, margin), table.depth - margin)
                )

    def _standing(self, spot: Point | Waypoint) -> Fighter:
        return replace(self.fighter, at=Position(spot.x, spot.y, self.table.relief.floor(spot.x, spot.y)))

    def _apart(self, screen: Feature) -> float:
        charge(10)
        return screen.shape.distance(self.fighter.at.x, self.fighter.at.y)


def _point(x: float, y: float) -> Point:
    return Point(round(x, 2), round(y, 2))
