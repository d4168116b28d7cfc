"""Windows and macOS, simulated: what they lack or refuse is taken away here."""

import resource
import subprocess
import sys

import pytest

from escarmouche_api.server import process
from tests.support.servers import PATIENCE, Redis, environment

# The libraries are imported first, or they would look for Windows's own modules.
WINDOWS = """
import asyncio, signal, sys
import escarmouche_api.cli.demo, escarmouche_api.cli.serve
from escarmouche_api.cli import main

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
main()
"""


def on_windows(*arguments):
    command = [sys.executable, "-c", WINDOWS, *arguments]
    env = environment(PYTHONIOENCODING="cp1252")
    return subprocess.run(command, capture_output=True, encoding="cp1252", timeout=PATIENCE, env=env)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["demo", "--port", "0"], "use WSL, or give --redis-url"),
        (["serve", "--port", "0", "--workers", "2"], "--workers must be 1"),
    ],
)
def test_on_windows_what_cannot_work_gets_one_line_of_advice(arguments, advice):
    done = on_windows(*arguments)

    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert advice in done.stderr


def test_on_windows_the_demo_plays_on_a_redis_of_ones_own(tmp_path):
    with Redis(tmp_path, appendfsync="no") as redis:
        done = on_windows("demo", "--fast", "--redis-url", redis.url)
        with redis.client() as store:
            assert len(store.keys("esc:*:game:*")) == 1
    refused = on_windows("demo", "--fast", "--redis-url", f"unix://{tmp_path}/none.sock")

    assert (done.returncode, done.stderr) == (0, "")
    assert "Verified: all" in done.stdout
    assert (refused.stderr.startswith("Error: Cannot reach Redis"), refused.stderr.count("\n")) == (True, 1)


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
