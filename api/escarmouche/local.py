"""A game in memory, with the service's own rules and no server."""

import copy
import secrets
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from random import Random
from typing import Any, Self, TypeVar

import msgspec
from msgspec.structs import replace

from escarmouche_domain.advice.options import options
from escarmouche_domain.advice.previews import preview
from escarmouche_domain.advice.shapes import Options, Preview, Supposition
from escarmouche_domain.analysis.hints import hints
from escarmouche_domain.analysis.review import review
from escarmouche_domain.analysis.shapes import Hints, Review, Standings
from escarmouche_domain.analysis.standings import standings
from escarmouche_domain.bots import choose
from escarmouche_domain.commands import Command, HostCommand
from escarmouche_domain.decide import play
from escarmouche_domain.decisions import Decision
from escarmouche_domain.engine.chance import digest
from escarmouche_domain.engine.commits import (
    CommandContext,
    Commit,
    Create,
    Fork,
    Join,
    Sender,
    SuppliedChance,
)
from escarmouche_domain.events import Event
from escarmouche_domain.events.match import PlayerJoined
from escarmouche_domain.evolve import fold, state_at
from escarmouche_domain.lobby import NewFork, NewGame, NewPlayer
from escarmouche_domain.log import as_import, read_log, write_log
from escarmouche_domain.packs.identity import pack_id
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.picture import draw_table
from escarmouche_domain.rules import opening
from escarmouche_domain.rules.dispatch import check_running
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Result
from escarmouche_domain.state.match import Keys
from escarmouche_domain.text.narration import is_bookkeeping, narrate
from escarmouche_domain.text.rulebook import Rulebook, rulebook
from escarmouche_domain.values import Language
from escarmouche_domain.views import View, shown, view
from escarmouche_domain.views.copies import detached
from escarmouche_messages.requests import Envelope

T = TypeVar("T")
Json = Mapping[str, Any]

_HOST = Sender("host")


