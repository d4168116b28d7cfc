"""The house rules and content that a game uses unless its host names another pack."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.packs.shorthand import Document, spelt_out

_TOPICS = (
    "numbers",
    "factions",
    "abilities",
    "weapons",
    "bands",
    "magic",
    "events",
    "territories",
    "missions",
)

EDITIONS = ("starter", "starter-1.0.0")
"""The present starter pack, then those of earlier releases, whose ids users may have stored."""


def starter_source() -> str:
    """The starter pack as one TOML file, comments included."""
    return "\n".join((files(__name__) / f"{topic}.toml").read_text("utf-8") for topic in _TOPICS)


@cache
def starter_document(edition: str = "starter") -> Document:
    """Shared between callers, which must not change it."""
    if edition == "starter":
        return tomllib.loads(starter_source())
    return tomllib.loads((files(__name__) / "released" / f"{edition}.toml").read_text("utf-8"))


@cache
def starter_pack() -> Pack:
    return edition_of_starter("starter")


@cache
def edition_of_starter(edition: str) -> Pack:
    return msgspec.convert(spelt_out(starter_document(edition)), Pack)
