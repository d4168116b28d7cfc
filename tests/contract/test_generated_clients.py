"""Clients generated from the contract with no configuration play a game, export it and import it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.api import DUEL, body_of

TOOLS = Path(__file__).parent / "tools"
CONTRACT = Path(__file__).parents[2] / "openapi" / "openapi.json"


def output_of(*command, cwd, **environment):
    done = subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout + done.stderr


def check_played_and_imported(http, output):
    played, imported = (body_of(http.get(f"/v1/games/{id}")) for id in output.split()[:2])
    assert played["status"] == "finished"
    assert imported["imported"]
    assert (imported["seq"], imported["result"]) == (played["seq"], played["result"])


def test_openapi_python_client(service, http, tmp_path):
    # With no PATH it finds no ruff, and spares us the formatting.
    generate = sys.executable, "-m", "openapi_python_client", "generate", "--path", CONTRACT
    warnings = output_of(*generate, cwd=tmp_path, PATH="")
    assert "will not be generated" not in warnings
    assert "will be omitted" not in warnings
    play = sys.executable, TOOLS / "play.py", service.url, json.dumps(DUEL)
    check_played_and_imported(http, output_of(*play, cwd=tmp_path, PYTHONPATH="escarmouche-client"))


def test_hey_api(service, http, tmp_path):
    if not shutil.which("node") or not (TOOLS / "node_modules").is_dir():
        lack = pytest.fail if os.environ.get("CI") else pytest.skip
        lack("This needs Node.js 20 or later, and `npm ci` run in tests/contract/tools.")
    (tmp_path / "node_modules").symlink_to(TOOLS / "node_modules")
    shutil.copy(TOOLS / "play.ts", tmp_path)
    output_of("node_modules/.bin/openapi-ts", "-i", CONTRACT, "-o", "generated", cwd=tmp_path)
    flags = "--strict --skipLibCheck --target es2022 --module commonjs --types node"
    output_of("node_modules/.bin/tsc", *flags.split(), "play.ts", cwd=tmp_path)
    check_played_and_imported(http, output_of("node", "play.js", service.url, json.dumps(DUEL), cwd=tmp_path))


def test_a_file_may_be_asked_for_as_plain_bytes(service, http):
    id = body_of(http.post("/v1/games", json=DUEL), 201)["id"]
    usual = http.get(f"/v1/games/{id}/log")
    plain = http.get(f"/v1/games/{id}/log", headers={"Accept": "application/octet-stream"})
    assert usual.headers["content-type"].startswith("application/x-ndjson")
    assert (plain.headers["content-type"], plain.content) == ("application/octet-stream", usual.content)
