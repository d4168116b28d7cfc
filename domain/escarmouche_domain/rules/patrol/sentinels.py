"""Sentinels: how they float, and how they punish violence that they see."""

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, at_most, between, nearest_first
from escarmouche_domain.events.play import FigureMoved
from escarmouche_domain.figures import Fighter, Sentinel
from escarmouche_domain.geometry.pathfinding.straight import float_toward
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.pools import Pool
from escarmouche_domain.rules.combat.wounds import attack
from escarmouche_domain.state.steps import SentinelWatch


def destination(table: Table, sentinel: Sentinel, quarry: Fighter) -> Position | None:
    reach, stop, others = table.numbers.sentinel_move, table.numbers.sentinel_stop, table.others(sentinel)
    return float_toward(table.relief, sentinel.body, quarry.body, reach, stop, table.gait(sentinel), others)


def float_to(referee: Referee, sentinel: Sentinel, quarry: Fighter) -> None:
    if at := destination(referee.table, sentinel, quarry):
        referee.record(FigureMoved(sentinel.id, (sentinel.at, at), "float"))


def watcher(table: Table, fighter: Fighter) -> Sentinel | None:
    """The nearest sentinel within 10 cm that sees the fighter."""
    if not table.numbers.sentinel_watch:
        return None
    near = [
        s for s in table.scene.sentinels.values() if at_most(between(s, fighter), table.numbers.watch_range)
    ]
    return next((s for s in nearest_first(fighter, near) if table.sees(s, fighter)), None)


def watch_pool(table: Table, fighter: Fighter) -> Pool:
    pool = Pool().plus("sentinel.watch", table.numbers.watch_dice)
    return pool.minus("fire.pool.endurance", fighter.dice("endurance"))


def watch(referee: Referee, step: SentinelWatch) -> None:
    table = referee.table
    fighter = table.fighter(step.fighter)
    if fighter and (sentinel := watcher(table, fighter)):
        attack(referee, sentinel, fighter, watch_pool(table, fighter), rule="sentinel.watch", manner="watch")
