"""The service as processes: its port, its store and its workers."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, aclosing, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from escarmouche_api.server.ports import listen, url_of
from escarmouche_api.server.process import Server, work
from escarmouche_api.server.supervisor import supervise
from escarmouche_api.telemetry.logs import log_as_json
from escarmouche_service.cache.pack_store import read_pack_files
from escarmouche_service.config import Config
from escarmouche_service.embedded.server import data_folder, embedded_server
from escarmouche_service.errors import CannotStart
from escarmouche_service.store import health
from escarmouche_service.store.connecting import address_of, ignored_options
from escarmouche_service.store.redis_link import RedisLink

__all__ = ["local_service", "serve"]

log = logging.getLogger(__name__)


def serve(config: Config, announce: Callable[[str, str], None]) -> None:
    """Runs until SIGTERM or Ctrl-C. All that may stop it from starting is tried before any worker is."""
    # There, asking whether a worker is alive would send it Ctrl-C, and none could be stopped gently.
    if sys.platform == "win32" and config.workers > 1:
        raise CannotStart("On Windows, --workers must be 1. For more, use WSL, or run one service per port.")
    read_pack_files(config.packs)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(config.host, config.port))
        if config.redis_url:
            store, risks = f"Redis at {address_of(config.redis_url)}", asyncio.run(_risks(config.redis_url))
        else:
            folder = data_folder(config.data_dir)
            config = replace(config, redis_url=stack.enter_context(embedded_server(folder)))
            store, risks = str(folder), []
        log_as_json(config.log_level)
        for risk in risks:
            log.warning(risk)
        url = url_of(listener)
        (work if config.workers == 1 else supervise)(config, listener, lambda: announce(url, store))


@asynccontextmanager
async def local_service(
    port: int = 0, data_dir: str | Path | None = None, redis_url: str | None = None
) -> AsyncIterator[str]:
    """The service inside the caller's event loop, on loopback. With no folder and no URL, nothing is kept."""
    with ExitStack() as stack:
        listener = stack.enter_context(listen("127.0.0.1", port))
        if redis_url:
            # Here, where a failure gives its own line and no traceback.
            await (await RedisLink.open(redis_url)).aclose()
        else:
            folder = data_dir or stack.enter_context(TemporaryDirectory(prefix="escarmouche-"))
            redis_url = stack.enter_context(embedded_server(data_folder(str(folder))))
        config = Config(redis_url=redis_url, rate_limit=False, drain_seconds=2)
        url, ready = url_of(listener), asyncio.Event()
        worker = Server(config, ready.set)
        serving = asyncio.create_task(worker.serve([listener]))
        serving.add_done_callback(lambda _: ready.set())
        try:
            await ready.wait()
            if not serving.done():
                yield url
        finally:
            worker.should_exit = True
            await serving


async def _risks(url: str) -> list[str]:
    async with aclosing(await RedisLink.open(url)) as link:
        ignored = [f"The Redis URL's option `{name}` is ignored." for name in ignored_options(url)]
        return ignored + await health.risks(link)
