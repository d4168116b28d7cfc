"""A group's games by status and label, as its host sees them and as its spectators do."""

import asyncio
import time
from hashlib import sha256
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.state.battle import Status
from escarmouche_messages.answers import ListedGame, Listing
from escarmouche_service.store import keys
from escarmouche_service.store.groups.notices import Progress
from escarmouche_service.store.redis_link import RedisLink, WrongType

GroupRole = Literal["host", "spectator"]


class GroupRow(Struct, frozen=True):
    """A game of a group. Its spectators' summary differs only under a delay."""

    group: str
    host: ListedGame
    spectator: ListedGame | None = None

    def seen_by(self, role: GroupRole) -> ListedGame:
        return self.host if role == "host" else self.spectator or self.host


class GroupLines(NamedTuple):
    """What a script writes for a game's group: its row if `relist`, and a notice if there is `progress`."""

    row: GroupRow
    relist: bool
    progress: Progress | None = None

    def keys(self) -> tuple[str, ...]:
        group = self.row.group
        return keys.notices(group), keys.group_games(group), keys.group_rows(keys.bucket_of(group))

    def argument(self) -> bytes:
        row, lines = self.row, dict[str, object]()
        if self.progress:
            lines |= {"notice": msgspec.json.encode(self.progress).decode(), "now": time.time_ns() // 1000}
        if self.relist:
            labels = map(_label_key, (None, *row.host.labels))
            lines |= {
                "row": encode_stored(row).decode(),
                "statuses": {"h": row.host.status, "s": row.seen_by("spectator").status},
                "places": [f"{label}:{place_of(row.host)}" for label in labels],
            }
        return msgspec.json.encode(lines)


_decode_row = msgspec.json.Decoder(GroupRow).decode


class GroupListing:
    def __init__(self, link: RedisLink) -> None:
        self._link = link

    async def page(
        self,
        group: str,
        role: GroupRole,
        status: Status | None,
        label: str | None,
        cursor: str | None,
        limit: int,
    ) -> Listing:
        key, prefix = keys.group_games(group), f"{role[0]}:{status or 'any'}:{_label_key(label)}:"
        start = f"({prefix}{cursor or '~'}".encode(errors="replace")
        members = await self._link.call(
            key, "ZREVRANGEBYLEX", key, start, f"({prefix}", "LIMIT", 0, limit + 1
        )
        places = [member.decode().removeprefix(prefix) for member in members]
        rows = await asyncio.gather(*(self.row(place.partition(".")[2]) for place in places[:limit]))
        games = (row.seen_by(role) for row in rows if row)
        return Listing(
            tuple(game for game in games if status in (None, game.status)),
            places[limit - 1] if len(places) > limit else None,
        )

    async def row(self, game: str) -> GroupRow | None:
        key = keys.group_rows(keys.bucket_of(game))
        try:
            return _decode_row(await self._link.call(key, "HGET", key, game) or b"")
        except (msgspec.DecodeError, WrongType):
            return None

    async def mend(self, group: str) -> None:
        """Drop the keys that are damaged, and the lines of games that are gone."""
        games = keys.group_games(group)
        for key, kind in {
            keys.group(group): b"string",
            keys.notices(group): b"stream",
            games: b"zset",
        }.items():
            if await self._link.call(key, "TYPE", key) not in (kind, b"none"):
                await self._link.call(key, "UNLINK", key)

        async def drop_if_gone(member: bytes) -> None:
            stream = keys.stream(member.rpartition(b".")[2].decode())
            if not await self._link.call(stream, "EXISTS", stream):
                await self._link.call(games, "ZREM", games, member)

        await asyncio.gather(*map(drop_if_gone, await self._link.call(games, "ZRANGE", games, 0, -1)))


def place_of(game: ListedGame) -> str:
    """It sorts by creation, and serves as a listing's cursor."""
    return f"{int(game.created.timestamp() * 1000):014}.{game.id}"


def _label_key(label: str | None) -> str:
    """A label may hold any character, a separator included."""
    return "" if label is None else sha256(label.encode(errors="replace")).hexdigest()[:16]
