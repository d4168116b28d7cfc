"""Committed chance: every die, card and lot follows from a secret, the players' entropy and a counter."""

import hashlib
from collections.abc import Callable
from functools import lru_cache
from typing import Final, Literal

from escarmouche_domain.engine.signing import Hmac
from escarmouche_domain.state.match import ChanceState

Purpose = Literal["die", "card", "lot"]

_RANGE: Final = 1 << 64


Chance = Callable[[ChanceState, Purpose, int, int], int]
"""Given the chance so far, a purpose, that purpose's counter and a size: a number from 0 to size - 1."""


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def mixed(entropy: str, contribution: str) -> str:
    """The game's entropy once one more player has contributed."""
    return digest(f"{entropy}:{contribution}")


@lru_cache(maxsize=1024)
def _keyed(secret: str, entropy: str) -> Hmac:
    return Hmac(secret.encode(), entropy.encode())


def keyed_chance(chance_state: ChanceState, purpose: Purpose, counter: int, size: int) -> int:
    """The first 64 bits of an HMAC, drawn again when they fall in the tail that would bias the modulo."""
    keyed, attempt = _keyed(chance_state.secret, chance_state.entropy), 0
    while True:
        number = int.from_bytes(keyed.sign(f":{purpose}:{counter}:{attempt}".encode())[:8])
        if number < _RANGE - _RANGE % size:
            return number % size
        attempt += 1


def next_faces(chance_state: ChanceState, chance: Chance, count: int) -> tuple[int, ...]:
    scripted = chance_state.script.dice if chance_state.script else ()
    return tuple(
        scripted[counter] if counter < len(scripted) else 1 + chance(chance_state, "die", counter, 6)
        for counter in range(chance_state.dice, chance_state.dice + count)
    )


def next_card(chance_state: ChanceState, chance: Chance, deck: dict[str, int]) -> str:
    """One of the cards left, which are laid out in alphabetical order."""
    wanted = _scripted_card(chance_state, chance_state.cards)
    if wanted.startswith("event:"):
        wanted = "event"
    if deck.get(wanted):
        return wanted
    cards = [card for card in sorted(deck) for _ in range(deck[card])]
    return cards[chance(chance_state, "card", chance_state.cards, len(cards))]


def next_event_card(
    chance_state: ChanceState, chance: Chance, known: list[str], played: tuple[str, ...]
) -> str:
    """Which event the card just drawn is."""
    wanted = _scripted_card(chance_state, chance_state.cards - 1)
    if wanted.startswith("event:") and wanted.removeprefix("event:") in known:
        return wanted.removeprefix("event:")
    return next_lot(chance_state, chance, fresh_events(known, played))


def fresh_events(known: list[str], played: tuple[str, ...]) -> list[str]:
    """None comes twice until all have been played."""
    spent = played[len(played) - len(played) % len(known) :]
    return [event for event in known if event not in spent]


def next_lot(chance_state: ChanceState, chance: Chance, choices: list[str]) -> str:
    return sorted(choices)[chance(chance_state, "lot", chance_state.lots, len(choices))]


def _scripted_card(chance_state: ChanceState, counter: int) -> str:
    return (
        chance_state.script.cards[counter]
        if chance_state.script and counter < len(chance_state.script.cards)
        else ""
    )
