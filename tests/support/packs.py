"""Pack files for tests."""

from importlib.resources import files

import pytest

from escarmouche_domain.documents.mistakes import PackError
from escarmouche_domain.pack_files.pack_reader import read_pack

EXAMPLE = (files("escarmouche_domain.packs") / "example.toml").read_text("utf-8")


def extending(changes):
    """The starter pack with `changes`, which are TOML and start on line 2."""
    return read_pack(f'extends = "starter"\n{changes}'.encode())


def mistakes_in(changes):
    with pytest.raises(PackError) as caught:
        extending(changes)
    return [str(mistake) for mistake in caught.value.mistakes]
