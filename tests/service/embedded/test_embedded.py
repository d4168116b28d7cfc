import os
import subprocess
import sys

import pytest
import redis

from escarmouche_service.embedded import binary, installing
from escarmouche_service.embedded.server import FolderInUse, embedded_server
from escarmouche_service.errors import CannotStart
from tests.support.servers import PATIENCE, eventually, is_running


def program(folder, name, version):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\necho 'Redis server v={version} sha=0:0'\n")
    (folder / name).chmod(0o755)
    return folder / name


@pytest.mark.parametrize("name", ["data", "un dossier à moi, 100 %/" + "long" * 30])
def test_it_is_durable_and_private_wherever_its_folder_is(tmp_path, name):
    with embedded_server(tmp_path / name) as url, redis.Redis.from_url(url) as client:
        client.set("kept", "yes")
        settings = client.config_get("appendonly", "appendfsync", "maxmemory-policy", "port")
        pid = client.info()["process_id"]

    assert settings == {
        "appendonly": "yes",
        "appendfsync": "always",
        "maxmemory-policy": "noeviction",
        "port": "0",
    }
    assert not is_running(pid)
    assert (tmp_path / name).stat().st_mode & 0o077 == 0
    with embedded_server(tmp_path / name) as url, redis.Redis.from_url(url) as client:
        assert client.get("kept") == b"yes"
        with pytest.raises(FolderInUse) as in_use, embedded_server(tmp_path / name):
            pass
        assert in_use.value.url == url


def test_a_server_left_behind_by_a_crash_is_stopped_before_another_starts(tmp_path):
    abandon = """
import os, sys, pathlib, redis
from escarmouche_service.embedded import server
monitors = []
start = server._ServerMonitor.start
server._ServerMonitor.start = lambda self: (monitors.append(self), start(self))
with server.embedded_server(pathlib.Path(sys.argv[1])) as url:
    redis.Redis.from_url(url).set("kept", "yes")
    monitors[0]._server._watchdog.kill()
    monitors[0]._server._watchdog.wait()
    os._exit(0)
"""
    subprocess.run([sys.executable, "-c", abandon, tmp_path], check=True, timeout=PATIENCE)
    orphan = int((tmp_path / "server.pid").read_text())
    assert is_running(orphan)

    with embedded_server(tmp_path) as url, redis.Redis.from_url(url) as client:
        assert client.get("kept") == b"yes"
        eventually(lambda: not is_running(orphan), "the old server to end")


def test_a_server_that_cannot_read_its_data_says_so_and_leaves_it_alone(tmp_path):
    with embedded_server(tmp_path) as url, redis.Redis.from_url(url) as client:
        client.set("kept", "yes")
    (file,) = tmp_path.glob("appendonlydir/*.incr.aof")
    file.write_bytes(b"not a log\n")

    with pytest.raises(CannotStart, match=r"did not start: .*server\.log"), embedded_server(tmp_path):
        pass
    assert file.read_bytes() == b"not a log\n"


def test_a_server_on_the_path_is_used_if_it_is_recent_enough(tmp_path, monkeypatch):
    program(tmp_path / "bin", "valkey-server", "6.2.1")
    recent = program(tmp_path / "bin", "redis-server", "7.0.15")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))

    assert binary.server_binary() == recent


@pytest.mark.skipif(sys.platform != "linux", reason="The cache folder is moved with XDG_CACHE_HOME.")
def test_with_none_on_the_path_processes_that_start_together_install_valkey_once(tmp_path):
    find = "from escarmouche_service.embedded.binary import server_binary; print(server_binary())"
    env = os.environ | {"PATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

    racers = [subprocess.Popen([sys.executable, "-c", find], env=env, **pipes) for _ in range(2)]
    found, said = zip(*(racer.communicate() for racer in racers), strict=True)

    assert "".join(said).count("installing Valkey") == 1
    (path,) = set(found)
    assert path.startswith(str(tmp_path))
    assert installing.VALKEY in subprocess.check_output([path.strip(), "--version"], text=True)
