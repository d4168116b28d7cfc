"""Requests a minute for each client, as a leaky bucket.

Each request adds its share of a minute to the client's debt, which time pays off; a debt of over a minute
is refused. A worker decides from memory, and pools the debt with the other workers each time a client has
spent another hundredth of its allowance. So no request waits for Redis, and light clients never reach it.
"""

import math
import time

from escarmouche_api.limits.ledger import Ledger
from escarmouche_api.validation.request_errors import RateLimited

_MINUTE = 60.0

# The key's time to live is the debt, so Redis's clock is the only one that workers must agree on.
_POOL = """
local debt = math.max(redis.call('PTTL', KEYS[1]), 0) + tonumber(ARGV[1])
redis.call('SET', KEYS[1], '', 'PX', debt)
return debt
"""


class _Account:
    __slots__ = ("clear_at", "unpooled")

    def __init__(self) -> None:
        self.clear_at = 0.0
        self.unpooled = 0.0


class Debts:
    """Each client's debt in seconds, for an allowance that is renewed in `period` seconds."""

    def __init__(self, name: str, period: float, ledger: Ledger) -> None:
        self._name = name
        self._step = period / 100
        self._ledger = ledger
        self._accounts: dict[str, _Account] = {}

    def add(self, client: str, share: float, most: float = math.inf) -> int:
        """Adds nothing if the debt would pass `most`, and returns the seconds to wait; otherwise 0."""
        now = time.monotonic()
        account = self._accounts.get(client) or self._accounts.setdefault(client, _Account())
        debt = max(account.clear_at - now, 0) + share
        if debt > most:
            return math.ceil(debt - most)
        account.clear_at = now + debt
        account.unpooled += share
        if account.unpooled >= self._step:
            self._ledger.soon(self._pool(client, account, account.unpooled))
            account.unpooled = 0
        return 0

    def forget_the_idle(self) -> None:
        long_ago = time.monotonic() - _MINUTE
        self._accounts = {client: kept for client, kept in self._accounts.items() if kept.clear_at > long_ago}

    async def _pool(self, client: str, account: _Account, seconds: float) -> None:
        debt = await self._ledger.run(_POOL, f"{self._name}:{client}", round(seconds * 1000))
        if debt is not None:
            account.clear_at = max(account.clear_at, time.monotonic() + debt / 1000)


class RateLimit:
    def __init__(self, name: str, per_minute: int, ledger: Ledger) -> None:
        self._per_minute = per_minute
        self._debts = Debts(name, _MINUTE, ledger)

    def spend(self, client: str) -> None:
        """Raises `RateLimited`. A refused request costs nothing, so waiting as told always works."""
        if wait := self._debts.add(client, _MINUTE / self._per_minute, _MINUTE):
            raise RateLimited(self._per_minute, wait)

    def forget_the_idle(self) -> None:
        self._debts.forget_the_idle()
