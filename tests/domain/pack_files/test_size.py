import pytest

from escarmouche_domain.documents.mistakes import PackError
from escarmouche_domain.pack_files import pack_reader


def test_a_small_file_is_refused_if_the_pack_that_it_resolves_to_could_not_be_imported(monkeypatch):
    monkeypatch.setattr(pack_reader, "MAX_PACK_BYTES", 1000)
    with pytest.raises(PackError, match="with all that it inherits"):
        pack_reader.read_pack(b'extends = "starter"')
