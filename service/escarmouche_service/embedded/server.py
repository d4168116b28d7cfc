"""A durable server for one data folder, on a Unix socket that only its owner can reach."""

import logging
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

import platformdirs

from escarmouche_service.embedded.binary import remember, server_binary, wrong_server
from escarmouche_service.embedded.builds import build_of, writer_of
from escarmouche_service.embedded.locks import lock
from escarmouche_service.embedded.tether import Tethered
from escarmouche_service.errors import CannotStart

log = logging.getLogger(__name__)

_SOCKET = "redis.sock"
# The system refuses a socket whose path is longer than 104 to 108 bytes.
_LONGEST_SOCKET = 100
_UNKNOWN_SNAPSHOT = re.compile("Can't handle RDB format version|Wrong signature")


class FolderInUse(CannotStart):
    """Another service runs on this folder. Its server answers at `url`."""

    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"The data folder {folder} is in use by another Escarmouche service. "
            "Stop that one, or choose another folder with --data-dir."
        )
        self.url = _url((folder / _SOCKET).resolve())


def data_folder(chosen: str | None) -> Path:
    return Path(chosen).expanduser().resolve() if chosen else platformdirs.user_data_path("escarmouche")


@contextmanager
def embedded_server(folder: Path) -> Iterator[str]:
    """Yields the server's URL. It is started again whenever it dies."""
    if sys.platform == "win32":
        raise CannotStart("Valkey does not run on Windows: use WSL, or give --redis-url.")
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(lock(folder / "service.lock"))
            server_lock = stack.enter_context(_once_the_last_server_is_gone(folder))
            path = stack.enter_context(_socket_path(folder))
        except BlockingIOError:
            raise FolderInUse(folder) from None
        except OSError as error:
            raise CannotStart(f"Cannot use {folder} as the data folder: {error.strerror}.") from None
        keeper = _ServerMonitor(folder, path, server_lock)
        stack.callback(keeper.stop)
        keeper.start()
        yield _url(path)


class _ServerMonitor:
    def __init__(self, folder: Path, path: Path, server_lock: BinaryIO) -> None:
        self._folder, self._path, self._lock = folder, path, server_lock
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep, name="embedded-server", daemon=True)
        self._writer = writer_of(folder)
        self._binary = server_binary(self._writer)
        self._server = self._spawn()

    def start(self) -> None:
        while _ask(self._path, b"PING") != b"+PONG\r\n":
            if not self._server.alive:
                raise self._failure()
            time.sleep(0.01)
        remember(self._binary)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()
        self._server.stop()

    def _spawn(self) -> Tethered:
        settings = {
            "port": 0,
            "unixsocket": self._path,
            "unixsocketperm": 700,
            "dir": self._folder,
            "appendonly": "yes",
            "appendfsync": "always",
            "maxmemory-policy": "noeviction",
            "save": "",
            "loglevel": "warning",
            "pidfile": self._folder / "server.pid",
        }
        arguments = [part for name, value in settings.items() for part in (f"--{name}", str(value))]
        with (self._folder / "server.log").open("ab") as output:
            # The server inherits the lock, so no second one can write this folder until it has gone.
            return Tethered(
                [str(self._binary), *arguments],
                stdout=output,
                stderr=subprocess.STDOUT,
                pass_fds=[self._lock.fileno()],
                umask=0o077,
            )

    def _keep(self) -> None:
        pause = 0.1
        while not self._stopping.wait(pause):
            if self._server.alive:
                pause = 0.1
                continue
            log.error("The embedded server ended with status %d; starting it again.", self._server.stop())
            self._server = self._spawn()
            pause = min(5, pause * 3)

    def _failure(self) -> CannotStart:
        file = self._folder / "server.log"
        lines = file.read_text(errors="replace").strip().splitlines() or ["it said nothing"]
        # Its last line would say that the files are damaged, and advise a repair that loses them.
        if self._writer and any(map(_UNKNOWN_SNAPSHOT.search, lines[-4:])):
            return wrong_server(self._writer, build_of(self._binary))
        return CannotStart(
            f"The embedded server did not start: {lines[-1].rpartition(' # ')[2]} (see {file})"
        )


def _once_the_last_server_is_gone(folder: Path) -> BinaryIO:
    """After a crash, the previous service's server may still be stopping, or may never have been told to."""
    with suppress(BlockingIOError):
        return lock(folder / "server.lock")
    _ask((folder / _SOCKET).resolve(), b"SHUTDOWN")
    return lock(folder / "server.lock", patience=30)


@contextmanager
def _socket_path(folder: Path) -> Iterator[Path]:
    """In the folder, or if that path is too long, somewhere shorter with a link to it from the folder."""
    path = folder / _SOCKET
    if path.is_symlink():
        stale = path.readlink()
        with suppress(OSError):
            if stale.is_socket():
                stale.unlink()
            stale.parent.rmdir()
    path.unlink(missing_ok=True)
    if len(os.fsencode(path)) <= _LONGEST_SOCKET:
        yield path
        return
    roomy = len(os.fsencode(tempfile.gettempdir())) < _LONGEST_SOCKET - 40
    elsewhere = Path(tempfile.mkdtemp(prefix="escarmouche-", dir=None if roomy else "/tmp"))
    try:
        path.symlink_to(elsewhere / _SOCKET)
        yield elsewhere / _SOCKET
    finally:
        path.unlink(missing_ok=True)
        shutil.rmtree(elsewhere, ignore_errors=True)


def _ask(path: Path, command: bytes) -> bytes:
    with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(5)
        connection.connect(str(path))
        connection.sendall(command + b"\r\n")
        return connection.recv(64)
    return b""


def _url(path: Path) -> str:
    return f"unix://{quote(str(path))}"
