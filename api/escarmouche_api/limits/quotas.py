"""All the limits on one client, which `--no-rate-limit` lifts."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from escarmouche_api.limits.ledger import Ledger
from escarmouche_api.limits.rates import RateLimit
from escarmouche_api.limits.sockets import LEASE_SECONDS, SocketCount
from escarmouche_api.limits.storage import StorageLimit
from escarmouche_service.config import Config


class Quotas:
    def __init__(self, config: Config, ledger: Ledger) -> None:
        self.requests = RateLimit("requests", config.requests_per_minute, ledger)
        self.creations = RateLimit("creations", config.creations_per_minute, ledger)
        self.sockets = SocketCount(config.sockets_per_client, ledger)
        self.storage = StorageLimit(config.megabytes_per_day, ledger)

    async def keep_up(self) -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 3)
            self.requests.forget_the_idle()
            self.creations.forget_the_idle()
            self.storage.forget_the_idle()
            await self.sockets.renew_leases()


@asynccontextmanager
async def enforced(config: Config, redis: Any) -> AsyncIterator[Quotas | None]:
    if not config.rate_limit:
        yield None
        return
    ledger = Ledger(redis)
    quotas = Quotas(config, ledger)
    maintenance = asyncio.create_task(quotas.keep_up())
    try:
        yield quotas
    finally:
        maintenance.cancel()
        await ledger.settle()
