"""The tables that lead from an event's type to what it changes."""

from collections.abc import Callable
from typing import Any, TypeVar

from escarmouche_domain.events.base import BaseEvent
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Battle
from escarmouche_domain.state.match import Match

E = TypeVar("E", bound=BaseEvent)
T = TypeVar("T")

OnBattle = Callable[[Battle, E], Battle]
OnState = Callable[[State, E], tuple[Match, Battle]]

BATTLE: dict[type, OnBattle[Any]] = {}
STATE: dict[type, OnState[Any]] = {}


def on_battle(*kinds: type[E]) -> Callable[[OnBattle[E]], OnBattle[E]]:
    def register(change: OnBattle[E]) -> OnBattle[E]:
        BATTLE.update(dict.fromkeys(kinds, change))
        return change

    return register


def on_state(*kinds: type[E]) -> Callable[[OnState[E]], OnState[E]]:
    def register(change: OnState[E]) -> OnState[E]:
        STATE.update(dict.fromkeys(kinds, change))
        return change

    return register


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    if not 0 <= index < len(items):
        raise IndexError(f"no seat {index}")
    return (*items[:index], item, *items[index + 1 :])
