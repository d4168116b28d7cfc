"""Where the server's program comes from: the PATH, or else conda-forge."""

import asyncio
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import platformdirs

from escarmouche_service.embedded.locks import lock
from escarmouche_service.errors import CannotStart

VALKEY = "9.1.0"


def server_binary() -> Path:
    for name in ("valkey-server", "redis-server"):
        found = shutil.which(name)
        if found and _major_version(found) >= 7:
            return Path(found)
    return _installed(platformdirs.user_cache_path("escarmouche"))


def _major_version(program: str) -> int:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return 0
    version = re.search(r"\bv=(\d+)\.", said)
    return int(version[1]) if version else 0


def _installed(cache: Path) -> Path:
    prefix = cache / f"valkey-{VALKEY}"
    binary, complete = prefix / "bin" / "valkey-server", prefix / "complete"
    if complete.exists() and binary.exists():
        return binary
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with lock(cache / "install.lock", patience=600):
            if not (complete.exists() and binary.exists()):
                print(
                    f"No valkey-server or redis-server 7+ on PATH: installing Valkey {VALKEY} "
                    f"from conda-forge into {prefix}",
                    file=sys.stderr,
                )
                shutil.rmtree(prefix, ignore_errors=True)
                # In a thread of its own, because the caller's may already run an event loop.
                with ThreadPoolExecutor(1) as thread:
                    thread.submit(asyncio.run, _install(prefix, cache / "downloads")).result()
                complete.touch()
                shutil.rmtree(cache / "downloads", ignore_errors=True)
    # py-rattler's errors have no base class of their own.
    except Exception as error:
        cause = str(error).partition("\n")[0]
        raise CannotStart(
            f"Cannot install Valkey ({cause}). Put it or redis-server on PATH, or give --redis-url."
        ) from error
    return binary


async def _install(prefix: Path, downloads: Path) -> None:
    import rattler  # Large, and needed once in a machine's life.

    records = await rattler.solve(
        ["conda-forge"],
        [f"valkey-server =={VALKEY}"],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
