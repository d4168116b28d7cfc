"""Wounds: each success of an attack costs 1 health, and at 0 the figure leaves the table."""

from functools import partial

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import are_foes
from escarmouche_domain.events.play import (
    FigureHealed,
    FigureSlain,
    FigureWounded,
    RelicDropped,
)
from escarmouche_domain.figures import Combatant, Fighter, Figure
from escarmouche_domain.geometry.pathfinding.straight import nearest_free


def wound(referee: Referee, figure: str, amount: int, rule: str, by: Figure | None = None) -> None:
    victim = referee.table.combatant(figure)
    if victim is None or amount <= 0:
        return
    lost = min(amount, victim.health)
    referee.record(FigureWounded(figure, lost, victim.health - lost, rule))
    if lost == victim.health:
        referee.record(FigureSlain(figure, _credit(victim, by)))
        drop_relics(referee, victim)


def heal(referee: Referee, figure: Combatant, amount: int) -> None:
    if gained := min(amount, figure.max_health - figure.health):
        referee.record(FigureHealed(figure.id, gained, figure.health + gained))


def drop_relics(referee: Referee, carrier: Combatant) -> None:
    """A relic comes to rest where it can be picked up again."""
    table = referee.table
    for relic in table.scene.objectives.values():
        if relic.carrier == carrier.id:
            at = referee.measure(
                partial(nearest_free, table.relief, relic.body, table.gait(relic), (), safe=True)
            )
            referee.record(RelicDropped(relic.id, carrier.id, at or relic.at))


def _credit(victim: Combatant, by: Figure | None) -> int | None:
    return by.seat if isinstance(by, Fighter) and are_foes(by, victim) else None
