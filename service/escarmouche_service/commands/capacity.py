"""How much of a game the service stores. Imports are held to the same, so whatever it exports comes back."""

from typing import NamedTuple

from escarmouche_domain.commands import Adjudicate, Forfeit, Resign
from escarmouche_domain.documents.wording import worded
from escarmouche_domain.engine.commits import TimeOut
from escarmouche_domain.log import LogError
from escarmouche_domain.log.format import CommitLine
from escarmouche_service.cache.stored_game import StoredGame
from escarmouche_service.errors import TooManyEvents

ENDS_A_GAME = (Adjudicate, Forfeit, Resign, TimeOut)
"""All that a full game takes. Release 1.0.0 let its clock run on, so imports may hold time-outs."""

_USUAL_EVENTS = 100_000
_USUAL_BYTES = 32 << 20
_EVENTS_TO_END = 100_000
_EVENTS_IN_A_COMMAND = 20_000
_BYTES_IN_A_LINE = 8 << 20
"""Twice the largest battle that a fork can copy. Each line is decoded in one go, on the event loop."""


def check_lines(log: bytes) -> None:
    for number, line in enumerate(log.splitlines(), 1):
        if len(line) > _BYTES_IN_A_LINE:
            raise LogError(
                number, worded("a line holds at most {} MiB", _BYTES_IN_A_LINE >> 20), too_large=True
            )


class Capacity(NamedTuple):
    events: int = _USUAL_EVENTS

    @property
    def size(self) -> int:
        """In bytes. It grows with an operator's larger number of events."""
        return _USUAL_BYTES * max(self.events, _USUAL_EVENTS) // _USUAL_EVENTS

    @property
    def import_size(self) -> int:
        """With room for the command that fills a game, and for those that end it."""
        return 2 * self.size

    def is_full(self, game: StoredGame) -> bool:
        return game.state.seq >= self.events or game.size >= self.size

    def admit(self, commit: CommitLine, line: int, before: int) -> None:
        """Refuse a commit of an imported log that this service would not have stored."""
        if commit.seq - before > _EVENTS_IN_A_COMMAND:
            raise LogError(
                line, worded("a command has at most {:,} events", _EVENTS_IN_A_COMMAND), too_large=True
            )
        if before >= self.events + (_EVENTS_TO_END if isinstance(commit.command, ENDS_A_GAME) else 0):
            if self.events < _USUAL_EVENTS:
                raise TooManyEvents(self.events)
            raise LogError(line, worded("play goes on past {:,} events", self.events), too_large=True)
