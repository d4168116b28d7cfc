"""Clocks and bots: what the service does by itself, when a game is due.

The worker that appends a command sets a timer. The due sets in Redis are the safety net: every worker sweeps
them for games that nobody attended to. Two may then try the same thing, but only one append can land.
"""

import asyncio
import hashlib
import logging
import random
import time
from contextlib import suppress
from datetime import UTC, datetime

from escarmouche_domain import bots
from escarmouche_domain.commands import Adjudicate, Command
from escarmouche_domain.decisions import Decision
from escarmouche_domain.engine.commits import Sender, TimeOut
from escarmouche_domain.engine.table import Table
from escarmouche_domain.lobby import BotName
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.state import State
from escarmouche_domain.views import View, view
from escarmouche_service.auth.tokens import alias
from escarmouche_service.cache.game_cache import GameCache
from escarmouche_service.cache.stored_game import StoredGame, bot_due, due, indexed, overdue
from escarmouche_service.commands.handler import CommandHandler, Submission
from escarmouche_service.errors import GameNotFound, StaleSeq, Unavailable
from escarmouche_service.jobs.background import BackgroundTasks
from escarmouche_service.jobs.callers import CALLER, Rank, Requester
from escarmouche_service.jobs.helper_pool import HelperPool
from escarmouche_service.store import keys
from escarmouche_service.store.indexes import Indexed, Indexes
from escarmouche_service.store.outages import Outages

log = logging.getLogger(__name__)

_SWEEP = 1.0
_GRACE = 0.5
_LEASE = 5.0
_HORIZON = 120.0
_CLAIMED_AT_ONCE = 32


class Scheduler:
    def __init__(
        self,
        games: GameCache,
        handler: CommandHandler,
        indexes: Indexes,
        outages: Outages,
        helpers: HelperPool,
        background: BackgroundTasks,
    ) -> None:
        self._games = games
        self._handler = handler
        self._indexes = indexes
        self._outages = outages
        self._making_up = asyncio.Lock()
        self._helpers = helpers
        self._background = background
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._attending: dict[str, str | None] = {}
        """The games being attended to and, if one came due again meanwhile, for which client."""

    def start(self) -> None:
        self._handler.on_due = self.note
        self._background.start(self._sweep())

    def note(self, id: str, moment: datetime | None) -> None:
        """What follows counts against the client whose command set it off."""
        if timer := self._timers.pop(id, None):
            timer.cancel()
        if moment and (wait := moment.timestamp() - time.time()) < _HORIZON:
            # The loop's timers are whole milliseconds, and may ring a little early.
            delay = wait + 0.002 if wait > 0 else 0
            self._timers[id] = asyncio.get_running_loop().call_later(
                delay, self._ring, id, CALLER.get().client
            )

    def _ring(self, id: str, client: str = "") -> None:
        if timer := self._timers.pop(id, None):
            timer.cancel()
        if id in self._attending:
            self._attending[id] = client or self._attending[id] or ""
        else:
            self._attending[id] = None
            self._background.start(self._attend(id, client))

    async def _sweep(self) -> None:
        while True:
            await asyncio.gather(*map(self._sweep_bucket, range(keys.BUCKETS)))
            await asyncio.sleep(_SWEEP)

    async def _sweep_bucket(self, bucket: int) -> None:
        now = time.time()
        with suppress(Unavailable):
            soonest = await self._outages.stamp(bucket)
            if bucket in self._outages.unsettled:
                self._outages.unsettled.remove(bucket)
                self._background.start(self._make_up(bucket))
            if soonest is None or soonest > now - _GRACE:
                return
            claimed = await self._indexes.claim(
                bucket, due_by=now - _GRACE, until=now + _LEASE, limit=_CLAIMED_AT_ONCE
            )
            for id in claimed:
                self._ring(id)

    async def _make_up(self, bucket: int) -> None:
        """So that players see their new deadlines. A game missed here gets them before its next command."""
        with suppress(Unavailable):
            async with self._making_up:
                for id in await self._outages.games_due(bucket):
                    with suppress(GameNotFound, Unavailable):
                        await self._handler.make_up_for_outages(id)

    async def _attend(self, id: str, client: str) -> None:
        try:
            CALLER.set(Requester(client, Rank.BOT_FACING_PERSON))
            game = await self._games.current(id)
            CALLER.set(Requester(client, _rank(game.state)))
            await self._act(id, game)
        except GameNotFound:
            with suppress(Unavailable):
                await self._indexes.set(id, "", Indexed(None, None))
        except Unavailable:
            pass  # The game is still in its due set, so a sweep will bring it back.
        finally:
            if (again := self._attending.pop(id)) is not None:
                self._ring(id, again or client)

    async def _act(self, id: str, game: StoredGame) -> None:
        state, now = game.state, datetime.now(UTC)
        turn, moment = state.bot_turn, due(game)
        if moment is None or moment > now:
            await self._indexes.set(id, game.commit, indexed(game, game))
            self.note(id, moment)
            return
        # If the game moves on meanwhile, whoever moved it has set its next timer.
        with suppress(StaleSeq):
            if self._handler.capacity.is_full(game):  # Nobody can play, so nobody is to lose on time.
                await self._submit(id, state, Sender("clock"), Adjudicate())
            elif turn and bot_due(game) <= now:
                await self._play_bot(id, state, *turn)
            elif late := overdue(state, now):
                await self._submit(id, state, Sender("clock"), TimeOut(late.id))

    async def _play_bot(self, id: str, state: State, name: BotName, turn: Decision) -> None:
        bot = Sender("bot", turn.seat)
        try:
            command = await self._think(state, name, turn)
        except Exception:
            log.exception("A bot failed in game %s at event %d; it takes the default.", alias(id), state.seq)
            command = turn.default
        try:
            await self._submit(id, state, bot, command, turn.id)
        except Refusal as refusal:
            log.error("A bot was refused in game %s at event %d: %s.", alias(id), state.seq, refusal.code)
            await self._submit(id, state, bot, turn.default, turn.id)

    async def _think(self, state: State, name: BotName, turn: Decision) -> Command:
        match = state.match
        seed = hashlib.sha256(f"bot:{match.chance_state.secret}:{state.seq}".encode()).digest()
        return await self._helpers.off_loop(
            _choose, name, view(state, turn.seat), match.pack, seed, game=match.id
        )

    async def _submit(
        self, id: str, state: State, sender: Sender, command: Command | TimeOut, decision: int | None = None
    ) -> None:
        submission = Submission(sender, command, decision, expected_seq=state.seq)
        await self._handler.submit(id, lambda _: submission)


def _rank(state: State) -> Rank:
    table = Table(state.match.pack, state.battle)
    people = (player.seat for player in state.match.players if not player.bot)
    return Rank.BOT_FACING_PERSON if state.match.undo or any(map(table.in_play, people)) else Rank.BOTS_ALONE


def _choose(name: BotName, seen: View, pack: Pack, seed: bytes) -> Command:
    return bots.choose(name, seen, pack, random.Random(seed))
