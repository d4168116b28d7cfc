"""Sentinels: how they float, and how they punish violence that they see."""

from functools import partial

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, at_most, between, nearest_first
from escarmouche_domain.events.play import FigureMoved
from escarmouche_domain.figures import Fighter, Sentinel
from escarmouche_domain.geometry.pathfinding.straight import float_toward
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.pools import Pool
from escarmouche_domain.rules.abilities import ability_terms, announce
from escarmouche_domain.rules.combat.attacks import attack
from escarmouche_domain.state.steps import SentinelWatch


def destination(table: Table, sentinel: Sentinel, quarry: Fighter) -> Position | None:
    reach, stop, others = table.numbers.sentinel_move, table.numbers.sentinel_stop, table.others(sentinel)
    return float_toward(table.relief, sentinel.body, quarry.body, reach, stop, table.gait(sentinel), others)


def float_to(referee: Referee, sentinel: Sentinel, quarry: Fighter) -> None:
    if at := referee.measure(partial(destination, referee.table, sentinel, quarry)):
        referee.record(FigureMoved(sentinel.id, (sentinel.at, at), "float"))


def watcher(table: Table, fighter: Fighter) -> Sentinel | None:
    """The sentinel that would attack the fighter for violence done where it stands."""
    return None if table.ability(fighter, "sentinels") else _witness(table, fighter)


def abilities_used(table: Table, fighter: Fighter) -> list[str]:
    """The ability that spares the fighter a sentinel's attack here."""
    id = table.ability(fighter, "sentinels")
    return [id] if id and _witness(table, fighter) else []


def _witness(table: Table, fighter: Fighter) -> Sentinel | None:
    """The nearest sentinel within 10 cm that sees the fighter."""
    if not table.numbers.sentinel_watch:
        return None
    near = [
        s for s in table.scene.sentinels.values() if at_most(between(s, fighter), table.numbers.watch_range)
    ]
    return next((s for s in nearest_first(fighter, near) if table.sees(s, fighter)), None)


def watch_pool(table: Table, sentinel: Sentinel, fighter: Fighter) -> Pool:
    pool = Pool().plus("sentinel.watch", table.numbers.watch_dice)
    pool = pool.minus("fire.pool.endurance", fighter.dice("endurance"))
    return pool.including(ability_terms(table, "watch", sentinel, fighter))


def watch(referee: Referee, step: SentinelWatch) -> None:
    table = referee.table
    if (fighter := table.fighter(step.fighter)) is None:
        return
    announce(referee, fighter, *abilities_used(table, fighter))
    if sentinel := watcher(table, fighter):
        pool = watch_pool(table, sentinel, fighter)
        attack(referee, sentinel, fighter, pool, rule="sentinel.watch", manner="watch")
