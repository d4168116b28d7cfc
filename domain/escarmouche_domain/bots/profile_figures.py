"""What the fighters of each profile did in a game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from escarmouche_domain.events import Event
from escarmouche_domain.events.play import (
    AttackMade,
    FigureMoved,
    FigureSlain,
    FigureWounded,
    ObjectiveTaken,
    SpellCast,
)
from escarmouche_domain.figures import Fighter
from escarmouche_domain.state.battle import Scene


class ProfileTotals(Struct, frozen=True):
    """`dealt` is the health that they took from foes, by attacks and spells."""

    fielded: int
    survived: int
    dealt: int
    kills: int
    objectives: int


def profile_totals(commands: Iterable[Sequence[Event]], end: Scene) -> dict[str, ProfileTotals]:
    """By the profile's id, or its name for a fighter with its own numbers."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for fighter in end.fighters.values():
        totals[_label(fighter)].update(fielded=1, survived=int(fighter.health > 0))
    for events in commands:
        author: Fighter | None = None
        for event in events:
            match event:
                case AttackMade(attacker=id) | SpellCast(caster=id):
                    author = end.fighters.get(id)
                case FigureMoved():
                    author = None
                case FigureWounded() if author and _is_foe(end, author, event.figure):
                    totals[_label(author)]["dealt"] += event.amount
                case FigureSlain() if author and _is_foe(end, author, event.figure):
                    totals[_label(author)]["kills"] += 1
                case ObjectiveTaken():
                    totals[_label(end.fighters[event.fighter])]["objectives"] += 1
    fields = ProfileTotals.__struct_fields__
    return {label: ProfileTotals(*(counts[field] for field in fields)) for label, counts in totals.items()}


def _label(fighter: Fighter) -> str:
    return fighter.profile_id or fighter.profile.name


def _is_foe(scene: Scene, fighter: Fighter, id: str) -> bool:
    return id not in scene.fighters or scene.fighters[id].seat != fighter.seat
