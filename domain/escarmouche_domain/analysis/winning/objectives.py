"""Who is likely to hold each objective, and who to control it."""

from functools import partial
from math import pow
from typing import Final

from escarmouche_domain.analysis.winning.expected import Expected, above
from escarmouche_domain.analysis.winning.fighting import Fighting
from escarmouche_domain.analysis.winning.units import Errand, Unit
from escarmouche_domain.figures import Objective
from escarmouche_domain.work.meter import charge, uncounted

_TAKES_FREE: Final = 0.85
_TAKES_HELD: Final = 0.5
"""The chance that a fighter who can reach an objective this round takes it: one of nobody's, or a rival's."""
_STAYS: Final = 0.7
"""The chance that a fighter who is yet to move ends its move near an objective that it could contend for."""
_MUSTER: Final = 1.5
"""A whole band's pull on an objective, once there is time for it to come from anywhere."""


def held(fighting: Fighting, relics: bool) -> list[Expected]:
    """Each objective goes, round by round, to those who are about it, as far as it can change hands."""
    action, seats = _action(fighting), list(range(fighting.seats))
    objectives = list(fighting.scene.objectives.values()) if (action == "pick_up") == relics else []
    errands, totals, contested = (
        errands_of(fighting, objectives),
        [Expected() for _ in seats],
        action == "seize",
    )
    carriers = {fighter.id: index for index, fighter in enumerate(fighting.living)} if relics else {}
    laden = {carriers.get(objective.carrier or "") for objective in objectives}
    hands = [[index for index in fighting.members[seat] if index not in laden] for seat in seats]
    wishes = [[_wish(objective, seat, contested) for objective in objectives] for seat in seats]
    claims = [_claims(fighting, hands[seat], errands, wishes[seat]) for seat in seats]
    rounds = min(fighting.later - 1, 3)
    musters = [_MUSTER * fighting.force(seat, fighting.end if relics else fighting.next) for seat in seats]
    usual = [_lasting(fighting, fighting.members[seat] if relics else [], rounds) for seat in seats]
    for number, objective in enumerate(objectives):
        carrier = carriers.get(objective.carrier or "")
        owner = objective.holder if carrier is None else fighting.living[carrier].seat
        now = [float(seat == owner) for seat in seats]
        soon = next = end = now
        if owner is None or action != "search":
            lasting = usual.copy()
            if carrier is not None:
                lasting[fighting.units[carrier].side] = _lasting(fighting, [carrier], rounds)
            soon = next = end = _taken(_kept(now, lasting, 0), [own[number] for own in claims], contested)
            if fighting.later:
                pulls = [_pull(own, errands, number, fighting.soon) for own in hands]
                next = end = _pulled(_kept(soon, lasting, 1), pulls, contested, relics)
                pulls = [(0.2 if relics else 0.5) * pulls[seat] + musters[seat] for seat in seats]
                for _ in range(rounds):
                    end = _pulled(_kept(end, lasting, 2), pulls, contested, relics)
        for seat in seats:
            totals[seat].add(1.0, now[seat], soon[seat], next[seat], end[seat])
    return totals


def controlled(fighting: Fighting) -> list[Expected]:
    """This round, by the number of fighters that each seat may have there; later, by their pull."""
    objectives, seats = list(fighting.scene.objectives.values()), list(range(fighting.seats))
    errands, totals = errands_of(fighting, objectives), [Expected() for _ in seats]
    choices = [1.0 + sum([errand.nears for errand in each], 0.0) / 2.0 for each in errands]
    lasting = 1 / max(1, fighting.later)
    musters = [_MUSTER * (1.0 - lasting) * fighting.force(seat, fighting.end) for seat in seats]
    for number in range(len(objectives)):
        present, means, variance = [0] * len(seats), [0.0] * len(seats), 0.0
        for index in range(len(fighting.living)):
            errand, turn, seat = errands[index][number], fighting.moves[index], fighting.units[index].side
            chance = (
                1.0 - (1.0 - _STAYS) * turn
                if errand.contends
                else _STAYS * turn * errand.nears / choices[index]
            )
            chance *= fighting.soon[index]
            present[seat] += errand.contends
            means[seat] += chance
            variance += chance * (1.0 - chance)
        pulls = [
            lasting * _pull(fighting.members[s], errands, number, fighting.end) + musters[s] for s in seats
        ]
        ends = _pulled([0.0] * len(seats), pulls, False)
        for seat in seats:
            now = float(present[seat] > max(present[:seat] + present[seat + 1 :]))
            soon = above(means[seat] - max(means[:seat] + means[seat + 1 :]) - 0.5, variance)
            end = 0.8 * ends[seat] if fighting.later else soon  # Ties give it to nobody.
            totals[seat].add(1.0, now, soon, (soon + end) / 2.0, end)
    return totals


