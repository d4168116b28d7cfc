"""Archiving a stream and reopening it. Each is one script, which does nothing if the game has moved on."""

import asyncio
import time
from itertools import chain

import msgspec

from escarmouche_domain.engine.commits import FORMAT
from escarmouche_service.store import scripts
from escarmouche_service.store.archive.reading import EntryReader
from escarmouche_service.store.archive.segments import segmented
from escarmouche_service.store.entries import PAGE, StreamEntry, keys_used, seq_of
from escarmouche_service.store.redis_link import RedisLink
from escarmouche_service.store.shared_packs import SharedPacks
from escarmouche_service.store.staging import stage


class Archiver:
    def __init__(self, link: RedisLink, reader: EntryReader, packs: SharedPacks) -> None:
        self._link = link
        self._reader = reader
        self._packs = packs

    async def archive(self, game: str, commit: str) -> bool:
        """False if the game is already archived, or no longer at this commit."""
        if await self._reader.contents(game):
            return False
        entries = await self._whole(game)
        if not entries or entries[-1][1].get(b"c") != commit.encode():
            return False
        id, first = entries[0]
        held = first.get(b"p", b"")
        if not held:
            first = await self._packs.take_out(game, first, scripts.HOLD_PACK_TO_ARCHIVE)
        hold = first.get(b"p", b"")
        entries[0] = id, {name: value for name, value in first.items() if name != b"p"}
        segments, chunks = await asyncio.to_thread(segmented, entries)
        done, holding = await self._link.run(
            scripts.ARCHIVE,
            await stage(self._link, game),
            *(game, commit, held, len(entries), FORMAT, msgspec.json.encode(segments), hold),
            *chunks,
        )
        if not held and holding != hold:
            await self._packs.release(hold)
        return bool(done)

    async def reopen(self, game: str) -> None:
        contents = await self._reader.contents(game)
        if contents is None:
            return
        entries = await self._whole(game)
        if not entries or entries[-1][1].get(b"c") != contents.commit:
            return
        used = await asyncio.to_thread(list, chain.from_iterable(keys_used(entries)))
        await self._link.run(
            scripts.REOPEN,
            await stage(self._link, game, entries),
            *(game, time.time(), contents.last, contents.commit, entries[0][1].get(b"p", b"")),
            *used,
        )

    async def _whole(self, game: str) -> list[StreamEntry]:
        """The entries as stored, or none if the game was replaced while they were read."""
        entries = await self._reader.read(game, b"1-0", 1)
        while entries:
            page = await self._reader.read(game, entries[-1][0], PAGE)
            if page[:1] != entries[-1:]:
                return []
            entries += page[1:]
            if len(page) < PAGE:
                break
        return entries if entries and seq_of(entries[-1][0]) == len(entries) else []
