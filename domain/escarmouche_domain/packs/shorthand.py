"""What a pack's author may leave unsaid. A document is a pack file as parsed, before any check."""

from typing import Any

Document = dict[str, Any]

SECTIONS = (
    "factions",
    "profiles",
    "hostiles",
    "bands",
    "spells",
    "events",
    "territories",
    "scenarios",
    "briefings",
    "weapons",
    "abilities",
)
"""The parts of a pack that hold entries by id."""


def spelt_out(document: Document) -> Document:
    """Name each profile after its entry, and put entries in order of id, since draws go by position."""
    whole = dict(document)
    for section in SECTIONS:
        entries = whole.get(section)
        if isinstance(entries, dict):
            whole[section] = {id: _named(entries[id]) for id in sorted(entries)}
    return whole


def _named(entry: object) -> object:
    match entry:
        case {"name": {"en": str(name)} | str(name), "profile": dict(profile)} if isinstance(entry, dict):
            return entry | {"profile": {"name": name.strip()[:60]} | profile}
    return entry
