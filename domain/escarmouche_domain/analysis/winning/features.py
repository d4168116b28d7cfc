"""A position as a few numbers for each seat. They come from the rules' tallies, and name no id of a pack."""

from math import sqrt
from typing import Final, NamedTuple

from escarmouche_domain.analysis.winning.counts import ALIVE, HELD, SLAIN, Counts
from escarmouche_domain.analysis.winning.fighting import Fighting
from escarmouche_domain.analysis.winning.traits import traits_of
from escarmouche_domain.decisions import ActivateDecision, BriefingDecision
from escarmouche_domain.packs.schema import Tally

SOURCES: Final = ("kills", "hunts", "seized", "relics", "searches", "control", "places")
SPANS: Final = ("due", "soon", "next", "later")
"""What an award would pay if nothing moved; then the changes to expect this round, the next, and after."""

_AWARDS: Final = ("banked", *[f"{source}_{span}" for source in SOURCES for span in SPANS])
_BRIEFING: Final = ("briefing", "briefing_points", "secret", "secret_points", "secret_likeliest")
_FORCES: Final = (
    "fighters", "health", "melee", "shooting", "force_next", "mastery", "survivors", "health_at_stake",
    "force_at_stake", "mastery_at_stake", "survivors_at_stake",
)  # fmt: skip
_FOOTING: Final = ("initiative", "turns", "markers", "boons", "heights", "remoteness", "watched", "gauges")

ASSETS: Final[tuple[str, ...]] = (*_AWARDS, *_BRIEFING, *_FORCES, *_FOOTING)
"""What a seat has going for it, each roughly in points. Their weighted sum is its expected score."""


class Doubts(NamedTuple):
    """How much is still open, each as a variance in points. Their weighted sum is that of the lead."""

    always: float
    turns: float
    kills: float
    hunts: float
    objectives: float
    relics: float
    places: float
    briefings: float
    stake: float


class Outlook(NamedTuple):
    """`later` is the number of rounds after this one, and `band` the mean size of the bands at the start.

    Each list is by seat. Its `assets` are in the order of `ASSETS`, and its `traits` by fighter.
    """

    later: int
    assets: list[list[float]]
    doubts: Doubts
    band: float
    forces: list[float]
    traits: list[list[list[float]]]


_BAND: Final = 10.0
"""The points that a whole band is counted as, so that all weights are of a size."""
_SOURCES: Final[dict[Tally, str]] = {
    "hostiles_slain": "hunts",
    "objectives_seized": "seized",
    "relics_carried": "relics",
    "objectives_searched": "searches",
    "objectives_controlled": "control",
}


def outlook(fighting: Fighting) -> Outlook:
    counts, stake = Counts(fighting), _stake(fighting)
    assets, variances, secrets = [], [0.0] * len(SOURCES), 0.0
    for seat in range(fighting.seats):
        briefing, variance = _briefing(fighting, counts, seat)
        forces = _forces(fighting, seat, stake)
        assets.append(
            _awards(fighting, counts, seat, variances) + briefing + forces + _footing(fighting, seat)
        )
        secrets += variance
    pair = 2 / fighting.seats
    kills, hunts, seized, relics, searches, control, places = [pair * variance for variance in variances]
    doubts = Doubts(
        always=1.0,
        turns=fighting.waiting,
        kills=kills,
        hunts=hunts,
        objectives=seized + searches,
        relics=relics,
        places=control + places,
        briefings=pair * secrets,
        stake=stake * stake,
    )
    seats = range(fighting.seats)
    strengths = [fighting.force(seat, fighting.soon) for seat in seats]
    traits = [traits_of(fighting, seat) if fighting.goes_on else [] for seat in seats]
    return Outlook(fighting.later, assets, doubts, fighting.roster.band, strengths, traits)


def _source(tally: Tally) -> str:
    return _SOURCES.get(tally, "kills" if tally in SLAIN or tally in ALIVE else "places")


def _awards(fighting: Fighting, counts: Counts, seat: int, variances: list[float]) -> list[float]:
    """`banked` is the score, with the points that nothing can take back. It adds to the `variances`."""
    assets, later = [0.0] * len(_AWARDS), fighting.later
    assets[0] = float(fighting.scene.sides[seat].score)
    for award in fighting.roster.awards:
        count, source = counts.of(award.per)[seat], _source(award.per)
        now, soon, next, end = count.now, count.soon, count.next, count.end
        # How often the award pays from this round on, from the next, and in effect for the far future.
        times, after, far = (
            (later + 1.0, float(later), later / 2) if award.when == "round" else (1.0, 1.0, 1.0)
        )
        parts = [times * now, times * (soon - now), after * (next - soon), far * (end - next)]
        if source in ("control", "places"):  # Any move changes these, so the present says little of the end.
            pays = float(award.when == "round" or not later)
            hoped = later * (next + end) / 2 if award.when == "round" else (1.0 - pays) * end
            parts = [pays * now, pays * (soon - now), 0.0, hoped]
        elif award.per in SLAIN or source == "searches":
            assets[0] += award.points * parts[0]
            parts[0] = 0.0
        number = SOURCES.index(source)
        for span, part in enumerate(parts):
            assets[1 + len(SPANS) * number + span] += award.points * part
        variances[number] += (award.points * (times + 1.0) / 2.0) ** 2 * count.variance
    return assets


