"""Rewrites every generated file: `uv run python -m scripts.regenerate`."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from escarmouche_api.contract import documents
from escarmouche_api.server.app import create_router
from escarmouche_domain.engine.commits import FORMAT
from escarmouche_domain.pack_files.json_schema import pack_json_schema
from scripts.releases import RELEASED_FORMATS
from scripts.stored_schema import snapshot_path, stored_schema

ROOT = Path(__file__).parents[1]


def generated() -> Iterator[tuple[Path, bytes]]:
    yield ROOT / "openapi" / "openapi.json", documents.openapi(create_router())
    yield ROOT / "openapi" / "asyncapi.json", documents.asyncapi()
    yield ROOT / "openapi" / "pack.schema.json", _printed(pack_json_schema())
    if FORMAT not in RELEASED_FORMATS:
        yield snapshot_path(FORMAT), _printed(stored_schema())


def _printed(document: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


if __name__ == "__main__":
    for path, content in generated():
        if not path.exists() or path.read_bytes() != content:
            path.write_bytes(content)
            print(f"Wrote {path.relative_to(ROOT)}")
