"""Copies of a match or a battle with one part changed. They share all the rest."""

from typing import Any, TypeVar

from msgspec.structs import replace

from escarmouche_domain.figures import Figure
from escarmouche_domain.state.battle import Battle
from escarmouche_domain.state.match import Match

F = TypeVar("F", bound=Figure)
T = TypeVar("T")


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    if not 0 <= index < len(items):
        raise IndexError(f"no seat {index}")
    return (*items[:index], item, *items[index + 1 :])


def changed_side(battle: Battle, seat: int, **changes: Any) -> Battle:
    return replace(battle, sides=with_item(battle.sides, seat, replace(battle.sides[seat], **changes)))


def changed_figure(battle: Battle, figure: str, **changes: Any) -> Battle:
    if figure in battle.fighters:
        return replace(battle, fighters=_changed(battle.fighters, figure, changes))
    if figure in battle.sentinels:
        return replace(battle, sentinels=_changed(battle.sentinels, figure, changes))
    return replace(battle, hostiles=_changed(battle.hostiles, figure, changes))


def _changed(figures: dict[str, F], id: str, changes: dict[str, Any]) -> dict[str, F]:
    figures = figures.copy()
    figures[id] = replace(figures[id], **changes)
    return figures


def changed_objective(battle: Battle, objective: str, **changes: Any) -> Battle:
    return replace(battle, objectives=_changed(battle.objectives, objective, changes))


def changed_player(match: Match, seat: int, **changes: Any) -> Match:
    if match.player(seat) is None:
        raise IndexError(f"nobody in seat {seat}")
    players = [replace(player, **changes) if player.seat == seat else player for player in match.players]
    return replace(match, players=tuple(players))


def changed_chance(match: Match, **changes: Any) -> Match:
    return replace(match, chance_state=replace(match.chance_state, **changes))
