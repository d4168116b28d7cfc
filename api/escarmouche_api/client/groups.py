"""A group's routes and feed, as methods."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Self, TypeVar
from urllib.parse import quote

import msgspec

from escarmouche_api.client.channel import Channel
from escarmouche_api.client.link import Link, Query
from escarmouche_api.client.tolerance import understand
from escarmouche_domain.state.battle import Status
from escarmouche_messages.answers import ListedGame, Listing
from escarmouche_messages.groups import GroupInfo, Notice, NoticePage

T = TypeVar("T")


class GroupFeed:
    """Iterating yields each notice once and in order, across reconnections, for as long as you like."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Notice:
        while (frame := await self._channel.receive())["type"] != "notice":
            pass
        return understand(frame, Notice)


class Group:
    """One group, as the holder of `token` may see it. Get one from a `Client`."""

    def __init__(self, link: Link, id: str, token: str) -> None:
        self._link, self.id, self.token = link, id, token
        self._path = f"/v1/groups/{quote(id, safe='')}"

    async def info(self) -> GroupInfo:
        return await self._get("", GroupInfo, {})

    async def games(self, *, status: Status | None = None, label: str | None = None) -> list[ListedGame]:
        """All of them, newest first."""
        games, cursor = list[ListedGame](), None
        while True:
            query: Query = {"status": status, "label": label, "cursor": cursor, "limit": 100}
            page = await self._get("/games", Listing, query)
            games += page.games
            if (cursor := page.next) is None:
                return games

    async def notices(self, *, after: int = 0) -> list[Notice]:
        """All that follow the cursor `after`, for a program that polls."""
        notices: list[Notice] = []
        while page := (await self._get("/notices", NoticePage, {"after": after})).notices:
            notices += page
            after = page[-1].cursor
        return notices

    async def logs(self, *, status: Status | None = None, label: str | None = None) -> bytes:
        """A ZIP file with each game's log."""
        query: Query = {"status": status, "label": label}
        return await self._link.request(f"{self._path}/logs", self.token, query=query)

    @asynccontextmanager
    async def feed(
        self,
        *,
        after: int = 0,
        patience: float | None = None,
        on_connection: Callable[[bool], None] | None = None,
    ) -> AsyncIterator[GroupFeed]:
        """From the first notice, or after a cursor. `on_connection` hears of each loss and recovery."""
        patience = self._link.patience if patience is None else patience
        channel = Channel(self._link, f"{self._path}/live", self.token, after, None, patience, on_connection)
        try:
            yield GroupFeed(channel)
        finally:
            await channel.close()

    async def _get(self, route: str, kind: type[T], query: Query) -> T:
        answer = await self._link.request(self._path + route, self.token, query=query)
        return understand(msgspec.json.decode(answer), kind)
