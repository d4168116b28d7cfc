import re
import socket
import subprocess

import httpx
import pytest
import trustme
from click.testing import CliRunner
from websockets.sync.client import connect

from escarmouche_api.cli import main, serve
from escarmouche_api.server import local_service
from escarmouche_service.config import Config
from tests.support.servers import ESCARMOUCHE, PATIENCE, Redis, Service, environment, eventually, free_port
from tests.support.workers import DUEL


def refusal(*flags):
    """The one line that `serve` answers with."""
    result = CliRunner().invoke(main, ["serve", *map(str, flags)])
    assert (result.exit_code, type(result.exception)) == (1, SystemExit)
    (line,) = result.output.splitlines()
    return line


@pytest.fixture
def config_of(monkeypatch):
    seen = []
    monkeypatch.setattr("escarmouche_api.server.serve", lambda config, announce: seen.append(config))

    def config_of(*flags, **variables):
        result = CliRunner().invoke(main, ["serve", *flags], env=variables)
        return seen.pop() if seen else result.output

    return config_of


def test_a_taken_port_is_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]

        assert f"Port {port} is already in use" in refusal("--port", port, "--data-dir", tmp_path)


def test_an_unreachable_redis_is_one_clear_line_without_its_password():
    port = free_port()

    line = refusal("--port", 0, "--redis-url", f"redis://:hunter2@127.0.0.1:{port}")

    assert f"Cannot reach Redis at 127.0.0.1:{port}" in line
    assert "hunter2" not in line


@pytest.mark.parametrize("url", ["127.0.0.1:6379", "http://127.0.0.1", "redis://127.0.0.1:port"])
def test_an_unreadable_redis_url_is_one_clear_line(url):
    assert "Cannot read the Redis URL" in refusal("--port", 0, "--redis-url", url)


def test_a_data_folder_in_use_or_unusable_is_one_clear_line(service, tmp_path):
    (tmp_path / "file").touch()

    assert "is in use by another" in refusal("--port", 0, "--data-dir", service.data_dir)
    assert "Cannot use" in refusal("--port", 0, "--data-dir", tmp_path / "file")


def test_a_missing_pack_is_one_clear_line(tmp_path):
    assert "Cannot read the pack" in refusal(
        "--port", 0, "--data-dir", tmp_path, "--pack", tmp_path / "no.toml"
    )


def test_every_flag_is_also_a_variable_and_every_setting_has_a_flag(config_of):
    for option in serve.command.params:
        assert option.envvar == "ESCARMOUCHE_" + option.opts[0][2:].replace("-", "_").upper()
    assert {o.name.removeprefix("no_") for o in serve.command.params} == set(Config.__struct_fields__)
    assert config_of() == Config()

    assert config_of(
        ESCARMOUCHE_PORT="9", ESCARMOUCHE_NO_RATE_LIMIT="1", ESCARMOUCHE_TRUSTED_PROXY="10.0.0.0/8, ::1"
    ) == Config(port=9, rate_limit=False, trusted_proxies=("10.0.0.0/8", "::1"))


def test_a_store_flag_wins_over_the_other_ones_variable_but_two_flags_are_refused(config_of):
    assert config_of("--data-dir", "d", ESCARMOUCHE_REDIS_URL="redis://r") == Config(data_dir="d")
    assert config_of("--redis-url", "redis://r", ESCARMOUCHE_DATA_DIR="d") == Config(redis_url="redis://r")
    assert "not both" in config_of("--data-dir", "d", "--redis-url", "redis://r")


def test_port_0_prints_the_url_and_the_first_pack_is_the_default(tmp_path):
    pack = tmp_path / "wide.toml"
    pack.write_text('extends = "starter"\n[numbers]\ntable_width = 100\n')
    command = [*ESCARMOUCHE, "serve", "--port", "0", "--data-dir", tmp_path / "data", "--pack", pack]

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment()) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
            with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as http:
                games = [
                    http.post("/v1/games", json=DUEL | chosen).json() for chosen in ({}, {"pack": "starter"})
                ]
                widths = [http.get(f"/v1/games/{game['id']}").json()["table"]["width"] for game in games]
        finally:
            process.terminate()

    assert widths == [100, 90]
    assert process.returncode == 0


def test_a_redis_with_tls_and_a_password(tmp_path):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "redis.pem")
    tls = {"tls_port": port, "tls_auth_clients": "no"} | dict.fromkeys(
        ["tls_cert_file", "tls_key_file"], tmp_path / "redis.pem"
    )
    url, trust = f"rediss://:{{}}@127.0.0.1:{port}", f"?ssl_ca_certs={tmp_path / 'ca.pem'}"

    with Redis(tmp_path / "redis", requirepass="p@ss", appendonly="no", **tls):
        assert "refused the user name or password" in refusal(
            "--port", 0, "--redis-url", url.format("no") + trust
        )
        assert "certificate" in refusal("--port", 0, "--redis-url", url.format("p%40ss"))

        with Service(tmp_path, redis_url=url.format("p%40ss") + trust) as service, service.redis() as client:
            game = httpx.post(f"{service.url}/v1/games", json={}, timeout=PATIENCE, trust_env=False).json()
            with connect(f"{service.ws_url}/v1/games/{game['id']}/live", proxy=None):
                assert eventually(client.pubsub_shardchannels)[0].endswith(game["id"].encode())

    assert "appendonly no" in service.output
    assert "ss@" not in service.output


@pytest.mark.anyio
async def test_a_local_service_runs_in_the_callers_loop_and_frees_its_port():
    async with local_service() as url, httpx.AsyncClient(trust_env=False, timeout=PATIENCE) as http:
        assert (await http.post(f"{url}/v1/games", json={})).status_code == 201

    with pytest.raises(httpx.ConnectError):
        httpx.get(url, trust_env=False)
