"""What a side would score if the game ended now, counted by the code that scores it."""

from typing import Literal, NamedTuple

from escarmouche_domain.engine.table import Table
from escarmouche_domain.events.flow import Verdict
from escarmouche_domain.packs.schema import Briefing, Tally
from escarmouche_domain.rules.round.scoring import TALLIES, counted_for, verdict


class AwardDue(NamedTuple):
    per: Tally
    when: Literal["round", "game"]
    counted: int
    each: int
    points: int


class Projection(NamedTuple):
    """`awards` and `briefing` are what is yet to be added to `score`, making `total`."""

    score: int
    awards: tuple[AwardDue, ...]
    briefing: Verdict | None
    total: int


def awards_on_table(table: Table, seat: int) -> tuple[AwardDue, ...]:
    """What each of the scenario's awards is worth as the figures stand."""
    dues = []
    for prize in table.scenario.awards if table.scenario else ():
        count = counted_for(table, seat, prize)
        dues.append(AwardDue(prize.per, prize.when, count, prize.points, count * prize.points))
    return tuple(dues)


def condition_counts(table: Table, seat: int, briefing: Briefing) -> tuple[int, ...]:
    return tuple(TALLIES[condition.count](table, seat) for condition in briefing.conditions)


def projection(table: Table, seat: int) -> Projection:
    """An early end scores the round in progress, then the game, then the briefing if the table shows it."""
    scene = table.scene
    score = scene.sides[seat].score
    if scene.status == "finished":
        return Projection(score, (), None, score)
    awards = awards_on_table(table, seat)
    if scene.status != "playing":
        awards = tuple(due for due in awards if due.when == "game")
    id = scene.briefings[seat]
    briefing = verdict(table, seat, id) if id else None
    total = score + sum(due.points for due in awards) + (briefing.points if briefing else 0)
    return Projection(score, awards, briefing, total)
