"""Rule packs by id. A worker keeps one copy of each, however many games use it."""

import re
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from escarmouche_domain.documents.mistakes import PackError
from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.engine.commits import FORMAT
from escarmouche_domain.pack_files.pack_reader import read_pack
from escarmouche_domain.packs.identity import pack_id
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.packs.starter import EDITIONS, edition_of_starter, starter_pack
from escarmouche_service.errors import CannotStart, NewerPack, PackNotFound
from escarmouche_service.store.packs import EncodedPack, get_pack, put_pack
from escarmouche_service.store.redis_link import RedisLink

_KEPT = 64
_PACK_ID = re.compile(r"[\w.:-]{1,80}", re.ASCII)


class PackStore:
    def __init__(
        self, link: RedisLink, operators: Sequence[Pack] = (), unlisted: Sequence[Pack] = ()
    ) -> None:
        self._link = link
        self._starter = pack_id(starter_pack())
        self.offered = {pack_id(pack): pack for pack in (*operators, starter_pack())}
        self.default = next(iter(self.offered))
        self._unlisted = {pack_id(pack): pack for pack in unlisted}
        self._stored: OrderedDict[str, Pack] = OrderedDict()
        self._in_play: OrderedDict[str, Pack] = OrderedDict()

    async def get(self, id: str | None) -> tuple[str, Pack]:
        if id is None or id == "starter":
            id = self.default if id is None else self._starter
        elif id in EDITIONS:
            id = pack_id(edition_of_starter(id))
        pack = (
            self.offered.get(id)
            or self._stored.get(id)
            or self._unlisted.get(id)
            or _earlier_starters().get(id)
        )
        if pack is None:
            stored = _PACK_ID.fullmatch(id) and await get_pack(self._link, id)
            if not stored:
                raise PackNotFound
            if stored.format > FORMAT:
                raise NewerPack(stored.format)
            pack = _keep(self._stored, id, self.shared(id, msgspec.json.decode(stored.json, type=Pack)))
        return id, pack

    async def put(self, pack: Pack) -> str:
        id = pack_id(pack)
        await put_pack(self._link, id, EncodedPack(encode_stored(pack), FORMAT))
        return id

    def shared(self, id: str, pack: Pack) -> Pack:
        """The copy that other games use. It is compared, since an imported log can claim any id."""
        known = self.offered.get(id) or self._stored.get(id) or self._in_play.get(id)
        return known if known == pack else _keep(self._in_play, id, pack)


def read_pack_files(paths: Sequence[str]) -> list[Pack]:
    packs = []
    for path in paths:
        try:
            packs.append(read_pack(Path(path).read_bytes()))
        except OSError as error:
            raise CannotStart(f"Cannot read the pack {path}: {error.strerror}.") from None
        except PackError as error:
            raise CannotStart(f"The pack {path} has mistakes:\n{error}") from None
    return packs


def as_earlier_releases_read(paths: Sequence[str]) -> list[Pack]:
    """A file that extends the starter pack had another id under each earlier one, which clients may hold."""
    packs = []
    for path in paths:
        for edition in EDITIONS[1:]:
            with suppress(OSError, PackError):
                packs.append(read_pack(Path(path).read_bytes(), starter=edition))
    return packs


@cache
def _earlier_starters() -> dict[str, Pack]:
    return {pack_id(pack): pack for pack in map(edition_of_starter, EDITIONS[1:])}


def _keep(packs: OrderedDict[str, Pack], id: str, pack: Pack) -> Pack:
    packs[id] = pack
    if len(packs) > _KEPT:
        packs.popitem(last=False)
    return pack
