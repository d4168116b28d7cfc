"""All that a command can lead to, with its odds. The referee plays each case, so no rule is repeated."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from escarmouche_domain import commands as c
from escarmouche_domain import decisions as d
from escarmouche_domain.analysis.rehearsal import after_answer
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Scene


class Branch(NamedTuple):
    chance: float
    state: State


def signature(scene: Scene, root: Scene) -> tuple[object, ...]:
    """What a few commands can have changed since `root`: equal for positions that are alike."""
    fighters, hostiles = root.fighters, root.hostiles
    return (
        *[
            (id, f.health, f.at, f.activated, f.reaction, f.gauge, f.modifiers, f.slain_by)
            for id, f in scene.fighters.items()
            if f is not fighters[id]
        ],
        *[
            (id, h.health, h.at, h.modifiers, h.slain_by)
            for id, h in scene.hostiles.items()
            if h is not hostiles.get(id)
        ],
        scene.objectives is root.objectives or tuple(scene.objectives.values()),
        scene.sentinels is root.sentinels or tuple(scene.sentinels.values()),
        scene.briefings,
        scene.activation,
        *[(asked.kind, asked.seat, getattr(asked, "offers", ())) for asked in scene.pending],
    )


def rolled(start: Branch, command: c.Answer, grain: float) -> Iterator[Branch]:
    """Up to the next decision. Results of a roll that are rarer than `grain` go with their neighbours."""
    scripts: list[tuple[float, tuple[int, ...]]] = [(start.chance, ())]
    while scripts:
        dice = _Dice(*scripts.pop(), scripts, grain)
        state = after_answer(start.state, start.state.battle.pending[0], command, dice.pick)
        yield Branch(dice.chance, state)


class _Dice:
    """Follows a script of results. Past its end, it takes one result and leaves a script for each other."""

    def __init__(
        self,
        chance: float,
        script: tuple[int, ...],
        others: list[tuple[float, tuple[int, ...]]],
        grain: float,
    ) -> None:
        self.chance, self._script, self._others, self._grain, self._used = chance, script, others, grain, 0

    def pick(self, odds: Sequence[float]) -> int:
        if self._used == len(self._script):
            (share, result), *rest = _grouped(odds, self._grain / self.chance)
            self._others += [(self.chance * p, (*self._script, other)) for p, other in rest]
            self.chance, self._script = self.chance * share, (*self._script, result)
        self._used += 1
        return self._script[self._used - 1]


def _grouped(odds: Sequence[float], least: float) -> list[tuple[float, int]]:
    """Runs of results that are together at least so likely, each as its chance and its mean result."""
    groups: list[tuple[float, float]] = []
    chance = moment = 0.0
    for result, p in enumerate(odds):
        chance, moment = chance + p, moment + p * result
        if chance and chance >= least:
            groups.append((chance, moment))
            chance = moment = 0.0
    last = groups.pop() if groups else (0.0, 0.0)
    groups.append((last[0] + chance, last[1] + moment))
    return [(chance, round(moment / chance)) for chance, moment in groups]


def outcomes(start: Branch, command: c.Answer, grain: float) -> list[list[Branch]]:
    """An order, played out to the next order. There is a list for each way in which rivals may answer it.

    They fire and strike whenever they may. An interception is not always worth making, so where one is
    offered, there is a list in which it is made and one in which it is not.
    """
    root = start.state.battle
    first = _merged(list(rolled(start, command, grain)), root)
    eager, offered = _settled(first, root, grain, intercepts=True)
    return [eager, _settled(first, root, grain, intercepts=False)[0]] if offered else [eager]


def _settled(
    branches: list[Branch], root: Scene, grain: float, *, intercepts: bool
) -> tuple[list[Branch], bool]:
    done: list[Branch] = []
    intercepted = False
    while branches:
        going: list[Branch] = []
        for branch in branches:
            pending = branch.state.battle.pending
            if not pending or isinstance(pending[0], d.OrderDecision):
                done.append(branch)
                continue
            answer = _reply(pending[0], intercepts)
            intercepted |= isinstance(answer, c.React) and answer.reaction == "intercept"
            going += rolled(branch, answer, grain)
        branches = _merged(going, root)
    return _merged(done, root), intercepted


def _reply(decision: d.Decision, intercepts: bool) -> c.Answer:
    if isinstance(decision, d.VoteDecision):
        return c.Vote(accept=True)
    if isinstance(decision, d.ReactDecision):
        offers = [offer for offer in decision.offers if intercepts or offer.reaction != "intercept"]
        if offers:
            offer = max(offers, key=lambda offer: offer.reaction == "intercept")
            return c.React(offer.fighter, offer.reaction)
    return decision.default


def _merged(branches: list[Branch], root: Scene) -> list[Branch]:
    if len(branches) < 2:
        return branches
    alike: dict[tuple[object, ...], Branch] = {}
    for branch in branches:
        key = signature(branch.state.battle, root)
        known = alike.get(key)
        alike[key] = Branch(known.chance + branch.chance, known.state) if known else branch
    return list(alike.values())
