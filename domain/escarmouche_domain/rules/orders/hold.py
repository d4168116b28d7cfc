"""Hold: an unengaged fighter takes a reaction marker."""

from escarmouche_domain.commands import Hold
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table
from escarmouche_domain.events.play import MarkerTaken
from escarmouche_domain.figures import Fighter
from escarmouche_domain.refusals import Refusal


def plan(table: Table, fighter: Fighter, order: Hold) -> None:
    if table.engaged_with(fighter):
        raise Refusal("hold.engaged", fighter=table.name(fighter))


def resolve(referee: Referee, fighter: Fighter, plan: None) -> None:
    referee.record(MarkerTaken(fighter.id))
