"""Players that need nobody. A bot is given its seat's view and the pack, and keeps nothing between turns."""

from functools import partial
from random import Random

from escarmouche_domain.bots import novice, random, strategist, tactician
from escarmouche_domain.commands import Command
from escarmouche_domain.engine.table import Table
from escarmouche_domain.lobby import BotName
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.refusals import Conflict
from escarmouche_domain.views import View
from escarmouche_domain.work import bounds
from escarmouche_domain.work.meter import Budget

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
    table = Table(pack, view)

    def in_haste() -> Command:
        at_random = partial(random.answer, table, decision, rng)
        return Budget(bounds.BOT // 4).run(at_random, lambda: decision.default)

    return Budget(bounds.BOT).run(partial(_BOTS[name], table, decision, rng), in_haste)
