"""What one process shares between its requests and sockets."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from escarmouche_api.limits.clients import Addresses
from escarmouche_api.limits.intake import Intake
from escarmouche_api.limits.origins import Origins
from escarmouche_api.limits.quotas import Quotas, enforced
from escarmouche_api.telemetry import metrics
from escarmouche_api.validation.sizes import MAX_ARRIVING_BYTES
from escarmouche_service.commands.capacity import Capacity
from escarmouche_service.config import Config
from escarmouche_service.service import Service, running

STATE_KEY = "escarmouche"
"""Where the ASGI lifespan state keeps the worker."""


class Worker:
    service: Service
    quotas: Quotas | None

    def __init__(self, config: Config) -> None:
        self.config = config
        self.addresses = Addresses(config.trusted_proxies)
        self.intake = Intake(max(MAX_ARRIVING_BYTES, 2 * Capacity(config.max_events).import_size))
        self.origins = Origins(config.cors_origins)

    @asynccontextmanager
    async def at_work(self) -> AsyncIterator[None]:
        async with (
            running(self.config) as self.service,
            enforced(self.config, self.service.redis) as self.quotas,
        ):
            self.service.handler.observers.append(metrics.count_commit)
            if self.quotas:
                self.service.link.meter = self.quotas.storage.spend
            gauging = asyncio.create_task(self._gauge_the_cache())
            # Not at once, or starting a helper would slow down the service's own start.
            warming = asyncio.get_running_loop().call_later(1, self.service.helpers.warm_up)
            try:
                yield
            finally:
                warming.cancel()
                gauging.cancel()

    async def _gauge_the_cache(self) -> None:
        while True:
            metrics.CACHED_GAMES.set(len(self.service.games))
            await asyncio.sleep(2)
