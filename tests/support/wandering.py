"""What a random player chooses among. The options' example moves are too sensible to stumble into much."""

from itertools import pairwise

from escarmouche_domain.advice import candidates
from escarmouche_domain.advice.effort import PartBudgets
from escarmouche_domain.advice.options import judged, options, orders
from escarmouche_domain.commands import EndActivation
from escarmouche_domain.engine.table import Table, under
from escarmouche_domain.refusals import Refusal


def choices(view, pack):
    """The viewer's options, with moves in every direction, over walls and through brambles."""
    decision = next(asked for asked in view.pending if asked.seat == view.seat)
    if decision.kind != "order":
        return [option.command for option in options(view, pack, areas=False).options]
    table, fighter = Table(pack, view), view.fighters[decision.fighter]
    found = [option.command for option in orders(table, fighter, PartBudgets())]
    if view.activation.may_advance:
        found += dict.fromkeys(first_of_each(table, fighter, candidates.headings(table, fighter)))
        found += first_of_each(table, fighter, candidates.other_floors(table, fighter))
    return [*found, EndActivation()]


def first_of_each(table, fighter, headings):
    firsts = (next((move for move in moves if will_do(table, fighter, move)), None) for moves in headings)
    return filter(None, firsts)


def will_do(table, fighter, move):
    """It is legal, is no suicide, and climbs or jumps only where there is something to climb or jump."""
    forward = judged(table, fighter, move)
    if isinstance(forward, Refusal) or any(hazard.ground == "deadly" for hazard in forward.course.hazards):
        return False
    course, via = forward.course, forward.path[-1].via
    if via == "climb":
        return any(not under(abs(a.z - b.z), table.numbers.step) for a, b in pairwise(course.stations))
    return via == "walk" or bool(course.leaps)
