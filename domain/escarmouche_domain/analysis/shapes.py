"""Standings, hints and reviews, as clients get them. A chance is a share of one win: 0.12 is 12 points."""

from typing import Literal

from msgspec import Struct

from escarmouche_domain.commands import Answer
from escarmouche_domain.decisions import Decision
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.packs.schema import Tally


class Reason(Struct, frozen=True, kw_only=True):
    """Where some of a side's points come from, and whether they are `scored` already.

    An `award` of the scenario pays for `count` of `per`, `when` a round or the game ends. `earlier` stands
    for scored points that cannot be told apart by award.
    """

    source: Literal["award", "briefing", "earlier"]
    points: int
    scored: bool
    per: Tally | None = None
    count: int | None = None
    when: Literal["round", "game"] | None = None
    sentence: str = ""


class ConditionProgress(Struct, frozen=True, kw_only=True):
    """One condition of a briefing: `met` if the `count` of `per` lies between the bounds."""

    per: Tally
    count: int
    at_least: int
    at_most: int | None
    met: bool
    sentence: str


class BriefingProgress(Struct, frozen=True, kw_only=True):
    """How a briefing stands. It pays its `points` if it is `achieved` when the game ends."""

    id: str
    points: int
    achieved: bool
    conditions: tuple[ConditionProgress, ...]
    sentence: str


class SideStanding(Struct, frozen=True, kw_only=True):
    """`projected` is the score if the game ended now, and the sum of the `reasons`.

    `briefing` is null, and left out of `projected`, unless the viewer may see it. `name` is the player's, as
    sentences give it.
    """

    seat: int
    name: str
    score: int
    projected: int
    reasons: tuple[Reason, ...]
    briefing: BriefingProgress | None
    win_chance: float


class Standings(Struct, frozen=True, kw_only=True):
    """Who leads. The points are exact. The chances add up to 1, and are estimates for play between bots."""

    seq: int
    sides: tuple[SideStanding, ...]
    draw_chance: float
    sentence: str


class Hint(Struct, frozen=True, kw_only=True):
    """A plan. Its `commands` can be sent one after the other, and `then` if dice and opponents allow.

    `win_chance` is the deciding side's before the dice, with its part of a draw. `track` is the way that its
    move or charge takes, to draw. `label` is the `sentence` without the side and its chance.
    """

    commands: tuple[Answer, ...]
    then: tuple[Answer, ...]
    track: tuple[Position, ...]
    win_chance: float
    label: str
    sentence: str


class Hints(Struct, frozen=True, kw_only=True):
    """The best plans found for `decision`, best first. There are none for placements and undo votes."""

    seq: int
    decision: Decision | None
    hints: tuple[Hint, ...]


class ReviewPoint(Struct, frozen=True, kw_only=True):
    """Each seat's chance after the command that ends at `seq`, and the `play` and `luck` in its change."""

    seq: int
    round: int
    chances: tuple[float, ...]
    play: tuple[float, ...]
    luck: tuple[float, ...]


class Misplay(Struct, frozen=True, kw_only=True):
    """What `seat` `played` from `at` to `until` was worth at least `loss` less than the better plan.

    The `better` commands can be sent one after the other from a fork at `at`, and `then` if dice and
    opponents allow. `track` is the way that the better plan's move or charge takes, and `played_track`
    is the other's. `loss` is the sure part of their difference, before the dice.
    """

    at: int
    until: int
    round: int
    seat: int
    loss: float
    played: tuple[Answer, ...]
    better: tuple[Answer, ...]
    then: tuple[Answer, ...]
    track: tuple[Position, ...]
    played_track: tuple[Position, ...]
    sentence: str


class TurningPoint(Struct, frozen=True, kw_only=True):
    """From `at` to `until`, the chance of `seat` changed by `swing`, the sum of `play` and `luck`."""

    at: int
    until: int
    round: int
    seat: int
    swing: float
    play: float
    luck: float
    sentence: str


class SideReview(Struct, frozen=True, kw_only=True):
    """`start`, `play` and `luck` add up to `result`: 1 for a win, a part of a draw, or the chance so far.

    `luck` is `dice_luck` plus `card_luck`. `loss` is the sum over the side's `judged` choices. The
    `sources` add up to the `score`.
    """

    seat: int
    start: float
    play: float
    luck: float
    result: float
    dice_luck: float
    card_luck: float
    loss: float
    judged: int
    score: int
    sources: tuple[Reason, ...]
    briefing: BriefingProgress | None
    best: TurningPoint | None
    worst: TurningPoint | None
    sentence: str


class Review(Struct, frozen=True, kw_only=True):
    """A game up to `seq`, without what was undone. Chances are what `model` expects between bots.

    `mistakes` come worst first, and `turning_points` in order of play. `unjudged` counts the commands whose
    luck or loss could not be measured.
    """

    seq: int
    model: str
    points: tuple[ReviewPoint, ...]
    sides: tuple[SideReview, ...]
    mistakes: tuple[Misplay, ...]
    turning_points: tuple[TurningPoint, ...]
    unjudged: int


class ReviewProgress(Struct, frozen=True, kw_only=True):
    """A review is under way, and `progress` runs from 0 to 1. Ask again after `Retry-After` seconds."""

    seq: int
    progress: float
