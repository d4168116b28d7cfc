"""The JSON Schema of a pack file, for editors. It is looser than a resolved pack's: a file may extend."""

import re
from typing import Any

import msgspec

from escarmouche_domain.pack_files.extending import FACES
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.packs.shorthand import SECTIONS
from escarmouche_domain.packs.starter import EDITIONS, starter_source

# Tables that are merged with the starter pack's, so that a file may leave out any of their fields.
_MERGED = (
    *("Numbers", "Text", "Entry", "Faction", "PackProfile", "Profile", "ReadyBand", "Spell"),
    *("Happening", "Territory", "Scenario", "Objectives", "Briefing", "Ability"),
)


def pack_json_schema() -> dict[str, Any]:
    definitions = msgspec.json.decode(msgspec.json.encode(msgspec.json.schema(Pack)))["$defs"]
    root = definitions.pop("Pack")
    for name in _MERGED:
        del definitions[name]["required"]
    definitions["Text"] = {"anyOf": [definitions["Text"]["properties"]["en"], definitions["Text"]]}
    for name, comment in re.findall(r"^(\w+) = [^#\n]+# (.+)$", starter_source(), re.MULTILINE):
        if name in definitions["Numbers"]["properties"]:
            definitions["Numbers"]["properties"][name]["description"] = comment
    parts = root["properties"]
    for section in SECTIONS:
        parts[section].pop("minProperties", None)
    by_face = _table({face: {"$ref": "#/$defs/Happening"} for face in FACES})
    ids = {"anyOf": [{"type": "array", "items": {"type": "string"}}, {"const": "all"}]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Escarmouche rule pack",
        "description": "A complete pack, or what differs from the starter pack.",
        **_table(
            {
                "$schema": {"type": "string"},
                "extends": {"enum": list(EDITIONS), "description": "Give only what differs from this pack."},
                "remove": _table(dict.fromkeys(SECTIONS, ids))
                | {"description": "Entries of the starter pack to leave out."},
                **parts,
                "mishaps": {"anyOf": [parts["mishaps"], by_face]},
            }
        ),
        "anyOf": [{"required": ["extends"]}, {"required": root["required"]}],
        "$defs": definitions,
    }


def _table(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "additionalProperties": False}
