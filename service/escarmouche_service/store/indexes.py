"""What is derived from the streams: the listing of public games, and which games are due or idle."""

import asyncio
from datetime import datetime
from itertools import chain
from typing import NamedTuple, get_args

import msgspec
from msgspec.structs import replace

from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.state.battle import Status
from escarmouche_messages.answers import ListedGame, Listing
from escarmouche_service.store import keys, scripts
from escarmouche_service.store.groups.listing import GroupLines, place_of
from escarmouche_service.store.groups.notices import Progress
from escarmouche_service.store.redis_link import RedisLink

_decode_summary = msgspec.json.Decoder(ListedGame).decode


class Idle(NamedTuple):
    """The idle set that a game belongs in, if any. It has been idle `since` then at the earliest."""

    kind: keys.IdleKind | None
    since: datetime


class Indexed(msgspec.Struct, frozen=True):
    """A game's lines in the indexes. With no `summary` or no `idle`, that index is left as it is."""

    due: datetime | None
    summary: ListedGame | None
    idle: Idle | None = None
    group: GroupLines | None = None

    def telling(self, progress: Progress | None) -> "Indexed":
        """With this notice for the game's group."""
        return replace(self, group=self.group and self.group._replace(progress=progress))

    def keys(self, game: str) -> tuple[str, ...]:
        if self.group:
            return *keys.all_of(game), *self.group.keys()
        return keys.all_of(game) if self.idle else keys.of_game(game)

    def arguments(self, game: str) -> tuple[str | float | bytes, ...]:
        """The seven that the scripts' `index` takes, then the group's."""
        due, summary, idle = self.due.timestamp() if self.due else "", self.summary, self.idle
        listing = (place_of(summary), summary.status, encode_stored(summary)) if summary else ("", "", "")
        filing = (idle.kind or "none", idle.since.timestamp()) if idle else ("", "")
        return game, due, *listing, *filing, self.group.argument() if self.group else ""


class Indexes:
    def __init__(self, link: RedisLink) -> None:
        self._link = link

    async def set(self, game: str, commit: str, indexed: Indexed, used: dict[str, int] | None = None) -> bool:
        """False if the game has moved on. `used` gives the first seq of each idempotency key's command."""
        pairs = chain.from_iterable((used or {}).items())
        arguments = (*indexed.arguments(game), commit, *pairs)
        return bool(await self._link.run(scripts.INDEX, indexed.keys(game), *arguments))

    async def place_of(self, game: str) -> str:
        summary = await self._summary(game)
        return place_of(summary) if summary else ""

    async def listing(self, status: Status | None, cursor: str | None, limit: int) -> Listing:
        prefix = f"{status or 'any'}:"
        start = f"({prefix}{cursor or '~'}".encode(errors="replace")
        buckets = await asyncio.gather(
            *(
                self._link.call(key, "ZREVRANGEBYLEX", key, start, f"({prefix}", "LIMIT", 0, limit + 1)
                for key in map(keys.listed, range(keys.BUCKETS))
            )
        )
        newest = sorted(chain.from_iterable(buckets), reverse=True)[: limit + 1]
        places = [member.decode().removeprefix(prefix) for member in newest]
        games = await asyncio.gather(*(self._summary(place.partition(".")[2]) for place in places[:limit]))
        return Listing(
            tuple(game for game in games if game and status in (None, game.status)),
            places[limit - 1] if len(places) > limit else None,
        )

    async def claim(self, bucket: int, *, due_by: float, until: float, limit: int) -> list[str]:
        games = await self._link.run(scripts.CLAIM, (keys.due(bucket),), due_by, until, limit)
        return [game.decode() for game in games]

    async def claim_idle(
        self, bucket: int, kind: keys.IdleKind, *, idle_by: float, lease: float, limit: int
    ) -> list[str]:
        """Games that may have been idle since `idle_by`. They are offered again after `lease` seconds."""
        key = keys.idle(bucket, kind)
        games = await self._link.run(scripts.CLAIM_IDLE, (key,), idle_by, idle_by + lease, limit)
        return [game.decode() for game in games]

    async def suspect_idle(self, game: str) -> None:
        """Have the upkeep look at this game, and file it where it belongs."""
        key = keys.idle(keys.bucket_of(game), "finished")
        await self._link.call(key, "ZADD", key, "NX", 0, game)

    async def drop_damaged(self, bucket: int) -> None:
        kinds = dict.fromkeys((keys.listed(bucket), *_sets_of_games(bucket)), b"zset")
        kinds |= dict.fromkeys((keys.summaries(bucket), keys.group_rows(bucket)), b"hash")
        for key, kind in kinds.items():
            if await self._link.call(key, "TYPE", key) not in (kind, b"none"):
                await self._link.call(key, "UNLINK", key)

    async def games_in(self, bucket: int) -> dict[str, str]:
        """Every game that the bucket's indexes mention, with its place in the listing if it has one."""
        listed, games = keys.listed(bucket), dict[bytes, bytes]()
        for key in keys.summaries(bucket), keys.group_rows(bucket):
            games |= dict.fromkeys(await self._link.call(key, "HKEYS", key), b"")
        for key in _sets_of_games(bucket):
            games |= dict.fromkeys(await self._link.call(key, "ZRANGE", key, 0, -1), b"")
        for member in await self._link.call(listed, "ZRANGE", listed, 0, -1):
            games[member.partition(b".")[2]] = member.partition(b":")[2]
        return {game.decode(): place.decode() for game, place in games.items()}

    async def _summary(self, game: str) -> ListedGame | None:
        key = keys.summaries(keys.bucket_of(game))
        try:
            return _decode_summary(await self._link.call(key, "HGET", key, game) or b"")
        except msgspec.DecodeError:
            return None


def _sets_of_games(bucket: int) -> list[str]:
    return [keys.due(bucket), *(keys.idle(bucket, kind) for kind in get_args(keys.IdleKind))]
