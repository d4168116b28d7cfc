"""What the network reads of each fighter. Each trait is kept near the range that it learnt on."""

from math import log
from typing import Final

from escarmouche_domain.analysis.winning.fighting import Fighting
from escarmouche_domain.analysis.winning.objectives import errands_of, is_wanted
from escarmouche_domain.analysis.winning.roster import Roster
from escarmouche_domain.analysis.winning.units import Unit
from escarmouche_domain.figures import Fighter

_LASTING: Final = (
    "might", "toughness", "shooter", "leader", "move", "melee", "defence", "endurance", "range", "spell_dice",
    "sorcerer", "will", "gauge", "to_centre", "to_roof", "on_roof", "to_zone",
)  # fmt: skip
_PASSING: Final = (
    "fit", "health", "turn", "marker", "engaged", "gap", "lasts", "watched", "carrier", "pull", "contends",
    "prey", "kill",
)  # fmt: skip
TRAITS: Final[tuple[str, ...]] = (*_LASTING, *_PASSING)


def traits_of(fighting: Fighting, seat: int) -> list[list[float]]:
    """For each of a seat's living fighters, in the order of `TRAITS`."""
    objectives = list(fighting.scene.objectives.values())
    errands, carriers = errands_of(fighting, objectives), [objective.carrier for objective in objectives]
    wanted = [at for at, objective in enumerate(objectives) if is_wanted(fighting, objective, seat)]
    found = []
    for index in fighting.members[seat]:
        unit, fighter, own = fighting.units[index], fighting.living[index], errands[index]
        unit.traits = unit.traits or _lasting(fighting.roster, unit, fighter)
        prey, kill = fighting.prey(index)
        passing = [
            fighter.health / fighter.max_health,
            min(log(float(fighter.health)), 2.5),
            fighting.turns[index],
            1.0 if fighter.reaction else 0.0,
            1.0 if fighting.engaged[index] else 0.0,
            log(fighting.nearest[index] + 3.0),
            fighting.next[index],
            1.0 if fighting.watched[index] else 0.0,
            1.0 if fighter.id in carriers else 0.0,
            max([own[at].pull for at in wanted]) if wanted else 0.0,
            1.0 if any(errand.contends for errand in own) else 0.0,
            prey,
            kill,
        ]
        found.append(unit.traits + passing)
    return found


def _lasting(roster: Roster, unit: Unit, fighter: Fighter) -> list[float]:
    """Dice count as the wounds that they deal or save, beside those of the game's average fighter."""
    kit, rating, hit, stride = unit.kit, unit.rating, roster.hit, max(unit.kit.move, 10.0)
    return [
        min(rating.might, 2.5),
        min(rating.toughness, 3.0),
        rating.shooting / rating.might,
        float(fighter.leader),
        min(kit.move / 20.0, 2.0),
        _within(hit * (kit.melee - roster.defence), 6.0),
        _within(hit * (kit.defence - roster.defence), 3.0),
        _within(hit * (kit.endurance - roster.endurance), 3.0),
        min(max([0.0] + [gun[0] for gun in kit.guns]) / 40.0, 2.0),
        min(hit * kit.spell_dice, 3.0),
        1.0 if fighter.profile.spells else 0.0,
        min(hit * fighter.profile.will, 6.0),
        min(float(fighter.gauge), 6.0),
        min(unit.to_centre / stride, 3.0),
        min(unit.to_roof / stride, 2.0),
        0.0 if unit.to_roof else 1.0,
        min(unit.to_enemy_zone / stride, 4.0),
    ]


def _within(number: float, most: float) -> float:
    return max(-most, min(number, most))
