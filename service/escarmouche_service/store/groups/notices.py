"""A group's notices: one stream, which the script that appends a command writes to in the same step.

An entry's id is its cursor. It has the game, `g`, its last seq, `s`, and the game's `Progress`, `n`.
"""

from collections.abc import AsyncIterator

import msgspec
from msgspec import Struct

from escarmouche_domain.state.battle import Result
from escarmouche_messages.groups import Notice, NoticeStatus
from escarmouche_service.errors import UnknownCursor
from escarmouche_service.store import keys
from escarmouche_service.store.entries import PAGE, StreamEntry, seq_of
from escarmouche_service.store.redis_link import RedisLink


class Progress(Struct, frozen=True, omit_defaults=True):
    """What a notice says of its game."""

    status: NoticeStatus
    waiting_for: tuple[int, ...] = ()
    changed: bool = True
    paused: bool = False
    result: Result | None = None


_decode = msgspec.json.Decoder(Progress).decode


class Notices:
    def __init__(self, link: RedisLink) -> None:
        self._link = link

    async def read(self, group: str, after: int, limit: int) -> list[Notice]:
        return list(map(_notice, await self._entries(group, after, limit)))

    async def entries(self, group: str) -> AsyncIterator[StreamEntry]:
        after = 0
        while page := await self._entries(group, after, PAGE):
            for entry in page:
                yield entry
            after = seq_of(page[-1][0])

    async def _entries(self, group: str, after: int, limit: int) -> list[StreamEntry]:
        """They are read along with the cursor's own entry, which shows that the history is the same."""
        key = keys.notices(group)
        entries: list[StreamEntry] = await self._link.call(
            key, "XRANGE", key, f"{after}-0", "+", "COUNT", limit + bool(after)
        )
        if after and not (entries and seq_of(entries[0][0]) == after):
            raise UnknownCursor(after)
        return entries[bool(after) :]


def _notice(entry: StreamEntry) -> Notice:
    id, fields = entry
    progress = msgspec.structs.asdict(_decode(fields[b"n"]))
    return Notice(cursor=seq_of(id), game=fields[b"g"].decode(), seq=int(fields[b"s"]), **progress)
