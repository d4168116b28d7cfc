"""How often a game between two tacticians passes from one player to the other, by what they delegate.

python -m benchmarks.handovers [GAMES]
"""

import sys
from itertools import pairwise
from statistics import median

from escarmouche_domain.bots.playout import BatchSpec, draw_setup, turns
from escarmouche_domain.decisions import Decision
from escarmouche_domain.packs.starter import starter_pack

INTERRUPTIONS = ("react", "flee", "move_sentinel")
DELEGATED = ((), ("react",), INTERRUPTIONS, (*INTERRUPTIONS, "objective", "sentinel"))


def decisions_of(batch: BatchSpec, seed: int) -> list[Decision]:
    return [state.pending[0] for state, _ in turns(batch, draw_setup(batch, seed)) if state.pending]


def handovers(decisions: list[Decision], delegated: tuple[str, ...]) -> int:
    seats = [decision.seat for decision in decisions if decision.kind not in delegated]
    return sum(one != other for one, other in pairwise(seats))


def main(games: int) -> None:
    pack = starter_pack()
    batch = BatchSpec(
        pack=pack,
        bots=("tactician",),
        bands={id: ready.band for id, ready in pack.bands.items()},
        scenarios=tuple(pack.scenarios),
        territories=tuple(id for id, territory in pack.territories.items() if len(territory.zones) == 2),
    )
    played = [decisions_of(batch, seed) for seed in range(1, games + 1)]
    for delegated in DELEGATED:
        print(
            f"{median(handovers(game, delegated) for game in played):5g}  {', '.join(delegated) or 'nothing'}"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
