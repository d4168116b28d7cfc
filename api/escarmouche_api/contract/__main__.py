"""`python -m escarmouche_api.contract [FOLDER]` writes the contract, by default into openapi/."""

import sys
from pathlib import Path

from escarmouche_api.contract import documents
from escarmouche_api.server.app import create_router

folder = Path(sys.argv[1] if len(sys.argv) > 1 else "openapi")
folder.mkdir(exist_ok=True)
(folder / "openapi.json").write_bytes(documents.openapi(create_router()))
(folder / "asyncapi.json").write_bytes(documents.asyncapi())
