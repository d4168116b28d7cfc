"""The `strategist` bot. It plays the plan that the analysis gives the best chance of winning."""

from random import Random

from escarmouche_domain import commands as c
from escarmouche_domain import decisions as d
from escarmouche_domain.analysis.search import QUICK, PlanSearch
from escarmouche_domain.bots import tactician
from escarmouche_domain.engine.table import Table
from escarmouche_domain.views import View

_BRIEFINGS = 3
"""It draws among so many of the best: a secret that can be guessed is none."""


def answer(table: Table, decision: d.Decision, rng: Random) -> c.Answer:
    """It leaves placements and votes to the tactician."""
    assert isinstance(table.scene, View)
    search = PlanSearch(table.scene, table.pack, decision, QUICK)
    if isinstance(decision, d.ActivateDecision):
        return c.Activate(search.fighters()[0])
    if isinstance(decision, d.BriefingDecision):
        return rng.choice(search.best(_BRIEFINGS)).commands[0]
    plans = search.best(1)
    return plans[0].commands[0] if plans else tactician.answer(table, decision, rng)
