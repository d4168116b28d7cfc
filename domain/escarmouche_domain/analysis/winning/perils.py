"""The signs that a figure will die. Most are logarithms, so that their weighted sum multiplies them."""

from math import log
from typing import Final

from escarmouche_domain.analysis.winning.threats import Threats

_OF_FIGURE: Final = (
    "threat", "dire_threat", "next_threat", "health", "blows", "shots", "gap", "shooter", "move", "turn",
)  # fmt: skip
_OF_SIDE: Final = (
    "friends", "foes", "own_force", "foes_force", "own_shooting", "foes_shooting", "foes_turns", "rounds",
    "rivals", "hostiles", "hostile", "always",
)  # fmt: skip
SIGNS: Final[tuple[str, ...]] = (*_OF_FIGURE, *_OF_SIDE)


class _Party:
    """Sums over some figures. `force` and `shooting` leave out those whom this round's attacks would slay."""

    __slots__ = ("count", "force", "guns", "melee", "shooting", "shot", "spells", "turns")

    def __init__(self, threats: Threats, members: list[int]) -> None:
        self.count = float(len(members))
        self.force = self.shooting = self.melee = self.guns = self.shot = self.spells = self.turns = 0.0
        spared = threats.spared[0]
        for index in members:
            unit, force = threats.units[index], threats.strength[index] * spared[index]
            self.force += force
            self.shooting += force * unit.rating.shooting / unit.rating.might
            self.melee += unit.kit.melee
            self.guns += 1.0 if unit.kit.guns else 0.0
            self.shot += unit.kit.shot
            self.spells += unit.kit.spell_dice
            self.turns += 1.0 if index == threats.active and threats.may_act else threats.turns[index]


def signs_of(threats: Threats) -> list[list[float]]:
    """For each figure, in the order of `SIGNS`.

    The swift meet the enemy first. `move` is as printed, or slowing an enemy would seem to protect it.
    """
    signs: list[list[float]] = [[] for _ in threats.figures]
    soon, next, hit = threats.spared[0], threats.spared[1], threats.roster.hit
    for side, members in enumerate(threats.members):
        if not members:
            continue
        rivals = [index for seat in range(threats.seats) if seat != side for index in threats.members[seat]]
        foes = _Party(threats, rivals)
        shared, count = _of_side(threats, side, foes), max(1.0, foes.count)
        melee, shot = foes.melee / count, foes.shot / max(1.0, foes.guns)
        for index in members:
            figure, unit, threat = threats.figures[index], threats.units[index], 1.0 - soon[index]
            blows = max(0.5, melee - unit.kit.defence)
            shots = (foes.guns * max(0.0, shot - unit.kit.endurance) + foes.spells) / count
            signs[index] = [
                log(threat + 0.02),
                threat,
                log(1.03 - next[index] / (soon[index] + 1e-9)),
                log(float(figure.health)),
                log(hit * (blows + shots)),
                shots / (blows + shots),
                log(threats.nearest[index] + 3.0),
                unit.rating.shooting / unit.rating.might,
                log(figure.profile.move + 5.0),
                threats.turns[index],
                *shared,
            ]
    return signs


def _of_side(threats: Threats, side: int, foes: _Party) -> list[float]:
    """`foes` and `foes_force` are an average rival's. Hostiles are no band, and count as its equal."""
    own, hostile = _Party(threats, threats.members[side]), side == threats.seats
    rivals, count = threats.seats - (0.0 if hostile else 1.0), max(1.0, foes.count)
    return [
        log(count / rivals if hostile else own.count),
        log(count / rivals),
        log((foes.force / rivals if hostile else own.force) + 0.3),
        log(foes.force / rivals + 0.3),
        own.shooting / (own.force + 0.1),
        foes.shooting / (foes.force + 0.1),
        log(foes.turns / count + 0.03),
        log(max(1.0, threats.later - 1.0)),
        threats.seats - 2.0,
        0.0 if hostile else log(1.0 + len(threats.members[-1]) / own.count),
        1.0 if hostile else 0.0,
        1.0,
    ]
