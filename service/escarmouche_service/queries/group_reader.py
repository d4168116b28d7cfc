"""All the ways to read a group."""

import asyncio
import io
import re
from collections.abc import AsyncIterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from escarmouche_domain.state.battle import Status
from escarmouche_messages.answers import ListedGame, Listing
from escarmouche_messages.groups import GroupInfo, NoticePage
from escarmouche_service.auth.groups import GroupAccess, spectator_token_of
from escarmouche_service.errors import CallerLeft, CorruptGame, GameNotFound, NewerFormat
from escarmouche_service.jobs.pacing import pace
from escarmouche_service.queries.reader import Reader
from escarmouche_service.store.entries import PAGE
from escarmouche_service.store.groups.listing import GroupListing
from escarmouche_service.store.groups.notices import Notices
from escarmouche_service.store.redis_link import RedisLink

_UNSAFE_IN_A_FILE_NAME = re.compile(r"[\W_]+")


class GroupReader:
    def __init__(self, access: GroupAccess, reader: Reader, link: RedisLink) -> None:
        self._access = access
        self._reader = reader
        self._listing = GroupListing(link)
        self._notices = Notices(link)

    async def info(self, group: str, token: str | None) -> GroupInfo:
        record, role = await self._access.admit(group, token)
        assert token
        return GroupInfo(group, record.name, spectator_token_of(token) if role == "host" else token)

    async def games(
        self,
        group: str,
        token: str | None,
        *,
        status: Status | None = None,
        label: str | None = None,
        cursor: str | None = None,
        limit: int = 100,
    ) -> Listing:
        _, role = await self._access.admit(group, token)
        return await self._listing.page(group, role, status, label, cursor, limit)

    async def notices(self, group: str, token: str | None, after: int = 0, limit: int = 1000) -> NoticePage:
        await self._access.check_host(group, token)
        notices = await self._notices.read(group, after, limit)
        await pace(group)
        return NoticePage(tuple(notices))

    async def export(
        self, group: str, token: str | None, *, status: Status | None = None, label: str | None = None
    ) -> AsyncIterator[bytes]:
        """A ZIP file with each game's log, oldest first."""
        await self._access.check_host(group, token)
        page = await self._listing.page(group, "host", status, label, None, PAGE)
        games = list(page.games)
        while page.next:
            await pace(group)
            page = await self._listing.page(group, "host", status, label, page.next, PAGE)
            games += page.games
        return self._zipped(games[::-1], token)

    async def _zipped(self, games: list[ListedGame], token: str | None) -> AsyncIterator[bytes]:
        output = _Pipe()
        with ZipFile(output, "w") as archive:
            for number, game in enumerate(games, 1):
                try:
                    log = b"".join([chunk async for chunk in await self._reader.export(game.id, token)])
                    file = _file(number, game, "jsonl")
                except (CorruptGame, NewerFormat) as error:
                    log, file = f"{error}\n".encode(), _file(number, game, "error.txt")
                except GameNotFound:
                    continue
                except CallerLeft:  # The answer has begun, so there is no other to give.
                    return
                await asyncio.to_thread(archive.writestr, file, log, ZIP_DEFLATED)
                yield output.take()
        yield output.take()


def _file(number: int, game: ListedGame, extension: str) -> ZipInfo:
    """The name leaves out the id, which would let whoever is sent the file watch the game."""
    title = game.name or " ".join(player.name for player in game.players)
    stem = _UNSAFE_IN_A_FILE_NAME.sub("-", f"{number:04} {title[:50]}").strip("-")
    file = ZipInfo(f"{stem}.{extension}", game.created.timetuple()[:6])
    file.external_attr = 0o644 << 16
    return file


class _Pipe(io.RawIOBase):
    """It cannot seek, so `ZipFile` never goes back on what it has written."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def take(self) -> bytes:
        taken, self._written = bytes(self._written), bytearray()
        return taken
