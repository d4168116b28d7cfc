"""The examples, and the one in the clients' manual, run as a reader would run them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.api import DUEL
from tests.support.servers import Service

ROOT = Path(__file__).parents[2]
TYPESCRIPT = ROOT / "examples" / "typescript"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """Its games last one round."""
    folder = tmp_path_factory.mktemp("examples")
    (folder / "short.toml").write_text('extends = "starter"\nnumbers.rounds = 1\n')
    with Service(folder, "--pack", folder / "short.toml") as running:
        yield running


def output_of(*command, cwd=ROOT):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=280)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def game_played(service, output):
    id = re.search(r"/#/games/(\w+)", output)[1]
    return httpx.get(f"{service.url}/v1/games/{id}", trust_env=False).json()


def test_the_python_bot_plays_a_game_to_its_end(service):
    output = output_of(sys.executable, "examples/bot.py", service.url)
    game = game_played(service, output)
    assert game["status"] == "finished"
    assert f"Example {game['result']['scores'][1]}" in output


def python_in(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_manuals_python_examples_run(service):
    asynchronous, blocking = python_in("docs/clients.md")
    assert "North resigns." in output_of(sys.executable, "-c", asynchronous, service.url)
    httpx.post(
        f"{service.url}/v1/games", json=DUEL | {"name": "Duel", "visibility": "public"}, trust_env=False
    )
    assert "Duel [0, 0]" in output_of(sys.executable, "-c", blocking, service.url)


def test_the_readmes_python_plays_a_whole_game():
    (code,) = python_in("README.md")
    assert re.search(r"Final score.*\(\d+, \d+\)$", output_of(sys.executable, "-c", code), re.DOTALL)


def test_the_typescript_client_compiles_strictly_and_plays_a_game_to_its_end(service):
    if not shutil.which("npm") or not (TYPESCRIPT / "node_modules").is_dir():
        lack = pytest.fail if os.environ.get("CI") else pytest.skip
        lack("The TypeScript example needs Node.js 20 or later, and `npm ci` run in examples/typescript.")
    output = output_of("npm", "run", "play", "--", service.url, cwd=TYPESCRIPT)
    game = game_played(service, output)
    assert "Final score" in output
    assert f"Finished at event {game['seq']}: {' to '.join(map(str, game['result']['scores']))}" in output