def is_wanted(fighting: Fighting, objective: Objective, seat: int) -> bool:
    """Whether the seat could take it."""
    return _wish(objective, seat, _action(fighting) == "seize") > 0.0


def _action(fighting: Fighting) -> str | None:
    scenario = fighting.table.scenario
    return scenario.objectives.action if scenario and scenario.objectives else None


def errands_of(fighting: Fighting, objectives: list[Objective]) -> list[list[Errand]]:
    """By fighter, then by objective."""
    layout, found = fighting.roster.layout(tuple([each.at for each in objectives])), []
    for unit in fighting.units[: len(fighting.living)]:
        errands = unit.errands.get(layout)
        if errands is None:
            errands = unit.errands[layout] = uncounted(partial(_errands, unit, objectives))
        found.append(errands)
    return found


def _errands(unit: Unit, objectives: list[Objective]) -> list[Errand]:
    charge(15 * len(objectives))
    return [Errand(unit, objective) for objective in objectives]


def _pull(fighters: list[int], errands: list[list[Errand]], objective: int, alive: list[float]) -> float:
    return sum([alive[index] * errands[index][objective].pull for index in fighters], 0.0)


def _wish(objective: Objective, seat: int, contested: bool) -> float:
    if objective.holder is None:
        return 0.0 if objective.carrier else _TAKES_FREE
    return _TAKES_HELD if contested and objective.holder != seat else 0.0


def _claims(
    fighting: Fighting, hands: list[int], errands: list[list[Errand]], wishes: list[float]
) -> list[float]:
    """The chance that one of these fighters gets to each objective this round. Each takes only one."""
    numbers = list(range(len(wishes)))
    missed = [1.0] * len(wishes)
    for index in hands if any(wishes) else []:
        turn, least = fighting.turns[index], 0.0
        if index == fighting.active and fighting.may_act:
            turn, least = 1.0, 0.0 if fighting.may_advance else 0.99
        if turn:
            own = errands[index]
            wants = [wishes[n] * own[n].touches if own[n].touches > least else 0.0 for n in numbers]
            appeal = sum([wants[n] * missed[n] for n in numbers], 1e-9)
            scale = turn * (1.0 + fighting.soon[index]) / 2.0 / appeal
            for n in numbers:
                missed[n] *= 1.0 - wants[n] * wants[n] * missed[n] * scale
    return [1.0 - chance for chance in missed]


def _lasting(fighting: Fighting, carriers: list[int], rounds: int) -> list[float]:
    """The chance that one of them outlives this round, then the next, then each of so many more."""
    if not carriers:
        return [1.0, 1.0, 1.0]
    soon = next = end = 1e-9
    for index in carriers:
        soon, next, end = soon + fighting.soon[index], next + fighting.next[index], end + fighting.end[index]
    return [min(1.0, soon / len(carriers)), next / soon, pow(end / next, 1.0 / max(1, rounds))]


def _kept(held: list[float], lasting: list[list[float]], span: int) -> list[float]:
    """A relic is dropped if its carrier dies."""
    return [share * lasting[seat][span] for seat, share in enumerate(held)]


def _taken(held: list[float], claims: list[float], contested: bool) -> list[float]:
    """After each seat has had its chance, `claims`, of taking it."""
    total, missed = sum(claims, 0.0), 1.0
    if not total:
        return held
    for claim in claims:
        missed *= 1 - claim
    free, stays = (1.0, missed) if contested else (1 - sum(held, 0.0), 1.0)
    return [share * stays + free * (1 - missed) * c / total for share, c in zip(held, claims, strict=True)]


def _pulled(held: list[float], pulls: list[float], contested: bool, relic: bool = False) -> list[float]:
    """After one more round. What is nobody's is soon taken, a relic less soon; a rival's takes more."""
    total, owned = sum(pulls, 0.0), sum(held, 0.0)
    squares = sum([pull * pull for pull in pulls], 0.0)
    if not squares:
        return held
    lost = total / (total + 2.0) if contested else 0.0
    moved = ((1 - owned) * total / (total + (1.0 if relic else 0.3)) + owned * lost) / squares
    return [share * (1 - lost) + moved * pull * pull for share, pull in zip(held, pulls, strict=True)]
