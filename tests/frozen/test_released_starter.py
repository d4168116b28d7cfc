"""The starter pack has changed since its release, and the ids that depended on it still hold."""

import pytest

from escarmouche_domain.pack_files.pack_reader import read_pack
from escarmouche_domain.packs.identity import pack_id
from escarmouche_domain.packs.starter import edition_of_starter, starter_pack
from escarmouche_service.cache.pack_store import PackStore, as_earlier_releases_read, read_pack_files
from tests.frozen.freeze import PACK

STARTER_ID = "378454e69ab2fdd4820f467e6a951166"
NARROW_ID = "802476583187e5e3dd28bf0831df261e"
"""As 1.0.0 named its starter pack, and the file `PACK`."""


def test_the_released_starter_is_kept_as_it_was():
    assert pack_id(edition_of_starter("starter-1.0.0")) == STARTER_ID != pack_id(starter_pack())


def test_a_file_can_go_on_extending_it():
    pinned = PACK.replace('"starter"', '"starter-1.0.0"')
    assert pack_id(read_pack(pinned.encode())) == NARROW_ID != pack_id(read_pack(PACK.encode()))


@pytest.mark.anyio
async def test_a_file_that_the_operator_serves_is_still_found_by_its_released_id(tmp_path):
    (tmp_path / "narrow.toml").write_text(PACK)
    paths = [str(tmp_path / "narrow.toml")]
    packs = PackStore(None, read_pack_files(paths), as_earlier_releases_read(paths))
    for asked, id in ((NARROW_ID, NARROW_ID), (STARTER_ID, STARTER_ID), ("starter-1.0.0", STARTER_ID)):
        found, pack = await packs.get(asked)
        assert found == pack_id(pack) == id
        assert id not in packs.offered
