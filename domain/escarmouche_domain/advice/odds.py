"""Exact odds, from the same pools and verdicts that the rolls use."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import comb

from msgspec.structs import replace

from escarmouche_domain.advice.shapes import Odds
from escarmouche_domain.engine.table import Table
from escarmouche_domain.events.play import Assault
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.packs.effects import Blast, Effect, Heal, Modify, Push, Summon, Wound
from escarmouche_domain.pools import Pool
from escarmouche_domain.rules import effects
from escarmouche_domain.rules.combat.attacks import on_wounding
from escarmouche_domain.rules.combat.fire import Shot
from escarmouche_domain.rules.combat.strike import Blow
from escarmouche_domain.rules.orders import cast, suppress


@lru_cache(maxsize=512)
def binomial(dice: int, success: int) -> tuple[float, ...]:
    good = 7 - success
    return tuple(comb(dice, n) * good**n * (6 - good) ** (dice - n) / 6**dice for n in range(dice + 1))


def successes(table: Table, pool: Pool) -> tuple[float, ...]:
    """The chance of each number of successes, from 0."""
    return binomial(pool.size, table.numbers.success)


def chance(table: Table, pool: Pool, wanted: Callable[[int], bool]) -> float:
    return min(1.0, sum((p for count, p in enumerate(successes(table, pool)) if wanted(count)), 0.0))


def with_wounds(odds: Odds, wounds: Sequence[float], target: Combatant) -> Odds:
    return replace(
        odds,
        wounds=tuple(wounds),
        expected_wounds=sum(count * p for count, p in enumerate(wounds)),
        kill=wounds[target.health] if len(wounds) > target.health else 0.0,
    )


def attack_odds(table: Table, pool: Pool, target: Combatant) -> Odds:
    spread = successes(table, pool)
    if len(spread) > target.health:
        spread = (*spread[: target.health], sum(spread[target.health :], 0.0))
    return with_wounds(Odds(dice=pool.size, pool=pool.terms), spread, target)


def hit_odds(table: Table, attacker: Combatant, hit: Shot | Blow, manner: Assault | None = None) -> Odds:
    """The odds of a shot or a blow, with the wounds that the attacker's abilities add to it."""
    target = hit.target
    odds = attack_odds(table, hit.wounding if isinstance(hit, Shot) else hit.pool, target)
    following = on_wounding(table, attacker, target, hit.weapon, manner)
    if not any(
        isinstance(effect, Wound | Heal | Blast | Push) for _, listed in following for effect in listed
    ):
        return odds
    missed, *struck = odds.wounds or (1.0,)
    fates = {replace(target, health=target.health - lost): p for lost, p in enumerate(struck, 1)}
    for cause, listed in following:
        fates = _after(table.supposing(attacker), fates, listed, cause)
    return with_wounds(odds, _wounds(target, fates, missed), target)


def suppression_odds(table: Table, shooter: Fighter, shot: Shot) -> Odds:
    will = suppress.will_pool(table, shot.target, shooter)
    outcomes = {"steady": 0.0, "shaken": 0.0, "routed": 0.0}
    nerves = successes(table, will)
    for hits, p in enumerate(successes(table, shot.pool)):
        for nerve, q in enumerate(nerves):
            outcomes[suppress.outcome(table, hits, nerve)] += p * q
    return Odds(
        dice=shot.pool.size,
        pool=shot.pool.terms,
        opposed=will.terms,
        suppress=outcomes["shaken"] + outcomes["routed"],
        flight=outcomes["routed"],
    )


def test_odds(table: Table, pool: Pool, needed: int) -> Odds:
    return Odds(dice=pool.size, pool=pool.terms, success=chance(table, pool, lambda count: count >= needed))


def casting_odds(table: Table, caster: Fighter, casting: cast.Casting) -> Odds:
    """The wounds are the spell's own on another figure; a mishap's are left out."""
    pool, spell, target = casting.pool, casting.spell, casting.target
    success = chance(table, pool, lambda count: cast.works(spell, count))
    odds = Odds(
        dice=pool.size,
        pool=pool.terms,
        success=success,
        backlash=chance(table, pool, lambda count: cast.backfires(pool.size, count)),
        mishap=chance(table, pool, lambda count: cast.goes_awry(table, pool.size, count)),
    )
    if target.id == caster.id:
        return odds
    cause = effects.Cause("cast.success", casting.id, caster, target)
    wounds = _wounds(target, _after(table, {target: success}, spell.effects, cause), 1 - success)
    return with_wounds(odds, wounds, target) if len(wounds) > 1 else odds


def _after(
    table: Table, fates: dict[Combatant, float], listed: Sequence[Effect], cause: effects.Cause
) -> dict[Combatant, float]:
    """From the chance of each state of a figure before some effects, to those after them."""
    for effect in listed:
        after = defaultdict[Combatant, float](float)
        for figure, p in fates.items():
            for fate, q in _fates(table.supposing(figure), figure, effect, cause):
                after[fate] += p * q
        fates = after
    return fates


def _wounds(target: Combatant, fates: dict[Combatant, float], unharmed: float) -> list[float]:
    wounds = [unharmed] + [0.0] * max(target.health - fate.health for fate in (*fates, target))
    for fate, p in fates.items():
        wounds[max(0, target.health - fate.health)] += p
    return wounds


def _fates(
    table: Table, figure: Combatant, effect: Effect, cause: effects.Cause
) -> Iterator[tuple[Combatant, float]]:
    """What one effect can make of a figure, as far as its wounds go."""

    def losing(amount: int) -> Combatant:
        return replace(figure, health=max(0, min(figure.max_health, figure.health - amount)))

    if isinstance(effect, Summon) or figure not in effects.affected(table, effect, cause):
        yield figure, 1
    elif isinstance(effect, Wound | Heal):
        yield losing(effect.amount if isinstance(effect, Wound) else -effect.amount), 1
    elif isinstance(effect, Blast):
        for count, p in enumerate(successes(table, effects.blast_pool(table, effect, figure, cause))):
            yield losing(count), p
    elif isinstance(effect, Modify):
        yield replace(figure, modifiers=(*figure.modifiers, effects.modifier(table, effect, cause))), 1
    elif isinstance(effect, Push):
        course = effects.pushed(table, figure, effect, cause)
        hazards = len(course.hazards) if course.length else 0
        yield replace(losing(hazards * table.numbers.dangerous_wounds), at=course.end), 1
    else:
        yield figure, 1
