"""What the sum of a side's assets misses: one small network, applied to each of its fighters."""

from math import sqrt
from typing import Final

from escarmouche_domain.analysis.winning.features import Outlook
from escarmouche_domain.analysis.winning.traits import TRAITS
from escarmouche_domain.analysis.winning.weighing import weighed
from escarmouche_domain.work.meter import charge

_OPEN: Final = ("kills", "hunts", "objectives", "relics", "places", "briefings")
SITUATION: Final[tuple[str, ...]] = (
    *[f"open_{name}" for name in _OPEN], "point", "waiting", "own_force", "foes_force", "rivals",
)  # fmt: skip
"""What it reads of a whole side: how much of the doubt is of each kind, what a point is worth, and more."""

_MOST_CORRECTION: Final = 1.0
"""On a pack unlike those that it learnt on, the network may be far out."""
_LARGEST_BAND: Final = 14.0
"""A larger band counts as one of this size."""


def situations_in(outlook: Outlook) -> list[list[float]]:
    """By seat, then in the order of `SITUATION`."""
    doubts, forces = outlook.doubts, outlook.forces
    kinds = [doubts.kills, doubts.hunts, doubts.objectives, doubts.relics, doubts.places, doubts.briefings]
    total, rivals = sum(kinds, 1.0), len(forces) - 1.0
    shared = [*[kind / total for kind in kinds], 1.0 / sqrt(total), doubts.turns]
    return [[*shared, own, (sum(forces, 0.0) - own) / rivals, rivals - 1.0] for own in forces]


class Network:
    """One hidden layer of rectified units. `inputs` has each one's weight for each trait and situation.

    `biases` and `outputs` are by the number of rounds to come, and then by unit.
    """

    def __init__(
        self, inputs: dict[str, list[float]], biases: list[list[float]], outputs: list[list[float]]
    ) -> None:
        units = range(len(biases[0]))
        self._traits = [[inputs[name][unit] for name in TRAITS] for unit in units]
        self._situation = [[inputs[name][unit] for name in SITUATION] for unit in units]
        self._biases, self._outputs = biases, outputs

    def corrections(
        self, bands: list[list[list[float]]], situations: list[list[float]], stage: int, size: float
    ) -> list[float]:
        """What to add to each seat's score, in spreads. `bands` has their traits, and `size` is a band's."""
        sums, outputs = [], self._outputs[stage]
        for fighters, situation in zip(bands, situations, strict=True):
            charge(30 * len(fighters))
            total = 0.0
            for unit, bias in enumerate(self._biases[stage]):
                weights, output = self._traits[unit], outputs[unit]
                start = bias + weighed(self._situation[unit], situation)
                for traits in fighters:
                    level = start + weighed(weights, traits)
                    if level > 0.0:
                        total += output * level
            sums.append(total * _LARGEST_BAND / max(_LARGEST_BAND, size))
        mean = sum(sums, 0.0) / len(sums)
        return [max(-_MOST_CORRECTION, min(total - mean, _MOST_CORRECTION)) for total in sums]
