"""Copies of a match or a battle with one part changed. They share all the rest."""

from typing import Any, TypeVar

from msgspec.structs import replace

from escarmouche_domain.state.battle import Battle
from escarmouche_domain.state.match import Match

T = TypeVar("T")


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    if not 0 <= index < len(items):
        raise IndexError(f"no seat {index}")
    return (*items[:index], item, *items[index + 1 :])


def changed_side(battle: Battle, seat: int, **changes: Any) -> Battle:
    return replace(battle, sides=with_item(battle.sides, seat, replace(battle.sides[seat], **changes)))


def changed_figure(battle: Battle, figure: str, **changes: Any) -> Battle:
    if fighter := battle.fighters.get(figure):
        return replace(battle, fighters={**battle.fighters, figure: replace(fighter, **changes)})
    if sentinel := battle.sentinels.get(figure):
        return replace(battle, sentinels={**battle.sentinels, figure: replace(sentinel, **changes)})
    return replace(battle, hostiles={**battle.hostiles, figure: replace(battle.hostiles[figure], **changes)})


def changed_objective(battle: Battle, objective: str, **changes: Any) -> Battle:
    changed = replace(battle.objectives[objective], **changes)
    return replace(battle, objectives={**battle.objectives, objective: changed})


def changed_player(match: Match, seat: int, **changes: Any) -> Match:
    if match.player(seat) is None:
        raise IndexError(f"nobody in seat {seat}")
    players = [replace(player, **changes) if player.seat == seat else player for player in match.players]
    return replace(match, players=tuple(players))


def changed_chance(match: Match, **changes: Any) -> Match:
    return replace(match, chance_state=replace(match.chance_state, **changes))
