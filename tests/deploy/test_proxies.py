import json
import socket
import threading
from pathlib import Path

import httpx
import yaml

from escarmouche_service.commands.capacity import Capacity
from tests.support.programs import fetched
from tests.support.servers import PATIENCE, Server, eventually, free_port

DEPLOY = Path(__file__).parents[2] / "deploy"


class Caddy(Server):
    """The shipped file, on loopback and without TLS."""

    def __init__(self, folder, upstream):
        super().__init__(folder)
        self.url, self._upstream = f"http://127.0.0.1:{free_port()}", upstream

    def start(self):
        file = self.folder / "Caddyfile"
        file.write_text(
            (DEPLOY / "Caddyfile").read_text().replace("admin off", "admin off\ndefault_bind 127.0.0.1")
        )
        env = {"SITE": self.url, "UPSTREAM": self._upstream, "HOME": str(self.folder)}
        command = [fetched("caddy", "2.11.*"), "run", "--config", file]
        return self._launch(command, lambda: "serving initial configuration" in self.output, env=env)


def test_caddy_logs_a_502_without_the_keys_the_token_or_the_game(tmp_path):
    headers = {
        "Operator-Key": "secret-of-the-operator",
        "Idempotency-Key": "secret-that-gives-tokens",
        "Authorization": "Bearer secret-token",
        "Referer": "https://games.example.org/secret-game",
    }

    with socket.create_server(("127.0.0.1", 0)) as failing:
        threading.Thread(target=lambda: failing.accept()[0].close(), daemon=True).start()
        with Caddy(tmp_path, f"127.0.0.1:{failing.getsockname()[1]}") as caddy:
            url = f"{caddy.url}/v1/games/secret-game/forks?commit=secret-commit"
            answer = httpx.post(url, json={}, headers=headers, timeout=PATIENCE, trust_env=False)
            eventually(lambda: "http.log.error" in caddy.output, "the error's line")

    (line,) = (json.loads(line) for line in caddy.output.splitlines() if "http.log.error" in line)
    assert (answer.status_code, line["status"], line["request"]["method"]) == (502, 502, "POST")
    assert "secret-" not in caddy.output


def test_the_ingress_takes_the_largest_import():
    annotations = yaml.safe_load((DEPLOY / "kubernetes" / "ingress.yaml").read_text())["metadata"][
        "annotations"
    ]
    sizes = [int(size.removesuffix("m")) << 20 for name, size in annotations.items() if "body-size" in name]

    assert sizes
    assert min(sizes) >= Capacity().import_size
