"""What events on the table change."""

from typing import assert_never

from msgspec.structs import replace

from escarmouche_domain.engine.folding.edits import changed_chance, changed_figure, changed_objective
from escarmouche_domain.events import play as e
from escarmouche_domain.figures import Combatant
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Activation, Battle
from escarmouche_domain.state.match import Match


def after_play_event(state: State, event: e.PlayEvent) -> tuple[Match, Battle]:
    """The commonest events come first."""
    match, battle = state.match, state.battle
    match event:
        case e.OrderIssued():
            may_improvise = battle.activation is None or battle.activation.may_improvise
            activation = Activation(event.fighter, event.may_advance, event.may_act, may_improvise)
            battle = replace(battle, activation=activation)
        case e.DiceRolled():
            match = changed_chance(match, dice=match.chance_state.dice + len(event.faces))
        case e.AttackMade():
            battle = _acted(battle, event.attacker)
        case e.FigureMoved():
            battle = _moved(battle, event)
        case e.FighterActivated():
            battle = changed_figure(battle, event.fighter, activated=True)
            battle = replace(battle, activation=Activation(event.fighter))
        case e.ActivationEnded():
            battle = replace(battle, activation=None)
        case e.FigureWounded() | e.FigureHealed():
            battle = changed_figure(battle, event.figure, health=event.health)
        case e.ModifierAdded():
            modifiers = (*_combatant(battle, event.figure).modifiers, event.modifier)
            battle = changed_figure(battle, event.figure, modifiers=modifiers)
        case e.MarkerTaken():
            battle = changed_figure(battle, event.fighter, reaction=True)
        case e.MarkerLost():
            battle = changed_figure(battle, event.fighter, reaction=False)
        case e.FigureSlain():
            battle = _slain(battle, event)
        case e.ModifiersRemoved():
            kept = tuple(m for m in _combatant(battle, event.figure).modifiers if m not in event.modifiers)
            battle = changed_figure(battle, event.figure, modifiers=kept)
        case e.GaugeChanged():
            battle = changed_figure(battle, event.fighter, gauge=event.gauge)
        case e.HostileArrived():
            battle = replace(battle, hostiles={**battle.hostiles, event.hostile.id: event.hostile})
        case e.ObjectiveTaken():
            battle = _objective_taken(battle, event)
        case e.SpellCast():
            battle = _acted(battle, event.caster)
        case e.RelicDropped():
            battle = changed_objective(battle, event.objective, carrier=None, at=event.at)
        case e.ImprovisationDropped():
            may_advance = battle.activation is None or battle.activation.may_advance
            activation = Activation(event.fighter, may_advance, may_act=True, may_improvise=False)
            battle = replace(battle, activation=activation)
        case (
            e.ReactionTaken()
            | e.ReactionsDeclined()
            | e.SuppressionResolved()
            | e.JumpTested()
            | e.FighterFell()
            | e.MishapSuffered()
            | e.AbilityUsed()
            | e.ImprovisationResolved()
        ):
            pass  # These are only told: what comes of them has events of its own.
        case _:
            assert_never(event)
    return match, battle


def _combatant(battle: Battle, figure: str) -> Combatant:
    return battle.fighters.get(figure) or battle.hostiles[figure]


def _acted(battle: Battle, figure: str) -> Battle:
    if battle.last_actor == figure or figure not in battle.fighters:
        return battle
    return replace(battle, last_actor=figure)


def _moved(battle: Battle, event: e.FigureMoved) -> Battle:
    at = event.path[-1]
    battle = changed_figure(battle, event.figure, at=at)
    for objective in battle.objectives.values():
        if objective.carrier == event.figure:
            battle = changed_objective(battle, objective.id, at=at)
    return battle if event.manner == "push" else _acted(battle, event.figure)


def _slain(battle: Battle, event: e.FigureSlain) -> Battle:
    if event.figure in battle.fighters:
        return changed_figure(battle, event.figure, slain_by=event.by, modifiers=(), reaction=False)
    return changed_figure(battle, event.figure, slain_by=event.by, modifiers=())


def _objective_taken(battle: Battle, event: e.ObjectiveTaken) -> Battle:
    fighter = battle.fighters[event.fighter]
    if event.action == "pick_up":
        return changed_objective(battle, event.objective, carrier=fighter.id, at=fighter.at)
    return changed_objective(battle, event.objective, holder=fighter.seat)
