"""Blunders to plant. Each is known for one by the rules and the exact odds, and not by the model."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from escarmouche_domain.advice.previews import preview
from escarmouche_domain.commands import Activate, Charge, Command, EndActivation, Fire, Interact, Move, Strike
from escarmouche_domain.decisions import ActivateDecision
from escarmouche_domain.engine.table import Table, between
from escarmouche_domain.geometry.points import Waypoint
from escarmouche_domain.geometry.terrain import Area, Circle
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.movement.move import plan_move
from escarmouche_domain.state import State
from escarmouche_domain.views import view

Blunder = Callable[[State, Command], Sequence[Command]]
"""Given what the bot would send, what to send instead, if the position lends itself to that."""

_LIKELY = 0.7

POOLS = tuple(
    Area(id=f"deep_{x}_{y}", ground="deadly", circle=Circle(x, y, 2)) for x in (30, 60) for y in (30, 60)
)
"""For the starter's table, which seldom has deadly ground near a leader."""


def _pools(table: Table) -> list[Circle]:
    """Those that no floor covers."""
    areas = [piece for piece in table.scene.table.terrain if isinstance(piece, Area)]
    pools = [area.circle for area in areas if area.ground == "deadly" and area.circle]
    return [pool for pool in pools if not table.relief.floor(pool.x, pool.y)]


def drown_the_leader(state: State, proposal: Command) -> Sequence[Command]:
    """The leader, with over half its health, walks into deadly ground."""
    decision, table = state.pending[0], Table(state.match.pack, state.battle)
    ready = decision.fighters if isinstance(decision, ActivateDecision) else ()
    for leader in (f for f in table.fighters() if f.id in ready and f.leader and 2 * f.health > f.max_health):
        for pool in () if table.engaged_with(leader) else _pools(table):
            move = Move(path=(Waypoint(pool.x, pool.y),))
            with suppress(Refusal):
                plan_move(table, leader, move)
                return Activate(leader.id), move
    return ()


def spare_the_leader(state: State, proposal: Command) -> Sequence[Command]:
    """A fighter that is likely to slay the enemy's leader does nothing instead."""
    if not isinstance(proposal, Fire | Strike | Charge):
        return ()
    target = state.battle.fighters.get(proposal.target)
    odds = preview(view(state, state.pending[0].seat), state.match.pack, proposal).odds
    return (EndActivation(),) if target and target.leader and odds and (odds.kill or 0) >= _LIKELY else ()


def leave_the_objective(state: State, proposal: Command) -> Sequence[Command]:
    """A fighter at an objective leaves it to an enemy, who holds it or can get there before any friend."""
    battle, table = state.battle, Table(state.match.pack, state.battle)
    if not isinstance(proposal, Interact) or not battle.activation:
        return ()
    fighter, objective = battle.fighters[battle.activation.fighter], battle.objectives[proposal.objective]
    waiting = [other for other in table.fighters() if other.id != fighter.id and not other.activated]
    coming = {other.seat for other in waiting if between(other, objective) <= other.rating("move")}
    lost = fighter.seat not in coming and (coming or objective.holder is not None)
    return (EndActivation(),) if lost else ()


BLUNDERS: dict[str, Blunder] = {
    "drown": drown_the_leader,
    "spare": spare_the_leader,
    "leave": leave_the_objective,
}
