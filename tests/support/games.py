"""A game played in memory through real commands, with commands and positions written as JSON."""

from datetime import UTC, datetime, timedelta

import msgspec
import pytest

from escarmouche_domain.advice.options import options
from escarmouche_domain.advice.previews import preview
from escarmouche_domain.advice.shapes import Supposition
from escarmouche_domain.commands import Command
from escarmouche_domain.decide import play
from escarmouche_domain.engine.commits import (
    CommandContext,
    Commit,
    Create,
    Fork,
    Join,
    Sender,
    SuppliedChance,
    TimeOut,
)
from escarmouche_domain.lobby import NewFork, NewGame, NewPlayer
from escarmouche_domain.packs.identity import pack_id
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.opening import create, fork
from escarmouche_domain.state.match import Keys
from escarmouche_domain.views import view
from tests.support.wandering import any_choice

DAWN = datetime(2026, 1, 1, tzinfo=UTC)
HOST = Sender("host")


def as_command(command):
    return msgspec.convert(command, Command) if isinstance(command, dict) else command


class Game:
    def __init__(self, opened, command):
        self.state, events = opened
        self.now = DAWN
        self.commits = [Commit(id="c0", time=DAWN, sender=HOST, command=command, events=events)]

    @classmethod
    def open(cls, pack=None, secret="secret", **request):
        """Takes the fields of the request that creates a game."""
        pack, game = pack or starter_pack(), msgspec.convert(request, NewGame)
        opened = create(game, pack, id="game", pack_id=pack_id(pack), keys=Keys(), secret=secret, now=DAWN)
        return cls(opened, Create(game))

    @classmethod
    def seated(cls, seats=2, **request):
        """A real game with every seat taken, waiting for the briefings."""
        game = cls.open(seats=seats, **request)
        for _ in range(seats):
            game.join()
        return game

    def fork(self, viewer=None, **request):
        request = msgspec.convert(request, NewFork)
        opened = fork(self.state, request, viewer, id="fork", keys=Keys(), secret="forked", now=DAWN)
        return Game(opened, Fork())

    def send(self, sender, command, decision=None, supplied=None):
        context = CommandContext(
            self.now,
            decision,
            key=f"key{self.state.seq}",
            secret=f"secret{self.state.seq}",
            supplied=supplied,
        )
        self.state, events = play(self.state, sender, command, context)
        id = f"c{len(self.commits)}"
        self.commits.append(Commit(id=id, time=self.now, sender=sender, command=command, events=events))
        return events

    def join(self, **player):
        return self.send(HOST, Join(msgspec.convert(player, NewPlayer)))

    def do(self, seat, command, /, decision=None, **fields):
        """`do(0, "fire", target="b")`, or a whole command. The seat None is the host."""
        command = {"type": command, **fields} if isinstance(command, str) else command
        return self.send(HOST if seat is None else Sender("player", seat), as_command(command), decision)

    def by_hand(self, seat, command, dice=(), cards=(), roll_rest=False):
        """A whole command from a real table."""
        supplied = SuppliedChance(tuple(dice), tuple(cards), roll_rest)
        return self.send(
            HOST if seat is None else Sender("player", seat), as_command(command), supplied=supplied
        )

    def refused(self, seat, command, /, **fields):
        """The id of the rule, or else the code, that refuses the command. Both sentences must format."""
        with pytest.raises(Refusal) as caught:
            self.do(seat, command, **fields)
        assert caught.value.detail("en") != caught.value.detail("fr")
        return caught.value.key

    def time_out(self):
        decision = min(self.state.pending, key=lambda decision: decision.deadline)
        self.now = max(self.now, decision.deadline)
        return self.send(Sender("clock"), TimeOut(decision.id))

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)

    def play_defaults(self, until=lambda game: False):
        while self.state.pending and not until(self):
            self.do(self.state.pending[0].seat, self.state.pending[0].default)
        return self

    def pick(self, rng):
        """A seat that must decide, and something that it may do, with every kind of command as likely."""
        seat = self.state.pending[0].seat
        return seat, any_choice(self.view(seat), self.pack, rng)

    def play_at_random(self, rng, until=lambda game: False):
        while self.state.pending and not until(self):
            self.do(*self.pick(rng))
        return self

    def view(self, seat=None):
        return view(self.state, seat)

    def options(self, seat, areas=False, **more):
        return options(self.view(seat), self.pack, areas=areas, **more)

    def preview(self, seat, command, suppose=None, **fields):
        command = {"type": command, **fields} if isinstance(command, str) else command
        supposition = msgspec.convert(suppose, Supposition | None)
        return preview(self.view(seat), self.pack, as_command(command), suppose=supposition)

    @property
    def pack(self):
        return self.state.match.pack

    @property
    def battle(self):
        return self.state.battle

    @property
    def events(self):
        return [event for commit in self.commits for event in commit.events]

    @property
    def asks(self):
        return [(decision.seat, decision.kind) for decision in self.state.pending]

    def __getitem__(self, id):
        battle = self.battle
        return {**battle.objectives, **battle.sentinels, **battle.hostiles, **battle.fighters}[id]
