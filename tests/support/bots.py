"""Bots at a game played in memory."""

from random import Random

from escarmouche_domain.bots import choose
from escarmouche_domain.bots.playout import BatchSpec
from escarmouche_domain.packs.starter import starter_pack


def batch(*bots, pack=None, players=(2, 3, 4)):
    """Every band and scenario of the pack, on every territory for so many players."""
    pack = pack or starter_pack()
    return BatchSpec(
        pack=pack,
        bots=bots,
        bands={id: ready.band for id, ready in pack.bands.items()},
        scenarios=tuple(pack.scenarios),
        territories=tuple(
            id for id, territory in pack.territories.items() if len(territory.zones) in players
        ),
    )


def let_play(game, bot, seed=0, until=lambda game: False):
    """The bot answers for every seat of a `tests.support.games.Game`. Returns its commands."""
    rng, commands = Random(seed), []
    while game.state.pending and not until(game):
        seat = game.state.pending[0].seat
        commands.append(choose(bot, game.view(seat), game.pack, rng))
        game.do(seat, commands[-1])
    return commands
