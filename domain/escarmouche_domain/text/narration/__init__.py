"""A ready line for every event, in English or French.

A line is made of the event as it is shown and of names, so it cannot tell more than the event does.
"""

from collections.abc import Sequence

from escarmouche_domain.events import Event
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.state.battle import Scene
from escarmouche_domain.state.history import History
from escarmouche_domain.state.match import Player
from escarmouche_domain.text.narration import (
    correction_lines,
    flow_lines,
    hosting_lines,
    match_lines,
    order_lines,
    outcome_lines,
)
from escarmouche_domain.text.narration.bookkeeping import is_bookkeeping
from escarmouche_domain.text.narration.voice import Voice, printable
from escarmouche_domain.values import Language

__all__ = ["is_bookkeeping", "narrate", "printable"]

_LINES = (
    match_lines.LINES
    | hosting_lines.LINES
    | correction_lines.LINES
    | flow_lines.LINES
    | order_lines.LINES
    | outcome_lines.LINES
)


def narrate(
    event: Event,
    scene: Scene,
    pack: Pack,
    players: Sequence[Player],
    language: Language = "en",
    history: History | None = None,
) -> str:
    """`scene` is the battle or the view after the event's whole command.

    Without the game's `history`, an undo's line does not say where it leads.
    """
    line = _LINES[type(event)](event, Voice(scene, pack, players, language, history))
    return printable(line)
