import asyncio
import os
import re
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace

import httpx
import pytest
from click.testing import CliRunner

from escarmouche_api.cli import main
from escarmouche_api.cli.output import browser
from escarmouche_api.client import Client
from tests.support.logs import duel_request
from tests.support.relay import Relay
from tests.support.servers import ESCARMOUCHE, PATIENCE, environment, escarmouche, eventually


@contextmanager
def started(folder, *arguments, **variables):
    """The running command, and a function that waits for a pattern in its output."""
    output = folder / "output.txt"
    with output.open("wb") as file:
        process = subprocess.Popen(
            [*ESCARMOUCHE, *arguments],
            stdout=file,
            stderr=file,
            env=environment(**variables),
            cwd=folder,
            start_new_session=True,
            # A test run in the background would hand down an ignored Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    try:
        yield (
            process,
            lambda text: eventually(lambda: re.search(text, output.read_text(errors="replace")), text),
        )
    finally:
        process.kill()
        process.wait()


@pytest.mark.anyio
async def test_watch_tells_a_game_to_its_end_across_a_lost_connection(service, tmp_path):
    async with Client(service.url) as client, Relay(service.port) as relay:
        created = await client.create(duel_request())
        game = client.game(created.id, created.seat_tokens[0])
        with started(tmp_path, "watch", f"{relay.url}/#/games/{game.id}") as (process, prints):
            await asyncio.to_thread(prints, "must activate a fighter")
            await game.send({"type": "activate", "fighter": "a"})
            await asyncio.to_thread(prints, "activates Archer")
            relay.cut()
            await game.send({"type": "hold"})
            await game.send({"type": "resign"})
            assert await asyncio.to_thread(process.wait, PATIENCE) == 0
            story = prints("(?s).+")[0]
    told = ("activates Archer", "Reconnecting", "Connected again", "takes a reaction marker", "Player 2 wins")
    assert re.findall("|".join(told), story) == list(told)
    assert re.search(r"≈ [█░]{20} .*Player 1 0 points, \d+%.*Player 2 0 points, \d+%", story)

    again = await asyncio.to_thread(
        escarmouche, "watch", f"{service.url}/v1/games/{game.id}", "--from-start", "--lang", "fr"
    )
    assert re.search("(?s)s’ouvre.*active Archer.*l’emporte", again.stdout)


def test_the_fast_demo_plays_a_whole_game_opens_nothing_and_leaves_nothing(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("t")
    done = escarmouche(
        "demo", "--fast", "--lang", "fr", TMPDIR=str(scratch), BROWSER=f"touch {scratch}/opened %s"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert re.search(r"(?s)Tour 1 sur.* dés .*Score final.*Vérifié : les \d+ dés", done.stdout)
    assert re.search(r"(?s)estimées\s+entre\s+robots.*≈ [█░]{20} .*Score final", done.stdout)
    assert list(scratch.iterdir()) == []


def test_the_demo_opens_its_page_on_a_free_port_and_serves_until_ctrl_c(tmp_path):
    opener = tmp_path / "opener"
    opener.write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"\n')
    opener.chmod(0o755)
    with ExitStack() as usual_port:
        with suppress(OSError):
            usual_port.enter_context(socket.create_server(("127.0.0.1", 8000)))
        with started(tmp_path, "demo", "--data-dir", "kept", BROWSER=str(opener)) as (process, prints):
            page, url, id = prints(r"(http://127\.0\.0\.1:\d+)/#/games/(\w+)\s").group(0, 1, 2)
            assert not url.endswith(":8000")
            prints("takes a secret briefing")
            eventually(lambda: (tmp_path / "opened").exists() and (tmp_path / "opened").read_text() == page)
            assert httpx.get(f"{url}/v1/games/{id}", trust_env=False).json()["id"] == id
            store = socket.socket(socket.AF_UNIX)
            store.connect(os.path.relpath(tmp_path / "kept" / "redis.sock"))
            os.killpg(process.pid, signal.SIGINT)  # As a terminal does.
            assert process.wait(PATIENCE) == 0
            assert "Traceback" not in prints("(?s).+")[0]
    with store:
        store.settimeout(PATIENCE)
        assert store.recv(1) == b"", "the store has stopped too"


def test_a_taken_port_gets_one_clear_line(service):
    done = CliRunner().invoke(main, ["demo", "--port", str(service.port)], catch_exceptions=False)
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert str(service.port) in done.stderr


@pytest.mark.parametrize(
    ("variables", "name", "opens"),
    [
        ({}, "xdg-open", False),
        ({"DISPLAY": ":0"}, "/usr/bin/lynx", False),
        ({"DISPLAY": ":0"}, "firefox", True),
    ],
)
def test_only_a_graphical_browser_on_a_screen_is_opened(monkeypatch, variables, name, opens):
    threads = []
    monkeypatch.setattr(browser, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(browser, "os", SimpleNamespace(environ=variables))
    monkeypatch.setattr(browser.webbrowser, "get", lambda: SimpleNamespace(name=name, open=print))
    thread = SimpleNamespace(start=lambda: threads.append(name))
    monkeypatch.setattr(browser, "threading", SimpleNamespace(Thread=lambda **_: thread))
    browser.open_page("http://127.0.0.1:8000/")
    assert bool(threads) == opens
