"""Folding a stream."""

import logging
from collections.abc import AsyncIterator, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from escarmouche_domain.engine.commits import Commit, Sender
from escarmouche_domain.events import Event
from escarmouche_domain.events.match import GameCreated
from escarmouche_domain.evolve import Inconsistent, checkpointed, evolve
from escarmouche_domain.state import State
from escarmouche_service.auth.tokens import alias
from escarmouche_service.cache.pack_store import PackStore
from escarmouche_service.cache.stored_game import StoredGame, following
from escarmouche_service.errors import CorruptGame
from escarmouche_service.jobs.pacing import pace
from escarmouche_service.store.entries import Assembler
from escarmouche_service.store.streams import Streams

log = logging.getLogger(__name__)

_EVENTS_AT_ONCE = 200


class AppliedCommit(Struct, frozen=True):
    before: StoredGame | None
    commit: Commit
    after: StoredGame


async def applied(before: State | None, events: Sequence[Event], sender: Sender, time: datetime) -> State:
    """The domain's `apply`, sharing the loop in the middle of a long command."""
    state = before
    for count, event in enumerate(events, 1):
        state = evolve(state, event)
        if not count % _EVENTS_AT_ONCE:
            await pace(state.match.id)
    assert state
    return checkpointed(before, state, events, sender, time)


class Journal:
    def __init__(self, streams: Streams, packs: PackStore) -> None:
        self._streams = streams
        self._packs = packs

    async def steps(self, id: str, game: StoredGame | None = None) -> AsyncIterator[AppliedCommit]:
        """Each command after `game`, or from the start. Raises `Diverged` if that is another history."""
        after, known = (game.state.seq, game.commit) if game else (0, "")
        assembler = Assembler(after)
        try:
            async for page in self._streams.pages(id, after, known):
                for commit in assembler.commits(page):
                    await pace(id)
                    step = await self._step(
                        game, commit if game else self.with_shared_pack(commit), assembler.size
                    )
                    yield step
                    game = step.after
            assembler.finish()
        except CorruptGame as error:
            log.error("The stream of game %s is damaged at event %s.", alias(id), error.args[0])
            raise

    async def _step(self, game: StoredGame | None, commit: Commit, size: int) -> AppliedCommit:
        try:
            state = await applied(game.state if game else None, commit.events, commit.sender, commit.time)
        except Inconsistent as error:
            raise CorruptGame(commit.events[0].seq) from error
        return AppliedCommit(game, commit, following(game, commit, size, state))

    def with_shared_pack(self, commit: Commit) -> Commit:
        first = commit.events[0]
        if not isinstance(first, GameCreated):
            raise CorruptGame(1)
        shared = replace(first, pack=self._packs.shared(first.settings.pack, first.pack))
        return replace(commit, events=(shared, *commit.events[1:]))
