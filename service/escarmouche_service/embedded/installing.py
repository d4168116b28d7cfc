"""Valkey from conda-forge, in the user's cache folder, for a machine that has no server of its own."""

import asyncio
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from escarmouche_service.embedded.locks import lock
from escarmouche_service.errors import CannotStart

CHANNEL = "conda-forge"
VALKEY = "9.1.0"
# The channel does not build every version for every system.
_ANY_VALKEY = ">=7.2,<10"


def installed_valkeys(cache: Path) -> list[Path]:
    programs = (complete.parent / "bin" / "valkey-server" for complete in cache.glob("valkey-*/complete"))
    return sorted(filter(Path.exists, programs), reverse=True)


def install_valkey(cache: Path) -> Path:
    """The pinned version, or where that is not built, the newest in the accepted range."""
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with lock(cache / "install.lock", patience=600), ThreadPoolExecutor(1) as thread:
            pinned = cache / f"valkey-{VALKEY}" / "bin" / "valkey-server"
            if pinned in installed_valkeys(cache):
                return pinned
            # In a thread of its own, because the caller's may already run an event loop.
            return thread.submit(asyncio.run, _install(cache)).result()
    # py-rattler's errors have no base class of their own.
    except Exception as error:
        cause = str(error).partition("\n")[0]
        raise CannotStart(
            f"Cannot install Valkey ({cause}). Put it or redis-server on PATH, or give --redis-url."
        ) from error


async def _install(cache: Path) -> Path:
    import rattler  # Large, and needed once in a machine's life.
    from rattler.exceptions import SolverError

    downloads = cache / "downloads"
    gateway, system = rattler.Gateway(cache_dir=downloads / "index"), rattler.VirtualPackage.detect()

    async def solve(versions: str) -> list[rattler.RepoDataRecord]:
        wanted = [f"valkey-server {versions}"]
        return await rattler.solve([CHANNEL], wanted, gateway=gateway, virtual_packages=system)

    try:
        records = await solve(f"=={VALKEY}")
    except SolverError:
        records = await solve(_ANY_VALKEY)
    version = next(record.version for record in records if record.name.normalized == "valkey-server")
    prefix = cache / f"valkey-{version}"
    program = prefix / "bin" / "valkey-server"
    if program not in installed_valkeys(cache):
        print(
            f"No suitable valkey-server or redis-server on PATH: installing Valkey {version} "
            f"from conda-forge into {prefix}",
            file=sys.stderr,
        )
        shutil.rmtree(prefix, ignore_errors=True)
        await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
        (prefix / "complete").touch()
    shutil.rmtree(downloads, ignore_errors=True)
    return program
