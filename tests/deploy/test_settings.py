"""The deployment's own commands and settings, run without a container engine. Only addresses are changed."""

import json
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import yaml

from escarmouche_api.cli import serve
from tests.support.servers import PATIENCE, Redis, Service

DEPLOY = Path(__file__).parents[2] / "deploy"
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()
COMPOSE = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
DEPLOYMENT = next(yaml.safe_load_all((DEPLOY / "kubernetes" / "service.yaml").read_text()))
PASSWORD = "0123abcd"


def interpolated(value):
    """As compose does it, with only the password set."""
    value = re.sub(r"\$\{REDIS_PASSWORD[^}]*}", PASSWORD, value)
    return re.sub(r"\$\{\w+:-([^}]*)}", r"\1", value)


@pytest.mark.parametrize("file", ["Dockerfile", "compose.yaml", "kubernetes/service.yaml"])
def test_every_variable_is_one_that_serve_reads(file):
    used = set(re.findall(r"ESCARMOUCHE_\w+", (DEPLOY / file).read_text()))

    assert used
    assert used <= {option.envvar for option in serve.command.params}


def test_the_image_does_not_run_as_root_and_copies_only_what_exists():
    assert int(re.search(r"^USER (\d+)$", DOCKERFILE, re.MULTILINE)[1]) > 0
    for sources in re.findall(r"^COPY (?!--from)(.*) \S+$", DOCKERFILE, re.MULTILINE):
        for source in sources.split():
            assert (DEPLOY.parent / source).exists()
            assert f"!{source}\n" in (DEPLOY / "Dockerfile.dockerignore").read_text()


def test_the_compose_settings_give_a_durable_service_whose_health_checks_tell_the_truth(tmp_path):
    settings = tmp_path / "valkey.conf"
    settings.write_text((DEPLOY / "valkey.conf").read_text().replace("dir /data", ""))
    assert interpolated(" ".join(COMPOSE["valkey"]["command"])).endswith(f".conf --requirepass {PASSWORD}")
    redis = Redis(tmp_path / "redis", settings, requirepass=PASSWORD)
    env = {name: interpolated(value) for name, value in COMPOSE["service"]["environment"].items()}
    url = env.pop("ESCARMOUCHE_REDIS_URL").replace("valkey:6379", f"127.0.0.1:{redis.port}")
    _, *check = json.loads(re.search(r"^ +CMD (\[.*\])$", DOCKERFILE, re.MULTILINE)[1])
    (pod,) = DEPLOYMENT["spec"]["template"]["spec"]["containers"]

    with (
        redis,
        Service(tmp_path, redis_url=url, rate_limit=True, env=env) as service,
        httpx.Client(base_url=service.url, timeout=PATIENCE, trust_env=False) as http,
    ):

        def health():
            docker = subprocess.run([sys.executable, *check], env={"ESCARMOUCHE_PORT": str(service.port)})
            probes = (pod[probe]["httpGet"]["path"] for probe in ("livenessProbe", "readinessProbe"))
            return docker.returncode, *(http.get(path).status_code for path in probes)

        game = http.post("/v1/games", json={}).raise_for_status().json()
        assert health() == (0, 200, 200)
        assert len(service.worker_pids()) == 2
        redis.kill()
        assert health() == (1, 200, 503)
        redis.start()

        assert health() == (0, 200, 200)
        assert http.get(f"/v1/games/{game['id']}").status_code == 200
        with redis.client() as client:
            durability = client.config_get("appendfsync", "maxmemory-policy")
        assert durability == {"appendfsync": "always", "maxmemory-policy": "noeviction"}
