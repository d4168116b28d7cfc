"""One process that serves requests."""

import gc
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import uvicorn

from escarmouche_api.server.app import create_app
from escarmouche_api.server.uvicorn_options import UVICORN_OPTIONS
from escarmouche_service.config import Config
from escarmouche_service.errors import CannotStart

# macOS reports an unlimited hard limit, and then refuses more than a ceiling that varies by machine.
_FILE_LIMITS = (122_880, 49_152, 24_576, 10_240)


class Server(uvicorn.Server):
    def __init__(self, config: Config, on_ready: Callable[[], object]) -> None:
        options = {"log_config": None, "timeout_graceful_shutdown": config.drain_seconds}
        super().__init__(uvicorn.Config(create_app(config), **{**options, **UVICORN_OPTIONS}))
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        with suppress(SystemExit):
            await super().startup(sockets)
        if not self.started:
            raise CannotStart("The service could not start; the log above says why.")
        self._on_ready()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn would raise the signal again on its way out, before the embedded server is stopped."""
        yield


def work(config: Config, listener: socket.socket, on_ready: Callable[[], object]) -> None:
    """On SIGTERM it takes no more connections, finishes the requests that it has, and closes its sockets."""
    _allow_many_sockets()
    worker = Server(config, on_ready)
    signal.signal(signal.SIGTERM, worker.handle_exit)
    signal.signal(signal.SIGINT, worker.handle_exit)
    # States are immutable and hold no cycles, so frequent collections would only walk them again and again.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    worker.run([listener])


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, *_FILE_LIMITS):
            if wanted > soft >= 0:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    return
