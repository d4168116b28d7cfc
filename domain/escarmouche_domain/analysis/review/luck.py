"""Luck: the chance after a roll or a card, less the average over all that could have come."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from escarmouche_domain.analysis.rehearsal import OffScript, Pick
from escarmouche_domain.analysis.winning import win_chances
from escarmouche_domain.evolve import Inconsistent
from escarmouche_domain.lobby import Script
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.state import State
from escarmouche_domain.work.meter import counted

Shares = tuple[float, ...]

_MOST_OUTCOMES = 64
_FEWEST_OUTCOMES = 4
_USUAL_WORK = 400_000
"""Units to spread over the outcomes: the dearer one is to play, the fewer are played."""


class _Branch(NamedTuple):
    picks: tuple[int, ...]
    weight: float
    room: int
    """How many outcomes may be played from here."""


def shares_of(state: State) -> Shares:
    return win_chances(state.battle, state.match.pack).shares


def luck_of(play: Callable[[Pick | Script], State], came_up: Script, rng: Random) -> Shares | None:
    """None if today's rules refuse the play, or roll other dice than the log has.

    What came up is played again like the rest, so that a change of the rules is never taken for luck.
    """
    try:
        after, units = counted(lambda: play(came_up))
        room = max(_FEWEST_OUTCOMES, min(_MOST_OUTCOMES, _USUAL_WORK // max(1, units)))
        usual = average(lambda pick: shares_of(play(pick)), room, rng)
    except (Refusal, OffScript, Inconsistent):
        return None
    return tuple(got - mean for got, mean in zip(shares_of(after), usual, strict=True))


def average(worth: Callable[[Pick], Shares], room: int, rng: Random) -> Shares:
    """The mean of `worth` over all that it can be given, calling it at most `room` times.

    It is exact if there is room for every outcome, and otherwise an unbiased estimate.
    """
    waiting = [_Branch((), 1.0, room)]
    weighted = []
    while waiting:
        walk = _Descent(waiting.pop(), waiting, rng)
        shares = worth(walk.pick)
        weighted.append([walk.branch.weight * share for share in shares])
    return tuple(map(sum, zip(*weighted, strict=True)))


class _Descent:
    """Follows a branch's picks. Where they end it takes one way on, and leaves the others waiting."""

    def __init__(self, branch: _Branch, waiting: list[_Branch], rng: Random) -> None:
        self.branch, self._waiting, self._rng, self._depth = branch, waiting, rng, 0

    def pick(self, odds: Sequence[float]) -> int:
        if self._depth == len(self.branch.picks):
            self.branch, *others = _branches(self.branch, odds, self._rng)
            self._waiting += others
        self._depth += 1
        return self.branch.picks[self._depth - 1]


def _branches(stem: _Branch, odds: Sequence[float], rng: Random) -> list[_Branch]:
    picks, weight, room = stem
    if len(odds) <= room:
        return [_Branch((*picks, index), weight * p, room // len(odds)) for index, p in enumerate(odds)]
    # Systematic sampling: evenly spaced draws from one random offset take each outcome in proportion.
    offset, bounds = rng.random(), list(accumulate(odds[:-1]))
    drawn = Counter(bisect_right(bounds, (offset + step) / room) for step in range(room))
    return [_Branch((*picks, index), weight * times / room, times) for index, times in drawn.items()]
