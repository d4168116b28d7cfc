"""Open sockets for each client, over all workers.

A worker leases its own count in Redis, so the sockets of one that was killed are soon forgotten. As with
rates, a client under a hundredth of the limit is not worth reporting.
"""

import secrets
from collections import Counter

from escarmouche_api.limits.ledger import Ledger
from escarmouche_api.validation.request_errors import TooManySockets

LEASE_SECONDS = 60

_REPORT = """
local now, lease, others = tonumber(redis.call('TIME')[1]), tonumber(ARGV[3]), 0
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2] .. ' ' .. (now + lease))
redis.call('EXPIRE', KEYS[1], lease)
local entries = redis.call('HGETALL', KEYS[1])
for i = 1, #entries, 2 do
  local count, expiry = string.match(entries[i + 1], '(%d+) (%d+)')
  if count == '0' or tonumber(expiry) < now then
    redis.call('HDEL', KEYS[1], entries[i])
  elseif entries[i] ~= ARGV[1] then
    others = others + tonumber(count)
  end
end
return others
"""


class SocketCount:
    def __init__(self, limit: int, ledger: Ledger) -> None:
        self._limit = limit
        self._notable = max(1, limit // 100)
        self._ledger = ledger
        self._worker = secrets.token_hex(8)
        self._open: Counter[str] = Counter()

    async def admit(self, client: str) -> None:
        """Raises `TooManySockets`. Whatever comes of it, `release` must follow."""
        self._open[client] += 1
        here = self._open[client]
        if here > self._limit or (here >= self._notable and here + await self._report(client) > self._limit):
            raise TooManySockets(self._limit)

    def release(self, client: str) -> None:
        if self._open[client] >= self._notable:
            self._ledger.soon(self._report(client))
        self._open[client] -= 1
        if not self._open[client]:
            del self._open[client]

    async def renew_leases(self) -> None:
        for client in [client for client, count in self._open.items() if count >= self._notable]:
            await self._report(client)

    async def _report(self, client: str) -> int:
        """How many sockets the client has on other workers."""
        count = self._open[client] if self._open[client] >= self._notable else 0
        return await self._ledger.run(_REPORT, f"sockets:{client}", self._worker, count, LEASE_SECONDS) or 0
