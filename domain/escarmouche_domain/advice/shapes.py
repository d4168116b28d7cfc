"""The shapes of options and previews."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from escarmouche_domain.commands import Allow, Command, Reaction
from escarmouche_domain.decisions import Decision
from escarmouche_domain.geometry.points import Point, Position, Waypoint
from escarmouche_domain.geometry.regions import Region
from escarmouche_domain.pools import Term
from escarmouche_domain.values import FighterId, Value, WellFormed


class Odds(Struct, frozen=True, kw_only=True):
    """The exact chances of an order's main roll, if no player reacts; null where they do not apply.

    `wounds[n]` is the chance that the target loses exactly n health. A charge that does not arrive counts
    as one that wounds nobody. `success` is the chance that a spell or an improvised action works.
    """

    dice: int
    pool: tuple[Term, ...]
    opposed: tuple[Term, ...] | None = None
    wounds: tuple[float, ...] | None = None
    expected_wounds: float | None = None
    kill: float | None = None
    suppress: float | None = None
    flight: float | None = None
    success: float | None = None
    backlash: float | None = None
    mishap: float | None = None


class Peril(Struct, frozen=True):
    """Dangerous or deadly ground on the way."""

    ground: Literal["dangerous", "deadly"]
    piece: str
    at: Position


class Trial(Struct, frozen=True):
    """A jump's test: its chance to `succeed`, and the dice of the fall if it fails."""

    test: Literal["gap", "drop"]
    at: Position
    dice: int
    needed: int
    succeed: float
    fall_dice: int


class Risk(Struct, frozen=True, kw_only=True):
    """What a move or a charge puts at stake: ground, falls and blows on the way.

    `arrival` is the chance of reaching its end alive, and `death` that of dying first. `wounds[n]` is the
    chance that the mover loses exactly n health.
    """

    arrival: float
    wounds: tuple[float, ...]
    expected_wounds: float
    death: float


class Threat(Struct, frozen=True):
    """A figure that could react, where the active fighter would then be, and the odds of that attack."""

    figure: str
    reaction: Reaction | Literal["watch"]
    at: Position
    odds: Odds


class Route(Struct, frozen=True, kw_only=True):
    """A move as it would be made: the `path` to send, and the `track` of the feet to draw."""

    path: tuple[Waypoint, ...]
    track: tuple[Position, ...]
    cost: float
    allowance: float
    hazards: tuple[Peril, ...]
    tests: tuple[Trial, ...]


class Aim(Struct, frozen=True, kw_only=True):
    """How a target looks from the active fighter. `covers` lists pieces by id."""

    target: str
    distance: float
    sight: bool
    covers: tuple[str, ...]
    weapon: str | None


class Preview(Struct, frozen=True, kw_only=True):
    """What a command would do. If it is not `legal`, `rule` and `detail` say why.

    `abilities` has the ids of the special abilities that would bear on an order. A move or a charge has its
    `risk` if no player reacts. If some could, `risk_if_opposed` has each take its parting blow, its
    interception or else its shot.
    """

    legal: bool
    rule: str | None = None
    detail: str | None = None
    route: Route | None = None
    aim: Aim | None = None
    odds: Odds | None = None
    reactions: tuple[Threat, ...] = ()
    abilities: tuple[str, ...] = ()
    risk: Risk | None = None
    risk_if_opposed: Risk | None = None


class Supposition(Value, frozen=True):
    """A fighter of any side, taken to be newly activated and, with `at`, to stand there."""

    fighter: WellFormed[FighterId]
    at: Point | None = None


class Option(Struct, frozen=True):
    """A legal command, ready to send, with its odds, and for a move or a charge its cost and its risk.

    With `narrate`, `label` says in a few words what it does and what it is worth.
    """

    command: Command
    odds: Odds | None = None
    cost: float | None = None
    risk: Risk | None = None
    label: str | None = None


class UnavailableOrder(Struct, frozen=True, kw_only=True):
    """An order of this `type` that cannot be given, with the `rule` and the `detail` of its refusal.

    It may be about one `spell` or one `objective`. `target` is the nearest enemy, which it was tried on.
    """

    type: str
    label: str
    rule: str
    detail: str
    spell: str | None = None
    objective: str | None = None
    target: str | None = None


class Reach(Struct, frozen=True):
    """How far the active fighter may move, and where `move` with `to` is accepted.

    A safe walk can end in `area`. With `allow`, a move can also end in `further`, by climbs and jumps that
    take no test, and in `risky`, by a jump that takes one. The three do not overlap.
    """

    fighter: str
    allowance: float
    area: tuple[Region, ...]
    allow: Allow = ()
    further: tuple[Region, ...] = ()
    risky: tuple[Region, ...] = ()


class Options(Struct, frozen=True, kw_only=True):
    """What the caller can do about `decision`. Where the choice is continuous, `options` holds examples.

    `reach` is given while a move is possible, and `region`, where a centre may go, for a placement.
    They are `partial` if the table is so intricate that some legal orders, or the areas, were left out.
    With `narrate`, `unavailable` has each order, spell and nearby objective that no option has.
    """

    seq: int
    decision: Decision | None
    options: tuple[Option, ...] = ()
    reach: Reach | None = None
    region: tuple[Region, ...] | None = None
    partial: bool = False
    unavailable: tuple[UnavailableOrder, ...] = ()


class Moment(Struct, frozen=True, kw_only=True):
    """The end of a command, which a seek, a fork or, if `returnable`, an undo can go to.

    `kind` is `play` for a move of the game. `undone` moves are not part of how the game now stands.
    `time` is when the command was accepted.
    """

    seq: int
    kind: Literal["play", "undo", "request", "aside"]
    seat: int | None
    round: int
    returnable: bool
    undone: bool
    time: datetime | None = None


class Chapter(Struct, frozen=True, kw_only=True):
    """The start of a round or, with a `fighter`, of an activation: the end of the command that began it."""

    seq: int
    round: int
    fighter: str | None
    undone: bool


class Timeline(Struct, frozen=True):
    """A game's rounds, activations and the points between its commands, oldest first."""

    seq: int
    rounds: tuple[Chapter, ...]
    activations: tuple[Chapter, ...]
    points: tuple[Moment, ...]
