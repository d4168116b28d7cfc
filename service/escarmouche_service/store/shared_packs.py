"""One stored copy of a pack for all the games that use it, in place of one in each game's first event.

The copy is a hash: the compressed pack, and a field for each game that holds it. A game takes its hold before
its stream is written and lets go after it is removed, so a crash can leave a spare copy but never a game
without one. Each shard has a copy of its own, so that its games depend on no other shard.
"""

import asyncio
import secrets
import zlib
from collections import OrderedDict
from contextlib import suppress
from hashlib import sha256

import msgspec
from msgspec import Raw, Struct

from escarmouche_domain.engine.commits import FORMAT
from escarmouche_service.errors import CorruptGame, NewerFormat, StoreUnavailable
from escarmouche_service.store import keys, scripts
from escarmouche_service.store.entries import Fields, check_format
from escarmouche_service.store.redis_link import LuaScript, RedisLink, Write, WrongType

_KEPT = 16


class _PackHold(Struct, frozen=True):
    """An entry's `p`. The pack was cut from the event at byte `at`, and the entry's version was `format`."""

    bucket: int
    digest: str
    holder: str
    at: int
    format: int

    @property
    def key(self) -> str:
        return keys.shared_pack(self.bucket, self.digest)


class _WithPack(Struct):
    pack: Raw


_decode_hold = msgspec.json.Decoder(_PackHold).decode
_decode_pack = msgspec.json.Decoder(_WithPack).decode


class SharedPacks:
    def __init__(self, link: RedisLink) -> None:
        self._link = link
        self._packs: OrderedDict[str, bytes] = OrderedDict()

    async def take_out(self, game: str, first: Fields, script: LuaScript = scripts.HOLD_PACK) -> Fields:
        """A game's first entry, with a hold in place of its pack. An unreadable one is left as it is."""
        try:
            check_format(first)
            event, pack = first[b"e"], bytes(_decode_pack(first[b"e"]).pack)
        except (KeyError, ValueError, msgspec.DecodeError, NewerFormat):
            return first
        digest, at = sha256(pack).hexdigest(), event.index(pack)
        hold = _PackHold(self._home_of(game), digest, secrets.token_hex(8), at, int(first[b"v"]))
        if not await self._link.run(script, (hold.key,), hold.holder):
            compressed = await asyncio.to_thread(zlib.compress, pack)
            self._link.meter(Write(len(compressed), opens=True))
            await self._link.run(script, (hold.key,), hold.holder, compressed)
        cut = event[:at] + event[at + len(pack) :]
        return first | {b"e": cut, b"v": b"%d" % FORMAT, b"p": msgspec.json.encode(hold)}

    async def put_back(self, first: Fields) -> Fields:
        """The entry as it was before `take_out`."""
        try:
            check_format(first)
            hold, cut = _decode_hold(first[b"p"]), first[b"e"]
            event = cut[: hold.at] + await self._pack(hold) + cut[hold.at :]
        except (KeyError, ValueError, msgspec.DecodeError, zlib.error, WrongType) as error:
            raise CorruptGame(1) from error
        others = {name: value for name, value in first.items() if name != b"p"}
        return others | {b"e": event, b"v": b"%d" % hold.format}

    async def release(self, held: bytes) -> None:
        """For a hold that no stream has, or none. If this fails, the copy merely stays."""
        with suppress(msgspec.DecodeError, StoreUnavailable):
            hold = _decode_hold(held)
            await self._link.run(scripts.RELEASE_PACK, (hold.key,), hold.holder)

    async def _pack(self, hold: _PackHold) -> bytes:
        pack = self._packs.pop(hold.digest, None)
        if pack is None:
            pack = zlib.decompress(await self._link.call(hold.key, "HGET", hold.key, "pack") or b"")
        self._packs[hold.digest] = pack
        if len(self._packs) > _KEPT:
            self._packs.popitem(last=False)
        return pack

    def _home_of(self, game: str) -> int:
        """The first bucket on the game's own node."""
        node = self._link.node_of(keys.stream(game))
        return next(bucket for bucket in range(keys.BUCKETS) if self._link.node_of(keys.due(bucket)) == node)
