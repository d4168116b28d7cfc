"""Real servers for tests: the service, Redis and a Redis cluster, on loopback, and gone when the tests are.

Each is a context manager. `kill()` is `kill -9`, and `start()` then brings it back
on the same port with the same data.
"""

import os
import random
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from escarmouche_service.embedded.binary import server_binary
from escarmouche_service.embedded.tether import Tethered

PATIENCE = 120
ESCARMOUCHE = [sys.executable, "-m", "escarmouche_api"]


def eventually(condition, what="the condition", patience=PATIENCE):
    """The first true value that `condition` returns."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.02)
    return value


def free_port():
    """Below the range of outgoing connections, one of which could take the port of a server that is down."""
    while True:
        port = random.SystemRandom().randrange(10_000, 32_000)
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            return port


def is_running(pid):
    """A zombie is not: in a container, nobody may be there to reap an orphan."""
    status = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return status.strip()[:1] not in ("", "Z")


def environment(**variables):
    """Ours, less the developer's own service's settings, and with bytecode, so that each start is quick."""
    unwanted = ("ESCARMOUCHE_", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if not name.startswith(unwanted)} | variables


def escarmouche(*arguments, **variables):
    """Run the command line to its end."""
    command = [*ESCARMOUCHE, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE, env=environment(**variables)
    )


class Server:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self._child = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def pid(self):
        return self._child.process.pid

    @property
    def output(self):
        """All that it has printed and logged since it last started."""
        return (self.folder / "output.log").read_text(errors="replace")

    def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        return self._child.stop(how) if self._child else None

    def kill(self):
        self.stop(signal.SIGKILL)

    def restart(self):
        self.kill()
        return self.start()

    def _launch(self, command, ready, **options):
        with (self.folder / "output.log").open("wb") as output:
            self._child = Tethered(
                list(map(str, command)), stdout=output, stderr=subprocess.STDOUT, **options
            )
        eventually(lambda: ready() or not self._child.alive, "the server to start")
        assert self._child.alive, f"The server did not start:\n{self.output}"
        return self


class Service(Server):
    """`escarmouche serve` with these flags and variables, on its own data folder or on `redis_url`."""

    def __init__(self, folder, *flags, redis_url=None, rate_limit=False, env=None):
        super().__init__(folder)
        self.data_dir = self.folder / "data"
        self.store = ["--redis-url", redis_url] if redis_url else ["--data-dir", str(self.data_dir)]
        self.redis_url = redis_url
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}"
        self._flags = [*flags, *([] if rate_limit else ["--no-rate-limit"])]
        self._env = env or {}

    def start(self):
        command = [*ESCARMOUCHE, "serve", "--port", self.port, *self.store, *self._flags]
        return self._launch(command, lambda: "Escarmouche is at" in self.output, env=environment(**self._env))

    def worker_pids(self):
        """Of a service with several workers, in the order that they started."""
        return [int(pid) for pid in re.findall(r"Worker (\d+) started", self.output)]

    def redis(self):
        """A client of the store that this service uses."""
        if self.redis_url:
            return redis.Redis.from_url(self.redis_url)
        return redis.Redis(unix_socket_path=str((self.data_dir / "redis.sock").resolve()))


class Redis(Server):
    """Durable, or as `file` says. Settings are keywords, with underscores for hyphens."""

    def __init__(self, folder, file=None, **settings):
        super().__init__(folder)
        self._file = [file] if file else []
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        durable = {"appendonly": "yes", "appendfsync": "always", "save": ""} if file is None else {}
        self._settings = {"bind": "127.0.0.1", "port": self.port, "dir": self.folder, **durable, **settings}

    def start(self):
        flags = [
            part for name, value in self._settings.items() for part in (f"--{name.replace('_', '-')}", value)
        ]
        return self._launch(
            [server_binary(), *self._file, *flags], lambda: re.search("Ready to accept", self.output)
        )

    def client(self):
        password = self._settings.get("requirepass")
        return redis.Redis(
            "127.0.0.1", self.port, password=password, socket_timeout=60, retry=Retry(NoBackoff(), 1)
        )


class Cluster:
    """Three primaries with a third of the slots each."""

    def __init__(self, folder, **settings):
        self._folder, self._settings = Path(folder), settings
        self._buses = [free_port() for _ in range(3)]
        self.nodes = [self._node(index, bus) for index, bus in enumerate(self._buses)]
        self.url = self.nodes[0].url

    def __enter__(self):
        bounds = [0, 5461, 10923, 16384]
        for index, node in enumerate(self.nodes):
            with node.start().client() as client:
                client.execute_command("CLUSTER ADDSLOTSRANGE", bounds[index], bounds[index + 1] - 1)
                client.execute_command("CLUSTER SET-CONFIG-EPOCH", index + 1)
                for other, bus in zip(self.nodes[:index], self._buses, strict=False):
                    client.execute_command("CLUSTER MEET", "127.0.0.1", other.port, bus)
        eventually(lambda: all(map(self._sees_every_slot, self.nodes)), "the cluster to form")
        return self

    def __exit__(self, *_):
        for node in self.nodes:
            node.stop()

    def replica_of(self, primary):
        """A started node that has caught up. Stop it yourself."""
        replica = self._node("replica", free_port()).start()
        with replica.client() as client, primary.client() as leader:
            client.execute_command(
                "CLUSTER MEET", "127.0.0.1", primary.port, self._buses[self.nodes.index(primary)]
            )
            eventually(lambda: self._sees_every_slot(replica), "the replica to join")
            client.cluster("REPLICATE", leader.cluster("MYID"))
            eventually(lambda: client.info().get("master_link_status") == "up", "the replica to catch up")
        for node in self.nodes:
            with node.client() as client:
                eventually(lambda c=client: str(replica.port) in str(c.cluster("SLOTS")), "all to know it")
        return replica

    def move(self, slot):
        """Hand a slot and its keys to the next node, as resharding does."""
        with ExitStack() as stack:
            clients = [stack.enter_context(node.client()) for node in self.nodes]
            at = next(i for i, client in enumerate(clients) if client.cluster("COUNTKEYSINSLOT", slot))
            to = (at + 1) % len(clients)
            source, target = clients[at], clients[to]
            target.cluster("SETSLOT", slot, "IMPORTING", source.cluster("MYID"))
            source.cluster("SETSLOT", slot, "MIGRATING", target.cluster("MYID"))
            while keys := source.cluster("GETKEYSINSLOT", slot, 1000):
                source.migrate("127.0.0.1", self.nodes[to].port, keys, 0, 60_000)
            for client in dict.fromkeys([target, source, *clients]):
                client.cluster("SETSLOT", slot, "NODE", target.cluster("MYID"))

    def _node(self, name, bus):
        return Redis(
            self._folder / f"node-{name}",
            cluster_enabled="yes",
            cluster_port=bus,
            cluster_require_full_coverage="no",
            **self._settings,
        )

    @staticmethod
    def _sees_every_slot(node):
        with node.client() as client:
            info = client.cluster("INFO")
        return info["cluster_state"] == "ok" and int(info["cluster_slots_ok"]) == 16384
