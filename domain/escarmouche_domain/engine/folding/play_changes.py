"""What events on the table change."""

from typing import Any

from msgspec.structs import replace

from escarmouche_domain.engine.folding.registry import on_battle, on_state
from escarmouche_domain.events import play as e
from escarmouche_domain.events.base import BaseEvent
from escarmouche_domain.figures import Combatant
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Activation, Battle
from escarmouche_domain.state.match import Match


def _changed(battle: Battle, figure: str, **changes: Any) -> Battle:
    if fighter := battle.fighters.get(figure):
        return replace(battle, fighters={**battle.fighters, figure: replace(fighter, **changes)})
    if sentinel := battle.sentinels.get(figure):
        return replace(battle, sentinels={**battle.sentinels, figure: replace(sentinel, **changes)})
    return replace(battle, hostiles={**battle.hostiles, figure: replace(battle.hostiles[figure], **changes)})


def _changed_objective(battle: Battle, objective: str, **changes: Any) -> Battle:
    changed = replace(battle.objectives[objective], **changes)
    return replace(battle, objectives={**battle.objectives, objective: changed})


def _combatant(battle: Battle, figure: str) -> Combatant:
    return battle.fighters.get(figure) or battle.hostiles[figure]


def _acted(battle: Battle, figure: str) -> Battle:
    if battle.last_actor == figure or figure not in battle.fighters:
        return battle
    return replace(battle, last_actor=figure)


@on_battle(
    e.SuppressionResolved,
    e.JumpTested,
    e.FighterFell,
    e.MishapSuffered,
    e.ReactionTaken,
    e.ReactionsDeclined,
    e.ImprovisationResolved,
)
def _only_told(battle: Battle, event: BaseEvent) -> Battle:
    return battle


@on_battle(e.FighterActivated)
def _activated(battle: Battle, event: e.FighterActivated) -> Battle:
    return replace(_changed(battle, event.fighter, activated=True), activation=Activation(event.fighter))


@on_battle(e.OrderIssued)
def _ordered(battle: Battle, event: e.OrderIssued) -> Battle:
    may_improvise = battle.activation is None or battle.activation.may_improvise
    return replace(
        battle, activation=Activation(event.fighter, event.may_advance, event.may_act, may_improvise)
    )


@on_battle(e.ImprovisationDropped)
def _improvisation_dropped(battle: Battle, event: e.ImprovisationDropped) -> Battle:
    may_advance = battle.activation is None or battle.activation.may_advance
    return replace(
        battle, activation=Activation(event.fighter, may_advance, may_act=True, may_improvise=False)
    )


@on_battle(e.ActivationEnded)
def _activation_ended(battle: Battle, event: e.ActivationEnded) -> Battle:
    return replace(battle, activation=None)


@on_state(e.DiceRolled)
def _rolled(state: State, event: e.DiceRolled) -> tuple[Match, Battle]:
    chance_state = state.match.chance_state
    return replace(
        state.match, chance_state=replace(chance_state, dice=chance_state.dice + len(event.faces))
    ), state.battle


@on_battle(e.FigureMoved)
def _moved(battle: Battle, event: e.FigureMoved) -> Battle:
    at = event.path[-1]
    battle = _changed(battle, event.figure, at=at)
    for objective in battle.objectives.values():
        if objective.carrier == event.figure:
            battle = _changed_objective(battle, objective.id, at=at)
    return battle if event.manner == "push" else _acted(battle, event.figure)


@on_battle(e.AttackMade)
def _attacked(battle: Battle, event: e.AttackMade) -> Battle:
    return _acted(battle, event.attacker)


@on_battle(e.SpellCast)
def _cast(battle: Battle, event: e.SpellCast) -> Battle:
    return _acted(battle, event.caster)


@on_battle(e.FigureWounded)
def _wounded(battle: Battle, event: e.FigureWounded) -> Battle:
    return _changed(battle, event.figure, health=event.health)


@on_battle(e.FigureHealed)
def _healed(battle: Battle, event: e.FigureHealed) -> Battle:
    return _changed(battle, event.figure, health=event.health)


@on_battle(e.FigureSlain)
def _slain(battle: Battle, event: e.FigureSlain) -> Battle:
    if event.figure in battle.fighters:
        return _changed(battle, event.figure, slain_by=event.by, modifiers=(), reaction=False)
    return _changed(battle, event.figure, slain_by=event.by, modifiers=())


@on_battle(e.MarkerTaken)
def _marker_taken(battle: Battle, event: e.MarkerTaken) -> Battle:
    return _changed(battle, event.fighter, reaction=True)


@on_battle(e.MarkerLost)
def _marker_lost(battle: Battle, event: e.MarkerLost) -> Battle:
    return _changed(battle, event.fighter, reaction=False)


@on_battle(e.ModifierAdded)
def _modifier_added(battle: Battle, event: e.ModifierAdded) -> Battle:
    modifiers = _combatant(battle, event.figure).modifiers
    return _changed(battle, event.figure, modifiers=(*modifiers, event.modifier))


@on_battle(e.ModifiersRemoved)
def _modifiers_removed(battle: Battle, event: e.ModifiersRemoved) -> Battle:
    modifiers = _combatant(battle, event.figure).modifiers
    return _changed(battle, event.figure, modifiers=tuple(m for m in modifiers if m not in event.modifiers))


@on_battle(e.GaugeChanged)
def _gauge_changed(battle: Battle, event: e.GaugeChanged) -> Battle:
    return _changed(battle, event.fighter, gauge=event.gauge)


@on_battle(e.ObjectiveTaken)
def _objective_taken(battle: Battle, event: e.ObjectiveTaken) -> Battle:
    fighter = battle.fighters[event.fighter]
    if event.action == "pick_up":
        return _changed_objective(battle, event.objective, carrier=fighter.id, at=fighter.at)
    return _changed_objective(battle, event.objective, holder=fighter.seat)


@on_battle(e.RelicDropped)
def _relic_dropped(battle: Battle, event: e.RelicDropped) -> Battle:
    return _changed_objective(battle, event.objective, carrier=None, at=event.at)


@on_battle(e.HostileArrived)
def _hostile_arrived(battle: Battle, event: e.HostileArrived) -> Battle:
    return replace(battle, hostiles={**battle.hostiles, event.hostile.id: event.hostile})
