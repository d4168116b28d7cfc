"""Events on the table: orders, dice and what they do to figures."""

from typing import Literal

from escarmouche_domain.commands import Order, Reaction
from escarmouche_domain.events.base import BaseEvent
from escarmouche_domain.figures import Hostile, Modifier
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.pools import Term
from escarmouche_domain.values import (
    AbilityId,
    AnyId,
    AsGiven,
    CombatantId,
    Face,
    FighterId,
    FigureId,
    Health,
    ObjectiveId,
    SeatNumber,
    Signed,
    SpellId,
)

Manner = Literal["move", "charge", "intercept", "flight", "push", "fall", "hunt", "float"]
Assault = Literal[
    "fire", "suppress", "strike", "charge", "return_fire", "opportunity_fire", "intercept", "parting_blow",
    "hunt", "watch",
]  # fmt: skip


class FighterActivated(BaseEvent, frozen=True, tag="fighter_activated"):
    """The fighter's activation begins."""

    fighter: FighterId


class OrderIssued(BaseEvent, frozen=True, tag="order_issued"):
    """A direct order, and which of the activation's two orders are left after it."""

    fighter: FighterId
    order: AsGiven[Order]
    may_advance: bool
    may_act: bool


class ActivationEnded(BaseEvent, frozen=True, tag="activation_ended"):
    """The fighter's activation is over."""

    fighter: FighterId


class DiceRolled(BaseEvent, frozen=True, kw_only=True, tag="dice_rolled"):
    """One roll under `rule`, by a figure or in set-up a seat. An empty pool has no `faces`.

    At a real table, the first `by_hand` faces are those that the players rolled.
    """

    rule: str
    figure: FigureId | None = None
    seat: SeatNumber | None = None
    pool: tuple[Term, ...]
    faces: tuple[Face, ...]
    successes: int
    by_hand: int = 0


class FigureMoved(BaseEvent, frozen=True, tag="figure_moved"):
    """`path` runs from where the figure stood to where it stands. A paused move gives several of these."""

    figure: FigureId
    path: tuple[Position, ...]
    manner: Manner


class AttackMade(BaseEvent, frozen=True, tag="attack_made"):
    """A shot or a blow, whose roll follows."""

    attacker: FigureId
    target: CombatantId
    manner: Assault
    weapon: AnyId | None = None


class FigureWounded(BaseEvent, frozen=True, tag="figure_wounded"):
    """`amount` health was lost under `rule`, leaving `health`."""

    figure: CombatantId
    amount: Health
    health: Health
    rule: str


class FigureSlain(BaseEvent, frozen=True, tag="figure_slain"):
    """The figure leaves the table. `by` is the seat that has the credit, if any."""

    figure: CombatantId
    by: SeatNumber | None


class FigureHealed(BaseEvent, frozen=True, tag="figure_healed"):
    """`amount` health was regained, making `health`."""

    figure: CombatantId
    amount: Health
    health: Health


class MarkerTaken(BaseEvent, frozen=True, tag="marker_taken"):
    """The fighter has a reaction marker."""

    fighter: FighterId


class MarkerLost(BaseEvent, frozen=True, tag="marker_lost"):
    """The fighter's reaction marker is gone."""

    fighter: FighterId
    reason: Literal["spent", "activated", "suppressed", "effect"]


class ModifierAdded(BaseEvent, frozen=True, tag="modifier_added"):
    """A characteristic changed for a while."""

    figure: CombatantId
    modifier: Modifier


class ModifiersRemoved(BaseEvent, frozen=True, tag="modifiers_removed"):
    """Lasting effects came to an end."""

    figure: CombatantId
    modifiers: tuple[Modifier, ...]
    reason: Literal["expired", "suppressed"]


class GaugeChanged(BaseEvent, frozen=True, tag="gauge_changed"):
    """A sorcerer's gauge moved `by` so much, to `gauge`."""

    fighter: FighterId
    by: Signed
    gauge: int


class SuppressionResolved(BaseEvent, frozen=True, tag="suppression_resolved"):
    """How the target took suppressive fire."""

    fighter: FighterId
    outcome: Literal["steady", "shaken", "routed"]


class JumpTested(BaseEvent, frozen=True, tag="jump_tested"):
    """The test for a gap or a drop."""

    fighter: FighterId
    test: Literal["gap", "drop"]
    passed: bool


class FighterFell(BaseEvent, frozen=True, tag="fighter_fell"):
    """A fall of so many whole centimetres, whose roll follows."""

    fighter: FighterId
    height: int


class SpellCast(BaseEvent, frozen=True, tag="spell_cast"):
    """An attempt at a spell, after its roll."""

    caster: FighterId
    spell: SpellId
    target: CombatantId
    worked: bool


class MishapSuffered(BaseEvent, frozen=True, tag="mishap_suffered"):
    """The `face` of the pack's mishap table befalls the caster."""

    caster: FighterId
    face: Face


class AbilityUsed(BaseEvent, frozen=True, tag="ability_used"):
    """An ability bends a rule, or its effects follow. Dice that it adds are terms of their pool instead."""

    figure: CombatantId
    ability: AbilityId


class ReactionTaken(BaseEvent, frozen=True, tag="reaction_taken"):
    """A fighter reacts `against` another."""

    fighter: FighterId
    reaction: Reaction
    against: FighterId


class ReactionsDeclined(BaseEvent, frozen=True, tag="reactions_declined"):
    """A player let the chance pass, perhaps by standing order."""

    seat: SeatNumber
    against: FighterId


class ObjectiveTaken(BaseEvent, frozen=True, tag="objective_taken"):
    """A fighter took the scenario's action."""

    objective: ObjectiveId
    fighter: FighterId
    action: Literal["seize", "pick_up", "search"]


class RelicDropped(BaseEvent, frozen=True, tag="relic_dropped"):
    """A relic lies where its carrier left the table, or on the nearest safe floor."""

    objective: ObjectiveId
    fighter: FighterId
    at: Position


class ImprovisationDropped(BaseEvent, frozen=True, tag="improvisation_dropped"):
    """The order is unspent, but the fighter may not improvise again in this activation."""

    fighter: FighterId
    reason: Literal["refused", "withdrawn"]


class ImprovisationResolved(BaseEvent, frozen=True, tag="improvisation_resolved"):
    """An accepted improvised action, after its roll."""

    fighter: FighterId
    worked: bool


class HostileArrived(BaseEvent, frozen=True, tag="hostile_arrived"):
    """A hostile took the table."""

    hostile: Hostile


PlayEvent = (
    FighterActivated
    | OrderIssued
    | ActivationEnded
    | DiceRolled
    | FigureMoved
    | AttackMade
    | FigureWounded
    | FigureSlain
    | FigureHealed
    | MarkerTaken
    | MarkerLost
    | ModifierAdded
    | ModifiersRemoved
    | GaugeChanged
    | SuppressionResolved
    | JumpTested
    | FighterFell
    | SpellCast
    | MishapSuffered
    | AbilityUsed
    | ReactionTaken
    | ReactionsDeclined
    | ObjectiveTaken
    | RelicDropped
    | ImprovisationDropped
    | ImprovisationResolved
    | HostileArrived
)