def _briefing(fighting: Fighting, counts: Counts, seat: int) -> tuple[list[float], float]:
    """The points to expect of it and its points in full, with the variance of the first.

    A secret one has the means of the pack's, and a mean that favours those which the seat seems to play for.
    """
    scene, briefings = fighting.scene, fighting.table.pack.briefings
    if briefing := briefings.get(scene.briefings[seat] or ""):
        chance, points = counts.achieves(seat, briefing), briefing.points
        return [points * chance, points, 0.0, 0.0, 0.0], points * points * chance * (1 - chance)
    choosing = any(isinstance(asked, BriefingDecision) and asked.seat == seat for asked in scene.pending)
    if not choosing and not scene.sides[seat].briefed:
        return [0.0] * 5, 0.0
    count = mean = square = full = likely = weight = 0.0
    for briefing in briefings.values():
        chance, points = counts.achieves(seat, briefing), briefing.points
        odds = max(float(points), 0.01)  # The richer a briefing, the likelier it is to have been chosen.
        count += odds
        mean += odds * points * chance
        square += odds * points * points * chance
        full += odds * points
        likely += odds * points * chance * (0.25 + chance)
        weight += odds * (0.25 + chance)
    mean /= count
    return [0.0, 0.0, mean, full / count, likely / weight], max(0.0, square / count - mean * mean)


def _stake(fighting: Fighting) -> float:
    """The points that the stronger band could still take from objectives and places, in tens."""
    objectives, stake = fighting.scene.objectives.values(), 0.0
    for award in fighting.roster.awards if fighting.later else ():
        count = 0.0
        if award.per == "objectives_searched":
            count = float(sum([objective.holder is None for objective in objectives]))
        elif award.per in HELD or award.per == "objectives_controlled":
            count = float(len(objectives))
        elif award.per not in SLAIN and award.per not in ALIVE:
            count = fighting.roster.band / 2
        stake += abs(award.points) * count * (fighting.later if award.when == "round" else 1)
    return stake / _BAND


def _forces(fighting: Fighting, seat: int, stake: float) -> list[float]:
    """In the last round, a band is worth only what it can still score.

    `melee` and `shooting` are the two parts of its force as this round ends. `survivors` is at the end.
    """
    if not fighting.later:
        return [0.0] * len(_FORCES)
    might = health = shooting = survivors = 0.0
    for index in fighting.members[seat]:
        rating, fighter = fighting.units[index].rating, fighting.living[index]
        fit = fighter.health / fighter.max_health
        might += rating.might
        health += rating.might * fit
        shooting += rating.shooting * fighting.soon[index] * sqrt(fit)
        survivors += fighting.end[index]
    band = fighting.roster.band
    soon, next = fighting.force(seat, fighting.soon), fighting.force(seat, fighting.next)
    health, shooting, survivors = health / band, shooting / band, survivors / band
    mastery = fighting.mastery(seat, fighting.next)
    forces = [might / band, health, soon - shooting, shooting, next, mastery, survivors]
    staked = [stake * force for force in (health, (soon + next) / 2.0, mastery, survivors)]
    return [_BAND * force for force in forces + staked]


def _footing(fighting: Fighting, seat: int) -> list[float]:
    """`initiative` is the best attack that it could make with the card that it holds."""
    scene, numbers = fighting.scene, fighting.table.numbers
    has_card = any(isinstance(asked, ActivateDecision) and asked.seat == seat for asked in scene.pending)
    turns = sum([fighting.turns[index] for index in fighting.members[seat]], 0.0)
    markers = boons = heights = remoteness = watched = gauges = 0.0
    for index in fighting.members[seat] if fighting.later else []:
        unit, fighter = fighting.units[index], fighting.living[index]
        markers += fighter.reaction and not fighting.engaged[index]
        heights += bool(unit.kit.guns) and not unit.to_roof
        remoteness -= unit.rating.might * unit.to_centre / max(fighter.profile.move, 10.0)
        gauges -= fighter.gauge
        for modifier in fighter.modifiers:
            if modifier.until > scene.round:
                boons += modifier.by * (0.25 if modifier.characteristic in ("move", "will") else 1.0)
        if fighting.watched[index]:
            dice = max(0.0, numbers.watch_dice - unit.kit.endurance)
            watched -= unit.rating.might * dice / fighter.max_health
    initiative = fighting.initiative[seat] if has_card else 0.0
    return [initiative, turns, markers, boons, heights, remoteness, watched, gauges]
