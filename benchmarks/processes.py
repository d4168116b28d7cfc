"""A server on a core of its own. The load and Redis share the other cores."""

import os
import resource
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

from escarmouche_service.embedded.tether import Tethered

HOST = "127.0.0.1"
_SERVER_CORE, *_OTHER_CORES = sorted(os.sched_getaffinity(0))


def leave_the_server_its_core() -> None:
    os.sched_setaffinity(0, _OTHER_CORES or [_SERVER_CORE])
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


@dataclass
class Server:
    port: int
    process: psutil.Process

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    def memory(self) -> int:
        """Resident bytes."""
        return int(self.process.memory_info().rss)

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return float(times.user + times.system)


@contextmanager
def pinned(command: Sequence[str], **variables: str) -> Iterator[Server]:
    """The command is given its port as a last argument."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    child = Tethered(
        ["taskset", "-c", str(_SERVER_CORE), *command, str(port)],
        stdout=subprocess.DEVNULL,
        env=os.environ | variables,
    )
    try:
        deadline = time.monotonic() + 60
        while not _listening(port):
            if not child.alive or time.monotonic() > deadline:
                raise RuntimeError(f"{' '.join(command)} did not start")
            time.sleep(0.1)
        yield Server(port, psutil.Process(child.process.pid))
    finally:
        child.stop()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
