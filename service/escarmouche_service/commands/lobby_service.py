"""How games come to be: created, forked or imported. And how players find and join them."""

import asyncio
import pickle
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NoReturn

from msgspec.structs import replace

from escarmouche_domain.engine.commits import Commit, Create, Fork, Join, Sender
from escarmouche_domain.events import Event
from escarmouche_domain.events.match import PlayerJoined
from escarmouche_domain.lobby import NewFork, NewGame, NewPlayer, Reservation
from escarmouche_domain.log import LogError, as_import, read_log
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.rules import opening
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Status
from escarmouche_domain.state.match import Keys
from escarmouche_domain.work import bounds
from escarmouche_domain.work.meter import Budget
from escarmouche_messages.answers import Created, Imported, Joined, Listing
from escarmouche_service.auth import access
from escarmouche_service.auth.groups import GroupAccess
from escarmouche_service.auth.tokens import TokenDeriver, group_id, hashed, new_commit_id, new_secret
from escarmouche_service.cache.game_cache import GameCache
from escarmouche_service.cache.journal import applied
from escarmouche_service.cache.pack_store import PackStore
from escarmouche_service.commands.capacity import Capacity, check_lines
from escarmouche_service.commands.handler import CommandHandler, Submission
from escarmouche_service.errors import Busy, GameShared, PackNotFound, ReadOnly, UnknownPack
from escarmouche_service.jobs.helper_pool import HelperPool
from escarmouche_service.jobs.pacing import pace
from escarmouche_service.jobs.transfer import abridged
from escarmouche_service.store.entries import PAGE, Receipt, StreamEntry, entries_of
from escarmouche_service.store.indexes import Indexes
from escarmouche_service.store.streams import Streams

_HOST = Sender("host")
_ATTEMPTS = 20


class LobbyService:
    def __init__(
        self,
        games: GameCache,
        handler: CommandHandler,
        packs: PackStore,
        streams: Streams,
        indexes: Indexes,
        helpers: HelperPool,
        groups: GroupAccess,
    ) -> None:
        self._groups = groups
        self._games = games
        self._handler = handler
        self._packs = packs
        self._streams = streams
        self._indexes = indexes
        self._helpers = helpers

    async def create(self, game: NewGame, *, key: str | None = None) -> Created:
        group = None if game.group is None else await self._groups.hosted_by(game.group)
        deriver = TokenDeriver(key, "create", game.group) if group else TokenDeriver(key, "create")
        # The command is stored, and the group's token must not be.
        game = replace(game, group=None)
        receipt = deriver.receipt(game)
        created = _tokens(deriver, game.position.seats if game.position else None, game.reserved)
        keys = _keys(created)
        if group:
            created = replace(created, id=deriver.game_id_in(group_id(group.key)))
            keys = replace(keys, group=group.key, group_spectator=group.spectator_key)
        if await self._repeats(created.id, receipt):
            return created
        try:
            pack_id, pack = await self._packs.get(game.pack)
        except PackNotFound:
            raise UnknownPack(game.pack) from None
        now = datetime.now(UTC)
        events = await self._helpers.compute(_create, game, pack, created.id, pack_id, keys, now)
        await self._open(created.id, Create(game), events, now, receipt)
        return created

    async def fork(self, id: str, token: str | None, request: NewFork, *, key: str | None = None) -> Created:
        deriver = TokenDeriver(key, "fork", id, token)
        receipt = deriver.receipt(request)
        if await self._repeats(deriver.game_id(), receipt):
            return _tokens(deriver, (await self._games.current(deriver.game_id())).state.match.settings.seats)
        admitted = await self._games.seen_by(id, token)
        source, viewer = admitted.game.state, admitted.seat
        created = _tokens(deriver, source.match.settings.seats)
        now = datetime.now(UTC)
        light = abridged(source, request.at)
        events = await self._helpers.compute(_fork, light, request, viewer, created.id, _keys(created), now)
        await self._open(created.id, Fork(), events, now, receipt)
        return created

    async def import_log(self, data: bytes, *, key: str | None = None) -> Imported:
        deriver = TokenDeriver(key, "import")
        id, receipt = deriver.game_id(), await asyncio.to_thread(deriver.receipt, data)
        host_token = deriver.token("host")
        keys = Keys(host=hashed(host_token))
        if await self._repeats(id, receipt):
            return Imported(id, host_token)
        entries: list[StreamEntry] = []
        for page in await self._helpers.run(_pages, data, id, keys, receipt, self._handler.capacity, queue=8):
            await pace(id)
            entries += pickle.loads(page)
        if not await self._streams.install(id, entries, key=receipt.key if receipt else ""):
            await self._repeats(id, receipt)
        return Imported(id, host_token)

    async def join(self, id: str, token: str | None, player: NewPlayer, *, key: str | None = None) -> Joined:
        deriver = TokenDeriver(key, "join", id, token)
        # Nobody gets a bot's token, which would show its briefing.
        issued = None if player.bot else deriver.token("seat")

        def submission(state: State) -> Submission:
            if state.match.imported:
                raise ReadOnly
            sender, command = access.joiner(state, token), Join(player, access.reserved_seat(state, token))
            return Submission(sender, command, receipt=deriver.receipt(player), token=issued)

        _, commit, _ = await self._handler.submit(id, submission)
        return Joined(next(e.seat for e in commit.events if isinstance(e, PlayerJoined)), issued)

    async def delete(self, id: str, token: str | None) -> None:
        """Only as it was when judged: a second person may be joining."""
        for _ in range(_ATTEMPTS):
            async with self._games.slot(id) as slot:
                game = await slot.catch_up()
            access.check_host(game.state, token)
            if _is_shared(game.state):
                raise GameShared
            if await self._streams.remove(id, at=game.commit):
                async with self._games.slot(id) as slot:
                    await slot.refresh()
                return
        raise Busy

    async def listing(
        self, status: Status | None = None, cursor: str | None = None, limit: int = 50
    ) -> Listing:
        return await self._indexes.listing(status, cursor, limit)

    async def _repeats(self, id: str, receipt: Receipt | None) -> bool:
        """Raises if the key was used with another request."""
        return receipt is not None and await self._streams.earlier(id, receipt) is not None

    async def _open(
        self,
        id: str,
        command: Create | Fork,
        events: tuple[Event, ...],
        now: datetime,
        receipt: Receipt | None,
    ) -> None:
        await pace(command.type)
        commit = Commit(id=new_commit_id(), time=now, sender=_HOST, command=command, events=events)
        commit = self._games.journal.with_shared_pack(commit)
        state = await applied(None, commit.events, _HOST, now)
        async with self._games.slot(id) as slot:
            if slot.game is not None:
                await slot.refresh()
            if slot.game is None and await self._handler.append(slot, commit, state, receipt):
                return
        # A twin of this request got there first.
        if not await self._repeats(id, receipt):
            raise Busy


