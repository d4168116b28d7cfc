"""Several workers on one port. One that dies is replaced, and none outlives the supervisor."""

import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from tempfile import TemporaryDirectory

from prometheus_client import multiprocess

from escarmouche_api.server.process import work
from escarmouche_api.telemetry.logs import log_as_json
from escarmouche_service.config import Config
from escarmouche_service.errors import CannotStart

log = logging.getLogger(__name__)

_TICK = 0.2
_SPAWN = multiprocessing.get_context("spawn")


def supervise(config: Config, listener: socket.socket, on_ready: Callable[[], object]) -> None:
    with TemporaryDirectory(prefix="escarmouche-metrics-") as metrics:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics
        supervisor = _Supervisor(config, listener)
        try:
            supervisor.run(on_ready)
        finally:
            supervisor.drain()


class _Supervisor:
    def __init__(self, config: Config, listener: socket.socket) -> None:
        self._config, self._listener = config, listener
        self._workers: list[BaseProcess] = []
        self._readiness, self._ready = _SPAWN.Pipe(duplex=False)
        self._stopping = False

    def run(self, on_ready: Callable[[], object]) -> None:
        signal.signal(signal.SIGTERM, self._stop)
        signal.signal(signal.SIGINT, self._stop)
        for _ in range(self._config.workers):
            self._start_worker()
        starting = self._config.workers
        while not self._stopping:
            wait([self._readiness, *(worker.sentinel for worker in self._workers)], _TICK)
            if self._readiness.poll():
                self._readiness.recv_bytes()
                starting -= 1
                if starting == 0:
                    on_ready()
            for dead in [worker for worker in self._workers if not worker.is_alive() and not self._stopping]:
                if starting > 0:
                    raise CannotStart("A worker could not start; the log above says why.")
                self._replace(dead)

    def drain(self) -> None:
        self._listener.close()
        for worker in self._workers:
            worker.terminate()
        deadline = time.monotonic() + self._config.drain_seconds + 10
        for worker in self._workers:
            worker.join(max(0, deadline - time.monotonic()))
            worker.kill()

    def _stop(self, *_: object) -> None:
        self._stopping = True

    def _replace(self, dead: BaseProcess) -> None:
        log.error("Worker %s ended with status %s; starting another.", dead.pid, dead.exitcode)
        self._workers.remove(dead)
        multiprocess.mark_process_dead(dead.pid)  # type: ignore[no-untyped-call]
        self._start_worker()

    def _start_worker(self) -> None:
        worker = _SPAWN.Process(target=_work, args=(self._config, self._listener, self._ready))
        worker.start()
        self._workers.append(worker)
        log.info("Worker %s started.", worker.pid)


def _work(config: Config, listener: socket.socket, ready: Connection) -> None:
    # Ctrl-C reaches the whole group, and the supervisor's SIGTERM follows it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_stop_with_the_supervisor, daemon=True).start()
    log_as_json(config.log_level)
    with suppress(CannotStart):
        work(config, listener, lambda: ready.send_bytes(b""))


def _stop_with_the_supervisor() -> None:
    """It may be killed without notice."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
