"""Recomputing a log's dice, cards and lots. It applies no rule, so it serves for a game of any release."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from escarmouche_domain.commands import ChooseBriefing
from escarmouche_domain.engine.chance import (
    Purpose,
    keyed_chance,
    next_card,
    next_event_card,
    next_faces,
    next_lot,
)
from escarmouche_domain.engine.commits import Commit
from escarmouche_domain.events import Event
from escarmouche_domain.events.flow import BriefingChosen, CardDrawn, EventCardPlayed
from escarmouche_domain.events.play import DiceRolled
from escarmouche_domain.log.checks import require
from escarmouche_domain.state import State
from escarmouche_domain.state.match import ChanceState


class Fairness:
    """Counts dice and cards as `fair`, `scripted`, `sealed` by an unrevealed secret, or `by_hand`."""

    def __init__(self, secrets: Mapping[str, str]) -> None:
        self._secrets = secrets
        self.dice, self.cards = Counter[str](), Counter[str]()

    def check(self, state: State, commit: Commit, event: Event) -> None:
        chance_state = state.match.chance_state
        known = chance_state.commitment in self._secrets
        if not isinstance(event, DiceRolled | CardDrawn | EventCardPlayed | BriefingChosen):
            return
        chance_state = replace(chance_state, secret=self._secrets.get(chance_state.commitment, ""))
        match event:
            case DiceRolled():
                self._check_roll(chance_state, event, state.match.pack.numbers.success, known=known)
            case CardDrawn(by_hand=True):
                self.cards["by_hand"] += 1
            case CardDrawn():
                self._check_card(chance_state, event, state.battle.deck, known=known)
            case EventCardPlayed(by_hand=False) if known:
                played = state.battle.event_cards
                due = next_event_card(chance_state, keyed_chance, list(state.match.pack.events), played)
                require(event.event == due, f"the event card is {event.event[:48]}, but chance gives {due}")
            case BriefingChosen() if known and event.briefing and commit.command == ChooseBriefing():
                if event.seat == commit.sender.seat:
                    due = next_lot(chance_state, keyed_chance, list(state.match.pack.briefings))
                    require(event.briefing == due, f"the briefing was drawn, and chance gives {due}")

    def _check_roll(self, chance_state: ChanceState, roll: DiceRolled, success: int, *, known: bool) -> None:
        count = len(roll.faces)
        pool = max(0, sum(term.dice for term in roll.pool))
        require(count == pool, f"it shows {count} faces for a pool of {pool}")
        scripted = (
            min(count, max(0, len(chance_state.script.dice) - chance_state.dice))
            if chance_state.script
            else 0
        )
        faces = next_faces(chance_state, keyed_chance, count if known else scripted)
        for index, due in list(enumerate(faces))[roll.by_hand :]:
            source = "the script" if index < scripted else "the secret"
            require(
                roll.faces[index] == due,
                f"die {index + 1} shows {roll.faces[index]}, but {source} gives {due}",
            )
        successes = sum(face >= success for face in roll.faces)
        require(roll.successes == successes, f"its faces make {successes} successes, not {roll.successes}")
        scripted = max(0, scripted - roll.by_hand)
        rest = count - scripted - roll.by_hand
        self.dice.update({"by_hand": roll.by_hand, "scripted": scripted, "fair" if known else "sealed": rest})

    def _check_card(
        self, chance_state: ChanceState, draw: CardDrawn, deck: dict[str, int], *, known: bool
    ) -> None:
        require(any(deck.values()), "the deck is empty")
        origin = "scripted"

        def chance(chance_state: ChanceState, purpose: Purpose, counter: int, size: int) -> int:
            nonlocal origin
            origin = "fair" if known else "sealed"
            return keyed_chance(chance_state, purpose, counter, size)

        due = next_card(chance_state, chance, deck)
        source = "the script" if origin == "scripted" else "the secret"
        require(
            origin == "sealed" or draw.card == due, f"the card is {draw.card[:48]}, but {source} gives {due}"
        )
        self.cards[origin] += 1
