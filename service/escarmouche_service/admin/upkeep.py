"""What becomes of games that are left alone: finished ones are archived, and abandoned ones may expire.

The idle sets only say which games to look at. Each is then judged on its state, and acted on only if its last
commit is still the one that was judged, so any number of workers can do this beside the players.
"""

import asyncio
import logging
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime

from msgspec.structs import replace

from escarmouche_service.auth.tokens import alias
from escarmouche_service.cache.game_cache import GameCache
from escarmouche_service.cache.stored_game import StoredGame, due, idle_kind, indexed
from escarmouche_service.config import Config
from escarmouche_service.errors import GameNotFound, StoreUnavailable, Unavailable
from escarmouche_service.jobs.background import BackgroundTasks
from escarmouche_service.jobs.callers import CALLER, Rank, Requester
from escarmouche_service.store import keys
from escarmouche_service.store.indexes import Idle, Indexes
from escarmouche_service.store.keys import IdleKind
from escarmouche_service.store.redis_link import RedisLink
from escarmouche_service.store.streams import Streams

log = logging.getLogger(__name__)

IdlePolicy = Mapping[IdleKind, float]
"""After how many idle seconds each kind of game is acted on. A kind that is left out never is."""

_FILLED = keys.IDLE_SETS_FILLED
_CLAIMED_AT_ONCE = 4
_SWEEPS = (0.2, 30.0)
_SWEEPS_PER_LEASE = 10


def policy_of(config: Config) -> IdlePolicy:
    limits: dict[IdleKind, float | None] = {
        "finished": config.archive_after,
        "lobby": config.expire_lobbies_after,
        "sandbox": config.expire_sandboxes_after,
    }
    return {kind: seconds for kind, seconds in limits.items() if seconds is not None}


def is_idle(game: StoredGame, policy: IdlePolicy) -> IdleKind | None:
    """The game's kind, if its time has come. One that waits for a clock or a bot is not idle."""
    kind = idle_kind(game.state)
    if kind is None or kind not in policy or due(game):
        return None
    return kind if game.time.timestamp() + policy[kind] <= time.time() else None


class Upkeep:
    def __init__(self, link: RedisLink, games: GameCache, streams: Streams, policy: IdlePolicy) -> None:
        self._link = link
        self._games = games
        self._streams = streams
        self._indexes = Indexes(link)
        self._policy = policy
        shortest, longest = _SWEEPS
        self._pause = max(shortest, min(longest, min(policy.values(), default=0) / 10))

    async def start(self, background: BackgroundTasks) -> None:
        if self._policy:
            background.start(self._run(await self._unfiled()))

    async def _run(self, unfiled: list[str] | None) -> None:
        CALLER.set(Requester(rank=Rank.BACKGROUND))
        while True:
            if unfiled:
                with suppress(Unavailable):
                    await self._file(unfiled)
                    unfiled = []
            await asyncio.sleep(self._pause)
            while await self.sweep():
                pass
            if unfiled is None:
                unfiled = await self._unfiled()

    async def sweep(self) -> bool:
        """Whether more games may be waiting."""
        more = False
        for bucket in range(keys.BUCKETS):
            # The games of earlier releases are sorted by way of the finished set, whatever the policy.
            for kind, seconds in {"finished": time.time(), **self._policy}.items():
                with suppress(Unavailable):
                    more |= await self._sweep_set(bucket, kind, seconds)
        return more

    async def _sweep_set(self, bucket: int, kind: IdleKind, seconds: float) -> bool:
        claimed = await self._indexes.claim_idle(
            bucket,
            kind,
            idle_by=time.time() - seconds,
            lease=self._pause * _SWEEPS_PER_LEASE,
            limit=_CLAIMED_AT_ONCE,
        )
        for id in claimed:
            try:
                await self._attend(id)
            except StoreUnavailable:
                return False
            except Unavailable:
                continue  # Damaged, or of a newer format: whoever reads it is told.
            except Exception:
                log.exception("The idle game %s was left as it is.", alias(id))
        return len(claimed) == _CLAIMED_AT_ONCE

    async def _attend(self, id: str) -> None:
        try:
            game = await self._games.current(id)
        except GameNotFound:
            await self._streams.remove(id, at="")
            return
        kind = is_idle(game, self._policy)
        if kind == "finished" and await self._streams.archive(id, game.commit):
            log.debug("Game %s was archived.", alias(id))
        elif kind in ("lobby", "sandbox") and await self._streams.remove(id, at=game.commit):
            log.info("The abandoned %s %s has expired.", kind, alias(id))
        else:
            # Filed from now if its own time would bring it straight back.
            since = datetime.now(UTC) if kind or due(game) else game.time
            lines = replace(indexed(game), idle=Idle(idle_kind(game.state), since))
            await self._indexes.set(id, game.commit, lines)

    async def _unfiled(self) -> list[str] | None:
        """The games that may come from a release that kept no idle sets. None if Redis cannot say yet."""
        try:
            filled = await self._link.call(_FILLED, "EXISTS", _FILLED)
            return [] if filled else await self._streams.games()
        except Unavailable:
            return None

    async def _file(self, games: list[str]) -> None:
        for id in games:
            if not await self._is_archived(id):
                await self._indexes.suspect_idle(id)
        await self._link.call(_FILLED, "SET", _FILLED, "")

    async def _is_archived(self, id: str) -> bool:
        try:
            return await self._streams.is_archived(id)
        except StoreUnavailable:
            raise
        except Unavailable:
            return False
