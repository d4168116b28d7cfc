import pytest

from escarmouche_domain.packs import reading
from escarmouche_domain.packs.mistakes import PackError


def test_a_small_file_is_refused_if_the_pack_that_it_resolves_to_could_not_be_imported(monkeypatch):
    monkeypatch.setattr(reading, "MAX_PACK_BYTES", 1000)
    with pytest.raises(PackError, match="with all that it inherits"):
        reading.read_pack(b'extends = "starter"')
