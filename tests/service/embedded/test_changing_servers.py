"""One data folder, with Valkey 9 and Redis 8 coming and going. Neither reads the other's files."""

import json
import os

import platformdirs
import pytest
import rattler
import redis

from escarmouche_service.embedded import installing
from escarmouche_service.embedded.binary import server_binary
from escarmouche_service.embedded.builds import Build, FolderWriter, writer_of
from escarmouche_service.embedded.server import embedded_server
from escarmouche_service.errors import CannotStart
from tests.support.programs import fetched

CACHE = platformdirs.user_cache_path("escarmouche")


@pytest.fixture(scope="module")
def valkey():
    return installing.install_valkey(CACHE)


@pytest.fixture(scope="module")
def redis_8():
    return fetched("redis-server", "8.*")


@pytest.fixture
def cache(tmp_path, monkeypatch, valkey):
    """A user's cache folder, into which Valkey was fetched."""
    cache = tmp_path / "cache"
    cache.mkdir()
    (cache / valkey.parents[1].name).symlink_to(valkey.parents[1])
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda _: cache)
    return cache


@pytest.fixture
def start(tmp_path, monkeypatch, cache):
    """Runs the folder with these programs on the PATH. Returns the server's name and its count of starts."""

    def start(*programs):
        monkeypatch.setenv("PATH", os.pathsep.join(str(program.parent) for program in programs))
        with embedded_server(tmp_path / "data") as url, redis.Redis.from_url(url) as client:
            return client.info().get("server_name", "redis"), client.incr("starts")

    return start


def files_of(folder):
    return {file.name: file.read_bytes() for file in folder.glob("appendonlydir/*")}


def pretender(folder, says, then=""):
    program = folder / "bin" / "redis-server"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\n[ "$1" = --version ] && echo "{says} sha=0:0" && exit\n{then}\n')
    program.chmod(0o755)
    return program


def test_a_folder_of_the_fetched_valkey_keeps_to_it_when_redis_is_installed(start, redis_8, tmp_path):
    assert start() == ("valkey", 1)
    assert start(redis_8) == ("valkey", 2)
    assert writer_of(tmp_path / "data").build.product == "Valkey"


def test_a_folder_of_redis_keeps_to_it_when_valkey_comes_first_or_it_leaves_the_path(start, redis_8, valkey):
    assert start(redis_8) == ("redis", 1)
    assert start(valkey, redis_8) == ("redis", 2)
    assert start(valkey) == ("redis", 3)
    assert start() == ("redis", 4)


def test_with_its_server_gone_the_real_cause_is_named_and_nothing_is_touched(start, redis_8, cache, tmp_path):
    start(redis_8)
    (cache / "servers.txt").unlink()
    before = files_of(tmp_path / "data")

    with pytest.raises(CannotStart, match=r"written by Redis 8\.\d+.*not damaged: put redis-server"):
        start()

    assert files_of(tmp_path / "data") == before
    assert start(redis_8) == ("redis", 2)


def test_an_older_server_that_turns_out_not_to_read_it_gives_no_repair_advice(
    start, redis_8, valkey, cache, tmp_path
):
    start(redis_8)
    (cache / "servers.txt").unlink()
    before = files_of(tmp_path / "data")
    older = pretender(tmp_path, "Redis server v=7.2.4", f'exec "{valkey}" "$@"')

    with pytest.raises(CannotStart, match=r"whose files Redis 7\.2 cannot read") as failure:
        start(older)

    assert "--fix" not in str(failure.value)
    assert files_of(tmp_path / "data") == before


def test_a_folder_from_before_the_two_parted_opens_with_either(cache, valkey, redis_8, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert server_binary(FolderWriter(Build("Redis", (7, 0)), 10)).resolve() == valkey.resolve()
    monkeypatch.setenv("PATH", str(redis_8.parent))
    assert server_binary(FolderWriter(Build("Redis", (7, 0)), 10)) == redis_8


@pytest.mark.parametrize(
    ("built", "taken"),
    [
        (["8.1.3", "9.0.3", "10.0.0"], "9.0.3"),
        ([installing.VALKEY, "9.9.0"], installing.VALKEY),
        (["10.0.0"], None),
    ],
)
def test_where_the_pinned_valkey_is_not_built_the_newest_in_the_range_is(tmp_path, monkeypatch, built, taken):
    packages = {
        f"valkey-server-{version}-0.conda": {
            "name": "valkey-server",
            "version": version,
            "build": "0",
            "build_number": 0,
            "depends": [],
            "subdir": "noarch",
        }
        for version in built
    }
    (tmp_path / "channel" / "noarch").mkdir(parents=True)
    (tmp_path / "channel" / "noarch" / "repodata.json").write_text(json.dumps({"packages.conda": packages}))
    monkeypatch.setattr(installing, "CHANNEL", (tmp_path / "channel").as_uri())

    async def unpack(records, prefix, **_):
        (prefix / "bin").mkdir(parents=True)
        (prefix / "bin" / "valkey-server").write_text(str(records[0].version))

    monkeypatch.setattr(rattler, "install", unpack)

    if taken is None:
        with pytest.raises(CannotStart, match="Cannot install Valkey"):
            installing.install_valkey(tmp_path / "cache")
        return
    program = installing.install_valkey(tmp_path / "cache")
    assert program.read_text() == taken
    assert installing.installed_valkeys(tmp_path / "cache") == [program]
