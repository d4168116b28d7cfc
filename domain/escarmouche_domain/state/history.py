"""The points that a game can return to: one at the end of every command."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime
from itertools import takewhile
from typing import Literal, Self

from msgspec import Struct

from escarmouche_domain.state.battle import Battle
from escarmouche_domain.state.match import Player
from escarmouche_domain.values import Role

CheckpointKind = Literal["play", "undo", "request", "aside"]

_CHUNK = 16


class Checkpoint(Struct, frozen=True, kw_only=True, gc=False):
    seq: int
    time: datetime
    battle: Battle
    kind: CheckpointKind
    """A move of the game, an undo that took effect, a request that needs votes, or anything else."""
    role: Role
    seat: int | None
    disclosed: bool
    """It rolled a die, drew a card, or revealed or replaced the dice secret."""
    voted: bool
    added_time: bool
    corrected: bool = False
    """It changed the battle by hand. Its `seat` is that of the player who asked, whoever voted last."""
    ruling: bool = False
    """The host forfeited a seat or stopped the game, which no undo crosses."""
    players: tuple[Player, ...] = ()
    line: int
    """The seq of the checkpoint that made this battle: a move, or an undo that upheld a resignation."""
    previous: int
    """The `line` that the command built on."""


class History(Struct, frozen=True):
    """Kept in chunks, so that adding a checkpoint does not copy all the others."""

    chunks: tuple[tuple[Checkpoint, ...], ...] = ()
    tail: tuple[Checkpoint, ...] = ()

    def plus(self, checkpoint: Checkpoint) -> Self:
        if len(self.tail) < _CHUNK:
            return type(self)(self.chunks, (*self.tail, checkpoint))
        return type(self)((*self.chunks, self.tail), (checkpoint,))

    @property
    def latest(self) -> Checkpoint:
        return self.tail[-1]

    def at(self, seq: int) -> Checkpoint | None:
        """The checkpoint of the command that ended at exactly this seq."""
        index = bisect_left(self.chunks, seq, key=lambda chunk: chunk[-1].seq)
        chunk = self.chunks[index] if index < len(self.chunks) else self.tail
        return next((checkpoint for checkpoint in chunk if checkpoint.seq == seq), None)

    def backwards(self) -> Iterator[Checkpoint]:
        yield from reversed(self.tail)
        for chunk in reversed(self.chunks):
            yield from reversed(chunk)

    def idle(self, seat: int | None, kind: CheckpointKind) -> int:
        """How many commands of this kind the seat, or else the host, has sent since play last moved."""
        since = takewhile(lambda checkpoint: checkpoint.kind != "play", self.backwards())
        return sum(checkpoint.kind == kind and checkpoint.seat == seat for checkpoint in since)

    def lineage(self) -> Iterator[Checkpoint]:
        """The moves that led to the present battle, latest first, leaving out those that were undone."""
        wanted = self.latest.line
        for checkpoint in self.backwards():
            if checkpoint.seq == wanted:
                yield checkpoint
                wanted = checkpoint.previous
