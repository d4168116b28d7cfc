"""A ready line for every event, in English or French.

A line is made of the event as it is shown and of names, so it cannot tell more than the event does.
"""

from collections.abc import Sequence

from escarmouche_domain.battle import Scene
from escarmouche_domain.events import Event
from escarmouche_domain.match import Player
from escarmouche_domain.narration import flow, match, orders, outcomes
from escarmouche_domain.narration.dullness import is_dull
from escarmouche_domain.narration.voice import Voice, printable
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.values import Language

__all__ = ["is_dull", "narrate", "printable"]

_LINES = match.LINES | flow.LINES | orders.LINES | outcomes.LINES


def narrate(
    event: Event, scene: Scene, pack: Pack, players: Sequence[Player], language: Language = "en"
) -> str:
    """`scene` is the battle or the view after the event's whole command."""
    line = _LINES[type(event)](event, Voice(scene, pack, players, language))
    return printable(line)
