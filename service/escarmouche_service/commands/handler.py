"""A command's way: judged on the cached state, appended if that was still the head, else judged again."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from time import monotonic

from msgspec import Struct

from escarmouche_domain.commands import (
    Command,
    ForceDefault,
    ReissueToken,
    ReplaceSpectatorToken,
    Resign,
    Undo,
    Vote,
)
from escarmouche_domain.decide import decide, play
from escarmouche_domain.engine.commits import (
    CommandContext,
    Commit,
    InternalCommand,
    Outage,
    Sender,
    SuppliedChance,
    TimeOut,
)
from escarmouche_domain.events import Event
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.state import State
from escarmouche_domain.values import Language
from escarmouche_messages.answers import Played
from escarmouche_messages.requests import Envelope
from escarmouche_service.auth import access
from escarmouche_service.auth.tokens import TokenDeriver, hashed, new_commit_id, new_secret
from escarmouche_service.cache.game_cache import GameCache, Slot
from escarmouche_service.cache.journal import AppliedCommit, applied
from escarmouche_service.cache.stored_game import StoredGame, following, indexed_with_notice
from escarmouche_service.commands.capacity import ENDS_A_GAME, Capacity
from escarmouche_service.errors import (
    Busy,
    NotAllowed,
    ReadOnly,
    RequestConflict,
    StaleSeq,
    TooManyEvents,
    Unauthenticated,
)
from escarmouche_service.jobs.helper_pool import HelperPool
from escarmouche_service.jobs.pacing import pace
from escarmouche_service.jobs.transfer import Stopped, abridged
from escarmouche_service.live.audience import Audience
from escarmouche_service.store.entries import Receipt, encoded
from escarmouche_service.store.outages import Outages
from escarmouche_service.store.streams import Streams

_ATTEMPTS = 50
_MAY_REWIND = (Vote, TimeOut, ForceDefault, Resign)
_ISSUES_A_TOKEN = (ReissueToken, ReplaceSpectatorToken)


class Submission(Struct, frozen=True):
    """A command and all that comes with it. `token` is the one that it issues, if any."""

    sender: Sender
    command: Command | InternalCommand
    decision: int | None = None
    expected_seq: int | None = None
    receipt: Receipt | None = None
    token: str | None = None
    supplied: SuppliedChance | None = None


class CommandHandler:
    def __init__(
        self, games: GameCache, streams: Streams, helpers: HelperPool, outages: Outages, max_events: int
    ) -> None:
        self._outages = outages
        self._games = games
        self._streams = streams
        self._helpers = helpers
        self.capacity = Capacity(max_events)
        self.observers: list[Callable[[Commit], object]] = []
        """Told of each command that this worker appends."""
        self.on_due: Callable[[str, datetime | None], None] = lambda game, due: None

    async def play(
        self, id: str, token: str | None, envelope: Envelope, narrate: Language | None = None
    ) -> Played:
        moved, commit, state = await self.submit(id, partial(submission_of, id, token, envelope))
        audience = Audience(moved.sender.seat, narrate)
        events = audience.events(commit.events)
        return Played(commit.seq, commit.id, events, moved.token, audience.narration(events, state))

    async def submit(
        self, id: str, propose: Callable[[State], Submission]
    ) -> tuple[Submission, Commit, State]:
        """The commit may be that of an earlier request with the same key. Watchers here have had it."""
        async with self._games.slot(id) as slot:
            fresh = slot.game is None
            game = slot.game or await slot.catch_up()
            for _ in range(_ATTEMPTS):
                if game.deadline and await self._give_back(slot, game):
                    game, fresh = await slot.catch_up(), True
                    continue
                submission = None
                try:
                    submission = propose(game.state)
                    state, commit = await self._judge(game, submission)
                except (Refusal, RequestConflict, NotAllowed, Unauthenticated):
                    judged, game = game, game if fresh else await slot.catch_up()
                    fresh = True
                    if game is not judged:
                        continue
                    if submission and (earlier := await self._earlier(slot, submission)):
                        return submission, *earlier
                    raise
                if await self.append(slot, commit, state, submission.receipt):
                    return submission, commit, state
                if earlier := await self._earlier(slot, submission):
                    return submission, *earlier
                game, fresh = await slot.catch_up(), True
        raise Busy

    async def make_up_for_outages(self, id: str) -> None:
        async with self._games.slot(id) as slot:
            await self._give_back(slot, await slot.catch_up())

    async def _give_back(self, slot: Slot, game: StoredGame) -> bool:
        """Running clocks get back what outages took, before any command. Whether `game` is now outdated."""
        if not game.deadline or self.capacity.is_full(game):
            return False
        lost = await self._outages.since(slot.id, game.time)
        if lost:
            after, commit = await self._judge(game, Submission(Sender("clock"), Outage(lost)))
            await self.append(slot, commit, after, None)
        return lost > 0

    async def append(self, slot: Slot, commit: Commit, state: State, receipt: Receipt | None) -> bool:
        before, stored = slot.game, encoded(commit, receipt)
        game = following(before, commit, stored.size, state)
        if game.deadline:
            await self._outages.watch(slot.id, game.deadline)
        lines = indexed_with_notice(game, before)
        previous, began = before.commit if before else "", monotonic()
        slot.appending, appended = state.seq, False
        try:
            appended = await self._streams.append(slot.id, previous, stored, lines)
        finally:
            # After a failure the stream may have grown all the same, and its wake-up gone unheeded.
            slot.appending, slot.checked = 0, began if appended else 0
        if not appended:
            return False
        slot.advance(AppliedCommit(before, commit, game))
        self.on_due(slot.id, lines.due)
        for observe in self.observers:
            observe(commit)
        return True

    async def _earlier(self, slot: Slot, submission: Submission) -> tuple[Commit, State] | None:
        commit = submission.receipt and await self._streams.earlier(slot.id, submission.receipt)
        if not commit:
            return None
        game: StoredGame = await slot.catch_up()
        return commit, game.state

    async def _judge(self, game: StoredGame, submission: Submission) -> tuple[State, Commit]:
        state, sender, command = game.state, submission.sender, submission.command
        if submission.expected_seq is not None and submission.expected_seq != state.seq:
            raise StaleSeq(submission.expected_seq, state.seq)
        full = self.capacity.is_full(game)
        if full and not isinstance(command, ENDS_A_GAME):
            raise TooManyEvents(self.capacity.events)
        rewinds = isinstance(command, Undo) or (state.match.undo and isinstance(command, _MAY_REWIND))
        context = CommandContext(
            datetime.now(UTC),
            submission.decision,
            hashed(submission.token) if submission.token else "",
            new_secret() if rewinds else "",
            full,
            submission.supplied,
        )
        after, events = await self._referee(state, sender, command, context)
        return after, Commit(
            id=new_commit_id(), time=context.now, sender=sender, command=command, events=events
        )

    async def _referee(
        self, state: State, sender: Sender, command: Command | InternalCommand, context: CommandContext
    ) -> tuple[State, tuple[Event, ...]]:
        id, request = state.match.id, state.match.undo
        if isinstance(command, Undo):  # It reads the whole history, and measures nothing.
            await pace(id)
            return play(state, sender, command, context)
        try:
            return await self._helpers.on_loop(play, state, sender, command, context, game=id)
        except Stopped:
            light = abridged(state, request.to_seq if request else None)
        events = await self._helpers.off_loop(decide, light, sender, command, context, game=id)
        return await applied(state, events, sender, context.now), events


def submission_of(id: str, token: str | None, envelope: Envelope, state: State) -> Submission:
    """What a client's request comes to."""
    if state.match.imported:
        raise ReadOnly
    sender = access.commander(state, token)
    key, command = envelope.idempotency_key, envelope.command
    receipt = None if key is None else TokenDeriver(key, id, sender.role, sender.seat).receipt(envelope)
    # The host's token goes into a new one, because a command's key may be as plain as "1".
    issues = isinstance(command, _ISSUES_A_TOKEN)
    issued = TokenDeriver(key, id, token).token("reissued") if issues else None
    by_hand = envelope.dice or envelope.cards or state.match.settings.chance == "table"
    supplied = SuppliedChance(envelope.dice, envelope.cards, envelope.roll_rest) if by_hand else None
    return Submission(sender, command, envelope.decision, envelope.expected_seq, receipt, issued, supplied)
