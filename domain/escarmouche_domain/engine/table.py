"""The rules' look at the table. It reads a battle or a view alike, so previews and bots need no secret."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Final, TypeVar

from msgspec.structs import replace

from escarmouche_domain.engine.crowd import Crowd, Occupant, body_of, side_of
from escarmouche_domain.figures import Combatant, Fighter, Figure, Hostile
from escarmouche_domain.geometry.bodies import Body, in_contact, overlap
from escarmouche_domain.geometry.footprints import hypot
from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.pathfinding.routes import Traffic
from escarmouche_domain.geometry.points import TOLERANCE
from escarmouche_domain.geometry.relief import Relief, relief_of
from escarmouche_domain.geometry.sight import covers, sees
from escarmouche_domain.geometry.terrain import Ground
from escarmouche_domain.packs.abilities import Trait
from escarmouche_domain.packs.schema import Pack, Scenario, Text
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.state.battle import Scene
from escarmouche_domain.text.names import combatant_name, figure_name, quoted
from escarmouche_domain.work.meter import charge

F = TypeVar("F", bound=Figure)

_ID: Final = attrgetter("id")
_GROUNDS: Final[tuple[Ground, ...]] = ("difficult", "dangerous", "deadly")


def at_most(length: float, limit: float) -> bool:
    return length <= limit + TOLERANCE


def under(length: float, limit: float) -> bool:
    return length < limit - TOLERANCE


def between(a: Figure, b: Figure) -> float:
    """Edge to edge."""
    here, there = a.at, b.at
    space = hypot(here.x - there.x, here.y - there.y) - a.base / 2 - b.base / 2
    return hypot(max(space, 0.0), here.z - there.z)


def are_foes(a: Combatant, b: Combatant) -> bool:
    """Each seat is against the others and against the hostiles, who are all on one side."""
    if isinstance(a, Fighter):
        return not isinstance(b, Fighter) or a.seat != b.seat
    return isinstance(b, Fighter)


def by_id(figures: Iterable[F]) -> list[F]:
    listed = list(figures)
    return sorted(listed, key=_ID) if len(listed) > 1 else listed


def nearest_first(origin: Figure, figures: Iterable[F]) -> list[F]:
    """Ties go by id, and lengths within the tolerance tie."""
    ranked = sorted([(between(origin, figure), figure.id, figure) for figure in figures])
    charge(12 * len(ranked))
    ordered: list[F] = []
    while ranked:
        tied = 1
        while tied < len(ranked) and at_most(ranked[tied][0], ranked[0][0]):
            tied += 1
        ordered += by_id([figure for _, _, figure in ranked[:tied]]) if tied > 1 else [ranked[0][2]]
        del ranked[:tied]
    return ordered


def _gait(pack: Pack, climbs: bool, abilities: tuple[str, ...]) -> Gait:
    n = pack.numbers
    gait = Gait(
        n.step, n.difficult_cost, n.climb_cost, n.contact, n.contact_height, climbs, gap=n.gap, drop=n.drop
    )
    for id in abilities:
        if traits := pack.abilities[id].traits:
            gait = replace(
                gait,
                climb_cost=1.0 if "climb_fast" in traits else gait.climb_cost,
                climbs=gait.climbs or "climb" in traits,
                ignores=tuple([ground for ground in _GROUNDS if ground in traits or ground in gait.ignores]),
                falls=gait.falls and "falls" not in traits,
            )
    return gait


class _Memory:
    """What the tables of one game share from command to command. It is kept on their battlefield."""

    __slots__ = ("crowd", "gaits", "pack", "plain_gait", "relief")

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.relief: Relief | None = None
        self.crowd: Crowd | None = None
        self.gaits: dict[tuple[bool, tuple[str, ...]], Gait] = {}
        self.plain_gait = _gait(pack, False, ())


class Table:
    __slots__ = ("_memory", "_occupants", "numbers", "pack", "scene")

    def __init__(self, pack: Pack, scene: Scene) -> None:
        self.pack = pack
        self.scene = scene
        self.numbers = pack.numbers
        self._memory: _Memory | None = None
        self._occupants: list[Occupant] | None = None

    def then(self, scene: Scene) -> "Table":
        """The table at another moment."""
        table = Table(self.pack, scene)
        if scene.table is self.scene.table:
            table._memory = self._memory
        return table

    def _remembered(self) -> _Memory:
        if self._memory is None:
            memo = self.scene.table.memo
            kept: _Memory | None = memo.get("tables")
            if kept is None or kept.pack is not self.pack:
                kept = memo["tables"] = _Memory(self.pack)
            self._memory = kept
        return self._memory

    def _crowd(self) -> list[Occupant]:
        if self._occupants is None:
            memory = self._remembered()
            crowd = memory.crowd
            if crowd is None or not crowd.is_of(self.scene):
                crowd = memory.crowd = Crowd(self.scene, crowd)
            self._occupants = crowd.occupants
        charge(8 + 2 * len(self._occupants))
        return self._occupants

    @property
    def relief(self) -> Relief:
        memory = self._remembered()
        if memory.relief is None:
            memory.relief = relief_of(self.scene.table)
        return memory.relief

    def gait(self, figure: Figure | None, abilities: tuple[str, ...] | None = None) -> Gait:
        """How this figure moves, or would with these abilities. All that measures a move asks here.

        Whoever is set down on the table, and has not moved there, is judged by the gait of None.
        """
        memory, climbs = self._remembered(), False
        if figure is None and not abilities:
            return memory.plain_gait
        if isinstance(figure, Combatant):
            profile = figure.profile
            climbs = profile.kind in self.numbers.climbers
            abilities = profile.every_ability if abilities is None else abilities
        key = climbs, abilities or ()
        gait = memory.gaits.get(key)
        if gait is None:
            gait = memory.gaits[key] = _gait(self.pack, climbs, abilities or ())
        return gait

    def ability(self, figure: Combatant, trait: Trait) -> str | None:
        """The id of the ability that gives the figure this trait, if it has one."""
        for id in figure.profile.every_ability:
            if trait in self.pack.abilities[id].traits:
                return id
        return None

    @property
    def scenario(self) -> Scenario | None:
        return self.pack.scenarios[self.scene.scenario] if self.scene.scenario else None

    @property
    def centre(self) -> Body:
        return Body(self.scene.table.width / 2, self.scene.table.depth / 2, 0, 0, 0)

    def supposing(self, figure: Combatant) -> "Table":
        """The table with one figure changed."""
        scene = self.scene
        if isinstance(figure, Fighter):
            scene = replace(scene, fighters={**scene.fighters, figure.id: figure})
        elif isinstance(figure, Hostile):
            scene = replace(scene, hostiles={**scene.hostiles, figure.id: figure})
        return self.then(scene)

    def fighters(self) -> list[Fighter]:
        """Like every list here, those on the table: the dead have left it."""
        charge(4 + len(self.scene.fighters) // 2)
        return [fighter for fighter in self.scene.fighters.values() if fighter.health]

    def hostiles(self) -> list[Hostile]:
        charge(4 + len(self.scene.hostiles) // 2)
        return [hostile for hostile in self.scene.hostiles.values() if hostile.health]

    def figures(self) -> list[Figure]:
        figures: list[Figure] = [*self.fighters(), *self.hostiles(), *self.scene.sentinels.values()]
        charge(3 * len(figures))  # For what every caller then does with each.
        return figures

    def fighter(self, id: str | None) -> Fighter | None:
        fighter = self.scene.fighters.get(id) if id else None
        return fighter if fighter and fighter.health else None

    def combatant(self, id: str | None) -> Combatant | None:
        figure = (self.scene.fighters.get(id) or self.scene.hostiles.get(id)) if id else None
        return figure if figure and figure.health else None

    def friends(self, fighter: Fighter) -> list[Fighter]:
        """Itself included."""
        seat = fighter.seat
        charge(4 + 2 * len(self.scene.fighters))
        return [other for other in self.scene.fighters.values() if other.seat == seat and other.health]

    def allies(self, figure: Combatant) -> Sequence[Combatant]:
        """A fighter's friends, or all the hostiles."""
        return self.friends(figure) if isinstance(figure, Fighter) else self.hostiles()

    def enemies(self, figure: Combatant) -> list[Combatant]:
        seat = figure.seat if isinstance(figure, Fighter) else -1
        enemies: list[Combatant] = [f for f in self.scene.fighters.values() if f.seat != seat and f.health]
        if seat >= 0 and self.scene.hostiles:
            enemies += self.hostiles()
        charge(8 + len(self.scene.fighters) // 2 + 2 * len(enemies))
        return enemies

    def enemy(self, fighter: Fighter, id: str | None) -> Combatant | None:
        figure = self.combatant(id)
        return figure if figure and are_foes(fighter, figure) else None

    def target(self, fighter: Fighter, id: str) -> Combatant:
        """Shots, strikes and charges aim only at enemy fighters and hostiles."""
        if target := self.enemy(fighter, id):
            return target
        raise Refusal("target", target=self.called(id))

    def touches(self, a: Figure, b: Figure) -> bool:
        return in_contact(body_of(a), body_of(b), self.gait(None))

    def engaged_with(self, figure: Combatant) -> list[Combatant]:
        body, side, gait = body_of(figure), side_of(figure), self.gait(None)
        reach, found = body.radius + gait.contact + 2 * TOLERANCE, []
        for other in self._crowd():
            near = other.opposes(side) and abs(other.body.x - body.x) <= reach + other.body.radius
            if near and other.combatant is not None and in_contact(body, other.body, gait):
                found.append(other.combatant)
        return found

    def overlapped_by(self, figure: Figure) -> Figure | None:
        body = body_of(figure)
        for other in self._crowd():
            near = abs(other.body.x - body.x) < body.radius + other.body.radius
            if near and overlap(body, other.body) and other.id != figure.id:
                return other.figure
        return None

    def sees(self, a: Figure, b: Figure) -> bool:
        charge(30)
        return sees(self.relief, body_of(a), body_of(b), self.numbers.sight_lift)

    def covers(self, shooter: Figure, target: Figure) -> tuple[str, ...]:
        return covers(
            self.relief,
            body_of(shooter),
            body_of(target),
            self.numbers.sight_lift,
            self.numbers.cover_ignored,
        )

    def others(self, figure: Figure) -> list[Body]:
        id = figure.id
        return [other.body for other in self._crowd() if other.id != id]

    def traffic(self, mover: Combatant, moved: Combatant | None = None) -> Traffic:
        """Enemies block and the rest may be crossed. `moved` is an enemy supposed to stand elsewhere."""
        traffic, id, side = Traffic(), mover.id, side_of(mover)
        moved_id = moved.id if moved else None
        for other in self._crowd():
            if moved and other.id == moved_id:
                traffic.blockers.append(body_of(moved))
            elif other.id != id:
                (traffic.blockers if other.opposes(side) else traffic.others).append(other.body)
        return traffic

    def in_play(self, seat: int) -> bool:
        """One who has resigned or has no fighters is never asked."""
        if self.scene.sides[seat].reserve:
            return True
        return any(f.health and f.seat == seat for f in self.scene.fighters.values())

    def clockwise(self, first: int | None = None) -> list[int]:
        """The seats in play, from `first` or else from the active player."""
        count = len(self.scene.sides)
        start = self.scene.active_seat if first is None else first
        return [seat % count for seat in range(start, start + count) if self.in_play(seat % count)]

    def name(self, figure: Combatant) -> Text:
        return combatant_name(self.scene, self.pack, figure)

    def called(self, id: str) -> Text:
        """The name of what a command names. If the game has no such thing, the command's own word."""
        return figure_name(self.scene, self.pack, id) or quoted(id)

    def new_id(self, prefix: str) -> str:
        scene, number = self.scene, 1
        taken = {*scene.fighters, *scene.hostiles, *scene.sentinels, *scene.objectives}
        while f"{prefix}{number}" in taken:
            number += 1
        return f"{prefix}{number}"
