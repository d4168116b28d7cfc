"""Programs that only the tests need, from conda-forge, fetched once on a machine."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import platformdirs
import rattler

from escarmouche_service.embedded.installing import CHANNEL
from escarmouche_service.embedded.locks import lock


def fetched(name, versions):
    prefix = (
        platformdirs.user_cache_path("escarmouche-tests", ensure_exists=True)
        / f"{name}-{versions.rstrip('.*')}"
    )

    async def install():
        system = rattler.VirtualPackage.detect()
        records = await rattler.solve([CHANNEL], [f"{name} {versions}"], virtual_packages=system)
        await rattler.install(records, prefix, show_progress=False)

    with lock(prefix.parent / f"{name}.lock", patience=600):
        if not (prefix / "complete").exists():
            # Playwright may have its event loop running in this thread.
            with ThreadPoolExecutor() as aside:
                aside.submit(asyncio.run, install()).result()
            (prefix / "complete").touch()
    return prefix / "bin" / name
