"""What a random player chooses among. The options' example moves are too sensible to stumble into much."""

from itertools import chain, pairwise

from escarmouche_domain.advice import candidates
from escarmouche_domain.advice.options import _charges, judged, options
from escarmouche_domain.commands import EndActivation
from escarmouche_domain.engine.table import Table, under
from escarmouche_domain.refusals import Refusal


def any_choice(view, pack, rng):
    """Every kind of command is as likely. Of the kinds that are not drawn, only one command is looked for."""
    kinds = {
        kind: chain([first], commands)
        for kind, commands in by_kind(view, pack).items()
        if (first := next(commands, None))
    }
    return rng.choice(list(dict.fromkeys(kinds[rng.choice(sorted(kinds))])))


def by_kind(view, pack):
    """The viewer's options, with moves in every direction, over walls and through brambles."""
    decision = next(asked for asked in view.pending if asked.seat == view.seat)
    if decision.kind != "order":
        return grouped(option.command for option in options(view, pack, areas=False).options)
    table, fighter = Table(pack, view), view.fighters[decision.fighter]
    found = grouped([EndActivation()])
    if view.activation.may_act:
        for kind, orders in grouped(candidates.other_orders(table, fighter)).items():
            found[kind] = (
                order for order in orders if not isinstance(judged(table, fighter, order), Refusal)
            )
    if view.activation.may_advance:
        charges = candidates.charges(table, fighter)
        found["charge"] = (way.command for order in charges for way in _charges(table, fighter, order))
        found["move"] = moves(table, fighter)
    return found


def grouped(commands):
    kinds = {}
    for command in commands:
        kinds.setdefault(command.type, []).append(command)
    return {kind: iter(commands) for kind, commands in kinds.items()}


def moves(table, fighter):
    yield from first_of_each(table, fighter, candidates.headings(table, fighter))
    yield from first_of_each(table, fighter, candidates.other_floors(table, fighter))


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
