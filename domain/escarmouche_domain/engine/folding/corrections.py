"""What a correction changes."""

from typing import Any

from escarmouche_domain.engine.folding.edits import changed_figure, changed_objective, changed_side
from escarmouche_domain.events.match import Corrected
from escarmouche_domain.state.battle import Battle


def corrected(battle: Battle, event: Corrected) -> Battle:
    correction, id = event.correction, event.correction.figure
    if correction.seat is not None and correction.score is not None:
        battle = changed_side(battle, correction.seat, score=correction.score)
    if id is None:
        return battle
    if event.at:
        for objective in battle.objectives.values():
            if id in (objective.id, objective.carrier):
                battle = changed_objective(battle, objective.id, at=event.at)
    if id in battle.objectives:
        return battle
    given = {name: getattr(correction, name) for name in ("health", "reaction", "activated", "gauge")}
    changes: dict[str, Any] = {
        name: value for name, value in (given | {"at": event.at}).items() if value is not None
    }
    if correction.health is not None:
        changes["slain_by"] = correction.slain_by
    if correction.health == 0:
        changes |= {"modifiers": (), "reaction": False} if id in battle.fighters else {"modifiers": ()}
    return changed_figure(battle, id, **changes)
