"""Players that need nobody. A bot is given its seat's view and the pack, and keeps nothing between turns."""

from random import Random

from escarmouche_domain.bots import novice, random, strategist, tactician
from escarmouche_domain.commands import Command
from escarmouche_domain.engine.table import Table
from escarmouche_domain.lobby import BotName
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.refusals import Conflict
from escarmouche_domain.views import View

__all__ = ["choose"]

_BOTS = {
    "random": random.answer,
    "novice": novice.answer,
    "tactician": tactician.answer,
    "strategist": strategist.answer,
}


def choose(name: BotName, view: View, pack: Pack, rng: Random) -> Command:
    """A legal answer to the first open decision of the view's seat. It never resigns or asks for an undo."""
    decision = next((asked for asked in view.pending if asked.seat == view.seat), None)
    if decision is None:
        raise Conflict("no_decision", seat=str(view.seat))
    return _BOTS[name](Table(pack, view), decision, rng)
