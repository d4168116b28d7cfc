"""The JSON Schema of all that is stored. tests/frozen/schemas keeps one for each format."""

from pathlib import Path
from typing import Any

import msgspec

from escarmouche_domain.encoding import default_of, encode_stored, stored_structs
from escarmouche_domain.events import Event
from escarmouche_domain.log.format import CommitLine, End, LogHeader
from escarmouche_domain.packs.schema import Pack
from escarmouche_messages.answers import ListedGame
from escarmouche_service.admin.backup import BackupLine
from escarmouche_service.store.entries import CommitHeader
from escarmouche_service.store.groups.listing import GroupRow
from escarmouche_service.store.groups.notices import Progress

STORED: dict[str, Any] = {
    "event": Event,
    "commit_header": CommitHeader,
    "pack": Pack,
    "listing_row": ListedGame,
    "group_row": GroupRow,
    "notice": Progress,
    "log_line": LogHeader | CommitLine | End,
    "backup_line": BackupLine,
}


def snapshot_path(format: int) -> Path:
    return Path(__file__).parents[1] / "tests" / "frozen" / "schemas" / f"format-{format}.json"


def stored_schema(shapes: dict[str, Any] = STORED) -> dict[str, Any]:
    roots, definitions = msgspec.json.schema_components(shapes.values())
    for definition in definitions.values():
        definition.pop("title", None)
        definition.pop("description", None)
    # msgspec omits the defaults that come from a factory, and writes the others with every added field.
    for kind in set().union(*map(stored_structs, shapes.values())):
        for field in msgspec.structs.fields(kind):
            if not field.required and (default := default_of(field)) is not msgspec.UNSET:
                properties = definitions[kind.__name__]["properties"]
                properties[field.encode_name]["default"] = msgspec.Raw(encode_stored(default))
    schema = {"properties": dict(zip(shapes, roots, strict=True)), "$defs": dict(sorted(definitions.items()))}
    return msgspec.json.decode(msgspec.json.encode(schema), type=dict[str, Any])
