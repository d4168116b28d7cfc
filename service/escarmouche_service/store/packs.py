"""Uploaded packs, each with the format that it was written in."""

from typing import NamedTuple

from escarmouche_service.store import keys, scripts
from escarmouche_service.store.redis_link import RedisLink, Write


class EncodedPack(NamedTuple):
    json: bytes
    format: int


async def get_pack(link: RedisLink, id: str) -> EncodedPack | None:
    json, format = await link.call(keys.pack(id), "MGET", *keys.of_pack(id))
    # The first release stored no format.
    return None if json is None else EncodedPack(json, int(format or 1))


async def put_pack(link: RedisLink, id: str, pack: EncodedPack, *, replace: bool = False) -> None:
    if not replace:
        if await link.call(keys.pack(id), "EXISTS", keys.pack(id)):
            return
        link.meter(Write(len(pack.json), opens=True))
    await link.run(scripts.PUT_PACK, keys.of_pack(id), *pack, "replace" if replace else "")
