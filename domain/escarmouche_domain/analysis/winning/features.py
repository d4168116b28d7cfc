"""A position as a few numbers for each seat. They come from the rules' tallies, and name no id of a pack."""

from typing import Final, NamedTuple

from escarmouche_domain.analysis.winning.counts import ALIVE, HELD, SLAIN, Counts
from escarmouche_domain.analysis.winning.fighting import Fighting
from escarmouche_domain.decisions import ActivateDecision, BriefingDecision
from escarmouche_domain.engine.table import Table


class Assets(NamedTuple):
    """What a seat has going for it, each roughly in points. Their weighted sum is its expected score."""

    banked: float
    """Its score, and the points that nothing can take from it."""
    due: float
    """What else it would be paid if nothing moved. The next six are changes to these two."""
    kills_soon: float
    kills_next: float
    kills_later: float
    objectives_soon: float
    objectives_later: float
    places: float
    briefing: float
    """The points to expect of its briefing, if the viewer knows it, and its `briefing_points` in full."""
    briefing_points: float
    secret: float
    """The same, averaged over the pack's briefings, if the viewer does not."""
    secret_points: float
    secret_likeliest: float
    """With more weight on those that the seat seems to be playing for."""
    fighters: float
    health: float
    force_soon: float
    force_next: float
    leverage: float
    """Its force, times the points that force can still win at objectives and places."""
    leverage_next: float
    bodies: float
    """Its number of fighters, its speed and its shooting, times those same points; then two by themselves."""
    haste: float
    cover_fire: float
    speed: float
    shooting: float
    sorcery: float
    initiative: float
    """The best attack that it could make with the card that it holds."""
    turns: float
    markers: float
    boons: float
    heights: float
    remoteness: float
    watched: float
    gauges: float


class Doubts(NamedTuple):
    """How much is still open, each as a variance in points. Their weighted sum is that of the lead."""

    always: float
    turns: float
    kills: float
    objectives: float
    places: float
    briefings: float
    leverage: float
    rivals: float
    """The seats beyond two."""


class Outlook(NamedTuple):
    """`later` is the number of rounds after this one."""

    later: int
    assets: list[Assets]
    doubts: Doubts


_BAND: Final = 10.0
"""The points that a whole band is counted as, so that all weights are of a size."""


def outlook(table: Table) -> Outlook:
    fighting = Fighting(table)
    counts, seats = Counts(fighting), range(fighting.seats)
    awards = [_awards(fighting, counts, seat) for seat in seats]
    briefings = [_briefing(fighting, counts, seat) for seat in seats]
    stake = _stake(fighting)
    assets = [
        Assets._make(
            (*awards[seat][0], *briefings[seat][0], *_band(fighting, seat, stake), *_footing(fighting, seat))
        )
        for seat in seats
    ]
    pair = 2 / fighting.seats
    kills, objectives, places = [pair * sum(each, 0.0) for each in zip(*[a[1] for a in awards], strict=True)]
    secrets = pair * sum([briefing[1] for briefing in briefings], 0.0)
    doubts = Doubts(1.0, fighting.waiting, kills, objectives, places, secrets, stake**2, fighting.seats - 2)
    return Outlook(fighting.later, assets, doubts)


def _awards(fighting: Fighting, counts: Counts, seat: int) -> tuple[list[float], list[float]]:
    """The first eight assets, and the variances of kills, objectives and places."""
    assets, variances, later = (
        [float(fighting.scene.sides[seat].score)] + [0.0] * 7,
        [0.0] * 3,
        fighting.later,
    )
    for award in fighting.roster.awards:
        count = counts.of(award.per)[seat]
        now, soon, next, end = count.now, count.soon, count.next, count.end
        # How often the award pays from this round on, from the next, and in effect for the far future.
        times, after, far = (later + 1, later, later / 2) if award.when == "round" else (1, 1, 1.0)
        points = award.points
        if award.per in SLAIN or award.per in ALIVE:
            kind = 0
            assets[0 if award.per in SLAIN else 1] += points * times * now
            assets[2] += points * times * (soon - now)
            assets[3] += points * after * (next - soon)
            assets[4] += points * far * (end - next)
        elif award.per in HELD:
            kind = 1
            assets[0 if award.per == "objectives_searched" else 1] += points * times * now
            assets[5] += points * times * (soon - now)
            assets[6] += points * (after * (next - soon) + far * (end - next))
        else:
            kind = 2
            due = now if award.when == "round" or not later else 0.0
            hoped = soon + later * (next + end) / 2 if award.when == "round" else end
            assets[1] += points * due
            assets[7] += points * (hoped - due)
        variances[kind] += (points * (times + 1) / 2) ** 2 * count.variance
    return assets, variances


