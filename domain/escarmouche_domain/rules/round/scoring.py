"""What a scenario and the briefings count, and the points that it earns."""

from collections import Counter
from collections.abc import Callable
from typing import Literal

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, at_most, between, under
from escarmouche_domain.events.flow import PointsScored, Verdict
from escarmouche_domain.figures import Fighter, Objective
from escarmouche_domain.geometry.bodies import gap
from escarmouche_domain.geometry.shapes import contains
from escarmouche_domain.packs.schema import Award, Briefing, Condition, Tally
from escarmouche_domain.work.meter import charge


def controller(table: Table, objective: Objective) -> int | None:
    """The seat with strictly the most fighters near it."""
    charge(3 * len(table.scene.fighters))
    near = [f.seat for f in table.fighters() if at_most(between(f, objective), table.numbers.control_range)]
    ranking = Counter(near).most_common(2)
    return ranking[0][0] if ranking and (len(ranking) == 1 or ranking[0][1] > ranking[1][1]) else None


def in_zone(table: Table, fighter: Fighter, seat: int) -> bool:
    zone = table.scene.sides[seat].zone
    return bool(zone) and contains(zone, fighter.at.x, fighter.at.y)


def _own(table: Table, seat: int) -> list[Fighter]:
    return [fighter for fighter in table.fighters() if fighter.seat == seat]


def _victims(table: Table, seat: int) -> list[Fighter]:
    return [fighter for fighter in table.scene.fighters.values() if fighter.slain_by == seat]


def _held(table: Table, seat: int) -> int:
    return sum(objective.holder == seat for objective in table.scene.objectives.values())


def _relics(table: Table, seat: int) -> int:
    own = {fighter.id for fighter in _own(table, seat)}
    return sum(objective.carrier in own for objective in table.scene.objectives.values())


def _percent_alive(table: Table, seat: int) -> int:
    band = sum(fighter.seat == seat for fighter in table.scene.fighters.values())
    return 100 * len(_own(table, seat)) // band if band else 0


def _invaders(table: Table, seat: int) -> int:
    enemies = [side.seat for side in table.scene.sides if side.seat != seat]
    return sum(any(in_zone(table, fighter, enemy) for enemy in enemies) for fighter in _own(table, seat))


def _near_centre(table: Table, seat: int) -> int:
    return sum(at_most(gap(f.body, table.centre), table.numbers.centre_range) for f in _own(table, seat))


TALLIES: dict[Tally, Callable[[Table, int], int]] = {
    "objectives_seized": _held,
    "objectives_searched": _held,
    "objectives_controlled": lambda t, seat: sum(
        controller(t, o) == seat for o in t.scene.objectives.values()
    ),
    "relics_carried": _relics,
    "hostiles_slain": lambda t, seat: sum(hostile.slain_by == seat for hostile in t.scene.hostiles.values()),
    "enemies_slain": lambda t, seat: len(_victims(t, seat)),
    "enemy_ranks_slain": lambda t, seat: sum(victim.profile.rank for victim in _victims(t, seat)),
    "leaders_slain": lambda t, seat: sum(victim.leader for victim in _victims(t, seat)),
    "fighters_alive": lambda t, seat: len(_own(t, seat)),
    "percent_alive": _percent_alive,
    "leaders_alive": lambda t, seat: sum(fighter.leader for fighter in _own(t, seat)),
    "fighters_in_enemy_zones": _invaders,
    "enemies_in_own_zone": lambda t, seat: sum(f.seat != seat and in_zone(t, f, seat) for f in t.fighters()),
    "fighters_on_high": lambda t, seat: sum(not under(f.at.z, t.numbers.higher) for f in _own(t, seat)),
    "fighters_near_centre": _near_centre,
}


def counted_for(table: Table, seat: int, prize: Award) -> int:
    """Resigning ends a player's scoring."""
    return 0 if table.scene.sides[seat].resigned else TALLIES[prize.per](table, seat)


def award(referee: Referee, when: Literal["round", "game"]) -> None:
    table = referee.table
    for prize in table.scenario.awards if table.scenario else ():
        for side in table.scene.sides:
            count = counted_for(table, side.seat, prize) if prize.when == when else 0
            if count and prize.points:
                referee.record(PointsScored(side.seat, count * prize.points, prize.per, count))


def holds(condition: Condition, count: int) -> bool:
    return condition.at_least <= count and (condition.at_most is None or count <= condition.at_most)


def achieved(table: Table, seat: int, briefing: Briefing) -> bool:
    return all(holds(condition, TALLIES[condition.count](table, seat)) for condition in briefing.conditions)


def verdict(table: Table, seat: int, id: str) -> Verdict:
    briefing = table.pack.briefings[id]
    met = not table.scene.sides[seat].resigned and achieved(table, seat, briefing)
    return Verdict(seat, id, met, briefing.points if met else 0)
