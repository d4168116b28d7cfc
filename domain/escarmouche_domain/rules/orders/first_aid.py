"""First aid (Premiers soins)."""

from escarmouche_domain.commands import FirstAid
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table
from escarmouche_domain.figures import Fighter
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.wounds import heal


def plan(table: Table, fighter: Fighter, order: FirstAid) -> None:
    if fighter.profile.kind not in table.numbers.healers:
        raise Refusal("first_aid.kind", fighter=table.name(fighter))
    if fighter.health >= fighter.max_health:
        raise Refusal("first_aid.unhurt", fighter=table.name(fighter))


def resolve(referee: Referee, fighter: Fighter, plan: None) -> None:
    heal(referee, fighter, referee.table.numbers.first_aid)
