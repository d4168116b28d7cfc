"""Blunders to plant. Each is known for one by the rules and the exact odds, and not by the model."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from escarmouche_domain.advice.previews import preview
from escarmouche_domain.commands import Activate, Charge, Command, EndActivation, Fire, Move, Strike
from escarmouche_domain.decisions import ActivateDecision
from escarmouche_domain.engine.table import Table
from escarmouche_domain.geometry.points import Waypoint
from escarmouche_domain.geometry.terrain import Area, Circle
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.movement.move import plan_move
from escarmouche_domain.state import State
from escarmouche_domain.views import view

Blunder = Callable[[State, Command], Sequence[Command]]
"""Given what the bot would send, what to send instead, if the position lends itself to that."""

_LIKELY = 0.7


def pools(state: State) -> list[Circle]:
    areas = [piece for piece in state.battle.table.terrain if isinstance(piece, Area)]
    return [area.circle for area in areas if area.ground == "deadly" and area.circle]


def drown_the_leader(state: State, proposal: Command) -> Sequence[Command]:
    """The leader, with over half its health, walks into deadly ground."""
    decision, table = state.pending[0], Table(state.match.pack, state.battle)
    ready = decision.fighters if isinstance(decision, ActivateDecision) else ()
    for leader in (f for f in table.fighters() if f.id in ready and f.leader and 2 * f.health > f.max_health):
        for pool in () if table.engaged_with(leader) else pools(state):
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


BLUNDERS: dict[str, Blunder] = {"drown": drown_the_leader, "spare": spare_the_leader}