def _is_shared(state: State) -> bool:
    match = state.match
    if match.sandbox or match.imported or state.battle.status == "lobby":
        return False
    # A no-show's seat is filled in name only, and has no token.
    return sum(not player.bot and bool(match.keys.seats[player.seat]) for player in match.players) > 1


def _tokens(deriver: TokenDeriver, seats: int | None, reserved: Sequence[Reservation | None] = ()) -> Created:
    invites = tuple(deriver.token(f"invite:{seat}") if each else None for seat, each in enumerate(reserved))
    return Created(
        deriver.game_id(),
        deriver.token("host"),
        deriver.token("invite"),
        deriver.token("spectator"),
        None if seats is None else tuple(deriver.token(f"seat:{seat}") for seat in range(seats)),
        invites or None,
    )


def _keys(created: Created) -> Keys:
    seats = tuple(map(hashed, created.seat_tokens or ()))
    invites = tuple(hashed(invite) if invite else "" for invite in created.seat_invites or ())
    shared = hashed(created.host_token), hashed(created.invite), hashed(created.spectator_token)
    return Keys(*shared, seats, invites)


def _create(game: NewGame, pack: Pack, id: str, pack_id: str, keys: Keys, now: datetime) -> tuple[Event, ...]:
    # The dice secret never comes from the idempotency key, which the host knows.
    return opening.create(game, pack, id=id, pack_id=pack_id, keys=keys, secret=new_secret(), now=now)[1]


def _fork(
    source: State, request: NewFork, viewer: int | None, id: str, keys: Keys, now: datetime
) -> tuple[Event, ...]:
    return opening.fork(source, request, viewer, id=id, keys=keys, secret=new_secret(), now=now)[1]


def _pages(data: bytes, id: str, keys: Keys, receipt: Receipt | None, capacity: Capacity) -> list[bytes]:
    """The stream's entries, pickled a page at a time: all at once, reading them would hold up the loop."""
    check_lines(data)
    # Only checking its pack can take work out of proportion to a log's size.
    budget = Budget(2 * bounds.PACK + 4 * len(data))
    log = budget.run(lambda: read_log(data, capacity.admit), _refuse_import)
    first, *others = as_import(log, id=id, keys=keys)
    entries = entries_of(first, receipt) + [entry for commit in others for entry in entries_of(commit)]
    return [pickle.dumps(entries[start : start + PAGE]) for start in range(0, len(entries), PAGE)]


def _refuse_import() -> NoReturn:
    raise LogError(1, "checking its pack would take too long", too_large=True)