def _briefing(fighting: Fighting, counts: Counts, seat: int) -> tuple[list[float], float]:
    """The five assets of a briefing, and its variance."""
    scene, briefings = fighting.scene, fighting.table.pack.briefings
    if briefing := briefings.get(scene.briefings[seat] or ""):
        chance, points = counts.achieves(seat, briefing), briefing.points
        return [points * chance, points, 0.0, 0.0, 0.0], points * points * chance * (1 - chance)
    choosing = any(isinstance(asked, BriefingDecision) and asked.seat == seat for asked in scene.pending)
    if not choosing and not scene.sides[seat].briefed:
        return [0.0] * 5, 0.0
    mean = square = full = likely = weight = 0.0
    for briefing in briefings.values():
        chance, points = counts.achieves(seat, briefing), briefing.points
        mean += points * chance
        square += points * points * chance
        full += points
        likely += points * chance * (0.25 + chance)
        weight += 0.25 + chance
    mean, count = mean / len(briefings), len(briefings)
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


def _band(fighting: Fighting, seat: int, stake: float) -> list[float]:
    """The assets from `fighters` to `sorcery`. In the last round, a band is worth only what it can score."""
    might = health = bodies = speed = shooting = sorcery = 0.0
    each = _BAND / fighting.roster.band
    for index in fighting.members[seat] if fighting.later else []:
        rating, fighter = fighting.units[index].rating, fighting.living[index]
        fit = fighter.health / fighter.max_health
        lasts = each * fighting.soon[index] * (1.0 + fit) / 2.0
        might += each * rating.might
        health += each * rating.might * fit
        bodies += lasts
        speed += lasts * rating.speed * rating.speed
        shooting += lasts * rating.shooting
        sorcery += lasts if fighter.profile.spells else 0.0
    soon, next = [
        _BAND * fighting.force(seat, alive) if might else 0.0 for alive in (fighting.soon, fighting.next)
    ]
    levers = [(might + health) / 2.0, (soon + next) / 2.0, bodies, speed, shooting]
    return [might, health, soon, next, *[stake * lever for lever in levers], speed, shooting, sorcery]


def _footing(fighting: Fighting, seat: int) -> list[float]:
    """The assets from `initiative` on."""
    scene, numbers = fighting.scene, fighting.table.numbers
    has_card = any(isinstance(asked, ActivateDecision) and asked.seat == seat for asked in scene.pending)
    turns = sum([fighting.turns[index] for index in fighting.members[seat]], 0.0)
    markers = boons = heights = remoteness = watched = gauges = 0.0
    sentinels = [sentinel.at for sentinel in scene.sentinels.values()] if numbers.sentinel_watch else []
    for index in fighting.members[seat] if fighting.later else []:
        unit, fighter = fighting.units[index], fighting.living[index]
        markers += fighter.reaction and not fighting.engaged[index]
        heights += bool(unit.kit.guns) and not unit.to_roof
        remoteness -= unit.rating.might * unit.to_centre / max(fighter.profile.move, 10.0)
        gauges -= fighter.gauge
        for modifier in fighter.modifiers:
            if modifier.until > scene.round:
                boons += modifier.by * (0.25 if modifier.characteristic in ("move", "will") else 1.0)
        if (dice := numbers.watch_dice - unit.kit.endurance) > 0:
            for at in sentinels:
                if unit.gap(at.x, at.y, unit.radius) <= numbers.watch_range:
                    watched -= unit.rating.might * dice / fighter.max_health
                    break
    initiative = fighting.initiative[seat] if has_card else 0.0
    return [initiative, turns, markers, boons, heights, remoteness, watched, gauges]
