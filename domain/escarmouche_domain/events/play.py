"""Events on the table: orders, dice and what they do to figures."""

from typing import Literal

from escarmouche_domain.commands import Order, Reaction
from escarmouche_domain.events.base import BaseEvent
from escarmouche_domain.figures import Hostile, Modifier
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.pools import Term

Manner = Literal["move", "charge", "intercept", "flight", "push", "fall", "hunt", "float"]
Assault = Literal[
    "fire", "suppress", "strike", "charge", "return_fire", "opportunity_fire", "intercept", "parting_blow",
    "hunt", "watch",
]  # fmt: skip


class FighterActivated(BaseEvent, frozen=True, tag="fighter_activated"):
    """The fighter's activation begins."""

    fighter: str


class OrderIssued(BaseEvent, frozen=True, tag="order_issued"):
    """A direct order, and which of the activation's two orders are left after it."""

    fighter: str
    order: Order
    may_advance: bool
    may_act: bool


class ActivationEnded(BaseEvent, frozen=True, tag="activation_ended"):
    """The fighter's activation is over."""

    fighter: str


class DiceRolled(BaseEvent, frozen=True, kw_only=True, tag="dice_rolled"):
    """One roll under `rule`, by a figure or in set-up a seat. An empty pool has no `faces`."""

    rule: str
    figure: str | None = None
    seat: int | None = None
    pool: tuple[Term, ...]
    faces: tuple[int, ...]
    successes: int


class FigureMoved(BaseEvent, frozen=True, tag="figure_moved"):
    """`path` runs from where the figure stood to where it stands. A paused move gives several of these."""

    figure: str
    path: tuple[Position, ...]
    manner: Manner


class AttackMade(BaseEvent, frozen=True, tag="attack_made"):
    """A shot or a blow, whose roll follows."""

    attacker: str
    target: str
    manner: Assault
    weapon: str | None = None


class FigureWounded(BaseEvent, frozen=True, tag="figure_wounded"):
    """`amount` health was lost under `rule`, leaving `health`."""

    figure: str
    amount: int
    health: int
    rule: str


class FigureSlain(BaseEvent, frozen=True, tag="figure_slain"):
    """The figure leaves the table. `by` is the seat that has the credit, if any."""

    figure: str
    by: int | None


class FigureHealed(BaseEvent, frozen=True, tag="figure_healed"):
    """`amount` health was regained, making `health`."""

    figure: str
    amount: int
    health: int


class MarkerTaken(BaseEvent, frozen=True, tag="marker_taken"):
    """The fighter has a reaction marker."""

    fighter: str


class MarkerLost(BaseEvent, frozen=True, tag="marker_lost"):
    """The fighter's reaction marker is gone."""

    fighter: str
    reason: Literal["spent", "activated", "suppressed", "effect"]


class ModifierAdded(BaseEvent, frozen=True, tag="modifier_added"):
    """A characteristic changed for a while."""

    figure: str
    modifier: Modifier


class ModifiersRemoved(BaseEvent, frozen=True, tag="modifiers_removed"):
    """Lasting effects came to an end."""

    figure: str
    modifiers: tuple[Modifier, ...]
    reason: Literal["expired", "suppressed"]


class GaugeChanged(BaseEvent, frozen=True, tag="gauge_changed"):
    """A sorcerer's gauge moved `by` so much, to `gauge`."""

    fighter: str
    by: int
    gauge: int


class SuppressionResolved(BaseEvent, frozen=True, tag="suppression_resolved"):
    """How the target took suppressive fire."""

    fighter: str
    outcome: Literal["steady", "shaken", "routed"]


class JumpTested(BaseEvent, frozen=True, tag="jump_tested"):
    """The test for a gap or a drop."""

    fighter: str
    test: Literal["gap", "drop"]
    passed: bool


class FighterFell(BaseEvent, frozen=True, tag="fighter_fell"):
    """A fall of so many whole centimetres, whose roll follows."""

    fighter: str
    height: int


class SpellCast(BaseEvent, frozen=True, tag="spell_cast"):
    """An attempt at a spell, after its roll."""

    caster: str
    spell: str
    target: str
    worked: bool


class MishapSuffered(BaseEvent, frozen=True, tag="mishap_suffered"):
    """The `face` of the pack's mishap table befalls the caster."""

    caster: str
    face: int


class ReactionTaken(BaseEvent, frozen=True, tag="reaction_taken"):
    """A fighter reacts `against` another."""

    fighter: str
    reaction: Reaction
    against: str


class ReactionsDeclined(BaseEvent, frozen=True, tag="reactions_declined"):
    """A player let the chance pass, perhaps by standing order."""

    seat: int
    against: str


class ObjectiveTaken(BaseEvent, frozen=True, tag="objective_taken"):
    """A fighter took the scenario's action."""

    objective: str
    fighter: str
    action: Literal["seize", "pick_up", "search"]


class RelicDropped(BaseEvent, frozen=True, tag="relic_dropped"):
    """A relic lies where its carrier left the table, or on the nearest safe floor."""

    objective: str
    fighter: str
    at: Position


class ImprovisationDropped(BaseEvent, frozen=True, tag="improvisation_dropped"):
    """The order is unspent, but the fighter may not improvise again in this activation."""

    fighter: str
    reason: Literal["refused", "withdrawn"]


class ImprovisationResolved(BaseEvent, frozen=True, tag="improvisation_resolved"):
    """An accepted improvised action, after its roll."""

    fighter: str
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
    | ReactionTaken
    | ReactionsDeclined
    | ObjectiveTaken
    | RelicDropped
    | ImprovisationDropped
    | ImprovisationResolved
    | HostileArrived
)
