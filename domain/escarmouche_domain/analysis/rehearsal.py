"""Playing commands on a copy of a game, with the dice and cards chosen by the caller."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import accumulate

from msgspec.structs import asdict, replace

from escarmouche_domain.advice.odds import successes
from escarmouche_domain.commands import Answer
from escarmouche_domain.decisions import Decision
from escarmouche_domain.engine.chance import Purpose
from escarmouche_domain.engine.commits import CommandContext
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.events.match import DecisionAnswered
from escarmouche_domain.lobby import Script
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.rules.dispatch import ANSWERS, work_through
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Battle, Scene
from escarmouche_domain.state.history import History
from escarmouche_domain.state.match import ChanceState, Keys, Match, Player
from escarmouche_domain.state.steps import Draw
from escarmouche_domain.views import View

Pick = Callable[[Sequence[float]], int]
"""Given the chance of each thing that a roll or a draw can give, says which one it gives.

A roll gives 0, 1, 2… successes, and a mishap's die one of its faces. A card is one of the kinds left in the
deck, and an event card one of those that may come, in alphabetical order.
"""

_READ_BY_FACE = "cast.backlash.mishap"
_CONTEXT = CommandContext(datetime.fromtimestamp(0, UTC))
_NO_CHANCE = ChanceState(commitment="", secret="")


class OffScript(Exception):
    """The rules do not roll the dice, or draw the card, that the script has."""


class _NextCard(Exception):
    """The rehearsal has come to a card that it is not to draw."""


class _Rehearsal:
    def __init__(self, state: State, source: Pick | Script, *, draws: bool) -> None:
        self._script = source if isinstance(source, Script) else None
        self._pick = _off_script if isinstance(source, Script) else source
        self._draws, self._picked = draws, 0
        match = replace(state.match, chance_state=replace(_NO_CHANCE, script=self._script))
        self.referee = Referee(replace(state, match=match), _CONTEXT, self._supply)

    def finish(self) -> State:
        with suppress(_NextCard):
            work_through(self.referee)
        state = self.referee.state
        if self._script and state.match.chance_state.dice != len(self._script.dice):
            raise OffScript
        return state

    def _supply(self, chance_state: ChanceState, purpose: Purpose, counter: int, size: int) -> int:
        if purpose == "die":
            return self._face(counter - chance_state.dice) - 1
        if purpose == "lot":
            return self._pick((1 / size,) * size)
        if chance_state.cards or not self._draws:
            raise _NextCard
        counts = [count for _, count in sorted(self.referee.state.battle.deck.items()) if count]
        return [0, *accumulate(counts)][self._pick([count / size for count in counts])]

    def _face(self, index: int) -> int:
        assert self.referee.rolling
        rule, pool = self.referee.rolling
        if rule == _READ_BY_FACE:
            return 1 + self._pick((1 / 6,) * 6)
        if index == 0:
            self._picked = self._pick(successes(self.referee.table, pool))
        return 6 if index < self._picked else 1


def _off_script(odds: Sequence[float]) -> int:
    raise OffScript


def after_answer(state: State, decision: Decision, command: Answer, source: Pick | Script) -> State:
    """Up to the next decision or card. Raises the rules' `Refusal`."""
    rehearsal = _Rehearsal(state, source, draws=False)
    rehearsal.referee.record(DecisionAnswered(decision.id, decision.seat))
    ANSWERS[type(command)][1](rehearsal.referee, decision, command)
    return rehearsal.finish()


def after_card(state: State, source: Pick | Script) -> State:
    """From just before a card is drawn, up to the next decision or card."""
    rehearsal = _Rehearsal(state, source, draws=True)
    rehearsal.referee.steps_left = [Draw()]
    return rehearsal.finish()


def state_of(view: View, pack: Pack) -> State:
    """A game like the view of an activation, in which everyone is asked about reactions, as in a fork."""
    scene = {name: value for name, value in asdict(view).items() if name in Scene.__struct_fields__}
    match = Match(
        id="",
        settings=replace(view.settings, clock=None),
        pack=pack,
        sandbox=True,
        imported=False,
        keys=Keys(),
        chance_state=_NO_CHANCE,
        players=tuple(Player(player.seat, player.name) for player in view.players),
    )
    scene["pending"] = view.pending[:1]
    return State(view.seq, match, Battle(**scene, steps=(Draw(),)), History())
