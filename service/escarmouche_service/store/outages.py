"""When no worker could reach a bucket, so that its games' clocks are not charged for it.

While a clock runs there, workers keep stamping the bucket. A stamp that comes late marks an outage. Each
bucket has its own, since one shard of a cluster can fail alone.
"""

import time
from datetime import datetime
from typing import NamedTuple

from escarmouche_service.store import keys
from escarmouche_service.store.redis_link import LuaScript, RedisLink

SHORTEST = 2.5
"""A shorter gap may be a busy worker, or two machines' clocks that differ."""

# A list: "STAMP PERIOD", then each outage as "START END", latest first. The period is a hundredth of the
# time to the next deadline, in whole seconds up to a minute, so that slow games cost few writes.
# A game due later than any bot's pause has a clock, which a restore or an older release left unstamped.
_STAMP = LuaScript("""
local now, starting = tonumber(ARGV[1]), tonumber(ARGV[3])
local due = redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2]
local head = redis.call('LINDEX', KEYS[2], 0)
if not head and not starting and (tonumber(due) or 0) < now + 30 then return {due or '', 0, {}} end
local soonest = math.min(tonumber(due) or math.huge, starting or math.huge)
local period = math.max(0, math.min(60, math.floor((soonest - now) / 100)))
local stamp, ended = ARGV[1] .. ' ' .. period, 0
local last, promised = string.match(head or '', '(%S+) (%S+)')
local late = head and now - last - promised
if not head then
  redis.call('LPUSH', KEYS[2], stamp)
elseif not due and not starting then
  if late > 10 then redis.call('DEL', KEYS[2]) end
elseif due and late >= tonumber(ARGV[2]) then
  redis.call('LSET', KEYS[2], 0, last .. ' ' .. ARGV[1])
  redis.call('LPUSH', KEYS[2], stamp)
  redis.call('LTRIM', KEYS[2], 0, 20)
  ended = 1
elseif late > 0.5 or period < tonumber(promised) or not due then
  redis.call('LSET', KEYS[2], 0, stamp)
end
return {due or '', ended, redis.call('LRANGE', KEYS[2], 0, -1)}
""")


class Uptime(NamedTuple):
    """What a worker last read of a bucket. With no `period`, nobody is stamping it."""

    read: float = 0.0
    period: float | None = None
    outages: tuple[tuple[float, float], ...] = ()


class Outages:
    def __init__(self, link: RedisLink) -> None:
        self._link = link
        self._known = [Uptime()] * keys.BUCKETS
        self.unsettled: set[int] = set()
        """The buckets where this worker has seen an outage end, and has yet to put the deadlines back."""

    async def stamp(self, bucket: int, deadline: float | None = None) -> float | None:
        """Returns when the bucket's next game is due."""
        now, names = time.time(), (keys.due(bucket), keys.uptime(bucket))
        due, ended, lines = await self._link.run(_STAMP, names, repr(now), SHORTEST, deadline or "")
        pairs = [(float(first), float(second)) for first, second in map(bytes.split, lines)]
        self._known[bucket] = Uptime(now, pairs[0][1] if pairs and due else None, tuple(pairs[1:]))
        if ended:
            self.unsettled.add(bucket)
        return float(due) if due else None

    async def watch(self, game: str, deadline: datetime) -> None:
        """Before a clock starts, since the service may stop the moment after."""
        bucket = keys.bucket_of(game)
        period = self._known[bucket].period
        if period is None or period > max(0.0, deadline.timestamp() - time.time()) / 100:
            await self.stamp(bucket, deadline.timestamp())

    async def since(self, game: str, moment: datetime) -> float:
        """The seconds lost. The first command after an outage may come before the first sweep."""
        bucket, after = keys.bucket_of(game), moment.timestamp()
        if time.time() - max(after, self._known[bucket].read) >= SHORTEST:
            await self.stamp(bucket)
        spans = (end - max(start, after) for start, end in self._known[bucket].outages)
        return round(sum(span for span in spans if span >= SHORTEST), 3)

    async def games_due(self, bucket: int) -> list[str]:
        key = keys.due(bucket)
        return [game.decode() for game in await self._link.call(key, "ZRANGE", key, 0, -1)]
