"""Real games, played in advance by bots. A seed makes the service referee them the same way again."""

import random
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache

from escarmouche_domain.bots import choose
from escarmouche_domain.commands import Command
from escarmouche_domain.decide import play
from escarmouche_domain.engine.commits import CommandContext, Join, Sender
from escarmouche_domain.lobby import BotName, NewGame, NewPlayer
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.profiles import Band
from escarmouche_domain.rules.opening import create
from escarmouche_domain.state import State
from escarmouche_domain.state.match import Keys
from escarmouche_domain.views import view

DISTINCT_GAMES = 60
"""No two games of one measure are the same, or they would share their compiled terrain."""

FIGHTERS = 10

_NOW = datetime.now(UTC)


@dataclass
class Recording:
    game: NewGame
    players: list[NewPlayer]
    state: State
    commands: list[tuple[int, Command]] = field(default_factory=list)

    def do(self, seat: int, command: Command) -> None:
        self.state, _ = play(
            self.state, Sender("player", seat), command, CommandContext(_NOW, secret="reopened")
        )
        self.commands.append((seat, command))

    def let(self, bot: BotName, rng: random.Random) -> None:
        seat = self.state.pending[0].seat
        self.do(seat, choose(bot, view(self.state, seat), starter_pack(), rng))


def seated(seed: int) -> Recording:
    """Ten against ten, on a generated table, in whichever scenario the seed draws."""
    pack, game = starter_pack(), NewGame(seed=seed, undo="free")
    bands = [ready.band for ready in pack.bands.values() if len(ready.band.fighters) >= FIGHTERS]
    players = [
        NewPlayer(band=Band(band.fighters[:FIGHTERS])) for band in random.Random(seed).sample(bands, 2)
    ]
    state, _ = create(game, pack, id="", pack_id="", keys=Keys(), secret="", now=_NOW)
    for player in players:
        state, _ = play(state, Sender("guest"), Join(player), CommandContext(_NOW))
    return Recording(game, players, state)


@cache
def whole_game(seed: int) -> Recording:
    recording, rng = seated(seed), random.Random(seed)
    while recording.state.pending:
        recording.let("tactician", rng)
    return recording
