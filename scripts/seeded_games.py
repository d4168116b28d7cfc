"""Print every event of some seeded games between bots, so that two builds can be compared with `diff`."""

import sys

import click
from msgspec.structs import replace

from escarmouche_domain.bots.playout import BatchSpec, draw_setup, turns
from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.lobby import BotName
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.work.meter import counted


@click.command()
@click.argument("games", type=click.IntRange(1))
def main(games: int) -> None:
    """The random bot plays too, since it climbs, casts and improvises where the others would not."""
    pack = starter_pack()
    bots: tuple[BotName, ...] = ("tactician", "random", "tactician", "novice")
    batch = BatchSpec(
        pack=pack,
        bots=bots,
        bands={id: ready.band for id, ready in pack.bands.items()},
        scenarios=tuple(pack.scenarios),
        territories=tuple(pack.territories),
    )
    for seed in range(games):
        _print(batch, seed)
    _print(replace(batch, bots=("strategist", "random"), territories=batch.territories[:1]), games)


def _print(batch: BatchSpec, seed: int) -> None:
    """With the work that each turn took, since that decides events on a table that is too costly."""
    game = turns(batch, draw_setup(batch, seed))
    while True:
        turn, work = counted(lambda: next(game, None))
        if turn is None:
            return
        lines = [*map(encode_stored, turn[1]), b"work %d" % work]
        sys.stdout.buffer.writelines(b"%d %s\n" % (seed, line) for line in lines)


if __name__ == "__main__":
    main()
