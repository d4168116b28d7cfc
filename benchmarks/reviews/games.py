"""Seeded games between bots, with their logs, in which a command can be put in a bot's place."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import partial
from random import Random
from typing import Self, cast

from msgspec.structs import replace

from escarmouche_domain.bots import choose
from escarmouche_domain.bots.playout import BatchSpec, draw_setup
from escarmouche_domain.commands import Command
from escarmouche_domain.decide import play
from escarmouche_domain.engine.commits import CommandContext, Commit, Create, Fork, Join, Sender
from escarmouche_domain.geometry.terrain import Piece
from escarmouche_domain.lobby import BotName, NewFork, NewGame, NewPlayer
from escarmouche_domain.packs.identity import pack_id
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.rules import opening
from escarmouche_domain.state.match import Keys
from escarmouche_domain.views import view

_NOW = datetime.fromtimestamp(0, UTC)
_HOST = Sender("host")


class BotGame:
    def __init__(
        self, opened: opening.Opened, first: Create | Fork, bots: Sequence[BotName], seed: str
    ) -> None:
        self.state, events = opened
        self.commits = [Commit(id="0", time=_NOW, sender=_HOST, command=first, events=events)]
        self.bots, self._rng = bots, Random(seed)

    @classmethod
    def seated(cls, pack: Pack, bots: tuple[BotName, ...], seed: int, more: Sequence[Piece] = ()) -> Self:
        """The seed draws the scenario, the table and the bands, and the bots change seats with it.

        `more` pieces are added to that table.
        """
        batch = BatchSpec(
            pack=pack,
            bots=bots,
            bands={id: ready.band for id, ready in pack.bands.items()},
            scenarios=tuple(pack.scenarios),
            territories=tuple(
                id for id, ground in pack.territories.items() if len(ground.zones) == len(bots)
            ),
        )
        setup = draw_setup(batch, seed)
        request = NewGame(seats=len(bots), scenario=setup.scenario, territory=setup.territory, seed=seed)
        create = partial(opening.create, id="", pack_id=pack_id(pack), keys=Keys(), secret="", now=_NOW)
        opened = create(request, pack)
        if more:
            request = replace(request, terrain=(*opened[0].battle.table.terrain, *more))
            opened = create(request, pack)
        seated = [cast(BotName, entrant.bot) for entrant in setup.entrants]
        game = cls(opened, Create(request), seated, f"bots:{seed}")
        for entrant, bot in zip(setup.entrants, seated, strict=True):
            game.send(_HOST, Join(NewPlayer(band=entrant.band, bot=bot)))
        return game

    def fork(self, at: int, secret: str) -> Self:
        opened = opening.fork(self.state, NewFork(at=at), None, id="", keys=Keys(), secret=secret, now=_NOW)
        return type(self)(opened, Fork(), self.bots, secret)

    def send(self, sender: Sender, command: Command | Join) -> None:
        self.state, events = play(self.state, sender, command, CommandContext(_NOW))
        id = str(len(self.commits))
        self.commits.append(Commit(id=id, time=_NOW, sender=sender, command=command, events=events))

    def answer(self, commands: Iterable[Command]) -> None:
        for command in commands:
            self.send(Sender("bot", self.state.pending[0].seat), command)

    def proposal(self) -> Command:
        """What the bot that must decide would send."""
        seat = self.state.pending[0].seat
        return choose(self.bots[seat], view(self.state, seat), self.state.match.pack, self._rng)

    def play_on(self, until: Callable[[], object] = lambda: False) -> Self:
        while self.state.pending and not until():
            self.answer([self.proposal()])
        return self

    def share(self, seat: int) -> float:
        result = self.state.battle.result
        assert result
        return 1 / len(result.winners) if seat in result.winners else 0.0
