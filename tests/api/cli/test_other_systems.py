"""Windows and macOS, simulated: what they lack or refuse is taken away here."""

import re
import resource
import subprocess
import sys

import pytest

from escarmouche_api.server import process
from tests.support.servers import PATIENCE, Redis, environment

# The libraries are imported first, or they would look for Windows's own modules. Each argument is a command
# line. The demo's players resign once they have deployed, to be quick.
WINDOWS = """
import asyncio, signal, sys
from escarmouche_api.cli import demo, main, serve
from escarmouche_domain.commands import Resign

class Windows:
    platform = "win32"
    def __getattr__(self, name):
        return getattr(sys, name)

for name, module in list(sys.modules.items()):
    if name.startswith("escarmouche") and hasattr(module, "sys"):
        module.sys = Windows()
del signal.SIGHUP
asyncio.SelectorEventLoop.add_signal_handler = asyncio.AbstractEventLoop.add_signal_handler
sys.modules["fcntl"] = sys.modules["resource"] = None
demo.choose = lambda bot, view, pack, rng: (
    Resign() if view.round else next(asked.default for asked in view.pending if asked.seat == view.seat)
)
for line in sys.argv[1:]:
    try:
        main(line.split())
    except SystemExit as end:
        print(f"Status {end.code}.", file=sys.stderr)
"""


def test_on_windows_the_demo_plays_on_a_redis_of_ones_own_and_the_rest_gets_one_line_of_advice(tmp_path):
    advice = {
        "demo --port 0": "use WSL, or give --redis-url",
        "serve --port 0 --workers 2": "--workers must be 1",
        f"demo --fast --redis-url unix://{tmp_path}/none.sock": "Cannot reach Redis",
    }
    with Redis(tmp_path, appendfsync="no") as redis, redis.client() as store:
        command = [sys.executable, "-c", WINDOWS, *advice, f"demo --fast --redis-url {redis.url}"]
        env = environment(PYTHONIOENCODING="cp1252")
        done = subprocess.run(command, capture_output=True, encoding="cp1252", timeout=PATIENCE, env=env)
        games = store.keys("esc:*:game:*")

    refusals = "".join(rf"Error: .*{re.escape(words)}.*\nStatus 1\.\n" for words in advice.values())
    assert re.fullmatch(rf"{refusals}Status 0\.\n", done.stderr), done.stderr
    assert "Verified: all" in done.stdout
    assert len(games) == 1


@pytest.mark.parametrize(
    ("soft", "hard", "ceiling", "expected"),
    [
        (256, 2**63 - 1, 10_240, 10_240),
        (256, 2**63 - 1, 61_440, 49_152),
        (200_000, 2**63 - 1, 245_760, 200_000),
        (1024, 524_288, 524_288, 524_288),
        (1024, 4096, 4096, 4096),
    ],
    ids=["an old Mac", "a recent Mac", "a Mac that was set higher", "Linux", "Linux with a low limit"],
)
def test_the_limit_on_open_files_rises_as_far_as_the_system_lets_it(
    monkeypatch, soft, hard, ceiling, expected
):
    limits = [soft, hard]

    def set_limits(_, wanted):
        if wanted[0] > ceiling:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", set_limits)

    process._allow_many_sockets()

    assert limits == [expected, hard]
