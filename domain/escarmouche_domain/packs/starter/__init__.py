"""The house rules and content that a game uses unless its host names another pack."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.packs.shorthand import Document, spelt_out

_TOPICS = ("numbers", "factions", "weapons", "bands", "magic", "events", "territories", "missions")


def starter_source() -> str:
    """The starter pack as one TOML file, comments included."""
    return "\n".join((files(__name__) / f"{topic}.toml").read_text("utf-8") for topic in _TOPICS)


@cache
def starter_document() -> Document:
    """Shared between callers, which must not change it."""
    return tomllib.loads(starter_source())


@cache
def starter_pack() -> Pack:
    return msgspec.convert(spelt_out(starter_document()), Pack)
