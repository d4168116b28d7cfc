"""Print every event of some seeded games between bots, so that two builds can be compared with `diff`."""

import sys

import click

from escarmouche_domain.bots.playout import BatchSpec, draw_setup, turns
from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.lobby import BotName
from escarmouche_domain.packs.starter import starter_pack


@click.command()
@click.argument("games", type=click.IntRange(1))
def main(games: int) -> None:
    """The random bot plays too, since it climbs, jumps and casts where the tactician would not."""
    pack = starter_pack()
    bots: tuple[BotName, ...] = ("tactician", "random")
    batch = BatchSpec(
        pack=pack,
        bots=bots,
        bands={id: ready.band for id, ready in pack.bands.items()},
        scenarios=tuple(pack.scenarios),
        territories=tuple(pack.territories),
    )
    for seed in range(games):
        for _, events in turns(batch, draw_setup(batch, seed)):
            sys.stdout.buffer.writelines(b"%d %s\n" % (seed, encode_stored(event)) for event in events)


if __name__ == "__main__":
    main()