class LocalGame:
    """Seated bots answer by themselves, and no clock runs. What the rules refuse raises `Refusal`.

    Where a `seat` may be left out, it is the one that must decide; for a view, a spectator.
    """

    def __init__(self, game: NewGame | Json | None = None, *, pack: Pack | None = None) -> None:
        request, pack = _checked(game or {}, NewGame), pack or starter_pack()
        if request.pack not in (None, "starter", pack_id(pack)):
            raise ValueError("A local game cannot look a pack up by its id. Give `pack=read_pack(data)`.")
        now = datetime.now(UTC)
        opened = opening.create(
            request, pack, id="local", pack_id=pack_id(pack), keys=Keys(), secret=_new_secret(), now=now
        )
        self._begin(Create(request), opened, now)

    @classmethod
    def from_log(cls, log: bytes) -> Self:
        """The game as it was recorded. To play on from any point of it, `fork` it. Raises `LogError`."""
        game = cls.__new__(cls)
        game._commits = list(as_import(read_log(log), id="local", keys=Keys()))
        game._state = fold(game._commits)
        return game

    @property
    def pack(self) -> Pack:
        return self._state.match.pack

    @property
    def pending(self) -> tuple[Decision, ...]:
        """Who must decide what. It is empty in the lobby, and once the game is over."""
        return self._state.pending

    @property
    def result(self) -> Result | None:
        return self._state.battle.result

    def join(self, player: NewPlayer | Json | None = None) -> int:
        """Takes the next seat, reserved or not, and returns it. The last one starts the game."""
        match = self._state.match
        seat = next((seat for seat in range(match.settings.seats) if not match.player(seat)), None)
        reserved = seat if seat is not None and match.settings.reservation(seat) else None
        self._commit(_HOST, Join(_checked(player or {}, NewPlayer), reserved))
        events = self._commits[-1].events
        self._let_bots_play()
        return next(event.seat for event in events if isinstance(event, PlayerJoined))

    def view(self, seat: int | None = None, *, at: int | None = None) -> View:
        state = self._state if at is None else state_at(self._commits, at)
        return detached(view(state, None if seat is None else self._seat(seat)))

    def options(
        self,
        seat: int | None = None,
        *,
        areas: bool = False,
        at: int | None = None,
        narrate: Language | None = None,
        suppose: str | None = None,
    ) -> Options:
        """`narrate` adds labels and what is unavailable. `suppose` is any fighter, newly activated."""
        supposition = None if suppose is None else Supposition(suppose)
        seen = self._deciding(seat, at, supposition)
        return options(seen, self.pack, areas=areas, narrate=narrate, suppose=supposition)

    def preview(
        self,
        command: Command | Json,
        seat: int | None = None,
        *,
        language: Language = "en",
        suppose: Supposition | Json | None = None,
        at: int | None = None,
    ) -> Preview:
        supposition = None if suppose is None else _checked(suppose, Supposition)
        seen = self._deciding(seat, at, supposition)
        return preview(seen, self.pack, _command(command), language, suppose=supposition)

    def rules(self, language: Language = "en") -> Rulebook:
        return rulebook(self.pack, language)

    def standings(self, seat: int | None = None, *, language: Language = "en") -> Standings:
        return standings(self.view(seat), self.pack, language)

    def hints(self, seat: int | None = None, *, language: Language = "en") -> Hints:
        return hints(self.view(self._seat(seat)), self.pack, language)

    def review(self, seat: int | None = None, *, language: Language = "en") -> Review:
        return review(self._commits, language, viewer=None if seat is None else self._seat(seat))

    def play(
        self,
        command: Command | Json,
        seat: int | None = None,
        *,
        dice: Sequence[int] = (),
        cards: Sequence[str] = (),
        roll_rest: bool = False,
    ) -> tuple[Event, ...]:
        """Its events, then those of the bots' answers, as that seat may see them.

        On a real table, it raises `ChanceNeeded` until it has all its `dice` and `cards`.
        """
        sent = _checked({"command": command, "dice": list(dice), "cards": list(cards)}, Envelope)
        since, real_table = len(self._commits), self._state.match.settings.chance == "table"
        sender = _HOST if isinstance(sent.command, HostCommand) else Sender("player", self._seat(seat))
        supplied = SuppliedChance(sent.dice, sent.cards, roll_rest) if real_table or dice or cards else None
        self._commit(sender, sent.command, supplied)
        self._let_bots_play()
        return self._events(since, sender.seat)

    def events(self, seat: int | None = None) -> tuple[Event, ...]:
        return self._events(0, seat)

    def narrate(self, events: tuple[Event, ...], language: Language = "en") -> list[str]:
        """A line for each event that a story needs."""
        return [self._line(event, language) for event in events if not is_bookkeeping(event)]

    def svg(self, language: Language = "en") -> str:
        return draw_table(self.view(), self.pack, self._commits[-1].events, language)

    def log(self, seat: int | None = None) -> bytes:
        """The file that a service imports. Until the game is over, it holds only what that seat may see."""
        return b"".join(write_log(self._commits, seat, finished=self.result is not None))

    def copy(self) -> Self:
        """The same game, dice to come included. For other dice, `fork` it."""
        twin = copy.copy(self)
        twin._commits = [*self._commits]
        return twin

    def fork(
        self, fork: NewFork | Json | None = None, *, seat: int | None = None, seed: int | None = None
    ) -> Self:
        """A new game from any point of this one. It asks again for the briefings that `seat` cannot see."""
        secret, now = _new_secret() if seed is None else digest(f"fork:{seed}"), datetime.now(UTC)
        request = _checked(fork or {}, NewFork)
        opened = opening.fork(self._state, request, seat, id="local", keys=Keys(), secret=secret, now=now)
        game = copy.copy(self)
        game._begin(Fork(), opened, now)
        return game

    def _repr_svg_(self) -> str:
        """For notebooks."""
        return self.svg()

    def _begin(self, command: Create | Fork, opened: opening.Opened, now: datetime) -> None:
        self._state: State = opened[0]
        self._commits = [Commit(id=_new_id(), time=now, sender=_HOST, command=command, events=opened[1])]
        self._let_bots_play()

    def _commit(
        self, sender: Sender, command: Command | Join, supplied: SuppliedChance | None = None
    ) -> None:
        context = CommandContext(datetime.now(UTC), secret=_new_secret(), supplied=supplied)
        self._state, events = play(self._state, sender, command, context)
        self._commits.append(
            Commit(id=_new_id(), time=context.now, sender=sender, command=command, events=events)
        )

    def _let_bots_play(self) -> None:
        while turn := self._state.bot_turn:
            state, bot, seat = self._state, turn[0], turn[1].seat
            # From the game's own secret, so that a seed or a copy repeats the bots too.
            rng = Random(f"{state.match.chance_state.secret}:{state.seq}")
            self._commit(Sender("bot", seat), choose(bot, view(state, seat), self.pack, rng))

    def _line(self, event: Event, language: Language) -> str:
        """With the names of its own time: an undo may have taken a figure away since."""
        history = self._state.history
        index = bisect_left(self._commits, event.seq, hi=len(self._commits) - 1, key=lambda each: each.seq)
        then = history.at(self._commits[index].seq) or history.latest
        return narrate(event, then.battle, self.pack, then.players, language, history)

    def _events(self, since: int, seat: int | None) -> tuple[Event, ...]:
        return tuple(shown(event, seat) for commit in self._commits[since:] for event in commit.events)

    def _deciding(self, seat: int | None, at: int | None, supposition: Supposition | None) -> View:
        """The view of that seat, or else of whoever had to decide then. A what-if needs neither."""
        if at is None:
            return self.view(seat if supposition else self._seat(seat))
        if seat is None:
            seat = next((asked.seat for asked in self.view(at=at).pending), None)
        return replace(self.view(seat, at=at), imported=False)

    def _seat(self, seat: int | None) -> int:
        if seat is None:
            check_running(self._state.battle)
            return self.pending[0].seat
        if not self._state.match.player(seat):
            raise ValueError(f"Nobody sits in seat {seat}.")
        return seat


def _checked(request: object, kind: type[T]) -> T:
    """Building a typed value checks nothing, so it is held to the same bounds as JSON."""
    return msgspec.convert(msgspec.to_builtins(request), kind)


def _command(command: Command | Json) -> Command:
    typed: Command = msgspec.convert(msgspec.to_builtins(command), Command)
    return typed


def _new_secret() -> str:
    return secrets.token_hex(32)


def _new_id() -> str:
    return secrets.token_hex(8)
